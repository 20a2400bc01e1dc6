"""A costly round: the orders that were played beside better ones, as the order panel would have shown them.

It knows only the position in which the round opened, and so nothing of what the enemy then did.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace

from bot.engine.compass import Square, ahead, distance, points_between
from bot.engine.parts import PARTS, Part
from bot.engine.position import Position
from bot.engine.ruleset import LONGEST_RANGE
from bot.engine.sheet import Sheet
from bot.model.review import Mistake
from bot.render.pictures import broadsides
from bot.render.pictures.board import round_title
from bot.render.pictures.deck_plan import Plan, draw_row, draw_small_deck
from bot.render.pictures.instruments import ROSE, rose_of
from bot.render.pictures.page import BAND, FRAME, LETTER, TEXT, WIDTH, Key, centred_key, page
from bot.render.pictures.preview.forecast import Forecast, foresee
from bot.render.pictures.preview.framing import frame_fight
from bot.render.pictures.preview.labels import draw_labels
from bot.render.pictures.preview.plot import paint_plot
from bot.render.sprites.deck_parts import PLACES, hand
from bot.render.sprites.icons import arrow, badge, drop, hammer
from bot.render.sprites.markers import possible_square, swatch
from bot.render.toolkit.canvas import Box, Canvas, Mark, Picture
from bot.render.toolkit.fonts import printed_name, shortened, width
from bot.render.toolkit.palette import BLUE, CREAM, FADED, GREEN, NIGHT, PAPER, RED, SMOKE, Colour, livery
from bot.render.toolkit.pen import bearing, polar
from bot.text.catalogue import Words
from bot.text.names import Names, called, in_round
from bot.text.review import reason_lines
from bot.text.terms import card_name, counted, move_name, part_name, setting_name, short_setting_name

_HALF = (WIDTH - 2 * FRAME - 4) // 2
_HEAD, _SKY, _ROW, _DECK = 44, 316, 36, 258
_SKY_TOP = BAND + _HEAD


def draw_mistake(t: Words, position: Position, ship_id: str, mistake: Mistake, names: Names) -> Picture:
    """Draw the course and crew as played, beside the better ones. `position` is as the round opened."""
    canvas, alt = paint_mistake(t, position, ship_id, mistake, names)
    return canvas.picture("mistake", alt)


def _forecast(position: Position, ship_id: str, sheet: Sheet) -> Forecast:
    """Look ahead, but leave out the other helm settings and the shot at an enemy that holds its course.

    That shot would be taken for what the enemy really did.
    """
    forecast = foresee(position, ship_id, sheet, {})
    guns = {part: replace(gun, target=None) for part, gun in forecast.outlook.guns.items()}
    outlook = replace(forecast.outlook, landings={0: forecast.outlook.course}, guns=guns)
    return replace(forecast, outlook=outlook)


def paint_mistake(
    t: Words, position: Position, ship_id: str, mistake: Mistake, names: Names
) -> tuple[Canvas, str]:
    """Return the picture and its alt text."""
    names = in_round(names, position.round)
    played, better = (_forecast(position, ship_id, sheet) for sheet in (mistake.played, mistake.better))
    view = frame_fight(played, (_HALF, _SKY), [*_ends(played), *_ends(better)])
    key_top = _SKY_TOP + _SKY + 4 + _ROW * len(_captions(t, played, better))
    deck_top = key_top + _ROW + 10
    canvas = page((WIDTH, deck_top + _DECK + _ROW + 12), round_title(t, position.round))
    name = shortened(printed_name(t, names, ship_id), TEXT, 210)
    canvas.text((WIDTH - 18, BAND / 2), name, TEXT, CREAM, align=1)
    canvas.put(badge(ship_id, LETTER), (WIDTH - 42 - width(name, TEXT), BAND / 2))

    for own, other, title, colour, left in (
        (played, better, t.within("review", "Played"), RED, FRAME),
        (better, played, t.within("review", "Better"), GREEN, WIDTH - FRAME - _HALF),
    ):
        x = left + _HALF / 2
        canvas.fill(Box(left, BAND, left + _HALF, _SKY_TOP), colour)
        canvas.text((x, BAND + _HEAD / 2), title, 31, CREAM, align=0.5, face="Black")
        plot = paint_plot(own, view)
        draw_labels(t, plot, own, names)
        canvas.inlay(plot.chart, left, _SKY_TOP)
        _draw_captions(t, canvas, x, own, other, colour)
        _draw_deck(
            canvas,
            Plan(Box(left, deck_top, left + _HALF, deck_top + _DECK), 0.35, stern=1.35),
            own,
            other,
            colour,
        )
    canvas.fill(Box(FRAME + _HALF, BAND, WIDTH - FRAME - _HALF, key_top), NIGHT)
    for y in (_SKY_TOP + _SKY, key_top, key_top + _ROW + 2):
        canvas.fill(Box(FRAME, y, WIDTH - FRAME, y + 2), NIGHT)
    canvas.put(rose_of(played.outlook.before_moving), (WIDTH / 2, _SKY_TOP - ROSE / 2))
    centred_key(canvas, _sky_key(t, played), key_top + _ROW / 2 + 2)
    centred_key(canvas, _deck_key(t, mistake), deck_top + _DECK + _ROW / 2 + 2)
    return canvas, " ".join(_sentences(t, played, better, mistake, names))


def _ends(forecast: Forecast) -> list[Square]:
    """Where the course ends, and the square beyond, where a rock may have stopped it."""
    course = forecast.outlook.course
    return [course.end, ahead(course.end, course.heading)]


def _draw_captions(
    t: Words, canvas: Canvas, x: float, own: Forecast, other: Forecast, colour: Colour
) -> None:
    """What differs from the `other` orders is bold, and in the half's colour."""
    for row, (line, beside) in enumerate(
        zip(_captions(t, own, other), _captions(t, other, own), strict=True)
    ):
        at = x, _SKY_TOP + _SKY + 3 + _ROW * (row + 0.5)
        if line == beside:
            canvas.text(at, line, TEXT, FADED, align=0.5, room=_HALF - 4, face="Semibold")
        else:
            canvas.text(at, line, TEXT, colour, align=0.5, room=_HALF - 4)


def _captions(t: Words, own: Forecast, other: Forecast) -> list[str]:
    """The course in words, and the gun orders if they differ."""
    return [_course(t, own, short_setting_name), *_gun_orders(t, own.sheet, other.sheet)]


def _course(t: Words, forecast: Forecast, name: Callable[[Words, Part, int], str]) -> str:
    course = forecast.outlook.course
    turn = points_between(forecast.ship.heading, course.heading)
    flown = distance(course.start, course.end)
    if not (turn or flown):
        return t.within("review", "stays in place")
    squares = t.plural("{apart} square", "{apart} squares", flown, apart=flown)
    return f"{name(t, 'helm', turn)}, {squares}"


def _gun_orders(t: Words, sheet: Sheet, other: Sheet) -> list[str]:
    if (within := sheet.within) == other.within:
        return []
    if within == LONGEST_RANGE:
        return [t.within("review", "fire at any range")]
    return [t.within("review", "fire within {n}", n=within) if within else t.within("review", "hold fire")]


def _orders_at(forecast: Forecast, part: Part) -> tuple[object, ...]:
    """All that a sheet does in a part of the ship."""
    sheet, deck = forecast.sheet, forecast.deck
    moves = sorted(move for move in sheet.moves if part in move)
    return deck.cards[part], sheet.douse.count(part), sheet.repair.count(part), moves


def _draw_deck(canvas: Canvas, plan: Plan, own: Forecast, other: Forecast, colour: Colour) -> None:
    """Draw the deck as the orders leave it. Parts where the `other` orders differ are framed, others pale."""
    draw_small_deck(canvas, plan, own.deck, own.outlook.ready, {})
    for part in PARTS:
        tile = plan.tile(part)
        if _orders_at(own, part) == _orders_at(other, part):
            canvas.fill(tile, PAPER, 0.5)
        else:
            canvas.plate(tile.grown(3), None, colour, 10, 5)
            canvas.marks.append(Mark("area", tile, f"differs {part}"))
    for part in PARTS:
        tile, sheet = plan.tile(part), own.sheet
        jobs = [drop(34)] * sheet.douse.count(part) + [hammer(34)] * sheet.repair.count(part)
        draw_row(canvas, jobs, (tile.right - 22 - 8 * len(jobs), tile.top + 3), 14 + 16 * len(jobs))
    crossings: Counter[frozenset[Part]] = Counter()
    for move in sorted(own.sheet.moves):
        source, goal = map(plan.tile, move)
        shared = own.sheet.moves.count(move) == other.sheet.moves.count(move)
        turn = round(bearing(PLACES[move[0]], PLACES[move[1]]))
        # The arrow lies where the two tiles meet, and within a row it keeps below their signs.
        x, y = source.grown(8).shared(goal.grown(8)).centre
        seam = x, source.bottom - 7 if source.top == goal.top else y
        at = polar(18 * crossings[frozenset(move)], turn % 180 - 90, seam)
        canvas.put(arrow(38, turn, SMOKE if shared else BLUE), at)
        canvas.marks.append(Mark("sign", Box.around(at, 24, 24), f"move {move[0]} {move[1]}"))
        crossings[frozenset(move)] += 1


def _sky_key(t: Words, forecast: Forecast) -> Key:
    colour = livery(forecast.enemies[0].id).colour
    return [
        (swatch(26, broadsides.LIVE, broadsides.EDGE), t.within("key", "field of fire")),
        (possible_square(26, colour), t.within("key", "enemy’s moves")),
        (possible_square(28, colour, threat=True), t.within("key", "threats")),
    ]


def _deck_key(t: Words, mistake: Mistake) -> Key:
    played, better = mistake.played, mistake.better
    signs = [
        (True, hand(True, 32), t.within("key", "ready")),
        (True, hand(False, 32), t.within("key", "busy")),
        (played.douse or better.douse, drop(30), t.within("key", "douse")),
        (played.repair or better.repair, hammer(30), t.within("key", "repair")),
        (played.moves or better.moves, arrow(32, 90, BLUE), t.within("key", "move")),
    ]
    # The key has room for four signs, and "ready" is the easiest to guess.
    return [(sign, word) for used, sign, word in signs if used][-4:]


def _sentences(t: Words, played: Forecast, better: Forecast, mistake: Mistake, names: Names) -> Iterator[str]:
    ship = called(t, names, played.ship.id)
    yield t.within(
        "alt", "Round {n}: the orders of {ship}, beside better ones.", n=played.position.round, ship=ship
    )
    yield t.within("alt", "Played: {orders}.", orders="; ".join(_orders(t, played, better)))
    yield t.within("alt", "Better: {orders}.", orders="; ".join(_orders(t, better, played)))
    yield from reason_lines(t, mistake.differences)


def _orders(t: Words, own: Forecast, other: Forecast) -> Iterator[str]:
    """Tell the course, and of the rest only what differs from the `other` orders."""
    sheet, beside = own.sheet, other.sheet
    yield _course(t, own, setting_name)
    yield from _gun_orders(t, sheet, beside)
    for part in PARTS:
        if part != "helm" and own.deck.cards[part] != other.deck.cards[part]:
            yield card_name(t, part, own.deck.cards[part])
    nothing = t.within("alt", "none")
    for word, jobs, others in (
        (t.within("key", "douse"), sheet.douse, beside.douse),
        (t.within("key", "repair"), sheet.repair, beside.repair),
    ):
        if sorted(jobs) != sorted(others):
            yield f"{word}: {counted(part_name(t, part) for part in jobs) or nothing}"
    if sorted(sheet.moves) != sorted(beside.moves):
        yield f"{t.within('key', 'move')}: {counted(move_name(t, move) for move in sheet.moves) or nothing}"
