"""A match in one line: who plays, and how it stands."""

from collections.abc import Callable

from bot.chat.ui.places import linked_name, match_name
from bot.matches.lobby.lobbies import LOBBY_LIFE
from bot.model.match import Header, Match, Seat
from bot.text.catalogue import Words
from bot.text.durations import duration_text
from bot.text.names import plain
from bot.text.terms import level_name


def match_line(t: Words, match: Match) -> str:
    """Return what the channel keeps of a match that is played in a thread."""
    name = match_name(t, match) if match.awaits_thread else linked_name(t, match)
    return f"**{name}** · {opponents(t, match)} · {status_text(t, match)}"


def closed_line(t: Words, match: Match) -> str:
    """Say why a lobby closed."""
    if match.closure == "declined":
        return t("{captains}: the invitation was declined.", captains=opponents(t, match))
    if match.closure == "idle" and match.home:
        return t("This lobby has closed: it lay idle too long ({time}).", time=duration_text(t, LOBBY_LIFE))
    return t("This challenge was withdrawn.") if match.origin == "challenge" else t("This lobby is closed.")


def opponents(t: Words, match: Match, clean: Callable[[str], str] = plain) -> str:
    """Name the captains, side against side. In an open lobby, where sides may change, just list them."""
    teams: dict[str, list[str]] = {}
    for seat in match.seats:
        if match.start:
            team = match.sky.ship(seat.ship).team
        else:
            team = seat.ship if match.by_invitation and not seat.team else ""
        teams.setdefault(team, []).append(clean(_captain(t, seat)))
    return f" {t('vs')} ".join(", ".join(names) for names in teams.values())


def status_text(t: Words, match: Header) -> str:
    """Return a match's round or its result. `match` is a bare Header if its state is unreadable."""
    if match.status == "lobby":
        invited = isinstance(match, Match) and match.by_invitation
        return t("invitation") if invited else t("lobby")
    stage = t("Round {round}", round=match.round) if match.round else t.within("epilogue", "Set-up")
    if match.under_way:
        return f"{stage} · {t('paused')}" if match.status == "paused" else stage
    if match.status == "cancelled" and isinstance(match, Match) and match.settled_unfought:
        return "⚖️ " + t("ruled by a moderator") if match.ruling else "🏳️ " + t("both lose")
    if match.status == "cancelled":
        return "🏳️ " + t.within("match", "called off")
    if not (isinstance(match, Match) and (outcome := match.sky.outcome)):
        return t("The battle is over")
    if outcome.winner is None:
        return f"{stage} · 🤝 {t.within('match', 'a draw')}"
    winners = [_captain(t, seat) for seat in match.seats if match.sky.ship(seat.ship).team == outcome.winner]
    names = ", ".join(map(plain, dict.fromkeys(winners)))
    return f"{stage} · 🏆 {t('won by {names}', names=names)}"


def _captain(t: Words, seat: Seat) -> str:
    return t("AI ({level})", level=level_name(t, seat.ai)) if seat.ai else seat.captain
