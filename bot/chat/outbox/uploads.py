"""A post's files, kept through an edit without being sent again."""

from dataclasses import asdict, dataclass
from typing import Any, cast
from urllib.parse import urlsplit

import discord

from bot.store.posts import Post


@dataclass(frozen=True)
class _Kept:
    """All that discord.py asks of an attachment to keep, which spares a request to fetch the real one."""

    id: int
    filename: str

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def kept_uploads(post: Post) -> list[discord.Attachment]:
    """List a post's files for an edit, in which `attachment://` needs both their ids and their names."""
    return [cast(discord.Attachment, _Kept(upload, name)) for name, upload in post.uploads.items()]


def post_of(message: discord.Message) -> Post:
    """Describe a sent message for later edits. Discord may list its files only in its components."""
    parts = [part for frame in message.components for part in getattr(frame, "children", ())]
    pictures = [
        item for part in parts if isinstance(part, discord.MediaGalleryComponent) for item in part.items
    ]
    shown = [picture.media for picture in pictures]
    shown += [part.media for part in parts if isinstance(part, discord.FileComponent)]
    return Post(
        channel=message.channel.id,
        message=message.id,
        pictures=[(_name(picture.media), picture.description or "") for picture in pictures],
        uploads={file.filename: file.id for file in message.attachments}
        | {_name(media): media.attachment_id for media in shown if media.attachment_id},
    )


def _name(media: discord.UnfurledMediaItem) -> str:
    return urlsplit(media.url).path.rpartition("/")[2]
