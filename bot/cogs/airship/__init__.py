"""/airship: everyone's commands, in a server or a DM."""

from discord import app_commands
from discord.ext import commands

from bot.cogs.airship.arranging import Arranging
from bot.cogs.airship.personal import Personal
from bot.cogs.airship.playing import Playing
from bot.cogs.airship.privacy import Privacy
from bot.cogs.airship.starting import Starting
from bot.text.catalogue import later


@app_commands.guild_install()
@app_commands.allowed_contexts(guilds=True, dms=True, private_channels=False)
class Airship(
    Starting,
    Playing,
    Arranging,
    Personal,
    Privacy,
    commands.GroupCog,
    group_name="airship",
    group_description=later("Play Airship Battle"),
):
    pass
