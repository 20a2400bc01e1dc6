"""A PDF in the making, measured in millimetres from the top left of each page's printed area.

That area is the same on A4 and on Letter, and is centred, so every piece has one true size.
"""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Literal

import font_source_sans_pro
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from bot.render.toolkit.palette import Colour
from bot.render.toolkit.pen import Point
from bot.text.catalogue import Words

Paper = Literal["a4", "letter"]

WIDTH, HEIGHT = 186, 238
SQUARE = 15  # This is the side of a square of the board.
TOKEN = 10
BLACK, GREY, PALE = (0, 0, 0), (105, 105, 105), (185, 185, 185)
REGULAR, BOLD = "SourceSansPro", "SourceSansProBold"

_PAPERS = {"a4": A4, "letter": LETTER}
_HEADER, _FOOTER = 14, 9
_SMALLEST = 0.7  # Text shrinks to this share of its size, and is then cut short.


@cache
def _letters() -> frozenset[str]:
    """Register the fonts, and return the characters that they can print."""
    fonts = [TTFont(name, font_source_sans_pro.font_files_ttf[name]) for name in (REGULAR, BOLD)]
    for font in fonts:
        pdfmetrics.registerFont(font)
    pdfmetrics.registerFontFamily(REGULAR, normal=REGULAR, bold=BOLD)
    return frozenset(map(chr, fonts[0].face.charToGlyph))


def text_width(text: str, size: float, font: str = REGULAR) -> float:
    return pdfmetrics.stringWidth(text, font, size) / mm


class Booklet:
    """Draws the pages of the PDF. Sizes of text are in points, and all else is in millimetres."""

    def __init__(self, t: Words, paper: Paper, title: str, printed_title: str) -> None:
        _letters()
        self._t, self._title, self._size = t, printed_title, _PAPERS[paper]
        self._data = io.BytesIO()
        self.pdf = Canvas(
            self._data,
            self._size,
            invariant=True,
            initialFontName=REGULAR,  # type: ignore[arg-type]  # the stubs take it for a number
            lang=t.language,
        )
        self.pdf.setTitle(f"Airship Battle: {title}")
        self.pdf.setAuthor("armisch")
        self.pdf.setViewerPreference("PrintScaling", "None")

    def finish(self) -> bytes:
        self.pdf.save()
        return self._data.getvalue()

    @contextmanager
    def page(self, heading: str, note: str = "") -> Iterator[None]:
        t, (width, height) = self._t, self._size
        key = str(self.pdf.getPageNumber())
        self.pdf.bookmarkPage(key)
        self.pdf.addOutlineEntry(heading, key)
        self.pdf.translate((width - WIDTH * mm) / 2, (height + (HEIGHT - _HEADER + _FOOTER) * mm) / 2)
        self.pdf.setLineJoin(1)
        self.text((0, -11.5), heading, 13, BOLD, room=110)
        self.text((WIDTH, -11.5), self._title, 10, colour=GREY, align=1, room=70)
        self.text((0, -6.5), note, 8.5, colour=GREY)
        y = HEIGHT + 7
        credit = t.within("kit", "Airship Battle, a game by armisch")
        self.text((0, y), f"{key}  ·  {credit}", 8, colour=GREY)
        self.text((WIDTH - 52, y), t.within("kit", "Print at 100%: this is 50 mm"), 8, colour=GREY, align=1)
        self.line([(WIDTH - 50, y - 1), (WIDTH - 50, y + 1), (WIDTH, y + 1), (WIDTH, y - 1)], GREY)
        yield
        self.pdf.showPage()

    @contextmanager
    def at(self, origin: Point, degrees: float = 0, scale: float = 1) -> Iterator[None]:
        """Draw about another origin, turned clockwise."""
        self.pdf.saveState()
        self.pdf.translate(*_points(origin))
        self.pdf.rotate(-degrees)
        self.pdf.scale(scale, scale)
        yield
        self.pdf.restoreState()

    def text(
        self,
        at: Point,
        text: str,
        size: float,
        font: str = REGULAR,
        *,
        colour: Colour = BLACK,
        align: float = 0,
        room: float = WIDTH,
    ) -> None:
        """Write a line whose capitals are centred on the height of `at`. `align` runs from 0 (left) to 1."""
        text = "".join(c for c in text if c in _letters())
        size *= max(_SMALLEST, min(1, room / (text_width(text, size, font) or 1)))
        while text_width(text, size, font) > room + 0.01 and len(text) > 1:
            text = text[:-2] + "…"
        x, y = _points((at[0] - align * text_width(text, size, font), at[1]))
        self.pdf.setFillColorRGB(*_shares(colour))
        self.pdf.setFont(font, size)
        self.pdf.drawString(x, y - size * 0.33, text)

    def line(
        self, points: Sequence[Point], colour: Colour = BLACK, weight: float = 0.2, dash: float = 0
    ) -> None:
        self.pdf.setDash([dash * mm] if dash else [])
        self._path(points, colour, None, weight, closed=False)
        self.pdf.setDash([])

    def shape(
        self, points: Sequence[Point], edge: Colour = BLACK, fill: Colour | None = None, weight: float = 0.3
    ) -> None:
        self._path(points, edge, fill, weight, closed=True)

    def box(
        self,
        corner: Point,
        size: Point,
        edge: Colour = BLACK,
        fill: Colour | None = None,
        weight: float = 0.2,
        rounding: float = 0,
    ) -> None:
        self._inks(edge, fill, weight)
        x, y = _points((corner[0], corner[1] + size[1]))
        self.pdf.roundRect(x, y, size[0] * mm, size[1] * mm, rounding * mm, fill=int(fill is not None))

    def circle(
        self,
        centre: Point,
        radius: float,
        edge: Colour = BLACK,
        fill: Colour | None = None,
        weight: float = 0.3,
    ) -> None:
        self._inks(edge, fill, weight)
        self.pdf.circle(*_points(centre), radius * mm, fill=int(fill is not None))

    def cut_marks(self, corner: Point, cell: Point, columns: int = 1, rows: int = 1) -> None:
        """Draw marks just outside a grid of pieces, at both ends of every cut."""
        left, top = corner
        right, bottom = left + columns * cell[0], top + rows * cell[1]
        for x in (left + column * cell[0] for column in range(columns + 1)):
            self.line([(x, top - 3.5), (x, top - 1)])
            self.line([(x, bottom + 1), (x, bottom + 3.5)])
        for y in (top + row * cell[1] for row in range(rows + 1)):
            self.line([(left - 3.5, y), (left - 1, y)])
            self.line([(right + 1, y), (right + 3.5, y)])

    def _path(
        self, points: Sequence[Point], edge: Colour, fill: Colour | None, weight: float, closed: bool
    ) -> None:
        self._inks(edge, fill, weight)
        path = self.pdf.beginPath()
        path.moveTo(*_points(points[0]))
        for point in points[1:]:
            path.lineTo(*_points(point))
        if closed:
            path.close()
        self.pdf.drawPath(path, fill=int(fill is not None))

    def _inks(self, edge: Colour, fill: Colour | None, weight: float) -> None:
        self.pdf.setStrokeColorRGB(*_shares(edge))
        self.pdf.setLineWidth(weight * mm)
        if fill:
            self.pdf.setFillColorRGB(*_shares(fill))


def _points(point: Point) -> Point:
    return point[0] * mm, -point[1] * mm


def _shares(colour: Colour) -> tuple[float, float, float]:
    return colour[0] / 255, colour[1] / 255, colour[2] / 255
