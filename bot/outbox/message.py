"""A message ready to send: text, pictures, files and controls in one frame."""

import io
import logging
from collections.abc import Awaitable, Callable, Collection, Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, Self, TypeVar

import discord
from discord import ui

from bot.outbox.errors import refuses_files
from bot.render import Picture

log = logging.getLogger(__name__)
_T = TypeVar("_T")

Item = ui.Item[Any]
NO_MENTIONS = discord.AllowedMentions.none()

TEXT_LIMIT = 4000  # It applies to all the text of one message together.
_BRASS = 0xB8873B


@dataclass
class Message:
    items: list[Item] = field(default_factory=list)
    uploads: dict[str, bytes] = field(default_factory=dict)
    pictures: dict[str, str] = field(default_factory=dict)  # The alt texts, by file name.
    if_refused: dict[str, str] = field(default_factory=dict)  # What is said in a file's place, by its name.
    ping: int | None = None  # The one person whom it may notify.

    def text(self, *lines: str | None) -> Self:
        if content := "\n".join(line for line in lines if line):
            self.items.append(ui.TextDisplay(content))
        return self

    def picture(self, picture: Picture | None) -> Self:
        if picture:
            self.uploads[picture.filename] = picture.data
            self.pictures[picture.filename] = picture.alt
            # Each picture gets its own gallery, since several in one would shrink to tiles.
            item = discord.MediaGalleryItem(f"attachment://{picture.filename}", description=picture.alt)
            self.items.append(ui.MediaGallery(item))
        return self

    def file(self, name: str, content: bytes) -> Self:
        self.uploads[name] = content
        return self.add(ui.File(f"attachment://{name}"))

    def add(self, *items: Item) -> Self:
        self.items += items
        return self

    def keeping(self, names: Collection[str]) -> Self:
        """Return a copy with only these pictures and files."""
        said = [ui.TextDisplay[Any](text) for name, text in self.if_refused.items() if name not in names]
        return replace(
            self,
            items=[*(item for item in self.items if _upload_of(item) in (None, *names)), *said],
            if_refused={name: text for name, text in self.if_refused.items() if name in names},
            uploads={name: data for name, data in self.uploads.items() if name in names},
            pictures={name: alt for name, alt in self.pictures.items() if name in names},
        )

    def view(self, mark: int | None = None) -> ui.LayoutView:
        """Build the discord.py view. `mark` becomes the frame's id, to know the message in the history."""
        view = ui.LayoutView(timeout=None)
        view.add_item(ui.Container(*self.items, accent_colour=_BRASS, id=mark))
        view.stop()  # discord.py would otherwise keep the view, but taps are routed by their ids.
        return view

    def files(self) -> list[discord.File]:
        return [
            discord.File(io.BytesIO(data), name, description=self.pictures.get(name))
            for name, data in self.uploads.items()
        ]


@dataclass(frozen=True)
class Plain:
    """Text with a few buttons under it. Unlike a Message, it shows its words in a push notification."""

    content: str
    controls: tuple[Item, ...] = ()
    ping: int | None = None  # The one person whom it may notify.


@dataclass(frozen=True)
class Announced:
    """A Message that needs a push notification: `push` is sent first, and then edited into `message`."""

    push: Plain
    message: Message


Composed = Message | Plain | Announced | None  # None means that it is no longer worth sending.


def classic_view(controls: Iterable[Item]) -> ui.View:
    """Return the controls in the layout that can go with plain text."""
    view = ui.View(timeout=None)
    for control in controls:
        view.add_item(control)
    view.stop()
    return view


def _upload_of(item: Item) -> str | None:
    media = item.items[0].media if isinstance(item, ui.MediaGallery) else getattr(item, "media", None)
    return media.url.removeprefix("attachment://") if media else None


def small(text: str) -> str:
    return f"-# {text}"


def when(moment: datetime) -> str:
    """Write a moment so that Discord shows it in each reader's own time zone, and counts down."""
    return f"{discord.utils.format_dt(moment, 'f')} ({discord.utils.format_dt(moment, 'R')})"


async def shedding_files(message: Message, send: Callable[[Message], Awaitable[_T]]) -> _T:
    """Send the message whole; failing that without its pictures; failing that with no file at all."""
    while True:
        try:
            return await send(message)
        except discord.HTTPException as error:
            if not (message.uploads and refuses_files(error)):
                raise
            log.warning("A message goes with fewer files, as Discord refused them: %s", error)
        message = message.keeping(set(message.uploads) - set(message.pictures) if message.pictures else ())


async def replace_message(
    old: discord.PartialMessage, new: Message, mark: int | None = None
) -> discord.Message:
    """Edit a message, plain or not, into this one."""
    return await shedding_files(
        new,
        lambda it: old.edit(
            content=None, view=it.view(mark), attachments=it.files(), allowed_mentions=NO_MENTIONS
        ),
    )
