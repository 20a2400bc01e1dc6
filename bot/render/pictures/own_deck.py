"""A captain's own deck, large and with its parts named: for a draft of orders, or placing the crew."""

from collections import Counter
from dataclasses import replace

from bot.engine.cautions import unmanned
from bot.engine.crew import after_sheet, ready_crew
from bot.engine.parts import PARTS, Part, PerPart, per_part
from bot.engine.position import Position, Ship, Sky
from bot.engine.ruleset import ShipNumbers
from bot.engine.sheet import Sheet, crew_at_work
from bot.render.pictures import alt_text
from bot.render.pictures.deck_plan import Plan, draw_named_tile, draw_row, harm_signs
from bot.render.pictures.page import TEXT, WIDTH, centred_key, page
from bot.render.sprites.deck_parts import PLACES, hand
from bot.render.sprites.icons import arrow, badge, drop, emblem, hammer, warning
from bot.render.toolkit.canvas import Box, Canvas, Mark, Picture
from bot.render.toolkit.palette import BLUE, INK
from bot.render.toolkit.pen import Point, bearing
from bot.text.catalogue import Words

_MIDDLE = 0.3


def large_plan(top: int, height: int) -> Plan:
    """A deck as wide as the page."""
    return Plan(Box(8, top, WIDTH - 8, top + height), _MIDDLE)


def draw_own_deck(t: Words, position: Position, ship_id: str, sheet: Sheet) -> Picture:
    """Draw a ship's deck as a legal sheet would leave it, with the sheet's jobs and crew moves marked."""
    canvas = paint_own_deck(t, position, ship_id, sheet)
    return canvas.picture("deck", alt_text.own_deck(t, after_sheet(position.ship(ship_id), sheet), sheet))


def paint_own_deck(t: Words, position: Position, ship_id: str, sheet: Sheet) -> Canvas:
    before = position.ship(ship_id)
    ship, ready = after_sheet(before, sheet), ready_crew(before, sheet)
    hurt = before.is_hurt()
    plan = large_plan(10, 572 if hurt else 440)
    canvas = _deck_page(plan, ship)
    for part in PARTS:
        box = plan.tile(part)
        hands = [hand(number < ready[part], 44) for number in range(ship.crew[part])]
        draw_named_tile(t, canvas, box, ship, part, hands, BLUE if crew_at_work(before, sheet, part) else INK)
        signs = harm_signs(canvas, ship, part, box)
        signs += [drop(32)] * sheet.douse.count(part) + [hammer(32)] * sheet.repair.count(part)
        draw_row(canvas, signs, (box.centre[0], box.bottom - 23), box.size[0] - 40)
    crossings: Counter[frozenset[Part]] = Counter()
    for move in sorted(sheet.moves):
        _draw_move(canvas, plan, *move, place=crossings[frozenset(move)])
        crossings[frozenset(move)] += 1
    key = [(hand(True, 36), t.within("key", "ready")), (hand(False, 36), t.within("key", "busy"))]
    jobs = [
        (sheet.douse, drop(30), t.within("key", "douse")),
        (sheet.repair, hammer(30), t.within("key", "repair")),
        (sheet.moves, arrow(32, 90, BLUE), t.within("key", "move")),
    ]
    key += [(sign, word) for used, sign, word in jobs if used]
    # The key has room for four signs. With five, "ready" is left out, as it is the easiest to guess.
    centred_key(canvas, key[-4:], plan.box.bottom + 24)
    return canvas


def _deck_page(plan: Plan, ship: Ship, *, lettered: bool = True) -> Canvas:
    canvas = page((WIDTH, round(plan.box.bottom) + 54))
    plan.draw_hull(canvas, ship)
    if lettered:
        canvas.put(badge(ship.id, 52), (42, 40))
    if ship.in_team:
        canvas.put(emblem(ship.team, 44), (WIDTH - 40, 38))
    return canvas


def _draw_move(canvas: Canvas, plan: Plan, source: Part, goal: Part, place: int) -> None:
    """Draw a move's arrow between two tiles, clear of their names. `place` counts those already there."""
    one, other = plan.tile(source), plan.tile(goal)
    (column, row), (to_column, to_row) = PLACES[source], PLACES[goal]
    turn = round(bearing((column, row), (to_column, to_row)))
    side = column or to_column
    x = plan.tile("sails").centre[0] + side * (plan.tile("sails").size[0] / 2 + 2)
    y = (max(one.top, other.top) + min(one.bottom, other.bottom)) / 2
    at: Point
    if row == to_row:
        at, step = (x, one.bottom - 8), (0, -16)
    elif column == to_column:
        at, step = (one.left + 22 if column <= 0 else one.right - 22, y - 12), (-20 if column > 0 else 20, 0)
    else:
        at, step = (x + side * 16, y + (-14 if min(row, to_row) == 0 else 14)), (side * 24, 0)
    centre = (at[0] + step[0] * place, at[1] + step[1] * place)
    canvas.put(arrow(50, turn, BLUE), centre)
    canvas.marks.append(Mark("sign", Box.around(centre, 30, 30), f"move {source} {goal}"))


def draw_placement(t: Words, sky: Sky, ship_id: str, crew: PerPart) -> Picture:
    """Draw a ship's deck with the crew placed so far."""
    return paint_placement(t, sky, ship_id, crew).picture("placement", alt_text.placement(t, crew))


def draw_early_placement(t: Words, ship_class: str, numbers: ShipNumbers, crew: PerPart) -> Picture:
    """Draw the deck of a ship that has no letter yet, with its crew."""
    ship = Ship(
        id="A", team="A", at=(0, 0), heading="E", crew=per_part(crew), ship_class=ship_class, numbers=numbers
    )
    return _paint_crew(t, ship, lettered=False).picture("placement", alt_text.placement(t, crew))


def paint_placement(t: Words, sky: Sky, ship_id: str, crew: PerPart) -> Canvas:
    return _paint_crew(t, replace(sky.ship(ship_id), crew=per_part(crew)))


def _paint_crew(t: Words, ship: Ship, *, lettered: bool = True) -> Canvas:
    plan = large_plan(10, 440)
    canvas = _deck_page(plan, ship, lettered=lettered)
    for part in PARTS:
        hands = [hand(True, 44)] * ship.crew[part]
        if part in unmanned(ship.crew):
            hands = [warning(38)]
            canvas.marks.append(Mark("sign", plan.tile(part), f"empty {part}"))
        draw_named_tile(t, canvas, plan.tile(part), ship, part, hands)
    y = plan.box.bottom + 24
    if waiting := max(0, ship.numbers.crew - sum(ship.crew.values())):
        end = canvas.text((20, y), t.within("picture", "Still to place"), TEXT)
        draw_row(canvas, [hand(True, 38)] * waiting, (end + 10 + waiting * 16, y), WIDTH)
    else:
        placed = t.within("picture", "Crew placed: {n} of {n}", n=ship.numbers.crew)
        canvas.text((WIDTH / 2, y), placed, TEXT, align=0.5)
    return canvas
