"""The bot: wiring, start and stop."""

import asyncio
import hashlib
import json
import logging
import signal
from collections.abc import Awaitable
from contextlib import suppress
from datetime import datetime
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands, tasks

from bot.chat.hosting.greeting import greet_server
from bot.chat.outbox.courier import GRACE, Courier
from bot.chat.router import route
from bot.chat.ui.answering import answering, turned_away
from bot.chat.ui.errors import DISCORD_FAILED
from bot.chat.ui.permissions import invite_link
from bot.cogs.airship import Airship
from bot.cogs.battle import Battle
from bot.cogs.tournament import Tournaments
from bot.cogs.translator import Translator
from bot.matches import restoring
from bot.matches.refusal import Refusal
from bot.matches.services import Services
from bot.matches.timing import auto_pause, downtime, scheduler
from bot.matches.timing.uptime import PULSE
from bot.runtime import heartbeat
from bot.runtime.daily_backup import back_up_daily
from bot.runtime.render_pool import RenderPool
from bot.runtime.tuning import set_aside_lasting_objects, tune_threads
from bot.runtime.worker import Worker
from bot.settings import Settings, load_settings
from bot.store import matches, metadata
from bot.store.database import Database
from bot.store.errors import StoreError
from bot.tournaments import moderation as tournament_moderation
from bot.tournaments import scheduler as tournament_scheduler

log = logging.getLogger(__name__)

_TOKEN_WITHDRAWN = 4004  # the gateway's closing code


class CannotStart(Exception):
    """The bot cannot start. The message is one line for the host: what is wrong, and what to do."""


class _Tree(app_commands.CommandTree["AirshipBot"]):
    async def interaction_check(self, interaction: "discord.Interaction[AirshipBot]", /) -> bool:
        """Turn away one command too many. A cog's check would count each as an error."""
        suggesting = interaction.type is discord.InteractionType.autocomplete
        return suggesting or not await turned_away(self.client.services, interaction)


class AirshipBot(commands.AutoShardedBot):
    def __init__(self, settings: Settings) -> None:
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # the bot has no voice
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            shard_count=None if settings.shards == "auto" else settings.shards,
            max_messages=None,
        )
        self.services = Services(
            Database(settings.database), now=lambda: discord.utils.utcnow(), wake=self._wake
        )
        self.render_pool = RenderPool()
        self._courier = Courier(self, self.services, self.render_pool)
        self._workers = [
            Worker("scheduler", self._tick, self.services.now),
            Worker(
                "tournament scheduler", lambda: tournament_scheduler.tick(self.services), self.services.now
            ),
            Worker("courier", self._courier.dispatch, self.services.now),
        ]
        # Not a repeating tasks.loop, which sleeps for a year if the system clock goes back by one.
        self._pulse = Worker("pulse", self._beat, self.services.now)
        self._backups = Worker(
            "backup", partial(back_up_daily, settings, self.services.now), self.services.now
        )
        self._heartbeat = heartbeat.Heartbeat(settings.database)
        self._shards_down: set[int] = set()
        self._playing = False  # whether any match would lose time in an outage
        self._started = False
        self._release: asyncio.Task[None] | None = None
        self.tree.error(self._command_failed)

    async def open_data(self) -> None:
        """Take the data folder, and replace what an earlier run said of itself there."""
        await self.services.db.open()
        self._heartbeat.connection(False)

    async def setup_hook(self) -> None:
        await self.open_data()
        self._lifetime.start()
        await self._courier.take_over()
        await downtime.note_alive(self.services)  # before any tap can arrive
        await restoring.resume_if_restored(self.services)
        self.services.uptime.disconnected()
        await self.add_cog(Battle(self.services, self.render_pool))
        await self.add_cog(Airship(self.services, self.render_pool))
        await self.add_cog(Tournaments(self.services, self.render_pool))
        await self.tree.set_translator(Translator())
        await self._sync_commands()

    async def close(self) -> None:
        if lifetime := self._lifetime.get_task():
            self._lifetime.cancel()  # its end lets go on the bot's own clock, which the caller may not share
            await asyncio.wait([lifetime])
        await self._let_go()
        with suppress(AttributeError):  # discord.py's own close fails on a sharded bot that never logged in
            await super().close()

    async def keep_ticking(self) -> None:
        """Wake the workers regularly, so that `airship status` can tell an idle bot from a stuck one."""
        while True:
            await asyncio.sleep(heartbeat.INTERVAL.total_seconds())
            self._wake()

    async def on_ready(self) -> None:
        if not self._started and self.application_id:
            log.info("Connected as %s. Invite it with %s", self.user, invite_link(self.application_id))
        self._started = True
        self._backups.wake()
        self._back_online()

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._shards_down.add(shard_id)
        if self.services.uptime.online:
            self.services.uptime.disconnected()
            self._heartbeat.connection(False)
            with suppress(StoreError):
                await downtime.note_alive(self.services)

    async def on_shard_resumed(self, shard_id: int) -> None:
        self._shards_down.discard(shard_id)
        self._back_online()

    on_shard_ready = on_shard_resumed

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            try:
                await route(self.services, self.render_pool, interaction)
            except DISCORD_FAILED as error:
                log.warning("Discord did not take an answer: %s", error)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await greet_server(self.services, guild)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._lost(auto_pause.bot_removed(self.services, guild.id))

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._lost(auto_pause.channel_gone(self.services, channel.id))
        await self._lost(tournament_moderation.channel_gone(self.services, channel.id))

    async def on_raw_thread_delete(self, payload: discord.RawThreadDeleteEvent) -> None:
        await self._lost(auto_pause.channel_gone(self.services, payload.thread_id))

    async def _lost(self, pausing: Awaitable[None]) -> None:
        with suppress(StoreError):  # the match's next post will find out
            await pausing

    async def _command_failed(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """Only for what happens outside `answering`: a command that never ran, or Discord not listening."""
        log.warning("A command failed: %s", error)
        if not interaction.response.is_done() and not isinstance(error, app_commands.CommandInvokeError):
            with suppress(*DISCORD_FAILED):
                async with answering(self.services, self.render_pool, interaction):
                    raise Refusal(
                        lambda t: t("I could not read that command. Check its options and try again.")
                    )

    def _back_online(self) -> None:
        if self._started and not self._shards_down and not self.services.uptime.online:
            self.services.uptime.connected()
            self._heartbeat.connection(True)
            self._wake()

    def _wake(self) -> None:
        if self._started:
            for worker in self._workers:
                worker.wake()

    async def _tick(self) -> datetime | None:
        due = await scheduler.tick(self.services)
        self._heartbeat.ticked()
        async with self.services.db.read() as tx:
            was_playing, self._playing = self._playing, await matches.any_running(tx)
        if self._playing and not was_playing:
            self._pulse.wake()
        return due

    async def _beat(self) -> datetime | None:
        if not self._playing:
            return None
        try:
            await downtime.keep_pulse(self.services)
        except StoreError as error:
            log.warning("The bot cannot note that it is alive: %s", error)
        return self.services.now() + PULSE

    @tasks.loop(hours=24)
    async def _lifetime(self) -> None:
        """Runs for as long as the bot does, so that its end can be acted on."""

    @_lifetime.after_loop
    async def _lifetime_ended(self) -> None:
        """Also if the bot's tasks are cancelled without `close`: an open database hangs the process."""
        await self._let_go()

    async def _let_go(self) -> None:
        self._release = self._release or asyncio.create_task(self._release_everything())
        await asyncio.shield(self._release)

    async def _release_everything(self) -> None:
        for worker in (*self._workers, self._pulse, self._backups):
            await worker.stop()
        await self._courier.stop()
        if self.services.answers:
            await asyncio.wait(self.services.answers, timeout=GRACE)
        if self._started and self.services.uptime.online:
            with suppress(StoreError):
                await downtime.note_alive(self.services)
        self._started = False
        self.services.uptime.disconnected()
        await self.services.db.close()
        self.services.ai_thread.shutdown(wait=False, cancel_futures=True)
        self.render_pool.close()

    async def _sync_commands(self) -> None:
        """Discord limits how often commands are created, so they are sent only when they have changed."""
        assert self.tree.translator
        payload = [
            await c.get_translated_payload(self.tree, self.tree.translator) for c in self.tree.get_commands()
        ]
        digest = hashlib.sha256(
            json.dumps([self.application_id, payload], sort_keys=True).encode()
        ).hexdigest()
        async with self.services.db.read() as tx:
            sent = await metadata.get(tx, "commands")
        try:
            if sent == digest and await self._discord_has_commands():
                return
            self._note_commands(await self.tree.sync())
        except DISCORD_FAILED as error:
            if sent is None:
                raise
            log.warning("The commands stay as they are until the next start: %s", error)
            return
        async with self.services.db.write() as tx:
            await metadata.put(tx, "commands", digest)

    async def _discord_has_commands(self) -> bool:
        """Another program with the same token may have replaced them."""
        theirs = await self.tree.fetch_commands()
        self._note_commands(theirs)
        return {c.name for c in theirs} == {c.name for c in self.tree.get_commands()}

    def _note_commands(self, known: list[app_commands.AppCommand]) -> None:
        self.services.commands = tuple((command.name, command.id) for command in known)


def create_bot(settings: Settings | None = None) -> AirshipBot:
    """The bot, not yet started. Without settings, it reads them from the environment and `.env`."""
    return AirshipBot(settings or load_settings())


async def serve(settings: Settings) -> None:
    """Run until SIGTERM or SIGINT."""
    if settings.discord_token is None:
        raise CannotStart("DISCORD_TOKEN is not set: put the bot's token in .env, or try `airship demo`.")
    tune_threads()
    bot = create_bot(settings)
    bot.add_listener(set_aside_lasting_objects, "on_ready")
    running = asyncio.create_task(_run(bot, settings.discord_token.get_secret_value()))
    ticking = asyncio.create_task(bot.keep_ticking())
    for stop in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # on Windows, where Ctrl+C cancels this task instead
            asyncio.get_running_loop().add_signal_handler(stop, running.cancel)
    try:
        with suppress(asyncio.CancelledError):
            await running
        log.info("Stopping")
    finally:
        ticking.cancel()
        await bot.close()


async def _run(bot: AirshipBot, token: str) -> None:
    try:
        await bot.open_data()  # first, so that a second bot is refused before it logs in
        await bot.start(token)
    except StoreError as error:
        raise CannotStart(str(error)) from None
    except (
        *DISCORD_FAILED,
        discord.LoginFailure,
        discord.GatewayNotFound,
        discord.ConnectionClosed,
    ) as error:
        if isinstance(error, discord.LoginFailure) or getattr(error, "code", None) == _TOKEN_WITHDRAWN:
            raise CannotStart(
                "Discord rejected DISCORD_TOKEN: reset it under Bot in the developer portal, "
                "and copy it again."
            ) from None
        raise CannotStart(f"Cannot connect to Discord: {error}") from None
