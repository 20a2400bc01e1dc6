"""How a match stands: who plays, its round or result, and why it is paused."""

from collections.abc import Callable

from bot.chat.ui.names import captain_name, linked_name
from bot.matches.attendance import SILENT_ROUNDS_UNTIL_PAUSE
from bot.matches.lobby.lobbies import LOBBY_LIFE
from bot.model.match import Match, Pause, Seat
from bot.text.catalogue import Words
from bot.text.durations import duration_text
from bot.text.names import plain
from bot.text.terms import level_name


def match_line(t: Words, match: Match) -> str:
    """Return what the channel keeps of a match that is played in a thread."""
    name = match.title(t) if match.venue.awaits_thread else linked_name(t, match)
    return f"**{name}** · {opponents(t, match)} · {status_text(t, match)}"


def closed_line(t: Words, match: Match) -> str:
    """Say why a lobby closed."""
    if match.lobby.closure == "declined":
        return t("{captains}: the invitation was declined.", captains=opponents(t, match))
    if match.lobby.closure == "idle" and match.venue.home:
        return t("This lobby has closed: it lay idle too long ({time}).", time=duration_text(t, LOBBY_LIFE))
    return (
        t("This challenge was withdrawn.")
        if match.lobby.origin == "challenge"
        else t("This lobby is closed.")
    )


def opponents(t: Words, match: Match, clean: Callable[[str], str] = plain) -> str:
    """Name the captains, side against side. In an open lobby, where sides may change, just list them."""
    if match.options.mission:  # Its name says more than a row of AI captains would.
        people = ", ".join(clean(seat.captain) for seat in match.captains())
        return " · ".join(filter(None, [people, match.options.scenario.name(t)]))
    teams: dict[str, list[str]] = {}
    for seat in match.seats:
        if match.started:
            team = match.sky.ship(seat.ship).team
        else:
            team = seat.ship if match.lobby.by_invitation and not seat.picks.team else ""
        teams.setdefault(team, []).append(clean(_captain(t, seat)))
    return f" {t('vs')} ".join(", ".join(names) for names in teams.values())


def status_text(t: Words, match: Match) -> str:
    """Return a match's round or its result."""
    if match.status == "lobby":
        return t("invitation") if match.lobby.by_invitation else t("lobby")
    stage = t("Round {round}", round=match.round) if match.round else t.within("epilogue", "Set-up")
    if match.under_way:
        return f"{stage} · {t('paused')}" if match.status == "paused" else stage
    if match.tournament and match.tournament.ruling:
        return "⚖️ " + t("ruled by a moderator")
    if match.status == "cancelled" and match.settled_unfought:
        return "🏳️ " + t("both lose")
    if match.status == "cancelled":
        return "🏳️ " + t.within("match", "called off")
    if not (outcome := match.outcome):
        return t("The battle is over")
    if outcome.winner is None:
        return f"{stage} · 🤝 {t.within('match', 'a draw')}"
    winners = [_captain(t, seat) for seat in match.seats if match.sky.ship(seat.ship).team == outcome.winner]
    names = ", ".join(map(plain, dict.fromkeys(winners)))
    return f"{stage} · 🏆 {t('won by {names}', names=names)}"


def _captain(t: Words, seat: Seat) -> str:
    return t("AI ({level})", level=level_name(t, seat.ai)) if seat.ai else captain_name(t, seat)


def pause_line(t: Words, why: Pause | None) -> str:
    match why:
        case "moderator" | None:
            return t("No deadline runs until a moderator uses `/battle resume`.")
        case "silence":
            return t.plural(
                "No captain has played for {n} round. Give orders, or use `/battle resume`, to go on.",
                "No captain has played for {n} rounds. Give orders, or use `/battle resume`, to go on.",
                SILENT_ROUNDS_UNTIL_PAUSE,
            )
        case "agreed":
            return t("Its captains have agreed on that, and can end it early under their panel's **More**.")
        case "away":
            return t("It goes on when everyone is back. To go on sooner, look under your panel's **More**.")
        case "channel_gone":
            return t("Its channel was deleted. A moderator can move it by using `/battle resume` in another.")
        case "no_permission":
            return t(
                "I lack permission to post in its channel. A moderator can use `/battle resume` there, "
                "which names what is missing, or in another channel to move the match."
            )
        case "no_thread":
            return t(
                "Discord refused to make its thread. A moderator can use `/battle resume` to try again, or "
                "use that in another channel to move the match."
            )
        case "thread_locked":
            return t(
                "Its thread is locked or archived. A moderator can reopen it and use `/battle resume`, or "
                "use that in another channel to move the match."
            )
        case "bot_removed":
            return t(
                "I was removed from the server. A moderator can invite me back and use `/battle resume`."
            )
        case "fault":
            return t(
                "I ran into a fault with it; the bot's host will find it in the log. A moderator can try "
                "`/battle resume`, or end it with `/battle cancel`."
            )
