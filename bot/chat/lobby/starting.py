"""Posts a member's challenge or opens their lobby: from the command, the card or a member's menu."""

from datetime import timedelta

import discord

from bot.chat.lobby.channels import channel_for_match
from bot.chat.lobby.pages import close_button
from bot.chat.lobby.post import more_button, place_crew_button
from bot.chat.ui.access import check_new_captain
from bot.chat.ui.answering import Answer
from bot.chat.ui.controls import Button
from bot.matches import personal
from bot.matches.lobby import invitations
from bot.matches.lobby.channels import WritableChannel, grant_threads, server_settings
from bot.matches.lobby.menu import Fits, any_battle, any_duel, with_wanted
from bot.matches.lobby.options import with_scenario, with_time
from bot.model.match import Match, Options, Venue
from bot.model.request import Player
from bot.scenarios import Scenario
from bot.text.catalogue import Language, language_of, later

_NO_BOTS = later("A bot cannot be a captain. `/airship practice` gives you an AI to fight.")


async def start_match(
    answer: Answer,
    opponent: discord.abc.Snowflake | None = None,
    time: timedelta | None = None,
    scenario: str | None = None,
) -> None:
    """Challenge the opponent to a duel, or with none open a lobby for anyone."""
    where = await channel_for_match(answer.interaction)
    fits = any_battle if opponent is None else any_duel
    language, options = await starting_point(answer, where.guild, time, scenario, fits)
    if opponent is None:
        await _open_lobby(answer, where, language, options)
        return
    venue = Venue(guild=where.guild, channel=where.channel)
    member = await check_new_captain(answer.interaction.client, venue, opponent, if_bot=_NO_BOTS)
    other = Player(member.id, member.display_name)
    match = await invitations.challenge(answer.services, where, answer.player, other, language, options)
    await answer.now_about(match)
    told = answer.t("Your challenge is posted. I will DM you when it is answered.")
    await _say_opened(answer, where, match, told, close_button(answer.t, match))


async def open_mission_lobby(answer: Answer, mission: Scenario) -> None:
    where = await channel_for_match(answer.interaction)
    language, options = await starting_point(answer, where.guild, None, "classic")
    await _open_lobby(answer, where, language, with_scenario(options, mission))


async def starting_point(
    answer: Answer, guild: int, time: timedelta | None, scenario: str | None, fits: Fits = any_battle
) -> tuple[Language, Options]:
    """Return a new match's language and options: the server's, with this time and scenario if given.

    The classic game stands in for a default scenario that `fits` turns down.
    """
    server = await server_settings(answer.services, guild)
    options = await with_wanted(answer.services, guild, with_time(server.options, time), scenario, fits)
    return server.language or await _unset_language(answer), options


async def _open_lobby(answer: Answer, where: WritableChannel, language: Language, options: Options) -> None:
    match = await invitations.open_to_all(answer.services, where, answer.player, language, options)
    await answer.now_about(match)
    told = answer.t("The lobby is open, and you are aboard. Tap **Start** once all have joined.")
    await _say_opened(answer, where, match, told, *place_crew_button(answer.t, match))


async def _say_opened(
    answer: Answer, where: WritableChannel, match: Match, told: str, *way_on: Button
) -> None:
    t = answer.t
    if where.threads == "forbidden":
        told += f"\n{t('This match will be played in the channel.')} {grant_threads(t)}"
    await answer.say(told, *way_on, more_button(t, match))


async def _unset_language(answer: Answer) -> Language:
    """Return the language that Discord has for the server, or else the maker's. Most servers say English."""
    guild = answer.interaction.guild
    if guild and (language := language_of(guild.preferred_locale.value)) != "en":
        return language
    maker = await personal.settings_of(answer.services, answer.player.id)
    return maker.language_in(client=answer.player.language)
