"""Moves the simulator's clock, which by itself stands still."""

import asyncio
import time
from datetime import datetime

from bot.demo.guild import Guild
from bot.matches.attendance import closes_at
from bot.matches.editing import load
from bot.store import matches


class Clock:
    def __init__(self, guild: Guild) -> None:
        self._guild = guild
        self._moved_at = time.perf_counter()
        self._requests_shown = len(guild.env.http_requests)
        # simcord refuses an operation that overlaps another, so ticks and taps take turns.
        self.turn = asyncio.Lock()

    async def tick(self) -> None:
        """Catch up with real time."""
        async with self.turn:
            before, self._moved_at = self._moved_at, time.perf_counter()
            await self._advance(self._moved_at - before)

    async def deadline(self) -> datetime | None:
        """When the channel's round closes, if one is running."""
        async with self._guild.bot.hall.db.read() as tx:
            live = await matches.live_in_channel(tx, self._guild.channel.id)
            return closes_at(await load(tx, live.id)) if live and live.status == "running" else None

    async def skip_to_deadline(self) -> None:
        async with self.turn:
            if deadline := await self.deadline():
                await self._advance(max((deadline - self._guild.env.now()).total_seconds(), 0) + 1)

    async def _advance(self, seconds: float) -> None:
        await self._guild.env.advance_time(seconds)
        requests = len(self._guild.env.http_requests)
        if requests != self._requests_shown:  # the bot has posted or edited something
            self._requests_shown = requests
            await self._guild.preview.refresh()
