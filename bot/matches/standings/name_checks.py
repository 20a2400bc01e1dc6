"""Spaces out the requests that ask Discord for a member's name."""

from collections.abc import Hashable
from datetime import datetime, timedelta

INTERVAL = timedelta(minutes=15)


class NameChecks:
    """Remembers whose name was asked for lately. It is kept in memory, so a restart clears it."""

    def __init__(self) -> None:
        self._asked: dict[Hashable, datetime] = {}  # oldest first

    def due(self, who: Hashable, now: datetime) -> bool:
        """Whether it is time to ask about this person again. If so, they count as asked about."""
        while self._asked and abs(now - self._asked[oldest := next(iter(self._asked))]) >= INTERVAL:
            del self._asked[oldest]
        if who in self._asked:
            return False
        self._asked[who] = now
        return True
