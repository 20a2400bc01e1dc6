"""Limits how much of the bot one person can ask for, so that nobody can stall the rest."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from math import ceil
from typing import Literal

from bot.model.request import Refusal
from bot.text.catalogue import Words

Costly = Literal["board", "guide", "replay", "lesson"]

PER_MINUTE: dict[Costly, int] = {"board": 10, "guide": 20, "replay": 3, "lesson": 15}
AT_ONCE = 8  # So many of one person's taps and commands may wait for their answers.
AT_ONCE_IN_ALL = 1000
_MINUTE = timedelta(minutes=1)


class Allowance:
    """Counts each person's recent and waiting requests. It is kept in memory, so a restart clears it."""

    def __init__(self) -> None:
        self._spent: dict[tuple[int, Costly], list[datetime]] = {}  # The least recently used comes first.
        self._waiting: Counter[int] = Counter()

    def spend(self, user: int, what: Costly, now: datetime) -> None:
        """Count one costly request, or refuse it and say how long to wait."""
        while self._spent and not _recent(self._spent[oldest := next(iter(self._spent))], now):
            del self._spent[oldest]
        times, most = _recent(self._spent.get((user, what), []), now), PER_MINUTE[what]
        if len(times) >= most:
            wait = ceil((times[0] + _MINUTE - now).total_seconds())
            raise Refusal(
                lambda t: t(
                    "I draw up to {most} of these a minute for each person, so that nobody is kept waiting. "
                    "Please ask again in {seconds} s.",
                    most=most,
                    seconds=wait,
                )
            )
        self._spent.pop((user, what), None)
        self._spent[user, what] = [*times, now]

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


def _recent(times: list[datetime], now: datetime) -> list[datetime]:
    return [time for time in times if now - _MINUTE < time <= now]  # The clock may have been set back.
