"""A duel's chart: the winning chances, and under them a lane for each thing that moved them."""

from dataclasses import dataclass
from itertools import accumulate, pairwise

from PIL import ImageDraw

from bot.engine.record import Record
from bot.model.review import Review, Swing, percent
from bot.render.pictures.page import BAND, LETTER, TEXT, WIDTH, band, draw_key, key_width, page
from bot.render.pictures.review.timeline import AXIS, LEFT, RIGHT, START, Timeline, ending
from bot.render.sprites.dice import die
from bot.render.sprites.icons import badge, query, spot, warning, wheel
from bot.render.sprites.markers import swatch
from bot.render.toolkit.canvas import Box, Canvas
from bot.render.toolkit.fonts import printed_name
from bot.render.toolkit.palette import (
    CREAM,
    FADED,
    GOLD,
    INK,
    NIGHT,
    ORANGE,
    TAN,
    WHITE,
    YELLOW,
    Colour,
    livery,
    mix,
)
from bot.render.toolkit.pen import Point
from bot.text.catalogue import Words
from bot.text.names import Names, called

_PLOT = Box(START, BAND + 62, RIGHT, BAND + 62 + 250)
_ROW, _PADDING = 40, 12
_LANES = 150  # The three lanes share this height, and one scale.
# The orders, the guessing and the dice run from dark to light, which tells them apart in greyscale too.
_COLOURS = _ORDERS, _GUESS, _DICE = NIGHT, mix(YELLOW, ORANGE, 0.55), WHITE
_ENEMY_ORDERS = mix(NIGHT, WHITE, 0.5)
_STEPPED = 26  # A round needs this many pixels for its three steps.

_Lane = dict[Colour, list[float]]  # It has the bars of each colour, by round.


@dataclass(frozen=True)
class _Duel:
    """The review's numbers, as one ship sees them."""

    ship: str
    enemy: str
    chances: list[float]  # It has the chance before each round, and after the last.
    swings: list[Swing]
    line: Timeline
    totals: tuple[int, ...]  # The points of the orders, the guessing and the dice.

    @classmethod
    def of(cls, review: Review, ship: str) -> "_Duel":
        tables = [*(each.chance for each in review.rounds), review.last_chance]
        costly = [mistake.round for mistake in review.captains[ship].mistakes]
        return cls(
            ship,
            next(other for other in review.captains if other != ship),
            [table[ship] for table in tables if table],
            [each.swing[ship] for each in review.rounds if each.swing],
            Timeline.of(review, costly),
            review.in_points(ship)[1:-1],
        )


def _signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "0"


def paint(t: Words, review: Review, record: Record, names: Names, ship: str) -> Canvas:
    duel, after = _Duel.of(review, ship), ending(t, review, record, names)
    lanes_top = _PLOT.bottom + AXIS + 4
    foot = lanes_top + 3 * (_ROW + _PADDING) + _LANES + 8
    canvas = page((WIDTH, round(foot) + BAND + 36 * bool(after)), t.within("review", "Winning chances"))
    _draw_heading(t, canvas, duel, names)
    _draw_plot(canvas, duel)
    duel.line.draw_numbers(t, canvas, _PLOT.bottom)
    _draw_lanes(t, canvas, duel, lanes_top)

    band(canvas, foot - 2, canvas.bounds.bottom - foot - 2)
    y, (start, *_, end) = foot + 23, map(percent, duel.chances)
    parts = " ".join(f"{'−' if points < 0 else '+'} {abs(points)}" for points in duel.totals)
    canvas.text((LEFT, y), t.within("review", "In all"), TEXT, CREAM)
    canvas.text((RIGHT, y), f"{start}% {parts} = {end}%", 33, GOLD, align=1, face="Black")
    if after:
        canvas.text((LEFT, y + 36), after, TEXT, CREAM, room=RIGHT - LEFT, face="Semibold")
    return canvas


def _draw_heading(t: Words, canvas: Canvas, duel: _Duel, names: Names) -> None:
    y, key = BAND + 28, [(warning(32), t.within("key", "costly round"))] if duel.line.marked else []
    left = RIGHT - key_width(key, TEXT)
    draw_key(canvas, key, left, y)
    canvas.put(badge(duel.ship, LETTER + 4), (LEFT + 18, y))
    canvas.text((LEFT + 44, y), printed_name(t, names, duel.ship), 30, room=left - LEFT - 60)


def _y(chance: float) -> float:
    return _PLOT.bottom - min(max(chance, 0), 1) * _PLOT.size[1]


def _draw_plot(canvas: Canvas, duel: _Duel) -> None:
    line, colour = duel.line, livery(duel.ship).colour
    points = [(line.x(fought), _y(chance)) for fought, chance in enumerate(duel.chances)]
    canvas.fill(_PLOT, CREAM)
    ground = [(_PLOT.right, _PLOT.bottom), (_PLOT.left, _PLOT.bottom)]
    ImageDraw.Draw(canvas.image).polygon(points + ground, mix(colour, CREAM, 0.62))
    line.tint_marked(canvas, _PLOT.top, _PLOT.bottom)
    for x, _ in points if line.pitch >= _STEPPED else []:
        canvas.fill(Box(x - 1, _PLOT.top, x + 1, _PLOT.bottom), INK, 0.07)
    canvas.line((_PLOT.left, _y(0.5)), (_PLOT.right, _y(0.5)), FADED, 2, (8, 8))
    canvas.outline(_PLOT.grown(2), INK, 2)
    for chance, nudge in ((1, 8), (0.5, 0), (0, -10)):
        canvas.text(
            (_PLOT.left - 9, _y(chance) + nudge), f"{chance:.0%}", TEXT, FADED, align=1, face="Semibold"
        )
    for start, end in pairwise(points):
        canvas.line(start, end, mix(colour, INK, 0.3), 5)
    if line.pitch >= _STEPPED:
        _draw_steps(canvas, duel)
    for point in points if line.pitch >= _STEPPED else (points[0], points[-1]):
        canvas.put(spot(14, colour), point)
    for number in line.marked:
        canvas.put(warning(32), (min(line.middle(number), RIGHT - 4), _PLOT.top + 2))


def _draw_steps(canvas: Canvas, duel: _Duel) -> None:
    """Draw each round as three bars, each of which starts where the last one ended."""
    line = duel.line
    wide = (line.pitch - 8) / 3
    for fought, (chance, swing) in enumerate(zip(duel.chances, duel.swings, strict=False)):
        levels = [_y(level) for level in accumulate((chance, swing.orders, swing.guess, swing.dice))]
        for step, (ends, colour) in enumerate(zip(pairwise(levels), _COLOURS, strict=True)):
            _bar(canvas, line.x(fought + 0.5) + (step - 1) * wide, wide, ends, colour)


def _bar(canvas: Canvas, x: float, wide: float, ends: Point, colour: Colour) -> None:
    box = Box(x - wide / 2, min(ends), x + wide / 2, max(ends))
    canvas.fill(box, colour)
    canvas.outline(box, INK, 2 if wide > 10 else 1)


def _draw_lanes(t: Words, canvas: Canvas, duel: _Duel, top: float) -> None:
    """In the lane of orders, the cost of the ship's own points down, and that of the enemy's up."""
    signs = wheel(44), query(44, _GUESS), die(6, 5, 48)
    titles = (
        t.within("review", "Orders"),
        t.within("review", "Guessing the other’s move"),
        t.within("review", "Dice"),
    )
    lanes: list[_Lane] = [
        {_ORDERS: [s.own_orders for s in duel.swings], _ENEMY_ORDERS: [s.enemy_orders for s in duel.swings]},
        {_GUESS: [s.guess for s in duel.swings]},
        {_DICE: [s.dice for s in duel.swings]},
    ]
    spans = [high - low for high, low in map(_extremes, lanes)]
    # Small swings are not blown up beyond twice their size in the plot.
    scale = _LANES / max(sum(spans), _LANES / (2 * _PLOT.size[1]))
    spare = (_LANES - scale * sum(spans)) / 3 + _PADDING
    key = [
        (swatch(20, _ORDERS, INK), t.within("key", "own")),
        (swatch(20, _ENEMY_ORDERS, INK), t.within("key", "enemy’s")),
    ]
    draw_key(canvas, key, START + 140, top + _ROW / 2 + 2, colour=FADED)
    for sign, title, lane, span, total in zip(signs, titles, lanes, spans, duel.totals, strict=True):
        canvas.put(sign, (LEFT + 30, top + _ROW))
        canvas.text((START, top + _ROW / 2 + 2), title, TEXT)
        canvas.text((RIGHT, top + _ROW / 2 + 2), _signed(total), 33, align=1, face="Black")
        box = Box(START, top + _ROW, RIGHT, top + _ROW + spare + scale * span)
        canvas.fill(box, TAN, 0.6)
        if _ORDERS in lane:
            duel.line.tint_marked(canvas, box.top, box.bottom)
        zero = round(box.top + spare / 2 + scale * _extremes(lane)[0])
        wide = min(max(duel.line.pitch * 0.7, 3), 44)
        for colour, changes in lane.items():
            for fought, change in enumerate(changes):
                _bar(canvas, duel.line.x(fought + 0.5), wide, (zero, zero - scale * change), colour)
        canvas.fill(Box(START, zero - 1, RIGHT, zero + 1), INK)
        top = box.bottom


def _extremes(lane: _Lane) -> tuple[float, float]:
    return max(0, *map(max, lane.values())), min(0, *map(min, lane.values()))


def describe(t: Words, review: Review, record: Record, names: Names, ship: str) -> str:
    duel = _Duel.of(review, ship)
    rounds, percents = duel.line.rounds, [percent(chance) for chance in duel.chances]
    orders, guess, dice = map(_signed, duel.totals)
    sharpest = max(range(len(rounds)), key=lambda n: abs(duel.chances[n + 1] - duel.chances[n]))
    sentences = [
        t.within(
            "alt",
            "Chart of the winning chances of {ship} against {enemy}: {start}% before round {first}, "
            "and {end}% after round {last}.",
            ship=called(t, names, ship),
            enemy=called(t, names, duel.enemy),
            start=percents[0],
            end=percents[-1],
            first=rounds[0],
            last=rounds[-1],
        ),
        ending(t, review, record, names),
        t.within(
            "alt",
            "The change in points: orders {orders}, guessing the other’s move {guess}, dice {dice}.",
            orders=orders,
            guess=guess,
            dice=dice,
        ),
    ]
    if len(rounds) > 1:
        before, after = percents[sharpest : sharpest + 2]
        sentences.append(
            t.within(
                "alt",
                "The largest swing came in round {n}, from {before}% to {after}%.",
                n=rounds[sharpest],
                before=before,
                after=after,
            )
        )
    sentences += [
        t.plural(
            "The orders of round {round} cost {n} point.",
            "The orders of round {round} cost {n} points.",
            round(100 * mistake.cost),
            round=mistake.round,
        )
        for mistake in review.captains[ship].mistakes
    ]
    return " ".join(filter(None, sentences))
