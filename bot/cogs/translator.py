"""Command names and descriptions in the reader's language."""

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Place

from bot.text.catalogue import language_of, later, words

# The slash keeps a name apart from the same word in a sentence.
# Only the one in a member's menu may have spaces and capitals.
NAMES = (
    *(later("/battle"), later("/new"), later("/resolve"), later("/pause"), later("/resume")),
    *(later("/extend"), later("/replace"), later("/cancel"), later("/list"), later("/check")),
    *(later("/airship"), later("/orders"), later("/board"), later("/rules"), later("/practice")),
    *(later("/concede"), later("/replay"), later("/stats"), later("/settings"), later("/forget")),
    *(later("/challenge"), later("/opponent"), later("/scenario"), later("/matches"), later("/challenges")),
    *(later("/members"), later("/channel"), later("/thread"), later("/scenario_file")),
    *(later("/ladder"), later("/season"), later("/export"), later("/learn"), later("/lesson")),
    *(later("/away"), later("/offer"), later("/what"), later("/handover"), later("/friend")),
    *(later("/time"), later("/teams"), later("/language"), later("/clock"), later("/damage")),
    *(later("/doused_fire"), later("/long_shot"), later("/round_limit"), later("/first_mate")),
    *(later("/deadline_hour"), later("/time_zone"), later("/match"), later("/ship"), later("/newcomer")),
    *(later("/round"), later("/level"), later("/player"), later("/reminders"), later("/quiet_hours")),
    *(later("/tournament"), later("/standings"), later("/withdraw"), later("/result")),
    *(later("/name"), later("/format"), later("/captain"), later("/winner"), later("/loser"), later("/draw")),
    *(later("/privacy"), later("/block"), later("/unblock"), later("/play"), later("/Challenge")),
    *(later("/daily"), later("/daily_post"), later("/daily_channel"), later("/shelf")),
)


class Translator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        language = language_of(locale.value)
        if language == "en":
            return None
        t = words(language)
        if context.location in (Place.command_name, Place.group_name, Place.parameter_name):
            name = f"/{string.message}"
            return t(name).removeprefix("/") if t(name) != name else None
        return string.extras.get(language) or t(string.message)  # A scenario brings its own Polish name.
