"""One ship's deck from above, at any size: its eight parts with their cards, crew, damage and fire."""

from collections.abc import Sequence
from dataclasses import dataclass

from PIL.Image import Image

from bot.engine.parts import PARTS, Part, PerPart
from bot.engine.position import Ship
from bot.render.pictures.page import TEXT
from bot.render.sprites.deck_parts import PLACES, cross, damage_chip, fitting, hand, head, planking
from bot.render.sprites.icons import flame
from bot.render.sprites.side_view import outline_of
from bot.render.toolkit.canvas import Box, Canvas, Mark
from bot.render.toolkit.palette import (
    CREAM,
    INK,
    RED,
    SMOKE,
    STONE,
    YELLOW,
    Colour,
    livery,
    mix,
)
from bot.render.toolkit.pen import Point
from bot.text.catalogue import Words
from bot.text.terms import part_name

_FLAME = 38  # On a smaller flame, the number would be smaller than TEXT.
_CARD = 31  # The same holds for the furnace's card.
_ABREAST = 16  # A figure needs this much of a low tile's width.
_ROOMY = 84  # A tile this wide has room for "4/6".
_LOW = 56  # A lower tile has room for one row only.


@dataclass(frozen=True)
class Plan:
    """Where the parts lie in a hull that fills `box`. The bow is up, so port is on the left."""

    box: Box
    middle: float = 1 / 3  # The middle column has this share of the width.
    stern: float = 1  # The helm's tile is this many times as wide as the others in that column.

    @property
    def _gap(self) -> int:
        return 2 + self.box.size[0] // 160

    def tile(self, part: Part) -> Box:
        (column, row), (across, down) = PLACES[part], self.box.size
        rail, nose = 4 + across * 0.012, down * 0.045 + across * 0.025
        inner, height = across - 2 * rail, (down - nose - rail - 2) / 4
        middle, side = inner * self.middle, inner * (1 - self.middle) / 2
        x = self.box.centre[0] + column * (middle + side) / 2
        centre = (round(x), round(self.box.top + nose + (row + 0.5) * height))
        wide = side if column else middle * (self.stern if part == "helm" else 1)
        return Box.around(centre, round(wide) - self._gap, round(height) - self._gap)

    def draw_hull(self, canvas: Canvas, ship: Ship) -> None:
        corner = (round(self.tile("port_fore").right - self.box.left), self.tile("bow").size[1])
        colour = livery(ship.id).colour if ship.aloft else STONE
        canvas.put(planking(self.box.size, corner, colour, outline_of(ship.ship_class)), self.box.centre)


def tile_name(t: Words, part: Part) -> str:
    """A part's name, short enough for its tile."""
    guns: dict[Part, str] = {
        "port_fore": t.within("tile", "port fore gun"),
        "starboard_fore": t.within("tile", "stbd fore gun"),
        "port_aft": t.within("tile", "port aft gun"),
        "starboard_aft": t.within("tile", "stbd aft gun"),
    }
    return guns.get(part) or part_name(t, part)


def tile_colour(ship: Ship, part: Part) -> Colour:
    """Cream if the part is sound, yellow if it is hurt, and grey if it is disabled."""
    if ship.disabled(part):
        return mix(SMOKE, CREAM, 0.3)
    return mix(CREAM, YELLOW, 0.5) if ship.damage[part] or ship.fire[part] else CREAM


def draw_card(canvas: Canvas, ship: Ship, part: Part, centre: Point, size: int) -> None:
    """Draw a part's card at its setting, crossed out if the part is disabled."""
    canvas.put(fitting(part, ship.cards[part], size), centre)
    if ship.disabled(part):
        canvas.put(cross(size), centre)


def harm_signs(canvas: Canvas, ship: Ship, part: Part, tile: Box, fresh: bool = False) -> list[Image]:
    """Return the signs of a part's fire and damage. Their place on `tile` is noted in the canvas's marks."""
    signs = []
    if fire := ship.fire[part]:
        signs.append(flame(_FLAME, fire))
        canvas.marks.append(Mark("sign", tile, f"{ship.id} {part} fire {fire}"))
    if damage := ship.damage[part]:
        roomy = tile.size[0] >= _ROOMY and tile.size[1] >= _LOW
        text = f"{damage}/{ship.numbers.durability}" if roomy else str(damage)
        signs.append(damage_chip(text, TEXT, fresh))
        canvas.marks.append(Mark("sign", tile, f"{ship.id} {part} {text}"))
    return signs


def draw_row(canvas: Canvas, sprites: Sequence[Image], centre: Point, room: float) -> None:
    """Draw sprites side by side, overlapping if they need more than `room`."""
    needed = sum(sprite.width for sprite in sprites)
    gap = min(1, (room - needed) / max(1, len(sprites) - 1))
    x = centre[0] - (needed + gap * (len(sprites) - 1)) / 2
    for sprite in sprites:
        canvas.put(sprite, (x + sprite.width / 2, centre[1]))
        x += sprite.width + gap


def draw_small_deck(canvas: Canvas, plan: Plan, ship: Ship, ready: PerPart, struck: PerPart) -> None:
    """Draw a deck without words. `struck` is the damage that each part has just taken."""
    plan.draw_hull(canvas, ship)
    for part in PARTS:
        box, fresh = plan.tile(part), bool(struck.get(part))
        canvas.plate(box, tile_colour(ship, part), RED if fresh else INK, 7, 4 if fresh else 2)
        signs = harm_signs(canvas, ship, part, box, fresh)
        crew = [number < ready[part] for number in range(ship.crew[part])]
        (_fill_low_tile if box.size[1] < _LOW else _fill_tile)(canvas, box, ship, part, crew, signs)
        canvas.marks.append(Mark("area", box, f"{ship.id} {part} card {ship.cards[part]} crew {len(crew)}"))


def _fill_tile(
    canvas: Canvas, box: Box, ship: Ship, part: Part, crew: list[bool], signs: list[Image]
) -> None:
    """Draw the card, and under it the crew and the `signs` of harm. `crew` says who is ready."""
    (across, down), x = box.size, box.centre[0]
    size = max(_CARD, min(round(down * 0.44), round(across * 0.53)))
    draw_card(canvas, ship, part, (x, box.top + down * 0.27), size)
    hands = [hand(ready, max(30, size - 4)) for ready in crew]
    # Where figures would hide each other, the crew are heads on the tile's edge.
    crowded = sum(sign.width for sign in signs) + sum(each.width * 0.7 for each in hands) > across - 4
    draw_row(canvas, signs if crowded else hands + signs, (x, box.top + down * 0.72), across - 4)
    if crowded:
        draw_row(canvas, [head(ready) for ready in crew], (x, box.bottom - 1), across)


def _fill_low_tile(
    canvas: Canvas, box: Box, ship: Ship, part: Part, crew: list[bool], signs: list[Image]
) -> None:
    """Draw the card, the crew and the `signs` of harm in one row."""
    size = _CARD if part == "furnace" else 26
    card = 24 if ship.disabled(part) else size * (1.25 if part == "sails" else 1.5)
    harm = min(sum(sign.width for sign in signs), box.size[0] - card - 2)
    left, right, y = box.left + 2 + card, box.right - 1 - harm, box.centre[1]
    # Where figures would hide each other, the crew are heads under the card.
    crowded = len(crew) * _ABREAST > right - left + 3
    # A disabled card counts for nothing, so its cross stands alone.
    face = cross(24) if ship.disabled(part) else fitting(part, ship.cards[part], size)
    canvas.put(face, (left - card / 2, y - 6 * crowded))
    draw_row(canvas, signs, (right + harm / 2, y), harm)
    if crowded:
        room = max(right - box.left, len(crew) * 10 + 6)
        draw_row(canvas, [head(ready) for ready in crew], (box.left + room / 2, box.bottom - 7), room)
    else:
        draw_row(canvas, [hand(ready, 32) for ready in crew], ((left + right) / 2, y), right - left + 8)


def draw_named_tile(
    t: Words, canvas: Canvas, box: Box, ship: Ship, part: Part, hands: Sequence[Image], edge: Colour = INK
) -> None:
    """Draw a large tile: the part's name on top, then its card and `hands`, then its fire and damage."""
    canvas.plate(box, tile_colour(ship, part), edge, 10, 2 if edge == INK else 5)
    x, room = box.centre[0], box.size[0] - 6
    canvas.text((x, box.top + 19), tile_name(t, part), TEXT, align=0.5, room=room + 4, face="Semibold")
    draw_card(canvas, ship, part, (box.left + 46, box.top + 59), 46)
    draw_row(canvas, hands, ((box.left + 84 + box.right) / 2 - 2, box.top + 59), box.size[0] - 92)
