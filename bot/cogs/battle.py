"""/battle: the moderators' commands."""

from contextlib import AbstractAsyncContextManager
from typing import cast

import discord
from discord import ButtonStyle, app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands
from pydantic import TypeAdapter

from bot.chat.answering import Answer, answering
from bot.chat.card import Card, small
from bot.chat.controls import Control, button
from bot.chat.notices import names_in, pause_line
from bot.chat.permissions import check_channel
from bot.chat.studio import Studio
from bot.cogs import parsing
from bot.engine.layout import SHIP_IDS, Teams
from bot.engine.position import MAX_ROUND_LIMIT, MIN_ROUND_LIMIT, HouseRules
from bot.matches import finding, lobby, moderation
from bot.matches.hall import Hall, Player
from bot.matches.refusal import Refusal
from bot.matches.times import find_time_zone
from bot.store.models import Header, Options
from bot.text.catalogue import Words, language_of, later
from bot.text.names import ship_label

_LISTED = 40  # as many as fit in one message
_Text = Range[str, 1, 100]
_Number = Range[int, 1, 2**53 - 1]


@app_commands.guild_only()
@app_commands.default_permissions(manage_messages=True)
class Battle(
    commands.GroupCog, group_name="battle", group_description=later("Run a match of Airship Battle")
):
    def __init__(self, hall: Hall, studio: Studio) -> None:
        self.hall, self.studio = hall, studio

    def _answering(self, interaction: discord.Interaction) -> AbstractAsyncContextManager[Answer]:
        return answering(self.hall, self.studio, interaction)

    @app_commands.command(description=later("Open a lobby in this channel"))
    @app_commands.describe(
        time=later("Time per round, such as 90 min, 36 h or 2d (24 hours if left out)"),
        teams=later("Who fights with whom"),
        language=later("The language of the posts (the server's if left out)"),
        clock=later("House rule: how often fire and weather advance"),
        damage=later("House rule: the damage of a hit"),
        doused_fire=later("House rule: a fire that was doused but not put out"),
        long_shot=later("House rule: at long range, a 20 adds a d6"),
        round_limit=later("House rule: the last round"),
        first_mate=later("Whether captains may ask the first mate for advice"),
        deadline_hour=later("Let every deadline fall at this hour of the day"),
        time_zone=later("The time zone of that hour, such as Europe/Warsaw"),
    )
    @app_commands.choices(
        teams=[
            Choice(name=later("Two teams if four or six ships play"), value="auto"),
            Choice(name=later("Every ship alone"), value="alone"),
            Choice(name=later("Two teams"), value="two"),
            Choice(name=later("Three teams"), value="three"),
        ],
        language=parsing.LANGUAGES,
        clock=[
            Choice(name=later("Once a round"), value="round"),
            Choice(name=later("Every turn"), value="turn"),
        ],
        damage=[
            Choice(name=later("Half the d6"), value="half"),
            Choice(name=later("The whole d6"), value="full"),
        ],
        doused_fire=[
            Choice(name=later("Grows again"), value="grows"),
            Choice(name=later("Holds for the round"), value="holds"),
        ],
    )
    @app_commands.autocomplete(time_zone=parsing.suggest_zones)
    async def new(
        self,
        interaction: discord.Interaction,
        time: _Text | None = None,
        teams: str = "auto",
        language: str | None = None,
        clock: str | None = None,
        damage: str | None = None,
        doused_fire: str | None = None,
        long_shot: bool | None = None,
        round_limit: Range[int, MIN_ROUND_LIMIT, MAX_ROUND_LIMIT] | None = None,
        first_mate: bool = True,
        deadline_hour: Range[int, 0, 23] | None = None,
        time_zone: _Text | None = None,
    ) -> None:
        async with self._answering(interaction) as answer:
            guild, channel = _place(interaction)
            check_channel(interaction)
            rules = {
                "clock": clock,
                "damage": damage,
                "doused_fire": doused_fire,
                "long_shot": long_shot,
                "round_limit": round_limit,
            }
            options = Options(
                teams=cast(Teams, teams),
                rules=TypeAdapter(HouseRules).validate_python(
                    {k: v for k, v in rules.items() if v is not None}
                ),
                first_mate=first_mate,
                deadline_hour=deadline_hour,
            )
            if time is not None:
                options.round_time = parsing.duration(time)
            if (deadline_hour is None) != (time_zone is None):
                raise Refusal(
                    lambda t: t("To fix deadlines to an hour, give both the hour and its time zone.")
                )
            if time_zone:
                options.time_zone = find_time_zone(time_zone)
            servers = interaction.guild.preferred_locale.value if interaction.guild else ""
            spoken = language_of(language or servers)
            await lobby.open_lobby(self.hall, guild, channel, answer.player, spoken, options)
            await answer.say(answer.t("The lobby is open. Tap **Join** to play."))

    @app_commands.command(description=later("Close the round now, with the orders as they stand"))
    async def resolve(self, interaction: discord.Interaction) -> None:
        async with self._answering(interaction) as answer:
            t = answer.t
            match, waiting = await moderation.not_ready(self.hall, (await self._match(interaction)).id)
            ships = ", ".join(ship_label(t, names_in(t, match), seat.ship) for seat in waiting)
            await answer.say(
                t("Not ready: {ships}. Their saved drafts will be played.", ships=ships)
                if waiting
                else t("The round waits for nobody but its deadline."),
                button(t("Resolve now"), Control("resolve_now", match.id, match.round), ButtonStyle.danger),
            )

    @app_commands.command(description=later("Stop the clock"))
    async def pause(self, interaction: discord.Interaction) -> None:
        async with self._answering(interaction) as answer:
            await moderation.pause(self.hall, (await self._match(interaction)).id, interaction.user.id)
            await answer.say(answer.t("Done."))

    @app_commands.command(description=later("Go on with a paused match, in this channel"))
    @app_commands.describe(match=later("The number of a paused match to move here"))
    async def resume(self, interaction: discord.Interaction, match: _Number | None = None) -> None:
        async with self._answering(interaction) as answer:
            guild, channel = _place(interaction)
            found = await finding.to_resume(self.hall, guild, channel, match)
            check_channel(interaction)
            await moderation.resume(self.hall, found.id, interaction.user.id, channel)
            await answer.say(answer.t("Done."))

    @app_commands.command(description=later("Give this round more time"))
    @app_commands.describe(time=later("How much more, such as 12 h (one round's time if left out)"))
    async def extend(self, interaction: discord.Interaction, time: _Text | None = None) -> None:
        async with self._answering(interaction) as answer:
            amount = None if time is None else parsing.duration(time)
            found = await self._match(interaction)
            await moderation.extend(self.hall, found.id, interaction.user.id, amount, found.round)
            await answer.say(answer.t("Done."))

    @app_commands.command(description=later("Give a ship to another captain"))
    @app_commands.describe(
        ship=later("The ship's letter"), newcomer=later("Its new captain (the AI if left out)")
    )
    @app_commands.choices(ship=[Choice(name=ship, value=ship) for ship in SHIP_IDS])
    async def replace(
        self, interaction: discord.Interaction, ship: str, newcomer: discord.Member | None = None
    ) -> None:
        async with self._answering(interaction) as answer:
            found = await self._match(interaction)
            if newcomer and newcomer.bot:
                raise Refusal(
                    lambda t: t("A bot cannot be a captain. Name nobody, and the AI takes the ship.")
                )
            player = Player(newcomer.id, newcomer.display_name, found.language) if newcomer else None
            await moderation.replace(self.hall, found.id, interaction.user.id, ship, player)
            await answer.say(answer.t("Done."))

    @app_commands.command(description=later("Call a match off, or close its lobby"))
    @app_commands.describe(match=later("The match's number (this channel's if left out)"))
    async def cancel(self, interaction: discord.Interaction, match: _Number | None = None) -> None:
        async with self._answering(interaction) as answer:
            t, found = answer.t, await self._match(interaction, match)
            if found.under_way:
                await answer.say(
                    t("Match {match} will end with no winner, and that cannot be undone.", match=found.id),
                    button(t("Cancel the match"), Control("cancel_now", found.id), ButtonStyle.danger),
                )
            else:
                await moderation.cancel(self.hall, found.id, interaction.user.id)
                await answer.say(t("Done."))

    @app_commands.command(name="list", description=later("Show this server's open matches"))
    async def list_(self, interaction: discord.Interaction) -> None:
        async with self._answering(interaction) as answer:
            t = answer.t
            live = await finding.in_server(self.hall, _place(interaction)[0])
            live.sort(key=lambda match: match.status != "paused")  # those need a moderator
            shown = live[:_LISTED]
            lines = [f"**{match.id}** <#{match.channel}> · {_state(t, match)}" for match in shown]
            if len(live) > _LISTED:
                lines.append(small(t("Not shown: {n}.", n=len(live) - _LISTED)))
            for why in dict.fromkeys(match.pause for match in shown if match.pause):
                numbers = ", ".join(str(match.id) for match in shown if match.pause == why)
                lines.append(f"⏸️ **{numbers}:** {pause_line(t, why)}")
            await answer.show(Card().text(*(lines or [t("No match is open. `/battle new` opens a lobby.")])))

    async def _match(self, interaction: discord.Interaction, number: int | None = None) -> Header:
        return await finding.for_moderator(self.hall, *_place(interaction), number)


def _place(interaction: discord.Interaction) -> tuple[int, int]:
    if interaction.guild_id is None or interaction.channel_id is None:
        raise Refusal(lambda t: t("Use this command in a server's channel."))
    return interaction.guild_id, interaction.channel_id


def _state(t: Words, match: Header) -> str:
    if match.status == "lobby":
        return t("lobby")
    playing = t("Round {round}", round=match.round)
    return f"{playing} · {t('paused')}" if match.status == "paused" else playing
