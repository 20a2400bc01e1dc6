"""Shows mentions as Discord does: by name in a DM too, and with a room's mention leading to the room."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from bot.demo.late_taps import Json

_MENTION = re.compile(r"(<(?:@!?|#)\d+>)")


def resolve(part: Any, people: Mapping[str, str], rooms: Mapping[str, str]) -> None:
    """Rewrite the mentions in any part of a page's state, in place. The mappings give names by id."""
    if isinstance(part, dict):
        for value in part.values():
            resolve(value, people, rooms)
    elif isinstance(part, list):
        for item in part:
            resolve(item, people, rooms)
        part[:] = [new for item in part for new in _resolved(item, people, rooms)]


def _resolved(token: Any, people: Mapping[str, str], rooms: Mapping[str, str]) -> Iterator[Any]:
    kind = token.get("type") if isinstance(token, dict) else None
    if kind == "mention" and token["kind"] == "channel":
        yield from _link(token["id"], token["label"])
    elif kind == "text" and _MENTION.search(token["content"]):  # simcord leaves these as text in a DM.
        for piece in _MENTION.split(token["content"]):
            named = piece.strip("<@!#>")
            if piece.startswith("<#") and named in rooms:
                yield from _link(named, f"#{rooms[named]}")
            elif piece.startswith("<@") and named in people:
                yield {"type": "mention", "kind": "user", "id": named, "label": f"@{people[named]}"}
            else:
                yield {"type": "text", "content": piece}
    else:
        yield token


def _link(room: str, label: str) -> list[Json]:
    return [
        # The page follows it itself.
        {"type": "link_open", "href": f"https://discord.com/channels/0/{room}"},
        {"type": "mention", "kind": "channel", "id": room, "label": label},
        {"type": "link_close"},
    ]
