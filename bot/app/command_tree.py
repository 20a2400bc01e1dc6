"""Declares the commands to Discord, and answers those that fail before they run."""

import hashlib
import json
import logging
from contextlib import suppress
from typing import TYPE_CHECKING

import discord
from discord import app_commands

from bot.app.process import until_reached
from bot.chat.ui.answering import Answer, Takes, respond, turned_away
from bot.outbox.errors import DISCORD_FAILED
from bot.store import metadata

if TYPE_CHECKING:
    from bot.app import AirshipBot

log = logging.getLogger(__package__)


class CommandTree(app_commands.CommandTree["AirshipBot"]):
    async def interaction_check(self, interaction: "discord.Interaction[AirshipBot]", /) -> bool:
        """Turn away one command too many. A cog's check would count each as an error."""
        suggesting = interaction.type is discord.InteractionType.autocomplete
        return suggesting or not await turned_away(self.client.services, interaction)

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        """Handle what goes wrong outside `answering`: a command that never ran, or a lost answer."""
        log.warning("A command failed: %s", error)
        if not interaction.response.is_done() and not isinstance(error, app_commands.CommandInvokeError):
            with suppress(*DISCORD_FAILED):
                bot = self.client
                await respond(bot.services, bot.render_pool, interaction, Takes("nothing"), _refuse_unread)

    async def sync_if_changed(self) -> None:
        """Send the commands only when they have changed, since Discord limits how often they are created."""
        assert self.translator
        payload = [await c.get_translated_payload(self, self.translator) for c in self.get_commands()]
        digest = hashlib.sha256(
            json.dumps([self.client.application_id, payload], sort_keys=True).encode()
        ).hexdigest()
        async with self.client.services.db.read() as tx:
            sent = await metadata.get(tx, "commands")
        try:
            if sent == digest and await self._discord_has_commands():
                return
            # At the first start there are no older commands to go on with.
            self._note_commands(await (self.sync() if sent else until_reached(self.sync)))
        except DISCORD_FAILED as error:
            if sent is None:
                raise
            log.warning("The commands stay as they are until the next start: %s", error)
            return
        async with self.client.services.db.write() as tx:
            await metadata.put(tx, "commands", digest)

    async def _discord_has_commands(self) -> bool:
        """Whether Discord still lists our commands. Another program with the token may replace them."""
        theirs = await self.fetch_commands()
        self._note_commands(theirs)
        return {c.name for c in theirs} == {c.name for c in self.get_commands()}

    def _note_commands(self, known: list[app_commands.AppCommand]) -> None:
        self.client.services.commands = tuple((command.name, command.id) for command in known)


async def _refuse_unread(answer: Answer) -> None:
    await answer.say(answer.t("I could not read that command. Check its options and try again."))
