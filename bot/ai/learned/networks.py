"""The two networks. The planner thinks of sheets, and the judge says how good a ship's chances are."""

import math
import random
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import numpy as np

from bot.ai.learned import views
from bot.ai.learned.picks import COURSES, DUTIES, NO_MOVE, RIGS, WITHIN, Menu, Picks
from bot.ai.learned.views import Row
from bot.engine.position import Position, Ship

_BATCH = 128  # A review judges thousands of pairs, whose layers would take tens of megabytes at once.


@cache
def _weights() -> dict[str, Row]:
    # Double precision keeps a processor's way of rounding from changing a choice.
    with files(__package__).joinpath("weights.npz").open("rb") as file, np.load(file) as tables:
        return {name: tables[name].astype(np.float64) for name in tables}


def _layer(name: str, rows: Row) -> Row:
    return rows @ _weights()[f"{name}.weight"].T + _weights()[f"{name}.bias"]


def _reading(network: str, ours: Row, theirs: Row) -> Row:
    seen = [_layer(f"{network}.body.view", view).clip(0) for view in (ours, theirs)]
    pair = _layer(f"{network}.body.pair", np.concatenate(seen, axis=-1)).clip(0)
    return _layer(f"{network}.body.top", pair).clip(0)


def judge(ours: Row, theirs: Row) -> Row:
    """For each pair of views of ships that have moved, the first one's chance to win."""
    batches = (slice(start, start + _BATCH) for start in range(0, len(ours), _BATCH))
    odds = [_layer("judge.odds", _reading("judge", ours[rows], theirs[rows]))[:, 0] for rows in batches]
    chances: Row = 0.5 + 0.5 * np.tanh(np.concatenate(odds) / 2)
    return chances


class Planner:
    """Draws one ship's picks against one foe. The likelier a pick, the better it did in training."""

    def __init__(self, position: Position, ship: Ship, foe: Ship) -> None:
        self.menu = Menu(ship, foe, position.rules)
        pair = views.before_orders(position, ship, foe), views.before_orders(position, foe, ship)
        reading = _reading("planner", *pair)
        self._courses, self._rigs = (
            _layer(f"planner.{name}", reading).tolist() for name in ("course", "rig")
        )
        self._crew = _layer("planner.crew", reading)

    def draw(self, rng: random.Random, sharpness: float = 1.0, course: int | None = None) -> Picks:
        """A `sharpness` above 1 favours the likeliest picks. Given a `course`, the rest suit it."""

        def pick(scores: list[float], among: Sequence[int], start: int = 0) -> int:
            if len(among) == 1:
                return among[0]
            top = max(scores[start + index] for index in among)
            return rng.choices(among, [math.exp(sharpness * (scores[start + i] - top)) for i in among])[0]

        picked = _weights()["planner.picked"]
        course = pick(self._courses, self.menu.courses) if course is None else course
        rig = pick(self._rigs, self.menu.rigs)
        plan = self._crew + picked[course] + picked[len(COURSES) + rig]
        moves: tuple[int, ...] = ()
        while links := self.menu.moves(moves):
            link = pick(_layer("planner.move", np.maximum(plan, 0)).tolist(), [*links, NO_MOVE])
            if link == NO_MOVE:
                break
            moves += (link,)
            plan = plan + picked[len(COURSES) + len(RIGS) + link]
        scores = _layer("planner.duties", np.maximum(plan, 0)).tolist()
        duties = [pick(scores, among, len(DUTIES) * place) for place, among in enumerate(self.menu.duties)]
        within = pick(scores, range(len(WITHIN)), len(DUTIES) * len(duties))
        return Picks(course, rig, moves, tuple(duties), within)
