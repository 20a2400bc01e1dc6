"""The round's dice, each beside what it decided."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from PIL.Image import Image

from bot.engine.events import Event, InitiativeRolled, Shot, WeatherDieRolled, WeatherDrawn, WindRolled
from bot.engine.gunnery import D20
from bot.render.pictures import alt_text
from bot.render.pictures.deck_plan import tile_name
from bot.render.pictures.page import LETTER, TEXT, WIDTH, page
from bot.render.sprites.airship import degrees
from bot.render.sprites.deck_parts import damage_chip
from bot.render.sprites.dice import die
from bot.render.sprites.icons import badge, burst, flame, pointer
from bot.render.sprites.weather import weather_sign
from bot.render.toolkit.canvas import Box, Canvas, Mark, Picture, inked
from bot.render.toolkit.fonts import printed_name
from bot.render.toolkit.palette import BLUE, CREAM, FADED, INK, RED, TAN, Colour
from bot.text.catalogue import Words
from bot.text.names import Names, called
from bot.text.terms import damage_name, die_name, direction_name, part_name, weather_name

_ROW, _HEADING, _NAME_ROW = 62, 40, 38
_MARGIN = 10
_MOST_IN_WORDS = 8  # More hits than these stand in two columns, with signs in place of words.
_DIE = 52  # On a smaller die, the number would be smaller than TEXT.


@dataclass(frozen=True)
class _WeatherRoll:
    sides: int
    roll: int
    meaning: str
    sign: Image | None = None


def draw_dice(t: Words, events: Sequence[Event], names: Names | None = None) -> Picture | None:
    """Draw a round's dice: hits, misses, weather and initiative. None if there was none."""
    canvas = paint_dice(t, events, names)
    return canvas.picture("dice", _alt(t, events, names or {})) if canvas else None


def paint_dice(t: Words, events: Sequence[Event], names: Names | None = None) -> Canvas | None:
    sections = [
        section for section in (_captains(t, events, names or {}), *_sections(t, events)) if section.cells
    ]
    if not sections:
        return None
    canvas = page((WIDTH, sum(section.height for section in sections) + 2 * _MARGIN - 2))
    top = _MARGIN - 2
    for section in sections:
        if section.title:
            y = top + _HEADING / 2 + 1
            end = canvas.text((_MARGIN + 6, y), section.title, TEXT, section.colour, room=WIDTH - 30)
            canvas.fill(Box(end + 10, y + 1, WIDTH - _MARGIN - 4, y + 3), section.colour, 0.5)
        across = (WIDTH - 2 * _MARGIN) / section.columns
        for number, draw in enumerate(section.cells):
            row, column = divmod(number, section.columns)
            left, upper = _MARGIN + column * across, top + section.heading + row * section.row
            draw(canvas, Box(round(left), upper, round(left + across), upper + section.row).grown(-2))
        top += section.height
    return canvas


@dataclass(frozen=True)
class _Section:
    title: str
    cells: Sequence[Callable[[Canvas, Box], None]]
    columns: int = 1
    row: int = _ROW
    colour: Colour = FADED

    @property
    def heading(self) -> int:
        return _HEADING if self.title else 0

    @property
    def height(self) -> int:
        return self.heading + math.ceil(len(self.cells) / self.columns) * self.row


def _captains(t: Words, events: Sequence[Event], names: Names) -> _Section:
    """The name behind each badge that the picture has."""
    shots = (event for event in events if isinstance(event, Shot))
    ships = sorted(
        {*_initiative_rolls(events), *(ship for shot in shots for ship in (shot.ship, shot.target))}
    )
    cells = [partial(_captain, ship_id=ship, name=printed_name(t, names, ship)) for ship in ships]
    return _Section("", cells, 2 if len(ships) in (2, 4) else 3, _NAME_ROW)


def _captain(canvas: Canvas, box: Box, ship_id: str, name: str) -> None:
    y = box.centre[1] + 2
    canvas.put(badge(ship_id, LETTER), (box.left + 22, y))
    canvas.text((box.left + 45, y), name, TEXT, room=box.size[0] - 45, face="Semibold")


def _sections(t: Words, events: Sequence[Event]) -> list[_Section]:
    shots = [event for event in events if isinstance(event, Shot)]
    hits, misses = (
        [partial(draw_shot, t, shot=s) for s in shots if bool(s.hit) == hit] for hit in (True, False)
    )
    long_miss = any(shot.long_shot_d6 and not shot.hit for shot in shots)
    first = [
        partial(_initiative, ship_id=ship, roll=roll) for ship, roll in _initiative_rolls(events).items()
    ]
    return [
        _Section(
            t.within("picture", "Hits: the d20 beat the distance"),
            hits,
            1 if len(hits) <= _MOST_IN_WORDS else 2,
            colour=RED,
        ),
        _Section(t.within("picture", "Misses"), misses, 2 if long_miss else 3, 58),
        _Section(
            t.within("picture", "Weather"),
            [partial(_weather, roll=r) for r in _weather_rolls(t, events)],
            1,
            58,
        ),
        _Section(t.within("picture", "Initiative"), first, max(1, len(first)), 56),
    ]


def _slip(canvas: Canvas, box: Box) -> None:
    canvas.fill(box, CREAM)
    canvas.outline(box, TAN, 2)


def _roll(
    canvas: Canvas, x: float, y: float, sides: int, roll: int, size: int = _DIE, dull: bool = False
) -> None:
    face = die(sides, roll, size, dull)
    canvas.put(face, (x, y))
    canvas.marks.append(Mark("die", inked(face, (x, y)), f"d{sides} {roll}"))


def draw_shot(t: Words, canvas: Canvas, box: Box, shot: Shot) -> None:
    """Draw who fired at whom, the d20 against the distance, and a hit's d8 and d6 with what they did."""
    _slip(canvas, box)
    wide, y, hit = box.size[0] > WIDTH / 2, box.centre[1], shot.hit
    canvas.put(badge(shot.ship, LETTER), (box.left + 22, y))
    canvas.put(badge(shot.target, LETTER), (box.left + 68, y))
    canvas.put(pointer(15, 90, INK), (box.left + 45, y))
    x = box.left + 114
    _roll(canvas, x, y, D20, shot.d20, 54, dull=hit is None)
    if shot.long_shot_d6:
        _roll(canvas, x + 28, y + 14, 6, shot.long_shot_d6, 26)
        x += 15
    if wide or not hit:
        x = canvas.text((x + 29, y), f"{'>' if hit else '≤'}{shot.distance}", TEXT, face="Semibold")
    if not hit:
        if wide:
            canvas.text((x + 20, y), t.within("picture", "miss"), TEXT, FADED)
        return
    right = box.right
    if wide:
        _roll(canvas, box.left + 234, y, 8, hit.d8)
        canvas.text((box.left + 263, y), tile_name(t, hit.part), TEXT, room=215, face="Semibold")
        _roll(canvas, right - 110, y, 6, hit.d6, 46)
        canvas.put(burst(48, hit.damage) if hit.damage else _nothing(), (right - 60, y))
    else:
        _roll(canvas, right - 128, y, 8, hit.d8)
        _roll(canvas, right - 83, y, 6, hit.d6, 40)
        canvas.put(burst(42, hit.damage) if hit.damage else _nothing(), (right - 42, y))
    if hit.fire:
        canvas.put(flame(40 if wide else 30), (right - (20 if wide else 13), y))


def _nothing() -> Image:
    """The sign of a hit that did no damage, which some rulesets allow."""
    return damage_chip("0", TEXT)


def _weather_rolls(t: Words, events: Sequence[Event]) -> list[_WeatherRoll]:
    rolls = []
    for event in events:
        if isinstance(event, WeatherDieRolled):
            rolls.append(_WeatherRoll(6, event.d6, t.within("picture", "weather die: {n}", n=event.d6)))
        elif isinstance(event, WindRolled):
            meaning = t.within(
                "picture", "wind toward the {direction}", direction=direction_name(t, event.wind)
            )
            rolls.append(_WeatherRoll(8, event.d8, meaning, pointer(42, degrees(event.wind), BLUE)))
        elif isinstance(event, WeatherDrawn) and event.roll:
            values = {"card": weather_name(t, event.card), "die": die_name(t, event.sides)}
            if event.place == "active":
                meaning = t.within("picture", "weather ({die}): {card}", **values)
            else:
                meaning = t.within("picture", "forecast ({die}): {card}", **values)
            rolls.append(_WeatherRoll(event.sides, event.roll, meaning, weather_sign(event.card, 46)))
    return rolls


def _weather(canvas: Canvas, box: Box, roll: _WeatherRoll) -> None:
    _slip(canvas, box)
    y = box.centre[1]
    _roll(canvas, box.left + 32, y, roll.sides, roll.roll, 46 if roll.sides == 6 else _DIE)
    canvas.text((box.left + 66, y), roll.meaning, TEXT, room=box.size[0] - 130, face="Semibold")
    if roll.sign:
        canvas.put(roll.sign, (box.right - 34, y))


def _initiative_rolls(events: Sequence[Event]) -> dict[str, int]:
    """Return each ship's first roll. Tie-breaks are left to the round's log."""
    first = (event for event in events if isinstance(event, InitiativeRolled) and not event.tiebreak)
    return {ship_id: roll for event in first for ship_id, roll in event.rolls}


def _initiative(canvas: Canvas, box: Box, ship_id: str, roll: int) -> None:
    _slip(canvas, box)
    x, y = box.centre
    canvas.put(badge(ship_id, 40), (x - 24, y))
    _roll(canvas, x + 22, y, 6, roll, 46)


def _alt(t: Words, events: Sequence[Event], names: Names) -> str:
    shots = [event for event in events if isinstance(event, Shot)]
    sentences = [t.within("alt", "The round's dice."), *([alt_text.tally(t, shots)] if shots else [])]
    if initiative := _initiative_rolls(events):
        rolls = ", ".join(f"{called(t, names, ship)} {roll}" for ship, roll in initiative.items())
        sentences.append(t.within("picture", "Initiative") + f": {rolls}.")
    sentences += [
        f"{die_name(t, roll.sides)} {roll.roll}, {roll.meaning}." for roll in _weather_rolls(t, events)
    ]
    for shot in shots:
        result = t.within("picture", "miss")
        if shot.hit:
            result = f"{part_name(t, shot.hit.part)}, {damage_name(t, shot.hit.damage)}"
        pair = f"{called(t, names, shot.ship)} → {called(t, names, shot.target)}"
        sentences.append(f"{pair}: {die_name(t, D20)} {shot.d20}, {result}.")
    return " ".join(sentences)
