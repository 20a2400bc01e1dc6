"""Marks each message with its letter's number, so that it can be found again in the history.

A nonce guards against a second copy for a few minutes only, and the history does not show it.
"""

import re

import discord

from bot.store.outbox import Letter

_START, _UNSEEN = "\u2060", "\u200b\u200c"  # none has a width, on a lock screen either
_DIGITS, _BITS = str.maketrans("01", _UNSEEN), str.maketrans(_UNSEEN, "01")
_MARK = re.compile(f"{_START}([{_UNSEEN}]+)$")


def mark_of(letter: Letter) -> int:
    """Return the id for a Message's frame. It keeps clear of the small ids that Discord gives out itself."""
    return 1000 + letter.id % 2_000_000_000


def marked(content: str, mark: int) -> str:
    """Return plain text with the mark at its end, unseen. Such a message may have no component to bear it."""
    return content + _START + f"{mark:b}".translate(_DIGITS)


def mark_in(content: str) -> int | None:
    """Return the mark at the end of plain text, if it has one."""
    found = _MARK.search(content)
    return int(found[1].translate(_BITS), 2) if found else None


def bears(message: discord.Message, mark: int) -> bool:
    framed = any(getattr(part, "id", 0) == mark for part in message.components)
    return framed or mark_in(message.content) == mark
