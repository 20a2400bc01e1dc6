"""/tournament: moderators open, rule on and cancel one; anyone can look, and its captains can withdraw."""

from typing import cast

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.chat.lobby.channels import channel_for_match
from bot.chat.lobby.starting import starting_point
from bot.chat.tournament.lines import captain as captain_name
from bot.chat.tournament.post import control
from bot.chat.tournament.questions import cancel_question, ruling_question, withdrawal_question
from bot.chat.tournament.taps import show_standings
from bot.chat.ui import parsing
from bot.chat.ui.answering import Answer
from bot.cogs.group import Commands, Text, command
from bot.cogs.match_options import SHIPPED_DUELS, WHICH_TIME
from bot.matches.lobby.menu import shipped_duel
from bot.model.tournament import LONGEST_NAME, Format, TournamentHeader
from bot.text.catalogue import later
from bot.tournaments import entering, moderation, viewing


@app_commands.guild_install()
@app_commands.allowed_contexts(guilds=True, dms=True, private_channels=False)
class Tournaments(
    Commands,
    commands.GroupCog,
    group_name="tournament",
    group_description=later("Knockouts and leagues of Airship Battle"),
):
    @command(later("For moderators: post a tournament's sign-up in this channel"))
    @app_commands.describe(
        name=later("What the tournament is called"),
        format=later("How the champion is found"),
        time=WHICH_TIME,
        scenario=later(
            "The duel to play (if left out, the server's usual if it is listed, else the classic)"
        ),
        first_mate=later("Whether captains may ask the first mate for advice (no if left out)"),
    )
    @app_commands.choices(
        format=[
            Choice(name=later("Knockout: 3 to 64 captains"), value="knockout"),
            Choice(name=later("League: 3 to 12 captains, all against all"), value="league"),
        ],
        scenario=SHIPPED_DUELS,
    )
    async def new(
        self,
        answer: Answer,
        name: Range[str, 1, LONGEST_NAME],
        format: str,
        time: Text | None = None,
        scenario: str | None = None,
        first_mate: bool = False,
    ) -> None:
        where = await channel_for_match(answer.interaction)
        language, options = await starting_point(
            answer, where.guild, parsing.optional_duration(time), scenario, shipped_duel
        )
        options = options.model_copy(update={"first_mate": first_mate})
        await entering.open_tournament(
            self.services, where, answer.player.id, name, cast(Format, format), language, options
        )
        await answer.say(answer.t("The sign-up is open. Tap **Start** when everyone has joined."))

    @command(later("Show the bracket or the table"))
    async def standings(self, answer: Answer) -> None:
        found = await _meant(answer)
        await show_standings(answer, found.id)
        if not found.over:
            await entering.refresh_post(self.services, found)

    @command(later("Leave a tournament, and lose your remaining duels"))
    @app_commands.describe(captain=later("For moderators: who else is to leave"))
    async def withdraw(self, answer: Answer, captain: discord.User | None = None) -> None:
        t, user = answer.t, (captain or answer.interaction.user).id
        if user != answer.player.id:
            answer.need = "moderator"
        tournament = (await viewing.view(self.services, (await _meant(answer)).id)).tournament
        entering.check_open(tournament)
        seed = entering.contestant_in(tournament, user).seed
        if tournament.status == "sign_up":
            await entering.leave(self.services, tournament.id, user)
            await answer.say(t("{name} is off the sign-up.", name=captain_name(t, tournament, seed)))
            return
        await answer.ask(
            withdrawal_question(t, tournament, seed),
            t.within("tournament", "Withdraw"),
            control("cup_withdraw", tournament.id, user),
        )

    @command(later("For moderators: decide a duel, or correct its result"))
    @app_commands.describe(
        winner=later("Who wins; for a draw, either captain"),
        loser=later("The other captain (that of the open duel if left out)"),
        draw=later("In a league: count the duel as a draw"),
    )
    async def result(
        self,
        answer: Answer,
        winner: discord.User,
        loser: discord.User | None = None,
        draw: bool = False,
    ) -> None:
        t, here = answer.t, await viewing.match_in(self.services, answer.channel or 0)
        tournament = (await viewing.view(self.services, (await _meant(answer, ruling=True)).id)).tournament
        moderation.check_takes_rulings(tournament, self.services.now())
        pairing = moderation.pairing_to_rule(
            tournament, winner.id, loser.id if loser else None, here.id if here else None
        )
        first = entering.entered(tournament, winner.id).seed
        result = moderation.ruling(tournament, pairing, None if draw else first)
        await answer.ask(
            ruling_question(t, tournament, pairing, result),
            t("Announce the ruling"),
            control("cup_rule", tournament.id, first, pairing.opponent_of(first), int(draw), pairing.stamp),
        )

    @command(later("For moderators: call a tournament off"))
    async def cancel(self, answer: Answer) -> None:
        t, found = answer.t, await _meant(answer)
        entering.check_open(found)
        await answer.ask(
            cancel_question(t, found), t("Cancel the tournament"), control("cup_cancel", found.id)
        )


async def _meant(answer: Answer, *, ruling: bool = False) -> TournamentHeader:
    """Return the tournament that a command is about, if the person has what the command takes there.

    In a duel's thread it is that duel's. A `ruling` may be about one that has just finished here.
    """
    services, interaction = answer.services, answer.interaction
    parent = getattr(interaction.channel, "parent_id", None)
    channel = parent or answer.channel
    here = await viewing.match_in(services, answer.channel) if parent and answer.channel else None
    if here and here.tournament:
        found = await viewing.header(services, here.tournament.id, interaction.guild_id)
    elif ruling and channel and (recent := await viewing.taking_rulings(services, channel)):
        found = recent
    else:
        found = await viewing.meant(services, answer.player.id, interaction.guild_id, channel)
    await answer.at(found.venue, own=await viewing.has_entered(services, found.id, answer.player.id))
    return found
