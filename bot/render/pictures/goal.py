"""Any goal, drawn by asking it: its area on a chart, the signs that ships carry, and its band.

A ship that one side protects is hunted by the other, so some of this is drawn for one `side`.
"""

from collections.abc import Iterator, Sequence

from PIL.Image import Image

from bot.engine.compass import Square
from bot.engine.goals import LAST_ALOFT, Mission
from bot.engine.position import Ship, Sky, rounds_left
from bot.render.pictures.chart import View
from bot.render.pictures.page import LETTER, TEXT, band
from bot.render.sprites.goals import area_look, bullseye, hourglass, shield
from bot.render.sprites.icons import arrow, badge, emblem, ringed, spot
from bot.render.toolkit.canvas import Box, Canvas, Mark
from bot.render.toolkit.fonts import width
from bot.render.toolkit.palette import CREAM, GOLD, RED, SMOKE, WHITE, Colour, mix
from bot.text.catalogue import Words
from bot.text.names import Names
from bot.text.terms import number_text

_BAND = 46
_GAP = 6

# A row of the band is made of words and signs. A sign may come with what it stands for.
_Row = Sequence[str | Image | tuple[Image, str]]


def band_height(sky: Sky) -> int:
    """The classic game has no band."""
    return 0 if sky.goal is LAST_ALOFT else _BAND


def deadline(sky: Sky) -> int | None:
    """The last round, if the battle is played against it rather than for a score or to the last ship."""
    return None if sky.goal is LAST_ALOFT or sky.goal.points_to_win else sky.rules.round_limit


def countdown(sky: Sky) -> int:
    """The rounds left until the deadline; 0 if there is none, or the battle is over."""
    return rounds_left(sky) if deadline(sky) and not sky.outcome else 0


def peoples_side(sky: Sky, names: Names) -> str:
    """The side that a public picture is drawn for: that of the first ship that a person flies."""
    return next((ship for ship in sky.ships if ship.id in names and names[ship.id].human), sky.ships[0]).team


def corners(sky: Sky) -> list[Square]:
    """The squares that a view must hold to show the whole marked area, if there is one."""
    return list(sky.goal.marked.area) if sky.goal.marked else []


def draw_area(chart: Canvas, view: View, sky: Sky) -> None:
    """Tint and outline the marked area, and stand its sign in what shows of it."""
    if not (marked := sky.goal.marked):
        return
    area, look = view.box(marked.area[0]).joined(view.box(marked.area[1])), area_look(sky.goal)
    if not area.meets(chart.bounds):
        return
    seen = area.shared(chart.bounds)
    chart.fill(seen, look.glow, 0.5)
    chart.outline(area.grown(3), CREAM, 7)
    chart.outline(area.grown(2), look.colour, 5)
    size = next((size for size in (64, 44) if size < min(seen.size)), 28)
    chart.put(look.sign(size), seen.centre)
    chart.marks.append(Mark("area", seen, look.name))


def role_sign(sky: Sky, ship: Ship, side: str, size: int) -> tuple[Image, str] | None:
    """The sign of a ship that the goal singles out, and what it stands for."""
    if ship.id in sky.goal.protect:
        if ship.team == side:
            return shield(size), f"protected {ship.id}"
        return bullseye(size), f"hunted {ship.id}"
    if sky.goal.bound_for(ship) and not all(map(sky.goal.bound_for, sky.ships)):
        return area_look(sky.goal).sign(size), f"bound {ship.id}"
    return None


def team_sign(sky: Sky, team: str, size: int) -> Image:
    """A team's emblem, or the badge of a ship that fights alone."""
    alone = next((ship for ship in sky.ships if ship.id == team), None)
    return badge(team, size, not alone.aloft) if alone else emblem(team, size)


def draw_band(t: Words, canvas: Canvas, top: float, sky: Sky, side: str, size: int = TEXT) -> None:
    """Draw what ends the battle, and beside it the score or the side's task, in letters of `size` pixels."""
    if not band_height(sky):
        return
    band(canvas, top - 2, _BAND + 2)
    y, sign = top + _BAND / 2 - 1, -(-LETTER * size // TEXT)
    if sky.mission:
        tasks = [[*_task(t, sky, sky.mission, side, sign)]]
        tasks.append([piece for piece in tasks[0] if not isinstance(piece, str) or piece[0].isdigit()])
        room = canvas.bounds.right - 40
        options = [(task, limit) for task in tasks for limit in _limits(t, sky, sign)]
        task, limit = next(
            (pair for pair in options if _width([*pair[0], *pair[1]], size) <= room), options[-1]
        )
        end = _draw_row(canvas, limit, 14, y, size, GOLD) + _GAP
        start = canvas.bounds.right - 14 - _width(task, size)
        _draw_row(canvas, task, max(start, end), y, size, WHITE, min(0, start - end) / len(task))
    else:
        _draw_score(t, canvas, y, sky, size, sign)


def _limits(t: Words, sky: Sky, sign: int) -> list[_Row]:
    """Ways to say what ends the battle, from the longest."""
    if goal := sky.goal.points_to_win:
        mark = area_look(sky.goal).sign(sign)
        return [[mark, t.within("picture", "first to {goal}", goal=goal)], [mark, str(goal)]]
    if not (left := countdown(sky)):
        return [[t.within("picture", "Final score")], []] if sky.goal.keeps_score else [[]]
    glass = hourglass(sign - 4)
    words = t.plural("{left} round left", "{left} rounds left", left, left=left)
    if left == 1:
        words = t.within("picture", "last round")
    return [[glass, words], [glass, t.within("picture", "{n} left", n=left)], [glass, str(left)], []]


def _draw_score(t: Words, canvas: Canvas, y: float, sky: Sky, size: int, sign: int) -> None:
    points = {team: sky.points(team) for team in sky.teams()}
    needed = sum(sign + width(number_text(score), size, "Black") + 8 for score in points.values())
    room, limits = canvas.bounds.right - 28 - needed, _limits(t, sky, sign)
    limit = next((limit for limit in limits if _width(limit, size) <= room), limits[-1])
    _draw_row(canvas, limit, 14, y, size, GOLD)
    gap = min(20, (room - _width(limit, size)) / len(points))
    x = canvas.bounds.right - 10 - needed - gap * (len(points) - 1)
    for team, score in points.items():
        colour = WHITE if score >= 0 else mix(RED, WHITE, 0.6)
        if not any(ship.team == team for ship in sky.aloft()):
            colour = SMOKE
        canvas.put(spot(sign + 2, CREAM, CREAM), (x + sign / 2, y))
        canvas.put(team_sign(sky, team, sign), (x + sign / 2, y))
        x = canvas.text((x + sign + 4, y), number_text(score), size, colour, face="Black") + 4 + gap


def _task(
    t: Words, sky: Sky, mission: Mission, side: str, size: int
) -> Iterator[str | Image | tuple[Image, str]]:
    """What the side must do, in the signs that the ships and the harbour carry on the chart."""

    def badges(ships: Sequence[str]) -> Iterator[tuple[Image, str]]:
        return ((ringed(badge(ship, size, not sky.ship(ship).aloft)), f"task {ship}") for ship in ships)

    own, harbour = side == mission.team, mission.open_harbour(sky)
    if mission.protect:
        yield shield(size) if own else bullseye(size)
        yield t.within("task", "protect") if own else t.within("task", "hunt")
        yield from badges(mission.protect)
    else:
        yield ringed(emblem(side, size))
    if harbour:
        same = set(harbour.ships) == set(mission.protect) and harbour.needed == len(harbour.ships)
        if not mission.protect:
            yield t.within("task", "bring") if own else t.within("task", "stop")
        elif not same:
            yield spot(8, CREAM, CREAM)
        if harbour.needed < len(harbour.ships):
            yield t.within("task", "{n} of", n=harbour.needed)
        yield from () if same else badges(harbour.ships)
        yield arrow(size - 6, 90, CREAM)
        yield area_look(mission).sign(size), "task harbour"
    elif not mission.protect:
        outlasts = own == mission.holds_out
        yield t.within("task", "hold out") if outlasts else t.within("task", "bring them all down")


def _width(row: _Row, size: int) -> int:
    pieces = (piece[0] if isinstance(piece, tuple) else piece for piece in row)
    return sum(_GAP + (width(each, size) if isinstance(each, str) else each.width) for each in pieces) - _GAP


def _draw_row(
    canvas: Canvas, row: _Row, x: float, y: float, size: int, colour: Colour, squeeze: float = 0
) -> float:
    """Draw the row from `x` on, and return where it ends. `squeeze` is added to each gap."""
    for piece in row:
        across = _width([piece], size)
        if isinstance(piece, str):
            canvas.text((x, y), piece, size, colour)
        elif isinstance(piece, tuple):
            canvas.put(piece[0], (x + across / 2, y))
            canvas.marks.append(Mark("sign", Box.around((x + across / 2, y), across, across), piece[1]))
        else:
            canvas.put(piece, (x + across / 2, y))
        x += across + _GAP + squeeze
    return x
