"""Moves the simulator's clock, which by itself stands still."""

import asyncio
import time
from collections.abc import Sequence
from datetime import datetime

from bot.demo.guild import Guild
from bot.matches.attendance import closes_at
from bot.matches.unit_of_work import load
from bot.model.match import Listed, Match
from bot.store import matches, tournaments


class Clock:
    def __init__(self, guild: Guild) -> None:
        self._guild = guild
        self._moved_at = time.perf_counter()
        self._requests_shown = len(guild.env.http_requests)
        # simcord refuses an operation that overlaps another, so ticks and taps take turns.
        self.turn = asyncio.Lock()

    async def tick(self) -> None:
        """Advance the simulated clock by the real time that has passed."""
        async with self.turn:
            before, self._moved_at = self._moved_at, time.perf_counter()
            await self._advance(self._moved_at - before)

    async def deadline(self, room: int | None = None, viewer: int | None = None) -> datetime | None:
        """When the next round closes: in this room, or else among the viewer's matches, or else anywhere.

        With no round running, it is when a tournament next resumes a paused duel or closes its sign-up.
        """
        assert self._guild.channel.guild
        async with self._guild.bot.services.db.read() as tx:
            everyones = await matches.list_live(tx, self._guild.channel.guild.id)
            here = [match for match in everyones if match.channel == room]
            own = await matches.live_of(tx, viewer) if viewer else []
            groups: tuple[Sequence[Listed | Match], ...] = here, own, everyones
            for group in groups:
                if running := [match.id for match in group if match.status == "running"]:
                    return min([closes_at(await load(tx, match)) for match in running])
            return await tournaments.next_due(tx)

    async def skip_to_deadline(self, room: int | None = None, viewer: int | None = None) -> None:
        """Advance to just after `deadline`, if there is one."""
        async with self.turn:
            if deadline := await self.deadline(room, viewer):
                await self._advance(max((deadline - self._guild.env.now()).total_seconds(), 0) + 1)

    async def _advance(self, seconds: float) -> None:
        await self._guild.env.advance_time(seconds)
        requests = len(self._guild.env.http_requests)
        if requests != self._requests_shown:  # The bot has posted or edited something.
            self._requests_shown = requests
            await self._guild.preview.refresh()
