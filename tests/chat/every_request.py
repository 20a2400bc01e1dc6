"""Every command and every action, for tests that hold one rule over all of them."""

from discord import app_commands

from bot.chat.router import HANDLERS
from bot.chat.ui.controls import Control

# These concern only the person, or take them out of something. All others need sight of the match.
OPEN_TO_ALL = {
    *("no_challenges", "unblock", "forget_now", "never_mind", "learn", "concede", "concede_now", "leave"),
    *("decline_seat", "block_seat", "refuse_ship", "block_ship", "unfollow", "cup_withdraw", "cup_leave"),
    *("disagree", "block_offer", "settings", "setting", "blocks", "lessons", "practice", "away", "come_back"),
    *("airship settings", "airship forget", "airship privacy", "airship learn", "airship practice"),
    *("airship away", "airship concede", "tournament withdraw", "mission_alone"),
}
FOR_MODERATORS = {
    *("resume", "resolve_now", "replace_now", "cancel_now", "close_season"),
    *("cup_start", "cup_cancel", "cup_rule", "shelf_remove"),
}
# These are about the person or the server, or start something.
ABOUT_NO_ONE_MATCH = {
    *("airship settings", "airship forget", "airship privacy", "airship away", "airship stats"),
    *("airship ladder", "airship matches", "airship challenge", "airship practice", "airship learn"),
    *("battle new", "battle list", "battle settings", "battle check", "battle season", "battle export"),
    *("tournament new", "airship play", "Challenge"),
    *("airship daily", "battle shelf"),
}
# A new command with a required option fails these tests until that has a value here.
_VALUES = {"what": "draw", "ship": "A", "time": "1 day", "name": "Cup", "format": "league"}
_PEOPLE = ("friend", "winner")


def commands(world):
    tree = world.bot.tree.walk_commands()
    return {x.qualified_name: x for x in tree if isinstance(x, app_commands.Command)}


def member_menus(world):
    """The names of the commands in the menu that opens on a member."""
    return [x.name for x in world.bot.tree.get_commands() if isinstance(x, app_commands.ContextMenu)]


def options_of(command, someone, match=None):
    """The options that a command cannot do without, and this match's number if it takes one."""
    values = _VALUES | dict.fromkeys(_PEOPLE, someone)
    options = {x.name: values[x.name] for x in command.parameters if x.required}
    return options | {x.name: match for x in command.parameters if x.name == "match" and match}


def controls_of(match, round=1):
    """A control of each action: for ship A of this match, or for tournament 1."""
    values = dict.fromkeys(("take_ship", "refuse_ship", "block_ship", "cup_withdraw"), "1.1")
    values |= {"cup_rule": "1.1.2.0.0", "away": "1 d"}
    return [
        Control(action, 0 if action.startswith("cup_") else match, round, "A", "", values.get(action, "1"))
        for action in HANDLERS
    ]
