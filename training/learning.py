"""Self-play. The judge learns from how duels go on, and the planner from which sheets the judge prefers."""

from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from bot.ai.learned import trial, views
from training.arena import Arena
from training.duel import DICE
from training.networks import Captain, Drawn
from training.records import Array

DUELS, SHEETS, FATES = 512, 4, 5
STEADYING = 0.005  # Each step moves the steady captain this far toward the learning one.
# So many later rounds correct a judgement, each with this share of the weight of the last.
ROUNDS_BACK, TRACE = 6, 0.7
MEMORY, LESSON = 64 * DUELS, 640  # The judge keeps this many positions, and learns from this many in a step.
WIN_AT_LIMIT = 0.75  # It is worth less than a win, so that a captain who is ahead fights on.
WORTH = np.array([0, 1, 0, trial.DRAW, WIN_AT_LIMIT, 0], np.float32)  # It is indexed by a duel's result.


class Pace(NamedTuple):
    """The learning rate, and the rewards for variety in the course and in the crew's orders."""

    rate: float
    course_variety: float
    crew_variety: float


class _Round(NamedTuple):
    after: Array
    judged: Array  # The battle went on as far as the guns.
    mean: Array  # This is the mean worth of the sheets tried.
    played: Array  # This is the worth of the sheet played.
    kept: Array  # The ship kept this share of its worth through the round.
    luck: Array  # The guns' dice gave this much more than was to be expected.
    results: Array


class _Muon:
    """The Muon optimiser. PyTorch's own works in bfloat16, which is slow on most processors."""

    def __init__(self, tables: Iterable[Tensor]) -> None:
        self._momenta = {table: torch.zeros_like(table) for table in tables}

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for table, momentum in self._momenta.items():
            if table.grad is None:
                continue
            step = momentum.lerp_(table.grad, 0.05).lerp(table.grad, 0.05)
            step /= step.norm() + 1e-12
            for _ in range(4):
                square = step @ step.T
                step = step.addmm(square.addmm(square, square, beta=-4.775, alpha=2.0315), step, beta=3.4445)
            table.mul_(1 - 0.02 * rate).sub_(step, alpha=0.2 * rate * max(table.shape) ** 0.5)


class Learner:
    """Trains `captain`. `steady` is kept as a running mean of its weights, which judges better than it."""

    def __init__(self, captain: Captain, steady: Captain, openings: tuple[Array, Array]) -> None:
        self._captain, self._steady, self.arena = captain, steady, Arena(openings, DUELS, SHEETS)
        tables = dict(captain.named_parameters())
        hidden = [tables.pop(name) for name in list(tables) if ".body." in name and name.endswith("weight")]
        self._muon = _Muon(hidden)
        self._adam = torch.optim.Adam(tables.values(), betas=(0.9, 0.99), fused=True)
        self._rounds: deque[_Round] = deque(maxlen=ROUNDS_BACK)
        self._memory = torch.zeros(MEMORY, 2, views.VIEW), torch.zeros(MEMORY, 2)
        self._remembered = self._steps = 0

    def play_round(self, pace: Pace) -> Array:
        """Plays a round of every duel and learns from it. Gives the results."""
        arena = self.arena
        drawn = self._captain.planner(torch.from_numpy(arena.look()), arena.ships, SHEETS)
        arena.try_sheets(drawn.picks)
        idle, both_idle = arena.idle[..., 0], arena.idle.all(-1)
        kept = np.where(both_idle, trial.BOTH_IDLE, np.where(idle, trial.IDLE, trial.ROUND)).astype("f4")
        chances = self._judge(arena.after, both=False).reshape(kept.shape)
        tried = np.where(arena.results > 0, WORTH[arena.results], kept * chances)
        _reinforce(drawn, tried, pace)

        dice = torch.rand(DUELS, *DICE, dtype=torch.float64).numpy()
        volleys, luck = arena.fire_guns(dice, FATES), np.zeros((DUELS, 2), np.float32)
        fates = self._judge(volleys.views, both=True).reshape(volleys.results.shape)
        fates = np.where(volleys.results > 0, WORTH[volleys.results], fates)
        luck[volleys.duels] = (volleys.luck[..., None] * fates).sum(1)
        results = arena.finish_round(dice)
        judged = arena.results[:, 0, 0] == 0
        after = arena.after[judged, 0, 0]
        self._remember(_Round(after, judged, tried.mean(-1), tried[..., 0], kept[..., 0], luck, results))
        arena.restart(results[:, 0] > 0)
        self._study()
        self._steps += 1
        if self._steps % 2 == 0:  # A step is costly, so only every second round takes one.
            self._adam.param_groups[0]["lr"] = pace.rate
            self._adam.step()
            self._muon.step(pace.rate)
            self._captain.zero_grad()
            for steady, learning in zip(self._steady.parameters(), self._captain.parameters(), strict=True):
                steady.data.lerp_(learning.data, STEADYING)
        return results

    @torch.no_grad()
    def _judge(self, pairs: Array, both: bool) -> Array:
        odds = self._steady.judge(torch.from_numpy(pairs).view(-1, 2, views.VIEW), both)
        return np.asarray(odds.sigmoid())

    def _remember(self, latest: _Round) -> None:
        """Keeps the oldest round's positions, each with its worth as the later rounds show it."""
        if len(self._rounds) == ROUNDS_BACK:
            ahead = latest.mean
            for past in reversed(self._rounds):
                target = np.where(past.results > 0, WORTH[past.results], ahead) - past.luck
                ahead = past.mean + TRACE * past.judged[:, None] * (past.kept * target - past.played)
            places = (self._remembered + torch.arange(len(past.after))) % MEMORY
            self._memory[0][places] = torch.from_numpy(past.after)
            self._memory[1][places] = torch.from_numpy(target[past.judged]).float()
            self._remembered += len(past.after)
        self._rounds.append(latest)

    def _study(self) -> None:
        if self._remembered < 8 * LESSON:
            return
        places = torch.randint(min(MEMORY, self._remembered), (LESSON,))
        odds = self._captain.judge(self._memory[0][places], both=True)
        nn.functional.binary_cross_entropy_with_logits(odds, self._memory[1][places].flatten()).backward()


def _reinforce(drawn: Drawn, tried: Array, pace: Pace) -> None:
    """Adds the gradient toward variety, and toward sheets that beat the others tried in their position."""
    mean = tried.mean(-1, keepdims=True)
    # Small gains are scaled up when a battle is all but decided, so that it is still fought with care.
    gain = tried / (0.1 + 1.8 * np.sqrt(mean * (1 - mean)))
    course, *crew = drawn.log_chances
    gain -= (pace.course_variety * course + pace.crew_variety * sum(crew)).reshape(gain.shape)
    push = ((gain.mean(-1, keepdims=True) - gain) / gain.size * 20).reshape(-1, 1).astype("f4")
    torch.autograd.backward(drawn.logits, [torch.from_numpy(push * slope) for slope in drawn.slopes])
