"""What the commands that start a match share: the options that name or attach a scenario."""

import discord
from discord.app_commands import Choice, locale_str

from bot.cogs.group import Commands
from bot.matches.lobby.menu import any_duel, menu_of_server, names_of, narrowed, shipped_menu
from bot.model.request import Refusal
from bot.outbox.errors import DISCORD_FAILED
from bot.scenarios import BadScenario, Scenario, check_size, read_attachment
from bot.scenarios.toml import fold
from bot.text.catalogue import language_of, later, words
from bot.text.names import plain

# A tournament is rated and made of duels, so its list is fixed.
SHIPPED_DUELS = [
    Choice(name=locale_str(label.name.en, pl=label.name.pl), value=key)
    for key, label in narrowed(shipped_menu(), any_duel).items()
]
WHICH_SCENARIO = later("The battle to play (the server's usual if left out)")
WHICH_TIME = later("Time per round, such as 90 min, 36 h or 2d (the server's if left out)")
_LONGEST_CAUSE = 700


class WithScenarios(Commands):
    """Commands with an option that names a scenario."""

    async def suggest_scenarios(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        """Autocomplete a shipped scenario or one of the server's shelf. The list is never empty."""
        t = words(language_of(interaction.locale.value))
        menu = await menu_of_server(self.services, interaction.guild_id)
        like = narrowed(menu, lambda key, label: any(fold(typed) in name for name in (key, *names_of(label))))
        return [Choice(name=label.name(t), value=key) for key, label in (like or menu).items()]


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
