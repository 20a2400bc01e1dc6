"""Opens the daily battle: from /airship daily or a button, and again once it is scored."""

from datetime import date

from bot.chat.daily.controls import read_value
from bot.chat.daily.sharing import share
from bot.chat.daily.tables import send_tables
from bot.chat.solo.playing import play_on_message, show_battle
from bot.chat.ui.answering import Answer, Handler
from bot.chat.ui.controls import Control
from bot.model.match import Venue
from bot.solo.daily import tries


async def open_daily(answer: Answer, day: date | None = None) -> None:
    """Show the try that counts, by default today's. One that is over is shown right here, to be shared."""
    answer.spend("lesson")
    here = Venue(guild=answer.interaction.guild_id, channel=answer.channel)
    match = await tries.open_counted(answer.services, answer.player, here, day)
    if match.over:
        await answer.show(await play_on_message(answer, match))
    else:
        await show_battle(answer, match)


async def _play_again(answer: Answer, control: Control) -> None:
    await show_battle(answer, await tries.open_again(answer.services, answer.player, read_value(control)[0]))


DAILY_IN_PLACE: dict[str, Handler] = {"daily_again": _play_again}
DAILY_TAPS: dict[str, Handler] = {
    "daily": lambda answer, tap: open_daily(answer, read_value(tap)[0] if tap.value else None),
    "daily_share": share,
    "daily_tables": send_tables,
}
