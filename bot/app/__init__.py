"""The bot: wires its parts together, and passes each of Discord's events to one of them."""

import asyncio
import logging
from collections.abc import Awaitable
from contextlib import suppress
from email.utils import parsedate_to_datetime

import aiohttp
import discord
from discord.ext import commands, tasks

from bot.app.command_tree import CommandTree
from bot.app.process import CannotStart, run_until_stopped
from bot.app.workers import Workers
from bot.chat.hosting.greeting import greet_server
from bot.chat.router import route
from bot.chat.ui.permissions import invite_link
from bot.cogs.airship import Airship
from bot.cogs.battle import Battle
from bot.cogs.tournament import Tournaments
from bot.cogs.translator import Translator
from bot.matches import erasing, restoring
from bot.matches.timing import auto_pause, outages
from bot.outbox.courier import GRACE
from bot.outbox.errors import DISCORD_FAILED
from bot.runtime import heartbeat
from bot.runtime.render_pool import RenderPool
from bot.runtime.services import Services
from bot.runtime.tuning import set_aside_lasting_objects, tune_threads
from bot.settings import Settings, load_settings
from bot.store.database import Database
from bot.store.errors import StoreError
from bot.tournaments.moderation import cancel_in_lost_channel

log = logging.getLogger(__name__)

__all__ = ["AirshipBot", "CannotStart", "create_bot", "serve"]


class AirshipBot(commands.AutoShardedBot):
    def __init__(self, settings: Settings) -> None:
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # The bot has no voice.
        trace = aiohttp.TraceConfig()
        trace.on_request_end.append(self._on_response)
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=CommandTree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            shard_count=None if settings.shards == "auto" else settings.shards,
            max_messages=None,
            http_trace=trace,
            enable_debug_events=True,  # Without it, discord.py does not tell of the gateway's heartbeats.
        )
        self.services = Services(
            Database(settings.database), now=lambda: discord.utils.utcnow(), wake=self._wake
        )
        self.services.contact = settings.contact
        self.render_pool = RenderPool()
        self._heartbeat = heartbeat.Heartbeat(settings.database)
        self._workers = Workers(self, self.services, self.render_pool, settings, self._heartbeat)
        self._shards_down: set[int] = set()
        self._started = self._numbers_dated = False
        self.add_listener(self._date_numbers, "on_interaction")
        self._release: asyncio.Task[None] | None = None

    async def open_data(self) -> None:
        """Take the data folder, and replace what an earlier run said of itself there."""
        await self.services.db.open()
        await erasing.catch_up(self.services)
        self._heartbeat.connection(False)

    async def setup_hook(self) -> None:
        await self.open_data()
        self._lifetime.start()
        await self._workers.prepare()
        await self.services.note_alive()  # This must come before any tap can arrive.
        await restoring.resume_if_restored(self.services)
        await restoring.look_for_snapshot(self.services)
        self.services.uptime.disconnected()
        await self.add_cog(Battle(self.services, self.render_pool))
        await self.add_cog(Airship(self.services, self.render_pool))
        await self.add_cog(Tournaments(self.services, self.render_pool))
        await self.tree.set_translator(Translator())
        assert isinstance(self.tree, CommandTree)
        await self.tree.sync_if_changed()

    async def close(self) -> None:
        if lifetime := self._lifetime.get_task():
            # The bot's own task does the clean-up, since the caller may be on another clock.
            self._lifetime.cancel()
            await asyncio.wait([lifetime])
        await self._let_go()
        with suppress(AttributeError):  # discord.py's own close fails on a sharded bot that never logged in.
            await super().close()

    async def keep_ticking(self) -> None:
        """Wake the workers regularly, so that `airship status` can tell an idle bot from a stuck one."""
        while True:
            await asyncio.sleep(heartbeat.INTERVAL.total_seconds())
            self._wake()

    async def on_ready(self) -> None:
        if not self._started and self.application_id:
            log.info("Connected as %s. Invite it with %s", self.user, invite_link(self.application_id))
        await self._note_unavailable()
        self._started = True
        self._workers.start_backups()
        self._back_online()

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._shards_down.add(shard_id)
        if self.services.uptime.online:
            self.services.uptime.disconnected()
            self._heartbeat.connection(False)
            with suppress(StoreError):
                await self.services.note_cut_off()

    async def on_shard_resumed(self, shard_id: int) -> None:
        self._shards_down.discard(shard_id)
        self._back_online()

    async def on_shard_ready(self, shard_id: int) -> None:
        if self._started:  # A snapshot of a running machine goes on with a new session, and no start.
            self._numbers_dated = False
            with suppress(StoreError):
                await restoring.look_for_snapshot(self.services)
            await self._note_unavailable()
        await self.on_shard_resumed(shard_id)

    async def on_socket_raw_receive(self, _: str) -> None:
        self.services.uptime.last_heard = self.services.now()

    async def on_guild_unavailable(self, _: discord.Guild) -> None:
        await self._note_unavailable()

    async def on_guild_available(self, guild: discord.Guild) -> None:
        if guild.id in self.services.uptime.unavailable.values():
            await self._note_unavailable()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        self.services.uptime.last_heard = self.services.now()
        self.services.note_discords_time(interaction.created_at)
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            try:
                await route(self.services, self.render_pool, interaction)
            except DISCORD_FAILED as error:
                log.warning("Discord did not take an answer: %s", error)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._workers.start_backups()  # That job also counts the days since the bot left a server.
        await greet_server(self.services, guild)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._workers.start_backups()
        await self._lost(auto_pause.bot_removed(self.services, guild.id))
        await self._note_unavailable()

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._lost(auto_pause.channel_gone(self.services, channel.id))
        await self._lost(cancel_in_lost_channel(self.services, channel.id))

    async def on_raw_thread_delete(self, payload: discord.RawThreadDeleteEvent) -> None:
        await self._lost(auto_pause.channel_gone(self.services, payload.thread_id))

    async def _on_response(self, _: object, __: object, request: aiohttp.TraceRequestEndParams) -> None:
        with suppress(ValueError, TypeError):  # The date is missing, or has no time zone.
            self.services.note_discords_time(parsedate_to_datetime(request.response.headers.get("Date", "")))

    async def _date_numbers(self, interaction: discord.Interaction) -> None:
        if not self._numbers_dated:
            with suppress(StoreError):
                await restoring.date_numbers(self.services, interaction.id)
                self._numbers_dated = True

    async def _note_unavailable(self) -> None:
        with suppress(StoreError):  # The probe at each deadline will find the outage too.
            await outages.note_unavailable(self.services, [x.id for x in self.guilds if x.unavailable])

    async def _lost(self, pausing: Awaitable[None]) -> None:
        with suppress(StoreError):  # The match's next post will find the loss too.
            await pausing

    def _back_online(self) -> None:
        if self._started and not self._shards_down and not self.services.uptime.online:
            self.services.uptime.connected()
            self.services.uptime.last_heard = self.services.now()
            self._heartbeat.connection(True)
            self._wake()

    def _wake(self) -> None:
        if self._started:
            self._workers.wake()

    @tasks.loop(hours=24)
    async def _lifetime(self) -> None:
        """Runs for as long as the bot does, so that its end can be acted on."""

    @_lifetime.after_loop
    async def _lifetime_ended(self) -> None:
        """Release everything even if tasks are cancelled without `close`, or the database hangs the exit."""
        await self._let_go()

    async def _let_go(self) -> None:
        self._release = self._release or asyncio.create_task(self._release_everything())
        await asyncio.shield(self._release)

    async def _release_everything(self) -> None:
        await self._workers.stop()
        if self.services.answers:
            await asyncio.wait(self.services.answers, timeout=GRACE)
        if self._started and self.services.uptime.online:
            with suppress(StoreError):
                await self.services.note_alive()
        self._started = False
        self.services.uptime.disconnected()
        await self.services.db.close()
        self.services.ai_thread.shutdown(wait=False, cancel_futures=True)
        self.render_pool.close()


def create_bot(settings: Settings | None = None) -> AirshipBot:
    """Return the bot, not yet started. Without settings, it reads them from the environment and `.env`."""
    return AirshipBot(settings or load_settings())


async def serve(settings: Settings) -> None:
    """Run until SIGTERM or SIGINT."""
    if settings.discord_token is None:
        raise CannotStart("DISCORD_TOKEN is not set: put the bot's token in .env, or try `airship demo`.")
    tune_threads()
    bot = create_bot(settings)
    bot.render_pool.use_second_process()
    bot.add_listener(set_aside_lasting_objects, "on_ready")
    await run_until_stopped(bot, settings.discord_token.get_secret_value())
