"""Whether a match is rated, and what it did to each captain's points, in words."""

from typing import assert_never

from bot.chat.ui.message import small
from bot.matches.standings.rated import MATCHES_A_DAY, why_unrated
from bot.model.match import Entrant, Match, Unrated
from bot.text.catalogue import Words
from bot.text.names import plain

_MOST_LISTED = 9  # ships can change hands any number of times, and the last post has little room


def rated_line(t: Words, match: Match) -> str:
    """Say whether a match is rated, and if not, why."""
    if why := why_unrated(match):
        return t("Not rated: {why}.", why=_reason(t, why))
    return t("Rated for the ladder.")


def points_lines(t: Words, match: Match) -> list[str]:
    """Give each captain's change at the end of a match, or say why there is none."""
    if not match.entrants:  # it ended in database format 1, which kept no changes
        return []
    if why_unrated(match):
        return [small(rated_line(t, match))]
    counted = [entrant for entrant in match.entrants if entrant.user]
    return [
        "**" + t("Ladder points") + "**",
        *(
            f"**{entrant.first_ship}** {plain(entrant.captain)}: {_change(t, entrant)}"
            for entrant in counted[:_MOST_LISTED]
        ),
    ]


def own_points_line(t: Words, match: Match, user: int) -> str | None:
    """Tell one captain their change at the end of a match, or why there is none."""
    entrant = match.entrant(user)
    if entrant is None:
        return None
    if why_unrated(match):
        return rated_line(t, match)
    return t("Your ladder points: {change}.", change=_change(t, entrant))


def signed(change: int) -> str:
    return f"{change:+}".replace("-", "−") if change else "±0"


def _change(t: Words, entrant: Entrant) -> str:
    if entrant.withheld == "never_played":
        return t("not rated (came in later, and played no round)")
    if entrant.change is None and not entrant.rounds_played:
        return t("no gain (gave no orders)")
    if entrant.change is None:
        return t(
            "no gain (orders in {played} of {rounds} rounds; it takes half)",
            played=entrant.rounds_played,
            rounds=entrant.rounds,
        )
    return t("**{change}**, now {points}", change=signed(entrant.change), points=entrant.points)


def _reason(t: Words, why: Unrated) -> str:
    match why:
        case "practice":
            return t("it is practice")
        case "scenario":
            return t("it has a custom scenario")
        case "chosen":
            return t("it was set up as a friendly match")
        case "ai":
            return t("it has an AI captain")
        case "cancelled":
            return t("it was called off")
        case "unfinished":
            return t("it was not fought to the end")
        case "daily_limit":
            return t("the same captains get at most {limit} rated matches a day", limit=MATCHES_A_DAY)
        case "too_short":
            return t("it ended before round 1 was played")
        case _:
            assert_never(why)
