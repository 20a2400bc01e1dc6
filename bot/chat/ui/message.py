"""A message ready to send: text, pictures, files and controls in one frame."""

import io
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Self

import discord
from discord import ui

from bot.chat.ui.controls import Item
from bot.render import Picture

TEXT_LIMIT = 4000  # over all the text of one message
_BRASS = 0xB8873B


@dataclass
class Message:
    items: list[Item] = field(default_factory=list)
    uploads: dict[str, bytes] = field(default_factory=dict)
    pictures: dict[str, str] = field(default_factory=dict)  # alt text, by file name
    ping: int | None = None  # the one person whom it may notify

    def text(self, *lines: str | None) -> Self:
        if content := "\n".join(line for line in lines if line):
            self.items.append(ui.TextDisplay(content))
        return self

    def picture(self, picture: Picture | None) -> Self:
        if picture:
            self.uploads[picture.filename] = picture.data
            self.pictures[picture.filename] = picture.alt
            # A gallery each: several in one would shrink to tiles.
            item = discord.MediaGalleryItem(f"attachment://{picture.filename}", description=picture.alt)
            self.items.append(ui.MediaGallery(item))
        return self

    def file(self, name: str, content: str) -> Self:
        self.uploads[name] = content.encode()
        return self.add(ui.File(f"attachment://{name}"))

    def add(self, *items: Item) -> Self:
        self.items += items
        return self

    def keeping(self, names: Collection[str]) -> Self:
        """Return a copy with only these pictures and files."""
        return replace(
            self,
            items=[item for item in self.items if _upload_of(item) in (None, *names)],
            uploads={name: data for name, data in self.uploads.items() if name in names},
            pictures={name: alt for name, alt in self.pictures.items() if name in names},
        )

    def view(self, mark: int | None = None) -> ui.LayoutView:
        """Build the discord.py view. `mark` becomes the frame's id, to know the message in the history."""
        view = ui.LayoutView(timeout=None)
        view.add_item(ui.Container(*self.items, accent_colour=_BRASS, id=mark))
        view.stop()  # or discord.py would keep it; taps are routed by their ids instead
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
    ping: int | None = None  # the one person whom it may notify


def classic_view(controls: Iterable[Item]) -> ui.View:
    """Return the controls in the layout that can go with plain text."""
    view = ui.View(timeout=None)
    for control in controls:
        view.add_item(control)
    view.stop()  # as in Message.view
    return view


def _upload_of(item: Item) -> str | None:
    media = item.items[0].media if isinstance(item, ui.MediaGallery) else getattr(item, "media", None)
    return media.url.removeprefix("attachment://") if media else None


def small(text: str) -> str:
    return f"-# {text}"


def when(moment: datetime) -> str:
    """Write a moment so that Discord shows it in each reader's own time zone, and counts down."""
    return f"{discord.utils.format_dt(moment, 'f')} ({discord.utils.format_dt(moment, 'R')})"
