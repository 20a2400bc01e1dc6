"""Posts a member's challenge or opens their lobby: from the command, the card or a member's menu."""

from datetime import timedelta

import discord

from bot.chat.lobby.channels import channel_for_match
from bot.chat.lobby.pages import close_button
from bot.chat.lobby.post import more_button, place_crew_button
from bot.chat.ui.access import check_new_captain
from bot.chat.ui.answering import Answer
from bot.matches import personal
from bot.matches.lobby import invitations
from bot.matches.lobby.channels import grant_threads, server_settings
from bot.matches.lobby.options import with_scenario, with_time
from bot.model.match import Options, Venue
from bot.model.request import Player
from bot.scenarios import shipped
from bot.text.catalogue import Language, language_of, later

_NO_BOTS = later("A bot cannot be a captain. `/airship practice` gives you an AI to fight.")


async def start_match(
    answer: Answer,
    opponent: discord.abc.Snowflake | None = None,
    time: timedelta | None = None,
    scenario: str | None = None,
) -> None:
    """Challenge the opponent to a duel, or with none open a lobby for anyone."""
    services, maker = answer.services, answer.player
    where = await channel_for_match(answer.interaction)
    language, options = await starting_point(answer, where.guild, time, scenario)
    if opponent is None:
        match = await invitations.open_to_all(services, where, maker, language, options)
    else:
        venue = Venue(guild=where.guild, channel=where.channel)
        member = await check_new_captain(answer.interaction.client, venue, opponent, if_bot=_NO_BOTS)
        other = Player(member.id, member.display_name)
        match = await invitations.challenge(services, where, maker, other, language, options)
    await answer.now_about(match)
    t = answer.t
    if opponent is None:
        told = t("The lobby is open, and you are aboard. Tap **Start** once all have joined.")
        way_on = place_crew_button(t, match)
    else:
        told = t("Your challenge is posted. I will DM you when it is answered.")
        way_on = close_button(t, match)
    if where.threads == "forbidden":
        told += f"\n{t('This match will be played in the channel.')} {grant_threads(t)}"
    await answer.say(told, way_on, more_button(t, match))


async def starting_point(
    answer: Answer, guild: int, time: timedelta | None, scenario: str | None
) -> tuple[Language, Options]:
    """Return a new match's language and options: the server's, with this time and scenario if given."""
    server = await server_settings(answer.services, guild)
    options = with_scenario(with_time(server.options, time), shipped(scenario or "classic"))
    return server.language or await _unset_language(answer), options


async def _unset_language(answer: Answer) -> Language:
    """Return the language that Discord has for the server, or else the maker's. Most servers say English."""
    guild = answer.interaction.guild
    if guild and (language := language_of(guild.preferred_locale.value)) != "en":
        return language
    maker = await personal.settings_of(answer.services, answer.player.id)
    return maker.language_in(client=answer.player.language)
