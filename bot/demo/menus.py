"""Makes the page's menus show the values that the bot sent.

simcord's page remembers a menu's value by its key, which is only its place in the message, and never looks
at the bot's default again. So a menu gets a new key whenever its value may have changed.
"""

import zlib

from bot.demo.late_taps import Json, controls

_STRING_SELECT, _USER_SELECT = 3, 5
_VERSION = "~"


def show_saved_values(state: Json, picks: int) -> None:
    """Add a version to each menu's key. `picks` counts the page's picks, since the bot may refuse one."""
    for message in state["messages"].values():
        for control in controls(message):
            if control["type"] in (_STRING_SELECT, _USER_SELECT):
                saved = [option["value"] for option in control.get("options", ()) if option.get("default")]
                version = zlib.crc32(repr((control["custom_id"], saved, picks)).encode())
                key = control["control_key"]
                control["control_key"] += f"{_VERSION}{version}"
                if key in state["candidates"]:  # A menu of members finds its people by its key.
                    state["candidates"][control["control_key"]] = state["candidates"].pop(key)


def with_original_key(action: Json) -> Json:
    """The action, with its control's key as simcord knows it."""
    key = action.get("control_key")
    return action | {"control_key": key.partition(_VERSION)[0]} if isinstance(key, str) else action
