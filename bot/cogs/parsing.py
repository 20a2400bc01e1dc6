"""Options as people type them."""

import re
from datetime import timedelta

import discord
from discord import app_commands

from bot.matches.refusal import Refusal
from bot.matches.timing.deadlines import time_zones
from bot.text.durations import BadDuration, duration_problem, parse_duration

LANGUAGES = [app_commands.Choice(name="English", value="en"), app_commands.Choice(name="Polski", value="pl")]

_HOURS = re.compile(r"([0-9]{1,2})(?:[:.]00)?\s*(?:[-–—]|to|do)\s*([0-9]{1,2})(?:[:.]00)?")
_NEVER = ("off", "none", "no", "brak", "nie")


def duration(typed: str) -> timedelta:
    try:
        return parse_duration(typed)
    except BadDuration as error:
        problem = error  # the name `error` is gone by the time that the reason is worded
        raise Refusal(lambda t: duration_problem(t, problem)) from None


def quiet_hours(typed: str) -> tuple[int, int] | None:
    typed = typed.strip().casefold()
    if typed in _NEVER:
        return None
    if found := _HOURS.fullmatch(typed):
        begin, end = int(found[1]), int(found[2])
        if max(begin, end) <= 24 and begin % 24 != end % 24:
            return begin % 24, end % 24
    raise Refusal(
        lambda t: t(
            "Give quiet hours as two different whole hours of the 24-hour clock, such as `22-8`, or `off`."
        )
    )


async def suggest_zones(_: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    wanted = "_".join(typed.casefold().split())
    return [app_commands.Choice(name=zone, value=zone) for zone in time_zones() if wanted in zone.casefold()][
        :25
    ]
