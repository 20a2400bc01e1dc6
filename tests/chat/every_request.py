"""Every command and every action, for tests that hold one rule over all of them."""

from discord import app_commands

from bot.chat.router import HANDLERS
from bot.chat.ui.controls import Control

# A new command with a required option fails these tests until that has a value here.
_VALUES = {"what": "draw", "ship": "A", "time": "1 day", "name": "Cup", "format": "league"}
_PEOPLE = ("friend", "winner")


def commands(world):
    tree = world.bot.tree.walk_commands()
    return {x.qualified_name: x for x in tree if isinstance(x, app_commands.Command)}


def options_of(command, someone, match=None):
    """The options that a command cannot do without, and this match's number if it takes one."""
    values = _VALUES | dict.fromkeys(_PEOPLE, someone)
    options = {x.name: values[x.name] for x in command.parameters if x.required}
    return options | {x.name: match for x in command.parameters if x.name == "match" and match}


def controls_of(match, round=1):
    """A control of each action: for ship A of this match, or for tournament 1."""
    values = dict.fromkeys(("take_ship", "refuse_ship", "block_ship", "cup_withdraw"), "1.1")
    values["cup_rule"] = "1.1.2.0.0"
    return [
        Control(action, 0 if action.startswith("cup_") else match, round, "A", "", values.get(action, "1"))
        for action in HANDLERS
    ]
