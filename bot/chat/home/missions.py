"""The page of missions: one's story, task and stars, and the ways to fly it."""

import random
from functools import partial

from discord import ButtonStyle

from bot.chat.lobby.starting import open_mission_lobby
from bot.chat.ui.answering import Answer, Handler
from bot.chat.ui.controls import Control, button, described_menu, row, unknown_control
from bot.chat.ui.solo_start import announce_solo
from bot.matches import personal
from bot.matches.attendance import STAND_IN
from bot.matches.lobby.options import with_scenario
from bot.model.match import Options
from bot.outbox.message import Message, small
from bot.render import draw_board
from bot.scenarios import MISSIONS, lay_out, shipped
from bot.solo import battles
from bot.text.goals import task_of


async def _show(answer: Answer, control: Control) -> None:
    """Show the mission that was picked, or else the first that the reader has yet to win."""
    t, best = answer.t, (await personal.settings_of(answer.services, answer.player.id)).stars
    key = _key(control) if control.value else min(MISSIONS, key=lambda key: best.get(key, 0))
    scenario = shipped(key)
    answer.spend("guide")
    sky = lay_out(scenario, scenario.sides, None, None, random.Random(0))
    message = Message().text(f"## {_title(answer, key, best.get(key, 0))}", scenario.blurb(t))
    message.picture(await answer.render_pool.draw("asked", partial(draw_board, t, sky, (), {})))
    assert scenario.mission
    message.text(
        "🎯 " + task_of(t, scenario.mission, scenario.rules.round_limit, scenario.open_sides),
        *(f"⭐ {star}" for star in scenario.stars.describe(t)),
    )
    lines = [(_title(answer, each, best.get(each, 0)), shipped(each).blurb(t), each) for each in MISSIONS]
    message.add(described_menu(t("Missions"), Control("mission"), lines, key))
    alone = button(t("Fly alone"), Control("mission_alone", value=key), ButtonStyle.success)
    if answer.channel:
        together = button(t("Fly with friends"), Control("mission_lobby", value=key), ButtonStyle.primary)
        message.add(row(alone, together)).text(small(t("The AI flies the ships that no friend takes.")))
    else:
        elsewhere = t("The AI flies your wingmen. To fly with friends, use `/airship play` in a server.")
        message.add(row(alone)).text(small(elsewhere))
    await answer.show(message)


def _title(answer: Answer, key: str, stars: int) -> str:
    scenario = shipped(key)
    earned = ("★" * stars).ljust(scenario.stars.most, "☆")
    return f"{MISSIONS.index(key) + 1}. {scenario.name(answer.t)} {earned}"


async def _fly_alone(answer: Answer, tap: Control) -> None:
    options = with_scenario(Options(), shipped(_key(tap)))
    await announce_solo(
        answer, await battles.start_practice(answer.services, answer.player, STAND_IN, options)
    )


def _key(control: Control) -> str:
    if control.value not in MISSIONS:
        raise unknown_control()
    return control.value


MISSION_PAGE: dict[str, Handler] = {"mission": _show}
MISSION_TAPS: dict[str, Handler] = {
    "missions": _show,
    "mission_alone": _fly_alone,
    "mission_lobby": lambda answer, tap: open_mission_lobby(answer, shipped(_key(tap))),
}
