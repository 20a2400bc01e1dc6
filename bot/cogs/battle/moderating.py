"""/battle: the commands that steer a match."""

import discord
from discord import ButtonStyle, app_commands
from discord.app_commands import Choice

from bot.chat.ui.access import check_new_captain, check_place
from bot.chat.ui.answering import Answer
from bot.chat.ui.controls import Control, button, never_mind
from bot.chat.ui.names import names_in
from bot.cogs import parsing
from bot.cogs.group import Commands, MatchNumber, Text, place_of
from bot.engine.layout import SHIP_IDS
from bot.matches import lookup, moderation
from bot.model.match import Match
from bot.model.request import Player, Refusal
from bot.text.catalogue import later
from bot.text.names import plain, ship_label


class Moderating(Commands):
    @app_commands.command(description=later("Close the round now, with the orders as they stand"))
    async def resolve(self, interaction: discord.Interaction) -> None:
        async with self._answering(interaction) as answer:
            match, waiting = await moderation.not_ready(self.services, (await self._match(answer)).id)
            t = answer.t
            ships = ", ".join(ship_label(t, names_in(t, match), seat.ship) for seat in waiting)
            await answer.say(
                t("Not ready: {ships}. Their saved drafts will be played.", ships=ships)
                if waiting
                else t("The round waits for nobody but its deadline."),
                button(t("Resolve now"), Control("resolve_now", match.id, match.round), ButtonStyle.danger),
                never_mind(t),
            )

    @app_commands.command(description=later("Stop the clock"))
    async def pause(self, interaction: discord.Interaction) -> None:
        async with self._answering(interaction) as answer:
            await moderation.pause(self.services, (await self._match(answer)).id, interaction.user.id)
            await answer.say(answer.t("Done."))

    @app_commands.command(description=later("Go on with a paused match, in this channel"))
    @app_commands.describe(match=later("The number of a paused match to move here"))
    async def resume(self, interaction: discord.Interaction, match: MatchNumber | None = None) -> None:
        async with self._answering(interaction) as answer:
            guild, channel = place_of(interaction)
            found = await lookup.to_resume(self.services, guild, channel, match)
            await check_place(interaction)
            await moderation.resume(self.services, found.id, interaction.user.id, channel)
            await answer.about(found.id)
            await answer.say(answer.t("Done."))

    @app_commands.command(description=later("Give this round more time"))
    @app_commands.describe(time=later("How much more, such as 12 h (one round's time if left out)"))
    async def extend(self, interaction: discord.Interaction, time: Text | None = None) -> None:
        async with self._answering(interaction) as answer:
            amount = None if time is None else parsing.duration(time)
            found = await self._match(answer)
            await moderation.extend(self.services, found.id, interaction.user.id, amount, found.round)
            await answer.say(answer.t("Done."))

    @app_commands.command(description=later("Give a ship to another captain"))
    @app_commands.describe(
        ship=later("The ship's letter"), newcomer=later("Its new captain (the AI if left out)")
    )
    @app_commands.choices(ship=[Choice(name=ship, value=ship) for ship in SHIP_IDS])
    async def replace(
        self,
        interaction: discord.Interaction,
        ship: str,
        newcomer: discord.User | discord.Member | None = None,
    ) -> None:
        async with self._answering(interaction) as answer:
            found = await self._match(answer)
            if newcomer and newcomer.bot:
                raise Refusal(
                    lambda t: t("A bot cannot be a captain. Name nobody, and the AI takes the ship.")
                )
            if newcomer and not isinstance(newcomer, discord.Member):
                name = plain(newcomer.display_name)
                raise Refusal(lambda t: t("{name} is not on this server.", name=name))
            if newcomer:
                await check_new_captain(answer, newcomer.id)
            if not newcomer and (captain := await moderation.last_human(self.services, found.id, ship)):
                t, control = answer.t, Control("replace_now", found.id, found.round, ship, value=str(captain))
                await answer.say(
                    t(
                        "Ship {ship} has the last human captain aloft. Without one, the AI plays the match "
                        "out within minutes, and that cannot be undone.",
                        ship=ship,
                    ),
                    button(t("Give it to the AI"), control, ButtonStyle.danger),
                    never_mind(t),
                )
                return
            player = Player(newcomer.id, newcomer.display_name, found.language) if newcomer else None
            await moderation.replace(self.services, found.id, interaction.user.id, ship, player)
            await answer.say(answer.t("Done."))

    @app_commands.command(description=later("Call a match off, or close its lobby"))
    @app_commands.describe(match=later("The match's number (this channel's if left out)"))
    async def cancel(self, interaction: discord.Interaction, match: MatchNumber | None = None) -> None:
        async with self._answering(interaction) as answer:
            found = await self._match(answer, match)
            t = answer.t
            if found.under_way:
                await answer.say(
                    t("Match {match} will end with no winner, and that cannot be undone.", match=found.id),
                    button(t("Cancel the match"), Control("cancel_now", found.id), ButtonStyle.danger),
                    never_mind(t),
                )
            else:
                await moderation.cancel(self.services, found.id, interaction.user.id)
                await answer.say(t("Done."))

    async def _match(self, answer: Answer, number: int | None = None) -> Match:
        found = await lookup.for_moderator(self.services, *place_of(answer.interaction), number)
        await answer.about(found.id)
        return found
