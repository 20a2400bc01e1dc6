"""Follows the bot's line to Discord: whether captains can reach it, and what Discord's clock shows."""

from contextlib import suppress
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime

import aiohttp
import discord

from bot.matches import restoring
from bot.matches.timing import outages
from bot.runtime.heartbeat import Heartbeat
from bot.runtime.services import Services
from bot.store.errors import StoreError


@dataclass
class Connection:
    client: discord.Client
    services: Services
    heartbeat: Heartbeat
    started: bool = False  # It is true from when every shard is first ready, until the bot stops.
    _shards_down: set[int] = field(default_factory=set)
    _numbers_dated: bool = False

    async def ready(self) -> None:
        await self.servers_changed()
        self.started = True
        self._back_online()

    async def shard_down(self, shard: int) -> None:
        self._shards_down.add(shard)
        if self.services.uptime.online:
            self.services.uptime.disconnected()
            self.heartbeat.connection(False)
            with suppress(StoreError):
                await self.services.note_cut_off()

    def shard_up(self, shard: int) -> None:
        self._shards_down.discard(shard)
        self._back_online()

    async def new_session(self, shard: int) -> None:
        if self.started:  # A snapshot of a running machine goes on with a new session, and no start.
            self._numbers_dated = False
            with suppress(StoreError):
                await restoring.look_for_snapshot(self.services)
            await self.servers_changed()
        self.shard_up(shard)

    async def servers_changed(self) -> None:
        unavailable = [guild.id for guild in self.client.guilds if guild.unavailable]
        with suppress(StoreError):  # The probe at each deadline will find the outage too.
            await outages.note_unavailable(self.services, unavailable)

    def heard(self) -> None:
        self.services.uptime.last_heard = self.services.now()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        self.heard()
        self.services.note_discords_time(interaction.created_at)
        if not self._numbers_dated:
            with suppress(StoreError):
                await restoring.date_numbers(self.services, interaction.id)
                self._numbers_dated = True

    async def on_response(self, _: object, __: object, request: aiohttp.TraceRequestEndParams) -> None:
        with suppress(ValueError, TypeError):  # The date is missing, or has no time zone.
            self.services.note_discords_time(parsedate_to_datetime(request.response.headers.get("Date", "")))

    async def stop(self) -> None:
        if self.started and self.services.uptime.online:
            with suppress(StoreError):
                await self.services.note_alive()
        self.started = False
        self.services.uptime.disconnected()

    def _back_online(self) -> None:
        if self.started and not self._shards_down and not self.services.uptime.online:
            self.services.uptime.connected()
            self.heard()
            self.heartbeat.connection(True)
            self.services.wake()
