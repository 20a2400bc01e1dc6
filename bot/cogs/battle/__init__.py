"""/battle: the moderators' commands."""

from discord import app_commands
from discord.ext import commands

from bot.cogs.battle.moderating import Moderating
from bot.cogs.battle.settings import Settings
from bot.cogs.battle.standings import Standings
from bot.cogs.battle.starting import Starting
from bot.text.catalogue import later


@app_commands.guild_install()
@app_commands.guild_only()
@app_commands.default_permissions(manage_messages=True)
class Battle(
    Starting,
    Moderating,
    Standings,
    Settings,
    commands.GroupCog,
    group_name="battle",
    group_description=later("Run a match of Airship Battle"),
):
    pass
