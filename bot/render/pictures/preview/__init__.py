"""The private picture in the order panel: the sky, and under it the captain's deck and an enemy's.

It knows only the position, the captain's own sheet and those of their team-mates.
"""

from collections.abc import Mapping

from bot.engine.position import Position
from bot.engine.sheet import Sheet
from bot.render.pictures import broadsides, goal
from bot.render.pictures.deck_plan import Plan, draw_small_deck
from bot.render.pictures.page import FRAME, TEXT, WIDTH, centred_key, draw_nameplate, page
from bot.render.pictures.preview.description import describe
from bot.render.pictures.preview.forecast import Forecast, foresee
from bot.render.pictures.preview.framing import frame_fight
from bot.render.pictures.preview.labels import draw_labels, draw_wind
from bot.render.pictures.preview.plot import paint_plot
from bot.render.sprites.icons import pointer
from bot.render.sprites.markers import possible_square, swatch
from bot.render.toolkit.canvas import Box, Canvas, Picture
from bot.render.toolkit.fonts import printed_name, width
from bot.render.toolkit.palette import CREAM, FADED, INK, NIGHT, livery
from bot.text.catalogue import Words
from bot.text.names import Names

_KEY_ROW, _NAME_ROW, _DECK = 38, 38, (312, 184)
_QUALITY = 74  # Every tap waits for this picture, and a lower quality is quicker to encode.
_DECKS_TOP = WIDTH - FRAME - _DECK[1] - _NAME_ROW - 2


def draw_preview(
    t: Words,
    position: Position,
    ship_id: str,
    sheet: Sheet,
    mates: Mapping[str, Sheet] | None = None,
    names: Names | None = None,
    *,
    fight: bool = True,
) -> Picture:
    """Draw where a sheet takes the ship, what its guns cover, where the enemy can get to, and both decks.

    `mates` are sheets by ship id. Those of team-mates show as planned courses; any others are ignored.
    Without `fight`, the picture is about sailing alone, and leaves out the guns and the enemy's deck.
    """
    forecast = foresee(position, ship_id, sheet, mates or {}, fight=fight)
    canvas = paint_preview(t, forecast, names or {})
    return canvas.picture("preview", describe(t, forecast, names or {}), _QUALITY)


def sky_box(forecast: Forecast) -> Box:
    """Where the sky stands on the page. There is room for a goal's band or for the key, but not both."""
    if band := goal.band_height(forecast.position):
        return Box(FRAME, band + 2, WIDTH - FRAME, _DECKS_TOP - 2)
    return Box(FRAME, FRAME, WIDTH - FRAME, _DECKS_TOP - 2 - _KEY_ROW * bool(forecast.foe))


def paint_preview(t: Words, forecast: Forecast, names: Names) -> Canvas:
    canvas, sky = page((WIDTH, WIDTH)), sky_box(forecast)
    view = frame_fight(forecast, sky.size)
    plot = paint_plot(forecast, view)
    draw_labels(t, plot, forecast, names)
    draw_wind(plot, forecast.outlook.before_moving)
    goal.draw_band(t, canvas, 2, forecast.position, forecast.ship.team)
    canvas.inlay(plot.chart, round(sky.left), round(sky.top))
    for y in {sky.bottom, _DECKS_TOP - 2}:
        canvas.fill(Box(FRAME, y, WIDTH - FRAME, y + 2), NIGHT)
    if forecast.foe and not goal.band_height(forecast.position):
        _draw_key(t, canvas, forecast, forecast.foe.id, sky.bottom + _KEY_ROW / 2 + 1)
    _draw_decks(t, canvas, forecast, names)
    return canvas


def _draw_key(t: Words, canvas: Canvas, forecast: Forecast, enemy: str, y: float) -> None:
    if forecast.sheet.within and any(gun.ready for gun in forecast.outlook.guns.values()):
        guns = (swatch(26, broadsides.LIVE, broadsides.EDGE), t.within("key", "your fire"))
    else:
        guns = (swatch(26, broadsides.IDLE, FADED), t.within("key", "no shot"))
    key = [
        guns,
        (possible_square(26, livery(enemy).colour), t.within("key", "enemy’s moves")),
        (possible_square(28, livery(enemy).colour, threat=True), t.within("key", "can hit you")),
    ]
    centred_key(canvas, key, y)


def _draw_decks(t: Words, canvas: Canvas, forecast: Forecast, names: Names) -> None:
    decks = [(forecast.deck, forecast.outlook.ready)]
    if foe := forecast.foe:
        decks.append((foe, foe.crew))
    across, down = _DECK
    for seat, (ship, ready) in enumerate(decks):
        x = WIDTH / 2 + (seat - (len(decks) - 1) / 2) * (across + 2)
        name = printed_name(t, names, ship.id)
        draw_nameplate(canvas, (x, _DECKS_TOP + _NAME_ROW / 2 + 1), across, ship, name)
        plan = Plan(Box.around((x, _DECKS_TOP + _NAME_ROW + 1 + down / 2), across, down), 0.35, stern=1.35)
        draw_small_deck(canvas, plan, ship, ready, {})
    if foe:
        _draw_distance(t, canvas, forecast.distance_to(foe.at))


def _draw_distance(t: Words, canvas: Canvas, squares: int) -> None:
    """Write between the two bows how far apart the ships are."""
    text, (x, y) = (
        t.plural("{apart} square", "{apart} squares", squares, apart=squares),
        (WIDTH / 2, _DECKS_TOP + _NAME_ROW + 21),
    )
    box = Box.around((x, y), width(text, TEXT, "Semibold") + 52, 34)
    canvas.plate(box, CREAM, INK, 17, 2)
    canvas.text((x, y), text, TEXT, align=0.5, face="Semibold")
    canvas.put(pointer(18, 270, INK), (box.left + 15, y))
    canvas.put(pointer(18, 90, INK), (box.right - 15, y))
