"""The ship's eight parts, and which of them are neighbours."""

from collections.abc import Mapping
from typing import Literal, get_args

Part = Literal["bow", "port_fore", "sails", "starboard_fore", "port_aft", "furnace", "starboard_aft", "helm"]
Side = Literal["port", "starboard"]
PerPart = Mapping[Part, int]

PARTS: tuple[Part, ...] = get_args(Part)  # They are in the order of the d8's faces.
GUNS: dict[Part, Side] = {  # They fire in this order.
    "port_fore": "port",
    "starboard_fore": "starboard",
    "port_aft": "port",
    "starboard_aft": "starboard",
}
DRIVE: tuple[Part, ...] = ("helm", "furnace", "sails", "bow")  # These parts' cards set the course.

NEIGHBOURS: dict[Part, tuple[Part, ...]] = {
    "bow": ("port_fore", "sails", "starboard_fore"),
    "port_fore": ("bow", "sails", "port_aft"),
    "sails": ("bow", "port_fore", "starboard_fore", "furnace"),
    "starboard_fore": ("bow", "sails", "starboard_aft"),
    "port_aft": ("port_fore", "furnace", "helm"),
    "furnace": ("sails", "port_aft", "starboard_aft", "helm"),
    "starboard_aft": ("starboard_fore", "furnace", "helm"),
    "helm": ("port_aft", "furnace", "starboard_aft"),
}

_ZEROS: dict[Part, int] = dict.fromkeys(PARTS, 0)


def per_part(counts: PerPart | None = None) -> dict[Part, int]:
    """A table with all eight parts; those left out are 0."""
    return {**_ZEROS, **(counts or {})}


def _moves_to(goal: Part) -> dict[Part, int]:
    moves, queue = {goal: 0}, [goal]
    for part in queue:
        for neighbour in NEIGHBOURS[part]:
            if neighbour not in moves:
                moves[neighbour] = moves[part] + 1
                queue.append(neighbour)
    return moves


# A hand needs MOVES_TO[goal][source] moves to get from one part to the other.
MOVES_TO = {part: _moves_to(part) for part in PARTS}
