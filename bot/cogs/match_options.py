"""What the commands that start a match share: the server's defaults, and the scenario option."""

import discord
from discord.app_commands import Choice, locale_str

from bot.chat.ui.answering import Answer
from bot.cogs import parsing
from bot.matches import personal
from bot.matches.lobby.channels import server_settings
from bot.matches.lobby.options import with_scenario, with_time
from bot.model.match import Options
from bot.model.request import Refusal
from bot.outbox.errors import DISCORD_FAILED
from bot.scenarios import SHIPPED, BadScenario, Scenario, check_size, read_attachment, shipped
from bot.text.catalogue import Language, language_of
from bot.text.names import plain

SCENARIOS = [
    Choice(name=locale_str(shipped(key).name.en, pl=shipped(key).name.pl), value=key) for key in SHIPPED
]
_LONGEST_CAUSE = 700


async def starting_point(
    answer: Answer, guild: int, time: str | None, scenario: str | None
) -> tuple[Language, Options]:
    """Return a new match's language and options: the server's, with this time and scenario if given."""
    server = await server_settings(answer.services, guild)
    options = with_time(server.options, None if time is None else parsing.duration(time))
    return server.language or await _unset_language(answer), with_scenario(
        options, shipped(scenario or "classic")
    )


async def attached_scenario(file: discord.Attachment) -> Scenario:
    """Read a moderator's file, or refuse it with the line and the cause."""
    try:
        check_size(file.size)
        return read_attachment(await file.read())
    except BadScenario as error:
        problem = error  # Python unbinds `error` before the reason is worded.
        raise Refusal(
            lambda t: t(
                "I cannot use that scenario: {cause}", cause=plain(problem.explain(t), _LONGEST_CAUSE)
            )
        ) from None
    except DISCORD_FAILED:
        raise Refusal(lambda t: t("Discord did not give me that file. Please attach it again.")) from None


async def _unset_language(answer: Answer) -> Language:
    """Return the language that Discord has for the server, or else the maker's. Most servers say English."""
    guild = answer.interaction.guild
    if guild and (language := language_of(guild.preferred_locale.value)) != "en":
        return language
    maker = await personal.settings_of(answer.services, answer.player.id)
    return maker.language_in(client=answer.player.language)
