"""The bot: wires its parts together, and passes each of Discord's events to one of them."""

import asyncio
import logging
from collections.abc import Awaitable
from contextlib import suppress

import aiohttp
import discord
from discord.ext import commands, tasks

from bot.app.command_tree import CommandTree
from bot.app.connection import Connection
from bot.app.process import CannotStart, run_until_stopped
from bot.app.workers import Workers
from bot.chat.hosting.greeting import greet_server
from bot.chat.router import route
from bot.chat.ui.permissions import invite_link
from bot.cogs.airship import Airship
from bot.cogs.battle import Battle
from bot.cogs.member_menu import challenge_menu
from bot.cogs.tournament import Tournaments
from bot.cogs.translator import Translator
from bot.matches import erasing, restoring
from bot.matches.timing import auto_pause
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
        self.services = Services(
            Database(settings.database), now=lambda: discord.utils.utcnow(), wake=self._wake
        )
        self.services.contact = settings.contact
        self._heartbeat = heartbeat.Heartbeat(settings.database)
        self._line = Connection(self, self.services, self._heartbeat)
        trace = aiohttp.TraceConfig()
        trace.on_request_end.append(self._line.on_response)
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
        self.add_listener(self._line.on_interaction)
        self.render_pool = RenderPool()
        self._workers = Workers(self, self.services, self.render_pool, settings, self._heartbeat)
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
        self.tree.add_command(challenge_menu(self.services, self.render_pool))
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
        if not self._line.started and self.application_id:
            log.info("Connected as %s. Invite it with %s", self.user, invite_link(self.application_id))
        await self._line.ready()
        self._workers.start_backups()

    async def on_shard_disconnect(self, shard_id: int) -> None:
        await self._line.shard_down(shard_id)

    async def on_shard_resumed(self, shard_id: int) -> None:
        self._line.shard_up(shard_id)

    async def on_shard_ready(self, shard_id: int) -> None:
        await self._line.new_session(shard_id)

    async def on_socket_raw_receive(self, _: str) -> None:
        self._line.heard()

    async def on_guild_unavailable(self, _: discord.Guild) -> None:
        await self._line.servers_changed()

    async def on_guild_available(self, guild: discord.Guild) -> None:
        if guild.id in self.services.uptime.unavailable.values():
            await self._line.servers_changed()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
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
        await self._line.servers_changed()

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._lost(auto_pause.channel_gone(self.services, channel.id))
        await self._lost(cancel_in_lost_channel(self.services, channel.id))

    async def on_raw_thread_delete(self, payload: discord.RawThreadDeleteEvent) -> None:
        await self._lost(auto_pause.channel_gone(self.services, payload.thread_id))

    async def _lost(self, pausing: Awaitable[None]) -> None:
        with suppress(StoreError):  # The match's next post will find the loss too.
            await pausing

    def _wake(self) -> None:
        if self._line.started:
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
        await self._line.stop()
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
