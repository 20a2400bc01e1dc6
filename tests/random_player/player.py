"""Plays one seeded run, and checks the promises after each step."""

import logging
import random
from collections import Counter
from contextlib import contextmanager
from logging.handlers import BufferingHandler

from tests.random_player import events
from tests.random_player.community import open_community
from tests.random_player.habits import Habits
from tests.random_player.promises import Promises
from tests.random_player.reach import reached
from tests.random_player.steps import Outcome

_SHOWN = 25  # So many steps before a failure are shown.
_STEPS_TO_END = 400
# Spread over every run, however short, besides those that come by chance.
_CERTAIN = (events.restart, events.step_clock, events.take_backup, events.go_back)


class Player:
    def __init__(self, community, seed, log):
        self.community, self.log = community, log
        self.habits, self.promises = Habits(community, random.Random(seed)), Promises(community)
        self.diary, self.reached = [], Counter()

    async def take(self, step):
        before, versions = self.habits.snapshot, self.community.messages.versions
        seen = len(versions)
        self.diary.append(f"{len(self.diary) + 1}. {step}")
        result = await step.act()
        outcome = Outcome(
            step, before, self.community.snapshot(), result, versions[seen:], self.log.buffer[:]
        )
        self.log.flush()
        if outcome.answers:
            self.diary[-1] += f"\n      {outcome.answers[-1].text[:110]!r}"
        await self.promises.check(outcome)
        self.habits.note(outcome)
        self.reached.update(reached(outcome))

    async def wander(self, steps):
        habits = self.habits
        certain = {steps * (n + 1) // (len(_CERTAIN) + 1): event for n, event in enumerate(_CERTAIN)}
        for number in range(steps):
            event = certain.get(number)
            await self.take(event(self.community, habits.rng, habits.snapshot) if event else habits.choose())

    async def finish_tournaments(self):
        """Every tournament ends, once its captains play on or stay away."""
        habits = self.habits
        await self.take(events.mend(self.community, habits.rng, habits.snapshot))
        for _ in range(_STEPS_TO_END):
            duels = [match for match in habits.snapshot.having("running", "paused") if match.tournament]
            if not duels:
                return
            await self.take(habits.end_duel(duels[0]))
        raise AssertionError("a tournament does not end")


@contextmanager
def _warnings():
    log = BufferingHandler(capacity=10**6)
    log.setLevel(logging.WARNING)
    logging.getLogger().addHandler(log)
    try:
        yield log
    finally:
        logging.getLogger().removeHandler(log)


async def play(folder, seed, steps, *, pictures=False):
    """Returns how often each kind of step was taken, and how often each state was reached."""
    with _warnings() as log:
        async with open_community(folder, seed, pictures) as community:
            player = Player(community, seed, log)
            try:
                await player.wander(steps)
                await player.finish_tournaments()
            except Exception as error:
                error.add_note("\n".join([f"Seed {seed}, after these steps:", *player.diary[-_SHOWN:]]))
                raise
    return player.habits.tried, player.reached
