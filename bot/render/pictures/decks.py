"""Deck plans: crew, cards, damage and fire."""

import math
from collections.abc import Sequence
from dataclasses import replace

from bot.engine.crew import ready_crew
from bot.engine.events import CardTurned, CrewMoved, Doused, Event, Repaired
from bot.engine.parts import CREW, DURABILITY, GUNS, PARTS, SETTINGS, Part, PerPart, per_part
from bot.engine.position import Ship, Sky
from bot.engine.sheet import Sheet
from bot.render.pictures import alt_text
from bot.render.pictures.action import damage_taken
from bot.render.pictures.page import BAND, TEXT, WIDTH, centred_key, page
from bot.render.sprites.deck_parts import HULL, PLACES, cross, fitting, hand, hull, paintwork, pips
from bot.render.sprites.icons import badge, burst, emblem, flame
from bot.render.toolkit.canvas import Box, Canvas, Picture
from bot.render.toolkit.fonts import printed_name, shortened, width
from bot.render.toolkit.palette import CREAM, FADED, INK, PAPER, RED, SMOKE, STONE, livery, mix
from bot.render.toolkit.pen import Point
from bot.text.catalogue import Words
from bot.text.names import Names
from bot.text.terms import capital, part_name

_TILE = (116, 128)
_NAME_ROW = 68


def tile(part: Part, centre: Point, scale: float) -> Box:
    """Where the part lies on a deck plan drawn at `centre`."""
    column, row = PLACES[part]
    at = (
        centre[0] + column * (_TILE[0] + 3) * scale,
        centre[1] + ((row - 1.5) * (_TILE[1] + 4) + 12) * scale,
    )
    return Box.around(at, round(_TILE[0] * scale), round(_TILE[1] * scale))


def draw_deck(
    canvas: Canvas, centre: Point, scale: float, ship: Ship, ready: PerPart, struck: PerPart | None = None
) -> None:
    """`struck` is the damage that each part has just taken."""
    colour = livery(ship.id).colour
    canvas.paint(paintwork(scale), centre, colour if ship.aloft else STONE)
    canvas.put(hull(scale), centre)
    for part in PARTS:
        box = tile(part, centre, scale)
        x, disabled = box.centre[0], ship.disabled(part)
        canvas.plate(box, mix(SMOKE, PAPER, 0.35) if disabled else CREAM, INK, round(10 * scale), 2)
        canvas.put(fitting(part, ship.cards[part], round(54 * scale)), (x, box.top + 33 * scale))
        if disabled:
            canvas.put(cross(round(56 * scale)), (x, box.top + 33 * scale))
        size = round(44 * scale)
        row = [hand(number < ready[part], size) for number in range(ship.crew[part])]
        row += [flame(size)] * ship.fire[part]
        if struck and struck[part]:
            canvas.plate(box, None, RED, round(10 * scale), 5)
            row.append(burst(size, struck[part]))
        step = min(35, 76 / max(1, len(row) - 1)) * scale
        for number, sprite in enumerate(row):
            canvas.put(sprite, (x + (number - (len(row) - 1) / 2) * step, box.top + 82 * scale))
        canvas.put(pips(ship.damage[part], DURABILITY, round(18 * scale)), (x, box.bottom - 13 * scale))


def ready_after(ship: Ship, events: Sequence[Event]) -> PerPart:
    """Who did no job in the round, found by working back from its events to the ship's sheet."""
    crew, cards = dict(ship.crew), dict(ship.cards)
    sheet = Sheet()
    for event in events:
        if isinstance(event, CardTurned) and event.ship == ship.id:
            cards[event.part] = next(other for other in SETTINGS[event.part] if other != event.setting)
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


def draw_decks(t: Words, sky: Sky, names: Names, events: Sequence[Event] = ()) -> Picture:
    return paint_decks(t, sky, names, events).picture("decks", alt_text.decks(t, sky))


def paint_decks(t: Words, sky: Sky, names: Names, events: Sequence[Event] = ()) -> Canvas:
    columns, scale = {2: (2, 1.25), 4: (2, 0.98)}.get(len(sky.ships), (3, 0.98))
    across, down = (WIDTH - 20) / columns, _NAME_ROW + round(HULL[1] * scale) + 4
    foot = BAND + 6 + math.ceil(len(sky.ships) / columns) * down
    canvas = page((WIDTH, foot + 128), t.within("picture", "On deck"))
    taken = damage_taken(events)
    for seat, ship in enumerate(sky.ships):
        row, column = divmod(seat, columns)
        in_row = min(columns, len(sky.ships) - row * columns)
        x, top = WIDTH / 2 + (column - (in_row - 1) / 2) * across, BAND + 6 + row * down
        _nameplate(canvas, (x, top + _NAME_ROW / 2), across, ship, printed_name(t, names, ship.id))
        centre = (x, top + _NAME_ROW + HULL[1] * scale / 2)
        struck = {part: taken[ship.id, part] for part in PARTS}
        draw_deck(canvas, centre, scale, ship, ready_after(ship, events), struck)
        if not ship.aloft:
            _stamp_fallen(t, canvas, centre, scale)
    canvas.fill(Box(30, foot + 2, WIDTH - 30, foot + 4), FADED)
    crew = [
        (hand(True, 44), t.within("picture", "crew ready")),
        (hand(False, 44), t.within("picture", "busy")),
    ]
    guns = [
        (fitting("starboard_fore", 1, 40), t.within("picture", "loaded")),
        (fitting("starboard_fore", 0, 40), t.within("picture", "empty")),
    ]
    centred_key(canvas, crew + guns, foot + 36)
    harm = [
        (pips(1, 1, 24), t.within("picture", "damage")),
        (burst(40, 1), t.within("picture", "new damage")),
        (flame(40), t.within("picture", "fire")),
        (cross(36), t.within("picture", "disabled")),
    ]
    centred_key(canvas, harm, foot + 88)
    return canvas


def _nameplate(canvas: Canvas, centre: Point, room: float, ship: Ship, name: str) -> None:
    teamed = ship.team != ship.id
    name = shortened(name, 36, int(room) - 136)
    left = centre[0] - (64 + width(name, 36) + 50 * teamed) / 2
    canvas.put(badge(ship.id, 56, not ship.aloft), (left + 28, centre[1]))
    end = canvas.text((left + 64, centre[1]), name, 36, INK if ship.aloft else FADED)
    if teamed:
        canvas.put(emblem(ship.team, 40), (end + 30, centre[1]))


def _stamp_fallen(t: Words, canvas: Canvas, centre: Point, scale: float) -> None:
    canvas.fill(Box.around(centre, (HULL[0] - 4) * scale, HULL[1] * scale), PAPER, 0.45)
    stamp = Box.around((centre[0], centre[1] - 280 * scale), 240, 54)
    canvas.plate(stamp, CREAM, RED, 6, 4)
    canvas.text(
        stamp.centre, t.within("picture", "fallen").upper(), 36, RED, align=0.5, room=216, face="Black"
    )


def name_parts(t: Words, canvas: Canvas, centre: Point, scale: float, notes: dict[Part, str]) -> None:
    """Writes each note beside the deck plan, with a leader to its part."""
    for part, note in notes.items():
        box = tile(part, centre, scale)
        side = -1 if part in ("bow", "sails") or GUNS.get(part) == "port" else 1
        # The middle parts are reached along the gangway above or below the guns.
        y = {"sails": box.top + 1, "furnace": box.bottom - 1}.get(part, box.centre[1])
        edge = centre[0] + side * (HULL[0] * scale / 2 + 14)
        start = (box.centre[0] + side * (box.size[0] / 2 - 3), y)
        canvas.line(start, (edge, y), INK, 3)
        canvas.line(start, (start[0] + side, y), INK, 11)
        room = int((edge if side < 0 else canvas.bounds.right - edge) - 36)
        canvas.paragraph((edge + side * 10, y), note, TEXT, room, align=1 if side < 0 else 0)


def draw_placement(t: Words, sky: Sky, ship_id: str, crew: PerPart) -> Picture:
    text = t.within(
        "alt", "Deck plan of ship {ship}; {crew}.", ship=alt_text.letter(ship_id), crew=alt_text.crew(t, crew)
    )
    return paint_placement(t, sky, ship_id, crew).picture("placement", text)


def paint_placement(t: Words, sky: Sky, ship_id: str, crew: PerPart) -> Canvas:
    ship = replace(sky.ship(ship_id), crew=per_part(crew))
    canvas = page((WIDTH, 920), t.within("picture", "Place your crew"))
    canvas.put(badge(ship_id, 96), (90, BAND + 76))
    centre, scale = (WIDTH / 2, BAND + 420), 1.25
    draw_deck(canvas, centre, scale, ship, ship.crew)
    name_parts(t, canvas, centre, scale, {part: capital(part_name(t, part)) for part in PARTS})
    if waiting := max(0, CREW - sum(crew.values())):
        canvas.text((WIDTH - 40, BAND + 40), t.within("picture", "Still to place"), TEXT, FADED, align=1)
        for number in range(waiting):
            canvas.put(hand(True, 64), (WIDTH - 62 - number * 46, BAND + 104))
    return canvas
