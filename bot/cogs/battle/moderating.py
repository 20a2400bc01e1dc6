"""/battle: the commands that list a server's matches and steer them."""

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.chat.listing import send_list
from bot.chat.moderating import resume_here
from bot.chat.requests import which_match
from bot.chat.tournament.questions import call_off_question
from bot.chat.ui import parsing
from bot.chat.ui.access import check_new_captain
from bot.chat.ui.answering import Answer
from bot.chat.ui.controls import Control
from bot.chat.ui.names import names_in
from bot.cogs.group import Commands, MatchNumber, Text, command, place_of
from bot.engine.layout import SHIP_IDS
from bot.matches import lookup, moderation
from bot.model.match import Match
from bot.model.request import Player, Refusal
from bot.text.catalogue import later
from bot.text.names import ship_label


class Moderating(Commands):
    @command(later("Close the round now, with the orders as they stand"))
    async def resolve(self, answer: Answer) -> None:
        match, waiting = await moderation.not_ready(self.services, (await self._match(answer)).id)
        t = answer.t
        ships = ", ".join(ship_label(t, names_in(t, match), seat.ship) for seat in waiting)
        await answer.ask(
            t("Not ready: {ships}. Their saved drafts will be played.", ships=ships)
            if waiting
            else t("The round waits for nobody but its deadline."),
            t("Resolve now"),
            Control("resolve_now", match.id, match.round),
        )

    @command(later("Stop the clock"))
    async def pause(self, answer: Answer) -> None:
        await moderation.pause(self.services, (await self._match(answer)).id, answer.player.id)
        await answer.say(answer.t("Done."))

    @command(later("Go on with a paused match, in this channel"))
    @app_commands.describe(match=later("The number of a paused match to move here"))
    async def resume(self, answer: Answer, match: MatchNumber | None = None) -> None:
        homeless = [] if match else await lookup.cut_off(self.services, *place_of(answer.interaction))
        if homeless := [found for found in homeless if await answer.may(found, "moderator")]:
            match = await which_match(answer, homeless, "resume")
        else:
            match = (await self._match(answer, match)).id
        if match:
            await resume_here(answer, Control("resume", match))

    @command(later("Give this round more time"))
    @app_commands.describe(time=later("How much more, such as 12 h (one round's time if left out)"))
    async def extend(self, answer: Answer, time: Text | None = None) -> None:
        amount = parsing.optional_duration(time)
        found = await self._match(answer)
        await moderation.extend(self.services, found.id, answer.player.id, amount, found.round)
        await answer.say(answer.t("Done."))

    @command(later("Give a ship to another captain"))
    @app_commands.describe(
        ship=later("The ship's letter"), newcomer=later("Its new captain (the AI if left out)")
    )
    @app_commands.choices(ship=[Choice(name=ship, value=ship) for ship in SHIP_IDS])
    async def replace(
        self,
        answer: Answer,
        ship: str,
        newcomer: discord.User | discord.Member | None = None,
    ) -> None:
        found = await self._match(answer)
        if newcomer and newcomer.bot:
            raise Refusal(lambda t: t("A bot cannot be a captain. Name nobody, and the AI takes the ship."))
        if newcomer:
            await check_new_captain(answer.interaction.client, found.venue, newcomer)
            answer.spend("ship", on=newcomer.id)
        if not newcomer and (captain := await moderation.last_human(self.services, found.id, ship)):
            t, control = answer.t, Control("replace_now", found.id, found.round, ship, value=str(captain))
            await answer.ask(
                t(
                    "Ship {ship} has the last human captain aloft. Without one, the AI plays the match "
                    "out at once, and that cannot be undone.",
                    ship=ship,
                ),
                t("Give it to the AI"),
                control,
            )
            return
        player = Player(newcomer.id, newcomer.display_name, found.language) if newcomer else None
        await moderation.replace(self.services, found.id, answer.player.id, ship, player)
        await answer.say(answer.t("Done."))

    @command(later("Call a match off, or close its lobby"))
    @app_commands.describe(match=later("The match's number (this channel's if left out)"))
    async def cancel(self, answer: Answer, match: MatchNumber | None = None) -> None:
        found = await self._match(answer, match)
        t = answer.t
        if found.under_way:
            await answer.ask(
                await call_off_question(answer, found.id)
                or t("Match {match} will end with no winner, and that cannot be undone.", match=found.id),
                t("Cancel the match"),
                Control("cancel_now", found.id),
            )
        else:
            await moderation.cancel(self.services, found.id, answer.player.id)
            await answer.say(t("Done."))

    @command(later("Show this server's open matches"))
    async def list(self, answer: Answer) -> None:
        await send_list(answer, moderating=True)

    async def _match(self, answer: Answer, number: int | None = None) -> Match:
        found = await lookup.for_moderator(self.services, *place_of(answer.interaction), number)
        await answer.about(found.id)
        return found
