"""Opens a solo battle: a lesson from /airship learn or a button, a retry, and a practice duel."""

from bot.chat.solo.lessons import all_passed
from bot.chat.solo.playing import show_battle
from bot.chat.ui.answering import Answer, Handler
from bot.chat.ui.controls import Control, unknown_control
from bot.chat.ui.solo_start import announce_solo
from bot.matches.lobby.menu import any_duel, with_wanted
from bot.model.match import Options
from bot.scenarios import AI_LEVELS
from bot.solo import attempts, battles, retries
from bot.solo.lessons import LESSONS


async def start_practice(answer: Answer, wanted: str, scenario: str | None = None) -> None:
    """Start a battle against the AI of the wanted level: by default the server's usual duel."""
    level = next((level for level in AI_LEVELS if level == wanted), None)
    if level is None:
        raise unknown_control()
    options = await with_wanted(answer.services, answer.interaction.guild_id, Options(), scenario, any_duel)
    await announce_solo(answer, await battles.start_practice(answer.services, answer.player, level, options))


async def open_lesson(answer: Answer, number: int | None, *, giving_up: int = 0) -> None:
    """Show a lesson, or with no number the one that is due."""
    services, player = answer.services, answer.player
    number = number or await attempts.lesson_due(services, player.id)
    if number is None:
        await answer.show(all_passed(answer.t))
        return
    answer.spend("lesson")
    await show_battle(answer, await attempts.open_attempt(services, player, number, giving_up=giving_up))


async def _learn(answer: Answer, control: Control) -> None:
    if control.value not in ("", *map(str, LESSONS)):
        raise unknown_control()
    await open_lesson(answer, int(control.value or 0), giving_up=control.match)


async def _play_from(answer: Answer, tap: Control) -> None:
    await show_battle(
        answer, await retries.play_from(answer.services, answer.player, tap.match, tap.round, tap.ship)
    )


async def _retry(answer: Answer, tap: Control) -> None:
    await show_battle(answer, await retries.start_over(answer.services, answer.player, tap.match))


LESSON_TAPS: dict[str, Handler] = {"learn": _learn}
RETRY_TAPS: dict[str, Handler] = {"retry": _retry}
OPEN_RETRY: dict[str, Handler] = {"play_from": _play_from}
