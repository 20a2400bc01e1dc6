"""Every ship's deck after a round, for the post."""

from collections.abc import Sequence
from dataclasses import replace

from bot.engine.crew import ready_crew
from bot.engine.damage import damage_taken
from bot.engine.events import CardTurned, CrewMoved, Doused, Event, Repaired
from bot.engine.parts import PARTS, PerPart
from bot.engine.position import Ship, Sky
from bot.engine.sheet import Sheet
from bot.render.pictures import alt_text
from bot.render.pictures.action import in_sight
from bot.render.pictures.deck_plan import Plan, draw_small_deck
from bot.render.pictures.page import LETTER, TEXT, WIDTH, band, centred_key, page
from bot.render.sprites.deck_parts import cross, damage_chip
from bot.render.sprites.icons import badge, emblem, flame
from bot.render.toolkit.canvas import Box, Canvas, Picture
from bot.render.toolkit.fonts import printed_name, shortened, width
from bot.render.toolkit.palette import CREAM, FADED, INK, PAPER, RED
from bot.render.toolkit.pen import Point
from bot.text.catalogue import Words
from bot.text.names import Names

_NAME_ROW, _KEY_ROW, _MARGIN = 44, 50, 8
# For each number of decks, this says how many stand side by side, and how high each is.
_LAYOUTS = {1: (2, 430), 2: (2, 430), 3: (3, 350), 4: (2, 336), 5: (3, 330), 6: (3, 330)}


def draw_decks(t: Words, sky: Sky, names: Names, events: Sequence[Event] = ()) -> Picture:
    """Draw the deck of each ship that is aloft, or that fell in the round of these `events`."""
    return paint_decks(t, sky, names, events).picture("decks", alt_text.decks(t, sky))


def paint_decks(t: Words, sky: Sky, names: Names, events: Sequence[Event] = ()) -> Canvas:
    ships = sorted(in_sight(sky, events), key=sky.ships.index) or list(sky.ships)
    columns, height = _LAYOUTS[len(ships)]
    across, down = (WIDTH - 2 * _MARGIN) // columns, _NAME_ROW + height + 2
    foot = _MARGIN + -(-len(ships) // columns) * down + 2
    canvas = page((WIDTH, foot + _KEY_ROW + 4))
    taken = damage_taken(events)
    for seat, ship in enumerate(ships):
        row, column = divmod(seat, columns)
        in_row = min(columns, len(ships) - row * columns)
        x, top = WIDTH / 2 + (column - (in_row - 1) / 2) * across, _MARGIN + row * down
        _nameplate(canvas, (x, top + _NAME_ROW / 2), across, ship, printed_name(t, names, ship.id))
        plan = Plan(
            Box.around((x, top + _NAME_ROW + height / 2), across - (4 if columns == 3 else 12), height)
        )
        struck = {part: taken[ship.id, part] for part in PARTS}
        draw_small_deck(canvas, plan, ship, ready_after(ship, events), struck)
        if not ship.aloft:
            _stamp_fallen(t, canvas, plan, ship)
    band(canvas, foot, _KEY_ROW)
    key = [
        (damage_chip("1", TEXT), t.within("key", "damage")),
        (damage_chip("1", TEXT, fresh=True), t.within("key", "just hit")),
        (flame(34), t.within("key", "fire")),
        (cross(28), t.within("key", "disabled")),
    ]
    centred_key(canvas, key, foot + _KEY_ROW / 2, CREAM)
    return canvas


def ready_after(ship: Ship, events: Sequence[Event]) -> PerPart:
    """Count the crew who did no job in the round, by working back from its events to the ship's sheet."""
    crew, cards = dict(ship.crew), dict(ship.cards)
    sheet = Sheet()
    for event in events:
        if isinstance(event, CardTurned) and event.ship == ship.id:
            settings = ship.numbers.settings(event.part)
            cards[event.part] = next(other for other in settings if other != event.setting)
            sheet = replace(sheet, set={**sheet.set, event.part: event.setting})
        elif isinstance(event, Doused) and event.ship == ship.id:
            sheet = replace(sheet, douse=(*sheet.douse, event.part))
        elif isinstance(event, Repaired) and event.ship == ship.id:
            sheet = replace(sheet, repair=(*sheet.repair, event.part))
        elif isinstance(event, CrewMoved) and event.ship == ship.id:
            crew[event.source] += 1
            crew[event.goal] -= 1
            sheet = replace(sheet, moves=(*sheet.moves, (event.source, event.goal)))
    return ready_crew(replace(ship, crew=crew, cards=cards), sheet)


def _nameplate(canvas: Canvas, centre: Point, room: int, ship: Ship, name: str) -> None:
    signs = LETTER + 4 + 30 * (ship.team != ship.id)
    name = shortened(name, TEXT, room - signs - 6, "Semibold")
    left, y = centre[0] - (signs + width(name, TEXT, "Semibold")) / 2, centre[1]
    if ship.team != ship.id:
        canvas.put(emblem(ship.team, 30), (left + 15, y))
    canvas.put(badge(ship.id, LETTER, not ship.aloft), (left + signs - 4 - LETTER / 2, y))
    canvas.text((left + signs, y), name, TEXT, INK if ship.aloft else FADED, face="Semibold")


def _stamp_fallen(t: Words, canvas: Canvas, plan: Plan, ship: Ship) -> None:
    """Stamp "fallen" on the deck, at an end where it does not hide the part that was destroyed."""
    canvas.fill(plan.box, PAPER, 0.35)
    stamp = Box.around(plan.tile("helm" if ship.broken_part() == "bow" else "bow").centre, 150, 46)
    canvas.plate(stamp, CREAM, RED, 6, 4)
    canvas.text(stamp.centre, t.within("picture", "fallen").upper(), 32, RED, align=0.5, face="Black")
