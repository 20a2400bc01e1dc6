"""Every ship's deck after a round, for the post."""

from collections.abc import Sequence

from bot.engine.damage import damage_taken
from bot.engine.events import Event
from bot.engine.parts import PARTS
from bot.engine.position import Ship, Sky
from bot.render.pictures import alt_text
from bot.render.pictures.aftermath import in_sight, ready_after, returned
from bot.render.pictures.deck_plan import Plan, draw_small_deck
from bot.render.pictures.page import (
    TEXT,
    WIDTH,
    Key,
    band,
    centred_key,
    draw_nameplate,
    key_width,
    page,
)
from bot.render.sprites.deck_parts import cross, damage_chip
from bot.render.sprites.icons import flame
from bot.render.toolkit.canvas import Box, Canvas, Picture
from bot.render.toolkit.fonts import printed_name
from bot.render.toolkit.palette import CREAM, GREEN, PAPER, RED, Colour
from bot.text.catalogue import Words
from bot.text.names import Names

_NAME_ROW, _KEY_ROW, _MARGIN = 44, 40, 8
# For each number of decks, this says how many stand side by side, and how high each is.
_LAYOUTS = {1: (2, 430), 2: (2, 430), 3: (3, 350), 4: (2, 336), 5: (3, 330), 6: (3, 330)}


def draw_decks(t: Words, sky: Sky, names: Names, events: Sequence[Event] = ()) -> Picture:
    """Draw the deck of each ship that is aloft, or that fell in the round of these `events`.

    A ship that has returned is drawn as it is now, since nothing of that round is left on its deck.
    """
    return paint_decks(t, sky, names, events).picture("decks", alt_text.decks(t, sky, names, events))


def paint_decks(t: Words, sky: Sky, names: Names, events: Sequence[Event] = ()) -> Canvas:
    ships = sorted(in_sight(sky, events), key=sky.ships.index) or list(sky.ships)
    columns, height = _LAYOUTS[len(ships)]
    across, down = (WIDTH - 2 * _MARGIN) // columns, _NAME_ROW + height + 2
    foot = _MARGIN + -(-len(ships) // columns) * down + 2
    key = _key(t)
    canvas = page((WIDTH, foot + _KEY_ROW * len(key) + 14))
    taken, back = damage_taken(events), returned(sky, events)
    for seat, ship in enumerate(ships):
        row, column = divmod(seat, columns)
        in_row = min(columns, len(ships) - row * columns)
        x, top = WIDTH / 2 + (column - (in_row - 1) / 2) * across, _MARGIN + row * down
        draw_nameplate(canvas, (x, top + _NAME_ROW / 2), across, ship, printed_name(t, names, ship.id))
        plan = Plan(
            Box.around((x, top + _NAME_ROW + height / 2), across - (4 if columns == 3 else 12), height)
        )
        if ship in back:
            draw_small_deck(canvas, plan, ship, ship.crew, {})
            _stamp(canvas, plan.tile("bow"), t.within("picture", "back"), GREEN)
            continue
        struck = {part: taken[ship.id, part] for part in PARTS}
        draw_small_deck(canvas, plan, ship, ready_after(ship, events), struck)
        if not ship.aloft:
            _stamp_fallen(t, canvas, plan, ship)
    band(canvas, foot, _KEY_ROW * len(key) + 10)
    for row, signs in enumerate(key):
        centred_key(canvas, signs, foot + 5 + (row + 0.5) * _KEY_ROW, CREAM)
    return canvas


def _key(t: Words) -> list[Key]:
    """The key, in two rows if the language needs them."""
    key = [
        (damage_chip("1", TEXT), t.within("key", "damage")),
        (damage_chip("1", TEXT, fresh=True), t.within("key", "just hit")),
        (flame(34), t.within("key", "fire")),
        (cross(28), t.within("key", "disabled")),
    ]
    return [key] if key_width(key, TEXT) < WIDTH - 2 * _MARGIN else [key[:2], key[2:]]


def _stamp_fallen(t: Words, canvas: Canvas, plan: Plan, ship: Ship) -> None:
    """Stamp "fallen" on the deck, at an end where it does not hide the part that was destroyed."""
    canvas.fill(plan.box, PAPER, 0.35)
    tile = plan.tile("helm" if ship.broken_part() == "bow" else "bow")
    _stamp(canvas, tile, t.within("picture", "fallen"), RED)


def _stamp(canvas: Canvas, tile: Box, word: str, colour: Colour) -> None:
    canvas.plate(Box.around(tile.centre, 150, 46), CREAM, colour, 6, 4)
    canvas.text(tile.centre, word.upper(), 32, colour, align=0.5, face="Black")
