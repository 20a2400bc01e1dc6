"""Says which match a message is about."""

from bot.model.match import Header, Match, Seat
from bot.text.catalogue import Words
from bot.text.names import plain

_RIVAL = 16  # characters of a name


def place_line(t: Words, match: Header) -> str:
    if match.practice or (match.awaits_thread and match.under_way):  # about to leave its channel
        return match_name(t, match)
    return t("Match {match} in {channel}", match=match.id, channel=f"<#{match.channel}>")


def match_name(t: Words, match: Header) -> str:
    """Return the match's name without its channel, which a lock screen may show as a bare number."""
    if match.lesson:
        return t("Lesson {n}", n=match.lesson)
    return t("Practice duel") if match.practice else t("Match {match}", match=match.id)


def against(t: Words, match: Match, seat: Seat) -> str:
    """Return " vs Ola" in a duel with a person, so that one duel can be told from another."""
    others = [other for other in match.seats if other.ship != seat.ship]
    return f" {t('vs')} {plain(others[0].captain, _RIVAL)}" if len(others) == 1 and others[0].user else ""


def linked_name(t: Words, match: Header) -> str:
    """Return the match's name as a link to its channel."""
    name = match_name(t, match)
    return f"[{name}](https://discord.com/channels/{match.guild}/{match.channel})" if match.channel else name
