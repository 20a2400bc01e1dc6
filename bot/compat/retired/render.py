"""Released drawing functions that today's pictures no longer use."""

from PIL.Image import Image

from bot.engine.parts import GUNS, Part, PerPart
from bot.engine.position import Position, Ship, Sky, WeatherCard
from bot.engine.ruleset import CLASSIC, Ruleset
from bot.render.pictures.chart import View
from bot.render.pictures.deck_plan import Plan, draw_small_deck
from bot.render.pictures.page import TEXT
from bot.render.sprites.deck_parts import PLACES
from bot.render.sprites.dice import die
from bot.render.sprites.icons import pointer
from bot.render.sprites.weather import TINTS, weather_sign
from bot.render.toolkit.cache import cached
from bot.render.toolkit.canvas import Box, Canvas
from bot.render.toolkit.palette import (
    BRASS,
    CREAM,
    DARK_WOOD,
    FADED,
    GOLD,
    INK,
    RED,
    TAN,
    WHITE,
    WOOD,
    livery,
    mix,
)
from bot.render.toolkit.pen import Pen, Point, curve, mirrored, polar
from bot.text.catalogue import Words
from bot.text.terms import capital, weather_name

HULL = (400, 640)
_SIDE = [*curve((0, -310), (84, -276), (192, -204), (192, -96)), *curve((192, 130), (190, 250), (92, 296))]
_FIN = [*_SIDE[17:25], (194, 312), (194, 250)]
_PAINTED = (_FIN, [(-x, y) for x, y in _FIN], mirrored(_SIDE))


@cached
def paintwork(scale: float) -> Image:
    """A mask for the ship's colour, which shows through the hull's rail and fins."""
    pen = Pen(scale, HULL)
    for outline in _PAINTED:
        pen.shape(outline, WHITE, None)
    return pen.finish().getchannel("A")


@cached
def hull(scale: float) -> Image:
    pen = Pen(scale, HULL, 3)
    for side in (-1, 1):
        pen.shape(curve((0, 308), (side * 90, 286), (side * 90, 332), (0, 308)), GOLD, INK, 2)
    pen.line([(0, -308), (0, -316)], INK, 6)
    for outline in _PAINTED:
        pen.shape(outline, None)
    deck = [(x * 0.955, y * 0.965) for x, y in _SIDE]
    pen.shape(mirrored(deck), mix(WOOD, TAN, 0.35), INK, 2)
    for x, y in deck[1:12]:
        stern = min(deck[13:], key=lambda point: abs(point[0] - x))
        for side in (-1, 1):
            pen.line([(side * x, y + 3), (side * x, stern[1] - 5)], WOOD, 1.5)
    pen.shade(mirrored(deck), (7, 9), DARK_WOOD, 0.35)
    pen.disc((0, 306), 9, BRASS, INK, 2)
    rope = [polar(4 + step * 0.36, step * 20, (-102, -162)) for step in range(56)]
    pen.line(rope, DARK_WOOD, 7)
    pen.line(rope, TAN, 3.5)
    for barrel in ((88, -150), (121, -150), (102, -178)):
        pen.disc(barrel, 15, WOOD, DARK_WOOD, 2)
        pen.disc(barrel, 10, None, DARK_WOOD, 1.5)
    for side in (-1, 1):
        pen.box((side * 104 - 24, 170), (side * 104 + 24, 218), 3, DARK_WOOD, INK, 1.5)
        for bar in (-16, -5.3, 5.3, 16):
            pen.line([(side * 104 + bar, 174), (side * 104 + bar, 214)], WOOD, 4)
            pen.line([(side * 104 - 20, 194 + bar), (side * 104 + 20, 194 + bar)], WOOD, 4)
    return pen.finish()


@cached
def pips(damage: int, count: int, size: int) -> Image:
    pen = Pen(size, (count, 1), 0.1)
    for pip in range(count):
        taken = pip < damage
        pen.disc((pip - (count - 1) / 2, 0), 0.46, RED if taken else WHITE, INK if taken else FADED)
    return pen.finish()


@cached
def locator(part: Part, size: int) -> Image:
    """A deck plan in miniature, with one part marked."""
    pen = Pen(size, (0.8, 1), 0.025)
    pen.shape(
        mirrored(
            [*curve((0, -0.49), (0.37, -0.3), (0.36, 0)), *curve((0.36, 0), (0.38, 0.42), (0.14, 0.48))]
        ),
        TAN,
    )
    for other, (column, row) in PLACES.items():
        x, y = column * 0.21, row * 0.2 - 0.27
        pen.box((x - 0.1, y - 0.095), (x + 0.1, y + 0.095), 0, RED if other == part else WHITE, FADED, 0.012)
    return pen.finish()


@cached
def rivet(size: int) -> Image:
    pen = Pen(size)
    pen.disc((0, 0), 0.45, BRASS, DARK_WOOD, 0.1)
    pen.disc((-0.1, -0.1), 0.15, CREAM, None)
    return pen.finish()


def mount(canvas: Canvas, chart: Canvas, left: int, top: int) -> None:
    canvas.inlay(chart, left, top)
    canvas.outline(Box(left, top, left + chart.image.width, top + chart.image.height).grown(3), INK, 3)


def draw_rulers(canvas: Canvas, view: View, sky: Sky, left: int, top: int, size: int) -> None:
    """Coordinates round a chart mounted at (left, top), on a chequered scale with a notch for each ship."""
    board = sky.board
    step = next(step for step in (1, 2, 5, 10, 20, 50, 100) if step * view.cell >= size * 1.7 or step == 100)
    for axis in (0, 1):
        for number in view.span(axis, board):
            at: Point
            along = view.at((number, number))[axis]
            start, end = max(0, along - view.cell / 2), min(view.size[axis], along + view.cell / 2)
            if axis:
                bar, at = Box(left - 9, top + start, left - 3, top + end), (left - 29, top + along)
            else:
                bar, at = Box(left + start, top - 9, left + end, top - 3), (left + along, top - 26)
            canvas.fill(bar, INK if number % 2 else BRASS)
            if number % step == 0 and size / 2 <= along <= view.size[axis] - size / 2:
                canvas.text(at, str(number), size if number < 100 else size * 3 // 4, FADED, align=0.5)
    for ship in sky.aloft():
        (x, y), colour = view.at(ship.at), livery(ship.id).colour
        canvas.put(pointer(22, 180, colour), (left + x, top + 1))
        canvas.put(pointer(22, 90, colour), (left + 1, top + y))


def draw_weather_card(
    t: Words, canvas: Canvas, box: Box, card: WeatherCard, active: bool = True, ruleset: Ruleset = CLASSIC
) -> None:
    """Draw a card with its picture, name and gun range."""
    x = box.centre[0]
    canvas.plate(box, CREAM, INK if active else FADED, 14, 4 if active else 2)
    window = Box(box.left + 10, box.top + 10, box.right - 10, box.bottom - 84)
    canvas.plate(window, TINTS[card], BRASS, 8, 2)
    canvas.put(weather_sign(card, window.size[1] - 10), window.centre)
    room = box.size[0] - 16
    canvas.text((x, box.bottom - 62), capital(weather_name(t, card)), TEXT, align=0.5, room=room)
    reach = t.within("picture", "range {squares}", squares=ruleset.weather[card].gun_range)
    canvas.text((x, box.bottom - 27), reach, TEXT, FADED, align=0.5, room=room, face="Semibold")


def draw_weather(t: Words, canvas: Canvas, position: Position, active: Box, forecast: Box) -> None:
    draw_weather_card(t, canvas, active, position.weather.active, True, position.ruleset)
    draw_weather_card(t, canvas, forecast, position.weather.next, False, position.ruleset)
    canvas.put(die(6, position.weather.die, 68), (active.right - 22, active.top + 34))


def _plan(centre: Point, scale: float) -> Plan:
    return Plan(Box.around(centre, round(HULL[0] * scale), round(HULL[1] * scale)))


def tile(part: Part, centre: Point, scale: float) -> Box:
    """Where the part lies on a deck plan drawn at `centre`."""
    return _plan(centre, scale).tile(part)


def draw_deck(
    canvas: Canvas, centre: Point, scale: float, ship: Ship, ready: PerPart, struck: PerPart | None = None
) -> None:
    """Draw a deck plan. `struck` is the damage that each part has just taken."""
    draw_small_deck(canvas, _plan(centre, scale), ship, ready, struck or {})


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
