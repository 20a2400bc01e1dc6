"""A costly round: the orders that were played beside better ones, as the order panel would have shown them.

It knows only the position in which the round opened, and so nothing of what the enemy then did.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from bot.engine.compass import distance
from bot.engine.parts import PARTS, Part
from bot.engine.position import Position
from bot.engine.ruleset import LONGEST_RANGE
from bot.model.review import Mistake
from bot.render.pictures import broadsides
from bot.render.pictures.board import round_title
from bot.render.pictures.chart import View
from bot.render.pictures.deck_plan import Plan, draw_row, draw_small_deck
from bot.render.pictures.page import BAND, FRAME, LETTER, TEXT, WIDTH, Key, centred_key, page
from bot.render.pictures.preview.forecast import Forecast, foresee
from bot.render.pictures.preview.framing import frame_fight
from bot.render.pictures.preview.labels import draw_labels
from bot.render.pictures.preview.plot import paint_plot
from bot.render.sprites.deck_parts import hand
from bot.render.sprites.icons import arrow, badge, drop, hammer
from bot.render.sprites.markers import possible_square, swatch
from bot.render.toolkit.canvas import Box, Canvas, Mark, Picture
from bot.render.toolkit.fonts import printed_name, shortened, width
from bot.render.toolkit.palette import BLUE, CREAM, FADED, GREEN, NIGHT, PAPER, RED, Colour, livery
from bot.render.toolkit.pen import bearing, between, polar
from bot.text.catalogue import Words
from bot.text.names import Names, called
from bot.text.review import reason_lines
from bot.text.terms import card_name, counted, move_name, part_name, short_setting_name

_HALF = (WIDTH - 2 * FRAME - 4) // 2
_HEAD, _SKY, _ROW, _DECK = 42, 300, 36, 280


def draw_mistake(t: Words, position: Position, ship_id: str, mistake: Mistake, names: Names) -> Picture:
    """Draw the course and crew as played, beside the better ones. `position` is as the round opened."""
    canvas = paint_mistake(t, position, ship_id, mistake, names)
    return canvas.picture("mistake", " ".join(_sentences(t, position, ship_id, mistake, names)))


def _forecasts(position: Position, ship_id: str, mistake: Mistake) -> list[Forecast]:
    """Look ahead from both sheets. Each keeps its own course, and none of the other helm settings."""
    whole = (foresee(position, ship_id, sheet, {}) for sheet in (mistake.played, mistake.better))
    return [replace(each, outlook=replace(each.outlook, landings={0: each.outlook.course})) for each in whole]


def paint_mistake(t: Words, position: Position, ship_id: str, mistake: Mistake, names: Names) -> Canvas:
    played, better = _forecasts(position, ship_id, mistake)
    view = frame_fight(played, (_HALF, _SKY), [played.landed.at, better.landed.at])
    captions = [_captions(t, played, better), _captions(t, better, played)]
    sky_top = BAND + _HEAD
    key_top = sky_top + _SKY + 4 + _ROW * len(captions[0])
    deck_top = key_top + _ROW + 10
    canvas = page((WIDTH, deck_top + _DECK + _ROW + 14), round_title(t, position.round))
    name = shortened(printed_name(t, names, ship_id), TEXT, 320)
    canvas.text((WIDTH - 18, BAND / 2), name, TEXT, CREAM, align=1)
    canvas.put(badge(ship_id, LETTER), (WIDTH - 42 - width(name, TEXT), BAND / 2))

    halves = (
        (played, better, t.within("review", "Played"), RED, FRAME),
        (better, played, t.within("review", "Better"), GREEN, WIDTH - FRAME - _HALF),
    )
    for (own, other, title, colour, left), lines, others in zip(
        halves, captions, captions[::-1], strict=True
    ):
        x = left + _HALF / 2
        canvas.fill(Box(left, BAND, left + _HALF, sky_top), colour)
        canvas.text((x, BAND + _HEAD / 2), title, 31, CREAM, align=0.5, face="Black")
        canvas.inlay(_paint_sky(t, own, view, names), left, sky_top)
        for row, (line, beside) in enumerate(zip(lines, others, strict=True)):
            y = sky_top + _SKY + 3 + _ROW * (row + 0.5)
            canvas.text(
                (x, y),
                line,
                TEXT,
                FADED if line == beside else colour,
                align=0.5,
                room=_HALF - 4,
                face="Semibold" if line == beside else "Bold",
            )
        _draw_deck(canvas, Plan(Box(left, deck_top, left + _HALF, deck_top + _DECK)), own, other, colour)
    canvas.fill(Box(FRAME + _HALF, BAND, WIDTH - FRAME - _HALF, key_top), NIGHT)
    for y in (sky_top + _SKY, key_top, key_top + _ROW + 2):
        canvas.fill(Box(FRAME, y, WIDTH - FRAME, y + 2), NIGHT)
    centred_key(canvas, _sky_key(t, played), key_top + _ROW / 2 + 2)
    centred_key(canvas, _deck_key(t, mistake), deck_top + _DECK + _ROW / 2 + 3)
    return canvas


def _paint_sky(t: Words, forecast: Forecast, view: View, names: Names) -> Canvas:
    plot = paint_plot(forecast, view)
    draw_labels(t, plot, forecast, names)
    return plot.chart


def _captions(t: Words, own: Forecast, other: Forecast) -> list[str]:
    """The course in words, and the gun orders if they differ."""
    course, within = own.outlook.course, own.sheet.within
    flown = distance(course.start, course.end)
    squares = t.plural("{apart} square", "{apart} squares", flown, apart=flown)
    lines = [f"{short_setting_name(t, 'helm', own.deck.working('helm'))}, {squares}"]
    if within != other.sheet.within:
        lines.append(_gun_orders(t, within))
    return lines


def _gun_orders(t: Words, within: int) -> str:
    if within == LONGEST_RANGE:
        return t.within("review", "fire at any range")
    return t.within("review", "fire within {n}", n=within) if within else t.within("review", "hold fire")


def _orders_at(forecast: Forecast, part: Part) -> tuple[object, ...]:
    """All that a sheet does in a part of the ship."""
    sheet, deck = forecast.sheet, forecast.deck
    moves = sorted(move for move in sheet.moves if part in move)
    return deck.cards[part], sheet.douse.count(part), sheet.repair.count(part), moves


def _draw_deck(canvas: Canvas, plan: Plan, own: Forecast, other: Forecast, colour: Colour) -> None:
    """Draw the deck as the orders leave it. Parts in which the `other` orders differ are framed, the rest pale."""
    draw_small_deck(canvas, plan, own.deck, own.outlook.ready, {})
    for part in PARTS:
        tile = plan.tile(part)
        if _orders_at(own, part) == _orders_at(other, part):
            canvas.fill(tile.grown(-1), PAPER, 0.5)
        else:
            canvas.plate(tile.grown(3), None, colour, 10, 6)
            canvas.marks.append(Mark("area", tile, f"differs {part}"))
        for jobs, sign, x in (
            (own.sheet.douse, drop(30), tile.left + 15),
            (own.sheet.repair, hammer(30), tile.right - 16),
        ):
            draw_row(
                canvas, [sign] * jobs.count(part), (x, tile.top + 18), sign.width + 6 * (jobs.count(part) - 1)
            )
    crossings: Counter[frozenset[Part]] = Counter()
    for move in sorted(own.sheet.moves):
        start, end = (plan.tile(part).centre for part in move)
        turn = round(bearing(start, end))
        at = polar(16 * crossings[frozenset(move)], turn % 180 + 90, between(start, end, 0.5))
        canvas.put(arrow(40, turn, BLUE), at)
        canvas.marks.append(Mark("sign", Box.around(at, 24, 24), f"move {move[0]} {move[1]}"))
        crossings[frozenset(move)] += 1


def _sky_key(t: Words, forecast: Forecast) -> Key:
    colour = livery(forecast.enemies[0].id).colour
    return [
        (swatch(26, broadsides.LIVE, broadsides.EDGE), t.within("key", "under fire")),
        (possible_square(26, colour), t.within("key", "enemy’s moves")),
        (possible_square(28, colour, threat=True), t.within("key", "threats")),
    ]


def _deck_key(t: Words, mistake: Mistake) -> Key:
    played, better = mistake.played, mistake.better
    signs = [
        (True, hand(False, 32), t.within("key", "busy")),
        (played.douse or better.douse, drop(30), t.within("key", "douse")),
        (played.repair or better.repair, hammer(30), t.within("key", "repair")),
        (played.moves or better.moves, arrow(32, 90, BLUE), t.within("key", "move")),
    ]
    return [(sign, word) for used, sign, word in signs if used]


def _sentences(t: Words, position: Position, ship_id: str, mistake: Mistake, names: Names) -> Iterator[str]:
    played, better = _forecasts(position, ship_id, mistake)
    ship = called(t, names, ship_id)
    yield t.within("alt", "Round {n}: the orders of {ship}, beside better ones.", n=position.round, ship=ship)
    yield t.within("alt", "Played: {orders}.", orders="; ".join(_orders(t, played, better)))
    yield t.within("alt", "Better: {orders}.", orders="; ".join(_orders(t, better, played)))
    yield from reason_lines(t, mistake.differences)


def _orders(t: Words, own: Forecast, other: Forecast) -> Iterator[str]:
    """Tell the course, and of the rest only what differs from the `other` orders."""
    sheet, beside = own.sheet, other.sheet
    yield from _captions(t, own, other)
    for part in PARTS:
        if own.deck.cards[part] != other.deck.cards[part]:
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
