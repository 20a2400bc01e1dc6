"""Makes the page's menus show the values that the bot sent.

simcord's page remembers a menu's value by its key, which is only its place in the message, and never looks
at the bot's default again. So a menu gets a new key whenever its value may have changed.
"""

import zlib

from bot.demo.late_taps import Json, controls

_STRING_SELECT = 3
_VERSION = "~"


def show_saved_values(messages: Json, picks: int) -> None:
    """Add a version to each menu's key. `picks` counts the page's picks, since the bot may refuse one."""
    for message in messages.values():
        for control in controls(message):
            if control["type"] == _STRING_SELECT:
                saved = [option["value"] for option in control["options"] if option.get("default")]
                version = zlib.crc32(repr((control["custom_id"], saved, picks)).encode())
                control["control_key"] += f"{_VERSION}{version}"


def with_original_key(action: Json) -> Json:
    """The action, with its control's key as simcord knows it."""
    key = action.get("control_key")
    return action | {"control_key": key.partition(_VERSION)[0]} if isinstance(key, str) else action
