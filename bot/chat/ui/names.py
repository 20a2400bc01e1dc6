"""Names a match and its captains, so that each message says what it is about."""

from bot.model.match import Match, Seat
from bot.text.catalogue import Words
from bot.text.names import Name, Names, plain
from bot.text.terms import level_name

_RIVAL = 16  # A rival's name is cut to so many characters.


def place_line(t: Words, match: Match) -> str:
    # A match that awaits its thread is about to leave its channel.
    if not match.venue.channel or (match.venue.awaits_thread and match.under_way):
        return match_name(t, match)
    return t("Match {match} in {channel}", match=match.id, channel=f"<#{match.venue.channel}>")


def match_name(t: Words, match: Match) -> str:
    """Return the match's name without its channel, which a lock screen may show as a bare number."""
    return t(match.mode.name, match=match.id, n=match.solo.number if match.solo else 0)


def against(t: Words, match: Match, seat: Seat) -> str:
    """Return " vs Ola" in a duel with a person, so that one duel can be told from another."""
    others = [other for other in match.seats if other.ship != seat.ship]
    return f" {t('vs')} {plain(others[0].captain, _RIVAL)}" if len(others) == 1 and others[0].user else ""


def linked_name(t: Words, match: Match) -> str:
    """Return the match's name as a link to its channel."""
    name = match_name(t, match)
    return (
        f"[{name}](https://discord.com/channels/{match.venue.guild}/{match.venue.channel})"
        if match.venue.channel
        else name
    )


def names_in(t: Words, match: Match) -> Names:
    """Return the names of a match's ships and captains."""
    return {
        seat.ship: Name(
            seat.ship_name,
            t("AI, {level}", level=level_name(t, seat.ai)) if seat.ai else captain_name(t, seat),
            human=seat.user is not None,
        )
        for seat in match.seats
    }


def captain_name(t: Words, seat: Seat) -> str:
    """Return the name of a seat's human captain, who may have been forgotten."""
    return seat.captain if seat.user else t("Former captain")
