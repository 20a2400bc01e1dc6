"""The two networks as PyTorch trains them. `bot.ai.learned.networks` runs the same layers."""

from pathlib import Path

import numpy as np
import torch
from numba import njit
from torch import Tensor, nn

from bot.ai.learned import picks, views
from bot.ai.learned.picks import NO_MOVE
from training.records import Array
from training.sheets import COURSE, DUTIES, MOVES, PICKS, RIG, open_moves, open_picks

_COURSES, _RIGS, _CREW_WIDTH = len(picks.COURSES), len(picks.RIGS), 96
_DUTIES = 4 * 8 + len(picks.WITHIN)  # There are four for each part, and then the gun orders.


class Body(nn.Module):
    """The layers that turn both ships' views into each ship's features of the duel."""

    def __init__(self, view: int, pair: int, top: int) -> None:
        super().__init__()
        self.view = nn.Linear(views.VIEW, view)
        self.pair = nn.Linear(2 * view, pair)
        self.top = nn.Linear(pair, top)

    def forward(self, pairs: Tensor, both: bool) -> Tensor:
        seen = self.view(pairs).relu_()
        seen = torch.cat((seen, seen.flip(1)), 2).flatten(0, 1) if both else seen.flatten(1)
        return self.top(self.pair(seen).relu_()).relu_()


class Judge(nn.Module):
    """The log of a ship's odds to win, once both ships have moved."""

    def __init__(self) -> None:
        super().__init__()
        self.body = Body(192, 192, 96)
        self.odds = nn.Linear(96, 1)

    def forward(self, pairs: Tensor, both: bool = False) -> Tensor:
        return self.odds(self.body(pairs, both))[:, 0]


class Drawn:
    """Sheets drawn from the planner, with what a gradient step needs of them."""

    def __init__(self, rows: int) -> None:
        self.picks = np.full((rows, PICKS), NO_MOVE, np.int64)
        self.logits: list[Tensor] = []
        self.slopes: list[Array] = []  # Each is the gradient of a row's log chance by its logits.
        self.log_chances: list[Array] = []

    def draw(self, logits: Tensor, allowed: Array, column: int, width: int, sharpness: float) -> None:
        """Makes one pick for every `width` logits."""
        slope, log_chance = np.zeros(logits.shape, np.float32), np.zeros(len(logits), np.float32)
        _draw(logits.detach().numpy(), allowed, width, sharpness, self.picks[:, column:], slope, log_chance)
        self.logits.append(logits)
        self.slopes.append(slope)
        self.log_chances.append(log_chance)


@njit(cache=True, fastmath=True)
def _draw(
    logits: Array, allowed: Array, width: int, sharpness: float, out: Array, slope: Array, log_chance: Array
) -> None:
    for row in range(len(logits)):
        open_row = row * len(allowed) // len(logits)
        for start in range(0, logits.shape[1], width):
            top, total, pick, choices = np.float32(-1e30), np.float32(0), 0, 0
            for at in range(start, start + width):
                if allowed[open_row, at]:
                    top, pick, choices = max(top, logits[row, at]), at, choices + 1
            if choices > 1:
                for at in range(start, start + width):
                    if allowed[open_row, at]:
                        slope[row, at] = np.exp(np.float32(sharpness) * max(logits[row, at] - top, -20))
                        total += slope[row, at]
                lot = np.random.random()
                for at in range(start, start + width):
                    slope[row, at] /= -total
                    if lot >= 0 and slope[row, at] < 0:
                        lot, pick = lot + slope[row, at], at
                log_chance[row] += np.log(-slope[row, pick])
                slope[row, pick] += 1
            out[row, start // width] = pick - start


class Planner(nn.Module):
    """Draws sheets: a course and a rig, then the crew's moves one by one, then duties and gun orders."""

    def __init__(self) -> None:
        super().__init__()
        self.body = Body(160, 224, 192)
        self.course, self.rig = nn.Linear(192, _COURSES), nn.Linear(192, _RIGS)
        self.crew = nn.Linear(192, _CREW_WIDTH)
        self.picked = nn.Parameter(0.3 * torch.randn(_COURSES + _RIGS + NO_MOVE, _CREW_WIDTH))
        self.move = nn.Linear(_CREW_WIDTH, NO_MOVE + 1)
        self.duties = nn.Linear(_CREW_WIDTH, _DUTIES)

    def forward(self, pairs: Tensor, ships: Array, each: int, sharpness: float = 1.0) -> Drawn:
        """Draws `each` sheets for every ship."""
        count = ships.size
        courses, rigs, duties = (np.ones((count, size), np.bool_) for size in (_COURSES, _RIGS, _DUTIES))
        crews, links = np.zeros((count, 9), np.int64), np.ones((count * each, NO_MOVE + 1), np.bool_)
        open_picks(ships, courses, rigs, duties, crews)
        reading, drawn = self.body(pairs, True), Drawn(count * each)

        def spread(rows: Tensor) -> Tensor:
            return rows[:, None].expand(-1, each, -1).reshape(count * each, -1)

        def picked(column: int, start: int, size: int) -> tuple[Tensor, Tensor]:
            # A product is quicker to differentiate than a look-up. NO_MOVE gets a row of zeros.
            marks = np.eye(size + 1, size, dtype=np.float32)[drawn.picks[:, column]]
            return torch.from_numpy(marks), self.picked[start : start + size]

        drawn.draw(spread(self.course(reading)), courses, COURSE, _COURSES, sharpness)
        drawn.draw(spread(self.rig(reading)), rigs, RIG, _RIGS, sharpness)
        plan = spread(self.crew(reading)).addmm(*picked(COURSE, 0, _COURSES))
        plan = plan.addmm(*picked(RIG, _COURSES, _RIGS))
        for move in range(3):
            open_moves(crews, drawn.picks, move, links)
            drawn.draw(self.move(plan.relu()), links, MOVES + move, NO_MOVE + 1, sharpness)
            plan = plan.addmm(*picked(MOVES + move, _COURSES + _RIGS, NO_MOVE))
        drawn.draw(self.duties(plan.relu()), duties, DUTIES, 4, sharpness)
        return drawn


class Captain(nn.Module):
    """Both networks."""

    def __init__(self) -> None:
        super().__init__()
        self.planner, self.judge = Planner(), Judge()

    def save(self, path: Path) -> None:
        """Saves the weights in the format that the bot reads."""
        np.savez_compressed(path, **{name: table.half().numpy() for name, table in self.state_dict().items()})

    @classmethod
    def load(cls, path: Path) -> "Captain":
        captain = cls()
        with np.load(path) as tables:
            captain.load_state_dict({name: torch.from_numpy(tables[name]).float() for name in tables})
        return captain
