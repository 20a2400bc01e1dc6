"""Which part of the sky the preview shows. The helm plays no part, so the view holds still between taps."""

from collections.abc import Iterator, Sequence

from bot.engine.choices import reach
from bot.engine.compass import Square
from bot.engine.position import Ship
from bot.render.pictures.chart import View, frame
from bot.render.pictures.preview.forecast import Forecast

_CLOSEST = 48
# Squares shrink to this many pixels for what the round turns on. A standard board fits whole at the first.
_CELL_FOR_NEAREST, _CELL_FOR_GOAL, _CELL_FOR_MORE = 10, 16, 22
_SLACK = 0.7  # However small squares are, they may shrink to this share for the target or the goal.
_MARGINS = (64, 48, 34, 20)  # The wider ones leave room for ships and labels.


def frame_fight(forecast: Forecast, size: tuple[int, int], ends: Sequence[Square] = ()) -> View:
    """Frame all that the ship and its nearest enemy can reach, and then what else fits.

    `ends` are the only landings of the ship that matter, if its choice is already made.
    """
    ship, board = forecast.ship, forecast.position.board
    squares = [ship.at, *(ends or reach(forecast.position, ship))]
    squares += [course.end for course in forecast.outlook.landings.values()]

    def cell(squares: list[Square]) -> int:
        return frame(board, squares, size, _CLOSEST, _MARGINS[-1]).cell

    now = cell(squares)
    for more, least, slack in _wishes(forecast):
        if (wider := cell(squares + more)) >= min(now, least, max(_CELL_FOR_NEAREST, now * slack)):
            squares, now = squares + more, wider
    least = min(_CELL_FOR_MORE, round(now * 0.87))
    views = (frame(board, squares, size, _CLOSEST, margin) for margin in _MARGINS)
    return next(view for view in views if view.cell >= least)


def _wishes(forecast: Forecast) -> Iterator[tuple[list[Square], int, float]]:
    """Groups of squares, from the most wanted, each with how far the view may widen for it."""
    position, foe = forecast.position, forecast.framed

    def around(enemy: Ship) -> list[Square]:
        return [enemy.at, *(spot.square for spot in forecast.spots[enemy.id])]

    if foe:
        yield around(forecast.enemies[0]), _CELL_FOR_NEAREST, 1
        yield around(foe), _CELL_FOR_GOAL, _SLACK
    if area := position.goal.bound_for(forecast.ship):
        least = _CELL_FOR_GOAL if foe else _CELL_FOR_NEAREST
        yield [area.nearest(forecast.ship.at)], least, _SLACK
        yield list(area.area), _CELL_FOR_MORE if foe else _CELL_FOR_GOAL, _SLACK
    for ship_id in position.goal.protect:
        yield [position.ship(ship_id).at], _CELL_FOR_GOAL, 1
    for enemy in forecast.enemies[1:]:
        yield [enemy.at], _CELL_FOR_MORE, 1
        yield around(enemy), _CELL_FOR_MORE, 1
    for mate in position.mates(forecast.ship):
        planned = [plan.course.end for plan in forecast.plans if plan.ship.id == mate.id]
        yield [mate.at, *planned], _CELL_FOR_MORE, 1
