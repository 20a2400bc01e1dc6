"""How large JSON from outside may be. It is measured before it is validated, which costs far more."""

from bot.engine.position import MAX_ROUND_LIMIT, MAX_SHIPS, MAX_SIDE
from bot.engine.ruleset import MAX_DECK

MAX_DEPTH = 32
MAX_KEYS = 100
MAX_ENTRIES = 100  # This limit is for every list that is not named below.
_MAX_ENTRIES_IN = {
    "ships": MAX_SHIPS,
    "deck": MAX_DECK,
    "rocks": MAX_SIDE**2,
    "rounds": MAX_ROUND_LIMIT + 1,
    "events": 2_000,
    "later_seeds": 1_000,
    "dice": 200_000,
}

Path = tuple[int | str, ...]


def oversized(data: object, path: Path = ()) -> tuple[Path, str] | None:
    """The first list or object that is too large, and what is asked of it."""
    if isinstance(data, dict):
        most, unit = MAX_KEYS, "keys"
    elif isinstance(data, list):
        most, unit = _MAX_ENTRIES_IN.get(str(path[-1]) if path else "", MAX_ENTRIES), "entries"
    else:
        return None
    if len(path) == MAX_DEPTH:
        return path[:1], f"lists and objects are nested more than {MAX_DEPTH} deep"
    if len(data) > most:
        return path, f"must have at most {most} {unit}"
    for step, item in data.items() if isinstance(data, dict) else enumerate(data):
        if isinstance(item, dict | list) and (found := oversized(item, (*path, step))):
            return found
    return None
