"""Keeps a tap that was made just before the page learnt of a new post. simcord alone would drop it."""

import json
from collections import deque
from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]

_STATES_KEPT = 16  # These are enough, since a page is behind for half a second at most.


class LateTaps:
    def __init__(self) -> None:
        self._shown: deque[bytes] = deque(maxlen=_STATES_KEPT)

    def note(self, state: bytes) -> None:
        """Remember a state that a page was sent, as JSON."""
        if state not in self._shown:
            self._shown.append(state)

    def brought_up_to_date(self, action: Json, state: Json) -> Json:
        """Return the action as if done on the present `state`, or unchanged if its control is gone."""
        seen, key = action.get("published_revision"), str(action.get("control_key"))
        if seen == state["publishedRevision"]:
            return action
        renewed = action | {"published_revision": state["publishedRevision"]}
        if action.get("kind") not in ("click", "select"):
            return renewed
        # A control's key is its place in the message, which an edit can shift.
        message = str(action.get("target_id"))
        for old in map(json.loads, reversed(self._shown)):
            if (old["context"], old["publishedRevision"]) == (state["context"], seen):
                before, now = (controls(shown["messages"].get(message, {})) for shown in (old, state))
                tapped = {control["control_key"]: control.get("custom_id") for control in before}.get(key)
                for control in now:
                    if tapped and control.get("custom_id") == tapped:
                        return renewed | {"control_key": control["control_key"]}
        return action


def controls(part: Json) -> Iterator[Json]:
    """The buttons and menus of a message in a page's state."""
    if "control_key" in part:
        yield part
    for child in filter(None, [*part.get("components", ()), part.get("accessory")]):
        yield from controls(child)
