"""The round's dice, each beside what it decided."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from PIL.Image import Image

from bot.engine.events import Event, InitiativeRolled, Shot, WeatherDieRolled, WeatherDrawn, WindRolled
from bot.engine.gunnery import D20
from bot.render.pictures import alt_text
from bot.render.pictures.page import BAND, TEXT, WIDTH, page
from bot.render.sprites.airship import degrees
from bot.render.sprites.deck_parts import locator
from bot.render.sprites.dice import die
from bot.render.sprites.icons import badge, burst, flame, pointer
from bot.render.sprites.weather import weather_sign
from bot.render.toolkit.canvas import Box, Canvas, Mark, Picture, inked
from bot.render.toolkit.palette import BLUE, CREAM, FADED, INK, RED, TAN
from bot.text.catalogue import Words
from bot.text.terms import die_name, direction_name, part_name, weather_name

_ROW, _HEADING, _TIE_ROW = 88, 58, 56
_MARGIN = 24
_WIDE_SHOTS = 10  # more than these stand in two columns, with signs in place of words
_TIES_ACROSS = 3


@dataclass(frozen=True)
class _WeatherRoll:
    sides: int
    roll: int
    meaning: str
    sign: Image | None = None


def draw_dice(t: Words, events: Sequence[Event]) -> Picture | None:
    """None if no die was rolled."""
    canvas = paint_dice(t, events)
    return canvas.picture("dice", _alt(t, events)) if canvas else None


def paint_dice(t: Words, events: Sequence[Event]) -> Canvas | None:
    shots = [event for event in events if isinstance(event, Shot)]
    weather, initiative = _weather_rolls(t, events), _initiative_rolls(events)
    columns = 1 if len(shots) <= _WIDE_SHOTS else 2
    rows = math.ceil(len(shots) / columns)
    ties = math.ceil((max(map(len, initiative.values()), default=1) - 1) / _TIES_ACROSS)
    heights = [rows * _ROW, math.ceil(len(weather) / 2) * _ROW, bool(initiative) * (_ROW + ties * _TIE_ROW)]
    if not any(heights):
        return None
    height = BAND + sum(_HEADING + height for height in heights if height) + _MARGIN
    canvas = page((WIDTH, height), t.within("picture", "The dice"))
    top = BAND
    if shots:
        top = _section(canvas, top, t.within("picture", "Gunnery: the d20 must beat the distance"))
        for number, shot in enumerate(shots):
            draw_shot(t, canvas, _slot(canvas, top, number % rows, number // rows, columns), shot)
        top += heights[0]
    if weather:
        top = _section(canvas, top, t.within("picture", "Weather"))
        for number, roll in enumerate(weather):
            _weather(canvas, _slot(canvas, top, number // 2, number % 2, 2), roll)
        top += heights[1]
    if initiative:
        title = (
            t.within("picture", "Initiative, with ties rolled again")
            if ties
            else t.within("picture", "Initiative")
        )
        top = _section(canvas, top, title)
        for column, (ship_id, rolls) in enumerate(initiative.items()):
            box = _slot(canvas, top, 0, column, len(initiative), heights[2])
            _initiative(canvas, box, ship_id, rolls)
    return canvas


def _section(canvas: Canvas, top: int, title: str) -> int:
    y = top + _HEADING / 2 + 3
    end = canvas.text((_MARGIN + 6, y), title, TEXT, FADED, room=WIDTH - 100)
    canvas.fill(Box(end + 16, y, WIDTH - _MARGIN - 4, y + 2), FADED)
    return top + _HEADING


def _slot(canvas: Canvas, top: int, row: int, column: int, columns: int, height: int = _ROW) -> Box:
    across = (WIDTH - 2 * _MARGIN) // columns
    left, top = _MARGIN + column * across, top + row * height
    box = Box(left, top, left + across, top + height).grown(-3)
    canvas.fill(box, CREAM)
    canvas.outline(box, TAN, 2)
    return box


def _roll(
    canvas: Canvas, x: float, y: float, sides: int, roll: int, size: int = 76, dull: bool = False
) -> None:
    face = die(sides, roll, size, dull)
    canvas.put(face, (x, y))
    canvas.marks.append(Mark("die", inked(face, (x, y)), f"d{sides} {roll}"))


def draw_shot(t: Words, canvas: Canvas, box: Box, shot: Shot) -> None:
    wide, x, y = box.size[0] > WIDTH / 2, box.left, box.centre[1]
    canvas.put(badge(shot.ship, 54), (x + 33, y))
    canvas.put(pointer(20, 90, INK), (x + 69, y))
    canvas.put(badge(shot.target, 54), (x + 106, y))
    x += 196 if wide else 172
    _roll(canvas, x, y, D20, shot.d20, 80, dull=shot.hit is None)
    if shot.long_shot_d6:
        _roll(canvas, x + 38, y + 19, 6, shot.long_shot_d6, 40)
        x += 18
    x = canvas.text((x + 42, y), f"{'>' if shot.hit else '≤'} {shot.distance}", 36 if wide else TEXT)
    if not shot.hit:
        canvas.text((box.left + (356 if wide else 310), y), t.within("picture", "miss"), 36, FADED)
        return
    hit = shot.hit
    if wide:
        x = box.left
        _roll(canvas, x + 390, y, 8, hit.d8)
        canvas.put(locator(hit.part, 72), (x + 456, y))
        canvas.text((x + 496, y), part_name(t, hit.part), 34, room=330, face="Semibold")
        _roll(canvas, x + 866, y, 6, hit.d6, 70)
        canvas.text((x + 908, y), _damage(t, hit.damage), 34, RED, room=186)
    else:
        x = box.right
        _roll(canvas, x - 240, y, 8, hit.d8, 64)
        canvas.put(locator(hit.part, 72), (x - 178, y))
        _roll(canvas, x - 116, y, 6, hit.d6, 58)
        canvas.put(burst(52, hit.damage), (x - 60, y))
    if hit.fire:
        canvas.put(flame(52 if wide else 40), (box.right - (32 if wide else 20), y))


def _damage(t: Words, amount: int) -> str:
    return t.within("picture", "{n} damage", n=amount)


def _weather_rolls(t: Words, events: Sequence[Event]) -> list[_WeatherRoll]:
    rolls = []
    for event in events:
        if isinstance(event, WeatherDieRolled):
            rolls.append(_WeatherRoll(6, event.d6, t.within("picture", "weather die: {n}", n=event.d6)))
        elif isinstance(event, WindRolled):
            meaning = t.within(
                "picture", "wind toward the {direction}", direction=direction_name(t, event.wind)
            )
            rolls.append(_WeatherRoll(8, event.d8, meaning, pointer(52, degrees(event.wind), BLUE)))
        elif isinstance(event, WeatherDrawn) and event.roll:
            values = {"card": weather_name(t, event.card), "die": die_name(t, event.sides)}
            if event.place == "active":
                meaning = t.within("picture", "weather ({die}): {card}", **values)
            else:
                meaning = t.within("picture", "forecast ({die}): {card}", **values)
            rolls.append(_WeatherRoll(event.sides, event.roll, meaning, weather_sign(event.card, 64)))
    return rolls


def _weather(canvas: Canvas, box: Box, roll: _WeatherRoll) -> None:
    y = box.centre[1]
    _roll(canvas, box.left + 48, y, roll.sides, roll.roll, 72)
    canvas.paragraph((box.left + 98, y), roll.meaning, TEXT, box.size[0] - 196)
    if roll.sign:
        canvas.put(roll.sign, (box.right - 50, y))


def _initiative_rolls(events: Sequence[Event]) -> dict[str, list[int]]:
    rolls: dict[str, list[int]] = {}
    for event in events:
        if isinstance(event, InitiativeRolled):
            for ship_id, roll in event.rolls:
                rolls.setdefault(ship_id, []).append(roll)
    return rolls


def _initiative(canvas: Canvas, box: Box, ship_id: str, rolls: list[int]) -> None:
    x, y = box.centre[0], box.top + _ROW / 2 - 3
    canvas.put(badge(ship_id, 60), (x - 40, y))
    _roll(canvas, x + 36, y, 6, rolls[0], 72)
    for number, roll in enumerate(rolls[1:]):
        row, column = divmod(number, _TIES_ACROSS)
        in_row = min(_TIES_ACROSS, len(rolls) - 1 - row * _TIES_ACROSS)
        _roll(canvas, x + (column - (in_row - 1) / 2) * 56, y + 68 + row * _TIE_ROW, 6, roll, 54)


def _alt(t: Words, events: Sequence[Event]) -> str:
    shots = [event for event in events if isinstance(event, Shot)]
    sentences = [t.within("alt", "The round's dice."), *([alt_text.tally(t, shots)] if shots else [])]
    if initiative := _initiative_rolls(events):
        rolls = ", ".join(
            f"{alt_text.letter(ship)} {'/'.join(map(str, own))}" for ship, own in initiative.items()
        )
        sentences.append(t.within("picture", "Initiative") + f": {rolls}.")
    sentences += [
        f"{die_name(t, roll.sides)} {roll.roll}, {roll.meaning}." for roll in _weather_rolls(t, events)
    ]
    for shot in shots:
        result = t.within("picture", "miss")
        if shot.hit:
            result = f"{part_name(t, shot.hit.part)}, {_damage(t, shot.hit.damage)}"
        pair = f"{alt_text.letter(shot.ship)} → {alt_text.letter(shot.target)}"
        sentences.append(f"{pair}: {die_name(t, D20)} {shot.d20}, {result}.")
    return " ".join(sentences)
