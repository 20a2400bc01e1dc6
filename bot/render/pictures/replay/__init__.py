"""The whole battle as an animation. It reads the set-up and the rounds, never the seed."""

from collections.abc import Callable, Iterator
from functools import lru_cache, reduce
from itertools import groupby
from typing import Literal

from PIL import Image

from bot.engine.layout import SHIP_IDS
from bot.engine.record import Record
from bot.engine.ruleset import WEATHER_CARDS
from bot.render.pictures import alt_text, goal
from bot.render.pictures.board import verdict
from bot.render.pictures.chart import frame
from bot.render.pictures.page import FRAME
from bot.render.pictures.replay.scenery import (
    CHART,
    HEAD,
    LETTER,
    bare_sky,
    surround,
    weather_shown,
    with_wakes,
)
from bot.render.pictures.replay.script import MILLISECONDS, moments_of
from bot.render.pictures.replay.ships import on_page, paint_return, paint_round
from bot.render.sprites.airship import Looks, draw_airship
from bot.render.sprites.goals import AreaLook, area_look
from bot.render.sprites.icons import arrow, burst, cog, rock, spot
from bot.render.sprites.weather import backdrop, weather_sign
from bot.render.toolkit.canvas import Box, Canvas, Picture, within_alt_limit
from bot.render.toolkit.encoding import Frame, as_webp, gif, palette_of
from bot.render.toolkit.palette import BLUE, NIGHT, PAPER, TAN, mix
from bot.text.catalogue import Words
from bot.text.names import Names, in_round

_LENGTH, _LENGTH_OF_FEW = 66, 84
_OUTLINES = ("frigate", "cutter", "ironclad")
_OVERHANG = 26  # Smoke, signs and misses reach so many pixels beyond a ship's box.


def draw_replay(
    t: Words,
    record: Record,
    names: Names,
    format: Literal["gif", "webp"] = "gif",
    *,
    between_frames: Callable[[], None] = lambda: None,
) -> Picture:
    """Draw the whole battle as an animation that loops. `between_frames` may pause the drawing."""
    script = moments_of(record)
    timing = [MILLISECONDS[moment.phase] for moment in script]

    def frames() -> Iterator[Frame]:
        last_scene, last_stage = None, None
        for moment, canvas in zip(script, paint_replay(t, record, names), strict=True):
            scene, stage = (moment.number, moment.phase == "end"), _stage(canvas)
            changed = stage.joined(last_stage) if last_stage and scene == last_scene else canvas.bounds
            left, top, right, bottom = map(round, changed.shared(canvas.bounds))
            yield Frame(canvas.image, MILLISECONDS[moment.phase], (left, top, right, bottom))
            last_scene, last_stage = scene, stage
            between_frames()

    data = gif(frames(), _palette(area_look(record.setup.goal)))
    alt = t.within("alt", "Animated replay of the battle, up to round {n}.", n=script[-1].number)
    if record.last_sky().outcome:
        alt += f" {verdict(t, record.last_sky(), names)}."
    alt = within_alt_limit(" ".join([alt, *alt_text.goal(t, record.last_sky(), names)]))
    return Picture(data if format == "gif" else as_webp(data, timing), f"replay.{format}", alt)


def _stage(canvas: Canvas) -> Box:
    """The box round a frame's ships. Within one round, nothing changes outside it."""
    ships = [mark.box for mark in canvas.marks if mark.kind == "ship"]
    return reduce(Box.joined, ships).grown(_OVERHANG) if ships else canvas.bounds


def paint_replay(t: Words, record: Record, names: Names) -> Iterator[Canvas]:
    """Every frame of the replay, one at a time."""
    script = moments_of(record)
    squares = {ship.at for moment in script for ship in (*moment.after.ships, *moment.returned)}
    squares.update(goal.corners(record.setup))
    length = _LENGTH if len(record.setup.ships) > 3 else _LENGTH_OF_FEW
    view = frame(record.setup.board, squares, CHART, closest=32, margin=round(length * 0.68))
    lengths = {ship.id: length for ship in record.setup.ships}
    last = view.with_room_for(script[0].before.aloft(), lengths)
    side = goal.peoples_side(record.setup, names)
    # The bare sky changes only with the weather, and the scenery with the round.
    for _, spell in groupby(script, key=lambda moment: weather_shown(moment, record)):
        bare = None
        for _, moments in groupby(spell, key=lambda moment: (moment.number, moment.phase == "end")):
            first, *rest = moments
            bare = bare or bare_sky(view, first, record)
            scenery = surround(t, first, record, in_round(names, first.number), side)
            scenery.inlay(with_wakes(bare.copy(), view, first, record), FRAME, HEAD)
            landed = view.with_room_for([first.after.ship(ship.id) for ship in first.before.aloft()], lengths)
            whole = [first, *rest]
            yield from paint_round(
                scenery, last, landed, [m for m in whole if m.phase != "return"], length, side
            )
            last = landed
            if first.returned:
                last = view.with_room_for([*first.after.aloft(), *first.returned], lengths)
                for moment in (moment for moment in whole if moment.phase == "return"):
                    yield paint_return(scenery.copy(), on_page(landed, last, moment.progress), moment, length)


@lru_cache(maxsize=2)
def _palette(area: AreaLook) -> Image.Image:
    """Make the palette that replays share, from a sample of everything that can appear in one."""
    sheet = Canvas(Image.new("RGB", (800, 100 * len(WEATHER_CARDS) + 100), NIGHT))
    for row, card in enumerate(WEATHER_CARDS):
        top = row * 100
        sheet.image.paste(
            backdrop(card, CHART, flat=True).resize((800, 100), Image.Resampling.NEAREST), (0, top)
        )
        sheet.fill(Box(0, top + 70, 80, top + 100), area.glow, 0.5)
        for step in range(4):
            sheet.fill(Box(step * 20, top, step * 20 + 20, top + 100), NIGHT, 0.08 * (step + 1))
        for column, ship_id in enumerate(SHIP_IDS):
            looks = Looks(ship_id, 90, 2, 3, flames=1, wrecked=row == 0, outline=_OUTLINES[row % 3])
            sheet.put(draw_airship(looks, _LENGTH, LETTER), (140 + column * 100, top + 50))
        sheet.put(weather_sign(card, 38), (740, top + 50))
    signs = (
        rock(40, 0),
        burst(50),
        arrow(56, 0, BLUE),
        area.sign(60),
        spot(40, area.colour),
        cog(38),
        spot(60, mix(PAPER, TAN, 0.6), TAN),
    )
    for column, sign in enumerate(signs):
        sheet.put(sign, (50 + column * 100, sheet.bounds.bottom - 50))
    return palette_of(sheet.image)
