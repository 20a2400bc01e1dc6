"""Keeps a match's line in its channel current and its followers told, whichever use case changed it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Self

from bot.model.match import Match, Status
from bot.store import bystanders, outbox
from bot.store.outbox import LOBBY, Destination
from bot.store.transaction import Transaction


@dataclass(frozen=True)
class LineState:
    """The parts of a match that its line in the channel shows."""

    status: Status
    round: int
    channel: int | None
    captains: tuple[str, ...]

    @classmethod
    def of(cls, match: Match) -> Self:
        return cls(match.status, match.round, match.channel, tuple(seat.captain for seat in match.seats))


async def keep_onlookers_posted(tx: Transaction, before: LineState, match: Match, now: datetime) -> None:
    """Write the letters for what has changed in a started match since `before`."""
    if match.start is None or LineState.of(match) == before:
        return
    if match.home and not match.awaits_thread:
        await outbox.add(tx, "refresh", match.id, LOBBY, Destination("channel", match.home), now)
    # AI ships left to themselves play every few seconds, which nobody wants a DM about.
    if match.over or (match.round != before.round and match.humans_aloft()):
        for user in await bystanders.of_match(tx, match.id, "follower"):
            if not match.seat_of(user):
                await outbox.add(tx, "followed", match.id, match.round, Destination("user", user), now)
    if match.over:
        await bystanders.discard(tx, match.id, "follower")
