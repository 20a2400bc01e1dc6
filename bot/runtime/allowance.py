"""Limits how much of the bot one person can ask for, so that nobody can stall or pester the rest."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from cachetools import TTLCache

from bot.model.request import Refusal
from bot.text.catalogue import Words
from bot.text.durations import duration_text

Costly = Literal[
    "board", "guide", "replay", "lesson", "export", "start", "practice", "news", "moderation", "away", "ship",
    "review", "new_review", "retry",
]  # fmt: skip
_MINUTE, _HOUR, _DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)


class Rate(NamedTuple):
    most: int
    within: timedelta


RATES: dict[Costly, Rate] = {
    "board": Rate(10, _MINUTE),
    "guide": Rate(20, _MINUTE),
    "replay": Rate(3, _MINUTE),
    "lesson": Rate(15, _MINUTE),
    "review": Rate(30, _MINUTE),  # These are its pages.
    "new_review": Rate(5, _MINUTE),  # These have yet to be worked out.
    "retry": Rate(40, _HOUR),
    "export": Rate(5, _MINUTE),
    "start": Rate(15, _HOUR),  # These are challenges, lobbies and rematches.
    "practice": Rate(20, _HOUR),
    "news": Rate(20, _HOUR),  # This is whatever else a member can have posted, or sent to others.
    "moderation": Rate(100, _HOUR),  # It is enough to pause and resume every duel of the largest knockout.
    "away": Rate(4, _DAY),
    "ship": Rate(3, _DAY),  # These are hand-overs, counted for each friend who is asked.
}
AT_ONCE = 8  # So many of one person's taps and commands may wait for their answers.
AT_ONCE_IN_ALL = 1000


class Allowance:
    """Counts each person's recent and waiting requests. It is kept in memory, so a restart clears it."""

    def __init__(self) -> None:
        self._spent: TTLCache[tuple[int, Costly, int], list[datetime]] = TTLCache(
            math.inf, _DAY.total_seconds()
        )
        self._waiting: Counter[int] = Counter()

    def spend(self, user: int, what: Costly, now: datetime, on: int = 0) -> Callable[[], None]:
        """Count one costly request, or refuse it and say how long to wait. Returns what takes it back.

        With `on`, only the requests that reach that person count together.
        """
        (most, within), key = RATES[what], (user, what, on)
        # The clock may have been set back.
        times = [time for time in self._spent.get(key, []) if now - within < time <= now]
        if len(times) >= most:
            raise Refusal(lambda t: _too_often(t, RATES[what], times[0] + within - now))
        self._spent[key] = [*times, now]

        def refund() -> None:
            if now in self._spent.get(key, []):
                self._spent[key].remove(now)

        return refund

    def crowded(self, user: int) -> bool:
        """Whether another request of this person's would be one too many to keep waiting."""
        return self._waiting[user] >= AT_ONCE or self._waiting.total() >= AT_ONCE_IN_ALL

    @contextmanager
    def serving(self, user: int) -> Iterator[None]:
        """Count a request as waiting for its answer."""
        self._waiting[user] += 1
        try:
            yield
        finally:
            self._waiting[user] -= 1
            if not self._waiting[user]:
                del self._waiting[user]


def too_busy(t: Words) -> str:
    return t("I have my hands full just now, so that changed nothing. Please try again in a moment.")


def _too_often(t: Words, rate: Rate, wait: timedelta) -> str:
    if rate.within == _MINUTE:
        return t(
            "I make up to {most} of these a minute for each person, so that nobody is kept waiting. "
            "Please ask again in {seconds} s.",
            most=rate.most,
            seconds=math.ceil(wait.total_seconds()),
        )
    return t(
        "You have done that very often lately, so it changed nothing. Time until you can again: {wait}.",
        wait=duration_text(t, math.ceil(wait / _MINUTE) * _MINUTE),
    )
