"""The background jobs: the schedulers, the courier, the pulse and the daily backup."""

import logging
from datetime import datetime
from functools import partial

import discord

from bot.app.housekeeping import keep_house
from bot.chat import senders
from bot.matches.timing import outages, scheduler
from bot.outbox.courier import Courier
from bot.runtime import heartbeat
from bot.runtime.render_pool import RenderPool
from bot.runtime.services import Services
from bot.runtime.worker import Worker
from bot.settings import Settings
from bot.solo.daily import posts as daily_posts
from bot.store import matches
from bot.store.downtime import PULSE
from bot.store.errors import StoreError
from bot.tournaments import scheduler as tournament_scheduler

log = logging.getLogger(__package__)


class Workers:
    def __init__(
        self,
        client: discord.Client,
        services: Services,
        render_pool: RenderPool,
        settings: Settings,
        beat: heartbeat.Heartbeat,
    ) -> None:
        self._services, self._heartbeat, now = services, beat, services.now
        self._courier = Courier(
            client,
            services,
            render_pool,
            senders.send,
            senders.undeliverable,
            outages.reached_again,
            lambda: sender.wake(),
        )
        sender: Worker = Worker("courier", self._courier.dispatch, now)
        self._on_change = [
            Worker("scheduler", self._tick, now),
            Worker("tournament scheduler", lambda: tournament_scheduler.tick(services), now),
            Worker("daily post", lambda: daily_posts.tick(services), now),
            sender,
        ]
        # A repeating tasks.loop would sleep for a year if the system clock went back by one.
        self._pulse = Worker("pulse", self._keep_pulse, now)
        self._backups = Worker("backup", partial(keep_house, client, services, settings), now)
        self._playing = False  # It is true while any match would lose time in an outage.

    async def prepare(self) -> None:
        """Note what an earlier run left unsent, and what it died in. Call it once the database is open."""
        self._services.crash_guard.take_over()
        await self._courier.take_over()

    def start_backups(self) -> None:
        self._backups.wake()

    def wake(self) -> None:
        """Have anything that is due played or sent."""
        for worker in self._on_change:
            worker.wake()

    async def stop(self) -> None:
        for worker in (*self._on_change, self._pulse, self._backups):
            await worker.stop()
        await self._courier.stop()

    async def _tick(self) -> datetime | None:
        due = await scheduler.tick(self._services)
        self._heartbeat.ticked()
        async with self._services.db.read() as tx:
            was_playing, self._playing = self._playing, await matches.any_running(tx)
        if self._playing and not was_playing:
            self._pulse.wake()
        return due

    async def _keep_pulse(self) -> datetime | None:
        if not self._playing:
            return None
        try:
            await self._services.keep_pulse()
        except StoreError as error:
            log.warning("The bot cannot note that it is alive: %s", error)
        return self._services.now() + PULSE
