"""The preview drops whatever a page does just before it learns of a background post. Discord does not."""

import json
from collections import deque
from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]

_STATES_KEPT = 16  # a page is behind for half a second at most


class LateTaps:
    def __init__(self) -> None:
        self._shown: deque[bytes] = deque(maxlen=_STATES_KEPT)

    def note(self, state: bytes) -> None:
        """Call with each state that a page is sent."""
        if state not in self._shown:
            self._shown.append(state)

    def brought_up_to_date(self, action: Json, state: Json) -> Json:
        """The action, as if done on the present `state`. Unchanged if its control is gone."""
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
                tapped = {c["control_key"]: c.get("custom_id") for c in _controls(old, message)}.get(key)
                for control in _controls(state, message):
                    if tapped and control.get("custom_id") == tapped:
                        return renewed | {"control_key": control["control_key"]}
        return action


def _controls(state: Json, message: str) -> Iterator[Json]:
    def walk(part: Json) -> Iterator[Json]:
        if "control_key" in part:
            yield part
        for child in part.get("components", ()):
            yield from walk(child)

    return walk(state["messages"].get(message, {}))
