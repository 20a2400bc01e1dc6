"""What the commands that start a match share: the options that name or attach a scenario."""

import discord
from discord.app_commands import Choice, locale_str

from bot.model.request import Refusal
from bot.outbox.errors import DISCORD_FAILED
from bot.scenarios import SHIPPED, BadScenario, Scenario, check_size, read_attachment, shipped
from bot.text.names import plain

SCENARIOS = [
    Choice(name=locale_str(shipped(key).name.en, pl=shipped(key).name.pl), value=key) for key in SHIPPED
]
_LONGEST_CAUSE = 700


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
