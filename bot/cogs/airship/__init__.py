"""/airship: everyone's commands, in a server or a DM."""

from discord.ext import commands

from bot.cogs.airship.personal import Personal
from bot.cogs.airship.playing import Playing
from bot.cogs.airship.standings import Standings
from bot.cogs.airship.starting import Starting
from bot.text.catalogue import later


class Airship(
    Starting,
    Playing,
    Standings,
    Personal,
    commands.GroupCog,
    group_name="airship",
    group_description=later("Play Airship Battle"),
):
    pass
