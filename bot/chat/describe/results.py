"""What a match counts for and how it ended: its points, its tournament, and each captain's result."""

from typing import assert_never

from bot.chat.ui.names import names_in
from bot.matches.history import Scene
from bot.matches.play.rounds import MISSES_UNTIL_FORFEIT
from bot.model.match import Entrant, Match, TournamentDuel, Unrated
from bot.model.tournament import LONGEST_NAME
from bot.outbox.message import small
from bot.standings.rated import MATCHES_A_DAY, why_unrated
from bot.text.catalogue import Words
from bot.text.epilogue import standing_lines, verdict
from bot.text.names import Names, plain, who
from bot.text.terms import stage_name, team_name

_MOST_LISTED = 9  # Ships can change hands any number of times, and the last post has little room.


def rated_line(t: Words, match: Match) -> str:
    """Say whether a match is rated, and if not, why."""
    if why := why_unrated(match):
        return t("Not rated: {why}.", why=_reason(t, why))
    return t("Rated for the ladder.")


def points_lines(t: Words, match: Match) -> list[str]:
    """Give each captain's change at the end of a match, or say why there is none."""
    if not match.scoring.entrants:  # It cannot be read, or ended in format 1, which kept no changes.
        return []
    if why_unrated(match):
        return [small(rated_line(t, match))]
    counted = [entrant for entrant in match.scoring.entrants if entrant.user]
    return [
        "**" + t("Ladder points") + "**",
        *(f"{plain(entrant.captain)}: {_change(t, entrant)}" for entrant in counted[:_MOST_LISTED]),
    ]


def own_points_line(t: Words, match: Match, user: int) -> str | None:
    """Tell one captain their change at the end of a match, or why there is none."""
    entrant = match.scoring.entrant(user)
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
    if entrant.withheld == "unopposed":
        return t("no gain (no opponent gave any orders)")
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
        case "mission":
            return t("it is a mission")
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


def tournament_lines(t: Words, match: Match) -> list[str]:
    return [f"🏆 {_title(t, match.tournament)}", forfeit_rule(t)] if match.tournament else []


def _title(t: Words, tournament: TournamentDuel) -> str:
    """Name a duel's tournament, and in a knockout its stage."""
    stage = f" · {stage_name(t, tournament.places)}" if tournament.places else ""
    return f"**{plain(tournament.name, LONGEST_NAME)}**{stage}"


def tournament_result_lines(t: Words, match: Match, ship_id: str) -> list[str]:
    """Name a finished duel's tournament, and tell a captain whom the battle has knocked out.

    The tournament's own notices tell of the final, of a forfeit or a ruling, and who goes on.
    """
    if match.tournament is None:
        return []
    lines = [t("Tournament: {title}", title=_title(t, match.tournament))]
    outcome, before_final = match.sky.outcome, (match.tournament.places or 0) > 2
    lost = outcome and outcome.winner not in (None, match.sky.ship(ship_id).team)
    if lost and before_final and not match.settled_unfought:
        lines.append(t("You are out of the tournament."))
    return lines


def forfeit_rule(t: Words) -> str:
    return t.plural(
        "The AI flies for nobody: a captain who misses {n} round forfeits.",
        "The AI flies for nobody: a captain who misses {n} rounds in a row forfeits.",
        MISSES_UNTIL_FORFEIT,
    )


def unfought_verdict(t: Words, match: Match, names: Names) -> str | None:
    """Say, without a full stop, how a forfeit or a ruling decided a duel. Its record does not show that."""
    duel = match.tournament
    if not (duel and match.settled_unfought):
        return None
    if duel.ruling == "draw":
        return t("A moderator rules the duel a draw")
    if duel.ruling:
        return t("A moderator rules that {ship} wins", ship=who(t, names, duel.ruling))
    if winner := next((seat.ship for seat in match.seats if seat.ship not in duel.forfeits), None):
        return t("{ship} wins by forfeit", ship=who(t, names, winner))
    return t("Both captains forfeit, so nobody wins")


def ending_lines(t: Words, match: Match, last: Scene | None, *, as_heading: bool = False) -> list[str]:
    """Say who won and how, and then the winners and the score. `last` is None for a match called off."""
    names, more = names_in(t, match), []
    if told := unfought_verdict(t, match, names):
        sign = "⚖️" if match.tournament and match.tournament.ruling else "🏳️"
    elif last and last.sky.outcome:
        sign = "🏆" if last.sky.outcome.winner else "🤝"
        told, more = verdict(t, last.events, last.sky, names), standing_lines(t, last.events, last.sky, names)
    else:
        sign, told = "🏳️", t("The match is called off")
    return [f"## {sign} {told}" if as_heading else f"{told}.", *more]


def star_lines(t: Words, match: Match) -> list[str]:
    """List a finished mission's stars, earned or not, for the people's side: the winners, if on both."""
    scenario = match.options.scenario
    if not (scenario.mission and (outcome := match.sky.outcome)):
        return []
    team = max(scenario.open_sides, key=lambda team: team == outcome.winner)
    earned = scenario.stars.earned(match.sky, team)
    title = t("Stars for {team}: {n} of {most}", team=team_name(t, team), n=sum(earned), most=len(earned))
    feats = zip(earned, scenario.stars.describe(t), strict=True)
    return [f"**{title}**", *(f"{'⭐' if won else '❌'} {feat}" for won, feat in feats)]


def result_lines(t: Words, match: Match, ship_id: str, last: Scene | None, reader: int) -> list[str]:
    """Say how the match ended for someone who flies this ship, or did until it was handed on, and why."""
    outcome, name = match.sky.outcome, match.title(t)
    if match.settled_unfought and (outcome is None or (match.tournament and match.tournament.ruling)):
        return ["🏁 " + t("{match} is over.", match=name), *ending_lines(t, match, last)]
    if outcome is None and match.tournament:  # The tournament may yet give one of them the win.
        return ["🏳️ " + t("{match}: called off.", match=name)]
    if outcome is None:
        return ["🏳️ " + t("{match}: called off, and nobody wins.", match=name)]
    won = outcome.winner == match.sky.ship(ship_id).team
    if outcome.winner is None:
        lead = "🤝 " + t("A draw! {match} is over.", match=name)
    elif not match.seat_of(reader):
        lead = "🏁 " + (
            t("Your former ship has won. {match} is over.", match=name)
            if won
            else t("Your former ship has lost. {match} is over.", match=name)
        )
    elif won:
        lead = "🏆 " + t("You win! {match} is over.", match=name)
    else:
        lead = "🏁 " + t("You lose this time. {match} is over.", match=name)
    return [lead, *ending_lines(t, match, last)] if last else [lead]
