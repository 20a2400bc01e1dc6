"""The keys that a scenario file may have, and advice on one that it may not."""

from collections.abc import Iterator, Mapping
from dataclasses import fields
from difflib import get_close_matches

from bot.engine.layout import SHIP_IDS
from bot.engine.parts import PARTS
from bot.engine.position import MAX_SHIPS, MIN_SHIPS, HouseRules
from bot.engine.ruleset import WEATHER_CARDS, Conditions, ShipNumbers
from bot.scenarios.errors import BadScenario, KeyPath, cut_short
from bot.text.catalogue import LANGUAGES, later

_Keys = Mapping[str, "_Keys | None"]  # None for a key that holds a value
_ANY = "*"


def _keys_of(kind: type) -> _Keys:
    return dict.fromkeys(field.name for field in fields(kind))


_TEXTS: _Keys = {"name": dict.fromkeys(LANGUAGES), "blurb": dict.fromkeys(LANGUAGES)}
_SHIP_OPENING: _Keys = {
    "class": None,
    **dict.fromkeys(("crew", "cards", "damage", "fire"), dict.fromkeys(PARTS)),
}
_FILE: _Keys = {
    **_TEXTS,
    "rules": _keys_of(HouseRules),
    "board": dict.fromkeys(("width", "height", "rocks", "reefs")),
    "starts": dict.fromkeys(str(ships) for ships in range(MIN_SHIPS, MAX_SHIPS + 1)),
    "beacon": dict.fromkeys(("area", "goal")),
    "ruleset": {
        "ship": _keys_of(ShipNumbers),
        "classes": {_ANY: {**_TEXTS, **_keys_of(ShipNumbers)}},
        "weather": dict.fromkeys(map(str, WEATHER_CARDS), _keys_of(Conditions)),
    },
    "opening": {
        **dict.fromkeys(("wind", "weather", "forecast", "lasts")),
        **dict.fromkeys(SHIP_IDS.lower(), _SHIP_OPENING),
    },
}


def check_keys(table: object, known: _Keys | None = _FILE, path: KeyPath = ()) -> None:
    """Raise BadScenario for the first unknown key."""
    if known is None or not isinstance(table, dict):
        return
    for key, value in table.items():
        if key not in known and _ANY not in known:
            raise _unknown(key, known, (*path, key))
        check_keys(value, known.get(key, known.get(_ANY)), (*path, key))


def _unknown(key: str, known: _Keys, path: KeyPath) -> BadScenario:
    home = min((where for where, keys in _tables(_FILE, ()) if key in keys), key=len, default=None)
    if home == ():
        return BadScenario(later("this key belongs at the top of the file, before any [section]"), path=path)
    if home and home[0] not in ("opening", *_TEXTS):
        return BadScenario(later("this key belongs under [{section}]"), path=path, section=".".join(home))
    if close := get_close_matches(cut_short(key), known, 1):
        return BadScenario(later("unknown key; did you mean {key}?"), path=path, key=close[0])
    return BadScenario(later("unknown key; the keys here are {keys}"), path=path, keys=", ".join(known))


def _tables(keys: _Keys, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], _Keys]]:
    yield path, keys
    for key, inner in keys.items():
        if inner:
            yield from _tables(inner, (*path, key))
