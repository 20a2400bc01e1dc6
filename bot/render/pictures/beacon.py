"""The beacon: its area on a chart, and the score."""

from bot.engine.compass import Square
from bot.engine.position import Sky
from bot.render.pictures.chart import View
from bot.render.pictures.page import LETTER, TEXT, band
from bot.render.sprites.icons import badge, emblem, lighthouse, spot
from bot.render.toolkit.canvas import Canvas, Mark
from bot.render.toolkit.fonts import width
from bot.render.toolkit.palette import CREAM, GOLD, SMOKE, VIOLET, WHITE, mix
from bot.text.catalogue import Words

SCORE_ROW = 46
GLOW = mix(VIOLET, WHITE, 0.55)


def corners(sky: Sky) -> list[Square]:
    """The squares that a view must hold to show the whole area; none without a beacon."""
    return list(sky.beacon.area) if sky.beacon else []


def draw_area(chart: Canvas, view: View, sky: Sky) -> None:
    """Tint and outline the area, and stand a lighthouse in what shows of it."""
    if not sky.beacon:
        return
    area = view.box(sky.beacon.area[0]).joined(view.box(sky.beacon.area[1]))
    if not area.meets(chart.bounds):
        return
    seen = area.shared(chart.bounds)
    chart.fill(seen, GLOW, 0.5)
    chart.outline(area.grown(3), CREAM, 7)
    chart.outline(area.grown(2), VIOLET, 5)
    size = next((size for size in (64, 44) if size < min(seen.size)), 28)
    chart.put(lighthouse(size), seen.centre)
    chart.marks.append(Mark("area", seen, "beacon"))


def draw_score(t: Words, canvas: Canvas, top: float, sky: Sky, size: int = TEXT) -> None:
    """Draw a band with the goal and each team's points, in letters of `size` pixels."""
    if not sky.beacon:
        return
    band(canvas, top - 2, SCORE_ROW + 2)
    y, sign = top + SCORE_ROW / 2 - 1, -(-LETTER * size // TEXT)
    teams = list(dict.fromkeys(ship.team for ship in sky.ships))
    points = [str(sky.points(team)) for team in teams]
    needed = sum(sign + width(score, size, "Black") + 8 for score in points)
    canvas.put(lighthouse(sign), (14 + sign / 2, y))
    room = canvas.bounds.right - sign - 34 - needed
    goal = t.within("picture", "first to {goal}", goal=sky.beacon.goal)
    if width(goal, size) > room:
        goal = str(sky.beacon.goal)
    gap = min(20, (room - width(goal, size)) / len(teams))
    canvas.text((20 + sign, y), goal, size, GOLD)
    x = canvas.bounds.right - 10 - needed - gap * (len(teams) - 1)
    for team, score in zip(teams, points, strict=True):
        aloft = any(ship.team == team for ship in sky.aloft())
        alone = any(ship.id == team for ship in sky.ships)
        canvas.put(spot(sign + 2, CREAM, CREAM), (x + sign / 2, y))
        canvas.put(badge(team, sign, not aloft) if alone else emblem(team, sign), (x + sign / 2, y))
        x = canvas.text((x + sign + 4, y), score, size, WHITE if aloft else SMOKE, face="Black") + 4 + gap
