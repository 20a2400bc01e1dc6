"""Draw a scenario for its author: the whole board with its coordinates, once for each number of ships."""

import math
import random
from collections.abc import Sequence

from PIL import Image

from bot.engine.compass import Square
from bot.engine.layout import Start, team_ids
from bot.engine.position import Sky
from bot.render.pictures.goal import role_sign
from bot.render.pictures.page import Key, draw_key
from bot.render.pictures.scenario_texts import printable_scenario
from bot.render.sprites.airship import Looks, airship, degrees
from bot.render.sprites.goals import area_look, berth, harbour, shield
from bot.render.sprites.icons import emblem, pointer, rock
from bot.render.toolkit.canvas import Box, Canvas, Mark, Picture
from bot.render.toolkit.palette import CREAM, FADED, GOLD, INK, NIGHT, PAPER, TAN, livery, mix
from bot.render.toolkit.pen import Point
from bot.scenarios import Scenario, lay_out
from bot.text.catalogue import Words
from bot.text.terms import team_name

_WIDTH, _MARGIN = 1100, 30
_TEXT = 46
_HEAD, _CAPTION, _RULER = 100, 70, 64
_KEY_ROW, _SIGN = 68, 56
_GRID = mix(CREAM, TAN, 0.5)


def draw_scenario_start(t: Words, scenario: Scenario, extension: str = "png") -> Picture:
    """Draw the start for the fewest ships in large, and the others below it."""
    alt = f"{scenario.name(t)}. {scenario.blurb(t)}"
    return paint_scenario_start(t, scenario).file("start", alt, extension)


def paint_scenario_start(t: Words, scenario: Scenario) -> Canvas:
    board = scenario.board
    first, *others = (
        lay_out(scenario, scenario.sides or team_ids(ships, "auto") or (), None, None, random.Random(0))
        for ships in scenario.ship_counts
    )
    longest = max(board.width, board.height)
    cell = (_WIDTH - 2 * _MARGIN - _RULER) // longest
    small = (_WIDTH - 3 * _MARGIN) // 2 // longest
    top = _HEAD + _CAPTION + _RULER
    key, key_top = _key(t, scenario, first), top + cell * board.height + _MARGIN
    below, row = key_top + _KEY_ROW * len(key), _CAPTION + small * board.height + _MARGIN
    canvas = Canvas(Image.new("RGB", (_WIDTH, below + math.ceil(len(others) / 2) * row), PAPER))

    canvas.fill(Box(0, 0, _WIDTH, _HEAD), NIGHT)
    name = printable_scenario(t, scenario).name(t)
    canvas.text((_WIDTH / 2, _HEAD / 2), name, 60, GOLD, align=0.5, room=_WIDTH - 2 * _MARGIN, face="Black")
    caption = _ships(t, first)
    if scenario.reefs:
        caption += f" · {t.within('picture', 'rocks by lot: one possible draw')}"
    canvas.text((_MARGIN, _HEAD + _CAPTION * 0.6), caption, _TEXT, room=_WIDTH - 2 * _MARGIN)
    left = (_WIDTH + _RULER - cell * board.width) // 2
    _rulers(canvas, first, (left, top), cell)
    _sky(canvas, first, (left, top), cell, scenario.berths, large=True)
    for index, signs in enumerate(key):
        draw_key(canvas, signs, _MARGIN, key_top + (index + 0.3) * _KEY_ROW, _TEXT)
    for index, sky in enumerate(others):
        x = _MARGIN + index % 2 * (_WIDTH - _MARGIN) // 2
        y = below + index // 2 * row + _CAPTION
        canvas.text((x, y - _CAPTION / 2), _ships(t, sky), _TEXT)
        _sky(canvas, sky, (x, y), small, scenario.berths, large=False)

    return canvas


def _key(t: Words, scenario: Scenario, sky: Sky) -> list[Key]:
    """A row for each fixed side, and for each sign of the goal."""
    goal = sky.goal
    key: list[Key] = []
    for team in dict.fromkeys(scenario.sides):
        ships = (
            t.within("key", "{ship} (AI)", ship=ship.id) if ship.id in scenario.ai else ship.id
            for ship in sky.ships
            if ship.team == team
        )
        key.append([(emblem(team, _SIGN), f"{team_name(t, team)}: {', '.join(ships)}")])
    if goal.protect:
        key.append(
            [(shield(_SIGN), t.within("key", "Must not fall: {ships}", ships=", ".join(goal.protect)))]
        )
    if goal.marked and not goal.keeps_score:
        bound = ", ".join(ship.id for ship in sky.ships if goal.bound_for(ship))
        key.append([(harbour(_SIGN), t.within("key", "Bound for the harbour: {ships}", ships=bound))])
    if scenario.berths:
        key.append([(berth(_SIGN, 90), t.within("key", "A berth, where fallen ships return"))])
    return key


def _ships(t: Words, sky: Sky) -> str:
    return t.plural("Start for {n} ship", "Start for {n} ships", len(sky.ships))


def _rulers(canvas: Canvas, sky: Sky, corner: Point, cell: int) -> None:
    (left, top), step = corner, 5 if cell >= 16 else 10
    for x in range(0, sky.board.width, step):
        canvas.text((left + (x + 0.5) * cell, top - 28), str(x), _TEXT, FADED, align=0.5)
    for y in range(0, sky.board.height, step):
        canvas.text((left - 12, top + (y + 0.5) * cell), str(y), _TEXT, FADED, align=1)


def _sky(canvas: Canvas, sky: Sky, corner: Point, cell: int, berths: Sequence[Start], *, large: bool) -> None:
    def around(first: Square, last: Square) -> Box:
        (left, top), (x1, y1), (x2, y2) = corner, first, last
        return Box(left + x1 * cell, top + y1 * cell, left + (x2 + 1) * cell, top + (y2 + 1) * cell)

    whole = around((0, 0), (sky.board.width - 1, sky.board.height - 1))
    canvas.fill(whole, CREAM)
    area, look = around(*sky.goal.marked.corners) if sky.goal.marked else None, area_look(sky.goal)
    if area:
        canvas.fill(area, look.glow, 0.5)
    if large:
        for x in range(sky.board.width):
            canvas.fill(whole._replace(left=whole.left + x * cell, right=whole.left + x * cell + 1), _GRID)
        for y in range(sky.board.height):
            canvas.fill(whole._replace(top=whole.top + y * cell, bottom=whole.top + y * cell + 1), _GRID)
    if area:
        canvas.outline(area, look.colour, 4)
        canvas.put(look.sign(64 if large else 36), area.centre)
        canvas.marks.append(Mark("area", area, look.name))
    canvas.outline(whole.grown(3), INK, 3)
    for x, y in sorted(sky.board.rocks, key=lambda square: square[::-1]):
        canvas.put(rock(cell, (x * 3 + y) % 6), around((x, y), (x, y)).centre)
    for square, heading in berths:
        box = around(square, square)
        canvas.put(berth(max(64, cell) if large else 30, degrees(heading)), box.centre)
        canvas.marks.append(Mark("area", box, "berth"))
    for ship in sky.ships:
        sprite = (
            airship(Looks.of(ship), max(80, cell + 30))
            if large
            else pointer(max(44, cell), degrees(ship.heading), livery(ship.id).colour)
        )
        canvas.put(sprite, around(ship.at, ship.at).centre)
    for ship in sky.ships:
        if role := role_sign(sky, ship, ship.team, 44):
            centre = around(ship.at, ship.at).centre
            canvas.put(role[0], (centre[0] + 34, centre[1] - 34))
            canvas.marks.append(Mark("area", Box.around(centre, 2, 2), role[1]))
