"""The lists that Discord shows for a language or a time zone."""

import discord
from discord.app_commands import Choice

from bot.chat.ui.parsing import LANGUAGE_NAMES
from bot.text.catalogue import language_of
from bot.text.zones import zone_label, zone_name, zones_like

LANGUAGES = [Choice(name=name, value=language) for language, name in LANGUAGE_NAMES.items()]
_MOST = 25  # Discord shows no more suggestions than this.


async def suggest_zones(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    """Autocomplete a time zone. The list is never empty, and shows the time in each."""
    language, now = language_of(interaction.locale.value), discord.utils.utcnow()
    return [
        Choice(name=zone_label(language, zone, now)[:100], value=zone_name(zone))
        for zone in zones_like(typed[:100])[:_MOST]
    ]
