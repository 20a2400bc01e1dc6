"""Says which match a message is about."""

from bot.model.match import Header
from bot.text.catalogue import Words


def place_line(t: Words, match: Header) -> str:
    if match.practice:
        return match_name(t, match)
    return t("Match {match} in {channel}", match=match.id, channel=f"<#{match.channel}>")


def match_name(t: Words, match: Header) -> str:
    """Return the match's name without its channel, which a lock screen may show as a bare number."""
    if match.lesson:
        return t("Lesson {n}", n=match.lesson)
    return t("Practice duel") if match.practice else t("Match {match}", match=match.id)
