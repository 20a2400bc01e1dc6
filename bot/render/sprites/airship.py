"""An airship at any heading and in any state: its side view, turned, with what the state adds.

There are too many states to draw each from scratch, so the pieces are cached and assembled here.
"""

from dataclasses import dataclass
from typing import Self

from PIL import Image, ImageFilter

from bot.engine.compass import DIRECTIONS, Direction
from bot.engine.parts import PARTS
from bot.engine.position import Ship
from bot.render.sprites.icons import badge, emblem, flame
from bot.render.sprites.side_view import LENGTH, outline_of, side_view
from bot.render.toolkit.cache import cached, cached_apart
from bot.render.toolkit.palette import FADED, INK, IRON, SMOKE, WHITE, Livery, livery, mix
from bot.render.toolkit.pen import Pen, Point, curve, polar, ring

_SPAN = 1.5  # The sprite is this many ship lengths wide.
# These places are measured forward and downward from the middle of the envelope.
_SMOKE = ((-0.41, 0.31), (-0.5, 0.29), (-0.59, 0.25))
_SCARS = ((-0.3, 0.03), (0.28, -0.06), (0.22, 0.1))
_FIRES = ((-0.33, -0.06), (0.35, 0), (-0.13, 0.34))
_HAWSE = (0.22, 0.3)


def degrees(heading: Direction) -> int:
    return DIRECTIONS.index(heading) * 45


@dataclass(frozen=True)
class Looks:
    """All of a ship's state that shows from outside."""

    ship_id: str
    heading: int  # It is in degrees.
    sails: int = 0
    furnace: int = 0
    anchored: bool = False
    flames: int = 0
    scars: int = 0
    wrecked: bool = False
    outline: str = "frigate"
    team: str | None = None  # A ship that fights alone has none.

    @classmethod
    def of(cls, ship: Ship) -> Self:
        outline, team = outline_of(ship.ship_class), ship.team if ship.in_team else None
        if not ship.aloft:
            dive = 130 if degrees(ship.heading) < 180 else 230  # A wreck burns and dives nose first.
            return cls(
                ship.id, dive, flames=len(_FIRES), scars=len(_SCARS), wrecked=True, outline=outline, team=team
            )
        return cls(
            ship.id,
            degrees(ship.heading),
            ship.working("sails"),
            ship.working("furnace"),
            bool(ship.working("bow")),
            min(len(_FIRES), sum(ship.fire.values())),
            sum(map(ship.disabled, PARTS)),
            outline=outline,
            team=team,
        )


def draw_airship(looks: Looks, length: int, letter: int | None = None) -> Image.Image:
    """A ship `length` pixels long. `letter` is the size of the badge amidships, and 0 leaves it off."""
    side = round(length * _SPAN)
    sprite = Image.new("RGBA", (side, side))
    # The hull hangs on whichever side is lower in the picture.
    down = looks.heading + (90 if looks.heading < 180 else -90)

    def add(piece: Image.Image, place: Point = (0, 0), rise: float = 0) -> None:
        x, y = polar(place[1] * length, down, polar(place[0] * length, looks.heading, (side / 2, side / 2)))
        sprite.alpha_composite(
            piece, (round(x - piece.width / 2), round(y - rise * length - piece.height / 2))
        )

    if looks.wrecked:
        for step, drift in reversed(list(enumerate((0.04, -0.03, 0.08, 0)))):
            add(_smoke(round(length * (0.36 - step * 0.03)), step * 0.25), (drift, -drift), 0.2 + step * 0.12)
    for step, place in enumerate(_SMOKE[: looks.furnace]):
        add(_smoke(round(length * (0.13 + step * 0.05)), 1), place)
    if looks.anchored:
        add(_anchor(length), _HAWSE, -0.17)
    add(_turned(livery(looks.ship_id), looks.sails, looks.wrecked, looks.outline, length, looks.heading))
    for place in _SCARS[: looks.scars]:
        add(_tear(length // 6), place)
    for place in _FIRES[: looks.flames]:
        add(flame(length // 3), place, 0.11)
    if letter := length // 5 + 14 if letter is None else letter:
        ahead = 0.03
        if looks.team:
            ahead = letter * 0.34 / length
            add(emblem(looks.team, round(letter * 0.84)), (-letter * 0.48 / length, 0))
        add(badge(looks.ship_id, letter), (ahead, 0))
    return sprite


airship = cached(draw_airship)


def shadow(looks: Looks, length: int) -> Image.Image:
    """A mask for the shadow that lifts a ship off the chart."""
    return _shadow(looks.sails, looks.wrecked, looks.outline, length, looks.heading)


@cached
def _shadow(sails: int, wrecked: bool, outline: str, length: int, heading: int) -> Image.Image:
    bare = _turned(livery("A"), sails, wrecked, outline, length, heading)  # Any livery has the same shape.
    return fainter(bare.getchannel("A").filter(ImageFilter.BoxBlur(length // 24)), 0.28)


def fainter(mask: Image.Image, opacity: float) -> Image.Image:
    return mask.point([round(level * opacity) for level in range(256)])


@cached
def _turned(look: Livery, sails: int, wrecked: bool, outline: str, length: int, heading: int) -> Image.Image:
    level = _scaled(look, sails, wrecked, outline, length)
    if heading < 180:
        return level.rotate(90 - heading, Image.Resampling.BICUBIC)
    return level.transpose(Image.Transpose.FLIP_LEFT_RIGHT).rotate(270 - heading, Image.Resampling.BICUBIC)


@cached_apart
def _scaled(look: Livery, sails: int, wrecked: bool, outline: str, length: int) -> Image.Image:
    master = side_view(look, sails, wrecked, outline)
    side = round(master.width * length / LENGTH)
    return master.resize((side, side), Image.Resampling.LANCZOS)


@cached
def _smoke(size: int, paleness: float) -> Image.Image:
    pen = Pen(size, line=1.2 / size)
    lumps = [(0, -0.06, 0.3), (-0.2, 0.1, 0.21), (0.21, 0.11, 0.2)]
    pen.puffs(lumps, mix(IRON, mix(SMOKE, WHITE, 0.55), paleness), IRON)
    return pen.finish()


@cached
def _tear(size: int) -> Image.Image:
    pen = Pen(size)
    pen.shape(ring([0.3, 0.2, 0.44, 0.28, 0.18, 0.33, 0.25, 0.46, 0.2], 9, 20), INK, FADED)
    return pen.finish()


@cached
def _anchor(length: int) -> Image.Image:
    pen = Pen(length, (0.24, 0.4), 0.028)
    pen.line([(0, -0.18), (0, 0.15)])
    pen.line([(-0.05, 0.01), (0.05, 0.01)])
    pen.line(curve((-0.09, 0.08), (0, 0.23), (0.09, 0.08)))
    return pen.finish()
