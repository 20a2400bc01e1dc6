"""Fonts, and text made safe and small enough to print."""

import unicodedata
from dataclasses import replace
from functools import lru_cache
from typing import Literal

import font_source_sans_pro
from PIL import Image, ImageDraw, ImageFont

from bot.render.toolkit.cache import cached
from bot.text.catalogue import Words
from bot.text.names import MAX_NAME, Names, called, tidy

Face = Literal["Semibold", "Bold", "Black"]

_POLISH = "ąćęłńóśźżĄĆĘŁŃÓŚŹŻ"
_NO_GLYPH = "\U0010ffff"
_FACES: tuple[Face, ...] = ("Semibold", "Bold", "Black")


@lru_cache(maxsize=64)
def font(face: Face, size: int) -> ImageFont.FreeTypeFont:
    # Basic layout gives the same picture whether or not the machine has Raqm.
    path = font_source_sans_pro.font_files_ttf[f"SourceSansPro{face}"]
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


def check_fonts() -> str | None:
    """None if the fonts load and have Polish letters, else what is wrong."""
    try:
        for face in _FACES:
            if missing := [letter for letter in _POLISH if not _has_glyph(face, letter)]:
                return f"the font Source Sans Pro {face} lacks {' '.join(missing)}"
    except (OSError, KeyError, ImportError) as error:
        return f"the font Source Sans Pro cannot be loaded ({error}): reinstall font-source-sans-pro"
    return None


@lru_cache(maxsize=4096)
def _has_glyph(face: Face, letter: str) -> bool:
    return bytes(font(face, 24).getmask(letter)) != bytes(font(face, 24).getmask(_NO_GLYPH))


@lru_cache(maxsize=256)
def printable(name: str, limit: int = MAX_NAME) -> str:
    """Strip a name of what the font lacks, and of loose accents, which could pile up over the next line."""
    kept = (c for c in tidy(name, limit) if unicodedata.category(c)[0] not in "MC" and _has_glyph("Bold", c))
    name = " ".join("".join(kept).split())
    return name if any(c.isalnum() for c in name) else ""


def printed_name(t: Words, names: Names, ship_id: str) -> str:
    """What a picture calls a ship. A captain's name that the font cannot print gives way to the ship's."""
    fit = {one: replace(n, ship=printable(n.ship), captain=printable(n.captain)) for one, n in names.items()}
    return printable(called(t, fit, ship_id)) or "?"


@lru_cache(maxsize=4096)
def width(text: str, size: int, face: Face = "Bold") -> int:
    return round(font(face, size).getlength(text))


def shortened(text: str, size: int, room: int, face: Face = "Bold") -> str:
    if width(text, size, face) <= room:
        return text
    while text and width(text + "…", size, face) > room:
        text = text[:-1].rstrip()
    return text + "…"


def wrapped(text: str, size: int, room: int, face: Face) -> list[str]:
    """Break text into as few lines as fit, and as even as they can be."""
    lines = _filled(text, size, room, face)
    while len(lines) > 1 and (room := room - size) > 0:
        narrower = _filled(text, size, room, face)
        if len(narrower) > len(lines):
            break
        lines = narrower
    return lines


def _filled(text: str, size: int, room: int, face: Face) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and width(f"{lines[-1]} {word}", size, face) <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


@cached
def stencil(text: str, size: int, face: Face, halo: int = 0) -> Image.Image:
    """The text as a mask, with the middle of its capitals in the middle."""
    mask = Image.new("L", (width(text, size, face) + size, size * 2))
    origin = (size // 2, size + round(size * 0.33))
    ImageDraw.Draw(mask).text(origin, text, 255, font(face, size), "ls", stroke_width=halo)
    return mask
