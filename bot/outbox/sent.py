"""Recognises a message that was sent, and keeps its files through an edit.

Each message is marked with its item's number. A nonce guards against a second copy for a few minutes only,
and the history does not show it.
"""

import re
from dataclasses import asdict, dataclass
from typing import Any, cast
from urllib.parse import urlsplit

import discord

from bot.store.outbox import OutboxItem
from bot.store.posts import SentMessage
from bot.store.probes import Probe

_START, _UNSEEN = "\u2060", "\u200b\u200c"  # None of these has a width, on a lock screen either.
_DIGITS, _BITS = str.maketrans("01", _UNSEEN), str.maketrans(_UNSEEN, "01")
_MARK = re.compile(f"{_START}([{_UNSEEN}]+)$")
_LOWEST_MARK, _MARKS = 1000, 2_000_000_000
TRIAL_MARK = _LOWEST_MARK - 1  # The messages of `/battle check` bear it.
_RECENT = 100_000  # Of the latest so many items, any may have been sent and then dropped without a record.


def mark_of(item: OutboxItem) -> int:
    """Return the id for a Message's frame. It keeps clear of the small ids that Discord gives out itself."""
    return _LOWEST_MARK + item.id % _MARKS


def marked(content: str, mark: int) -> str:
    """Return plain text with the mark at its end, unseen. Such a message may have no component to bear it."""
    return content + _START + f"{mark:b}".translate(_DIGITS)


def mark_in(content: str) -> int | None:
    """Return the mark at the end of plain text, if it has one."""
    found = _MARK.search(content)
    return int(found[1].translate(_BITS), 2) if found else None


def mark_on(message: discord.Message) -> int | None:
    """Return the mark that a message bears, if any. An edit must pass it on, or it is lost."""
    found = [mark_in(message.content), *(getattr(part, "id", None) for part in message.components)]
    return next((mark for mark in found if mark and mark >= TRIAL_MARK), None)


def is_unheard_of(message: discord.Message, probe: Probe) -> bool:
    """Whether a message bears the mark of an item that the database did not know when it queued the probe."""
    mark = mark_on(message)
    if mark is None or mark == TRIAL_MARK:
        return False
    number, queued = mark - _LOWEST_MARK, {item % _MARKS for item in probe.queued}
    return number not in queued and (probe.last_item - number) % _MARKS >= _RECENT


@dataclass(frozen=True)
class _Kept:
    """All that discord.py asks of an attachment to keep, which spares a request to fetch the real one."""

    id: int
    filename: str

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def kept_uploads(post: SentMessage) -> list[discord.Attachment]:
    """List a post's files for an edit, in which `attachment://` needs both their ids and their names."""
    return [cast(discord.Attachment, _Kept(upload, name)) for name, upload in post.uploads.items()]


def describe_sent(message: discord.Message) -> SentMessage:
    """Describe a sent message for later edits. Discord may list its files only in its components."""
    parts = [part for frame in message.components for part in getattr(frame, "children", ())]
    pictures = [
        item for part in parts if isinstance(part, discord.MediaGalleryComponent) for item in part.items
    ]
    shown = [picture.media for picture in pictures]
    shown += [part.media for part in parts if isinstance(part, discord.FileComponent)]
    return SentMessage(
        channel=message.channel.id,
        message=message.id,
        mark=mark_on(message),
        pictures=[(_name(picture.media), picture.description or "") for picture in pictures],
        uploads={file.filename: file.id for file in message.attachments}
        | {_name(media): media.attachment_id for media in shown if media.attachment_id},
    )


def _name(media: discord.UnfurledMediaItem) -> str:
    return urlsplit(media.url).path.rpartition("/")[2]
