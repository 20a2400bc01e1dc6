"""Turn the text of a scenario file into a checked Scenario."""

import re
from functools import cache, lru_cache
from importlib import resources
from typing import Any

from pydantic import TypeAdapter

from bot.engine.layout import REEFS, SHIP_IDS, STARTS, Start
from bot.engine.position import Beacon, Board
from bot.engine.ruleset import MAX_CLASSES, Ruleset
from bot.scenarios.errors import BadScenario, KeyPath
from bot.scenarios.keys import check_keys
from bot.scenarios.playable import check_playable
from bot.scenarios.rock_map import read_map
from bot.scenarios.scenario import Opening, Scenario, ShipClass, ShipOpening, Text
from bot.scenarios.shape import (
    MAX_SIDE,
    MIN_SIDE,
    BoardSection,
    File,
    RulesetSection,
    ShipSection,
    checked,
    quoted,
)
from bot.scenarios.toml import read_toml
from bot.text.catalogue import later
from bot.text.names import MAX_NAME, tidy

MAX_BYTES = 64_000
MAX_BLURB = 300
TOO_BIG = later("the file is larger than the limit of {limit} KB")

_FILE = TypeAdapter(File)
_RULESET = TypeAdapter(Ruleset)
_BEACON = TypeAdapter(Beacon)
_SHIP = TypeAdapter(ShipSection)
_CLASS_KEY = re.compile(rf"\w{{1,{MAX_NAME}}}")


@lru_cache(maxsize=32)  # a lobby reads its stored scenario again at every tap
def parse_scenario(source: str) -> Scenario:
    """Read the contents of a scenario file. Raises BadScenario."""
    if len(source) > MAX_BYTES:
        raise BadScenario(TOO_BIG, limit=MAX_BYTES // 1000)
    source = re.sub(r"\r+\n?", "\n", source)
    document = read_toml(source)
    try:
        scenario = _scenario(document.data, source)
        check_playable(scenario)
    except BadScenario as error:
        error.line = document.line_of(error.path)
        raise
    return scenario


def _scenario(data: dict[str, Any], source: str) -> Scenario:
    if not data:
        raise BadScenario(later("there is nothing in it"))
    check_keys(data)
    name = _text(data.get("name", ""), ("name",), MAX_NAME)
    if name == Text():
        raise BadScenario(later('a scenario needs a name, as in name = "Reef"'), path=("name",))
    file = checked(_FILE, data)
    classes, ruleset = _ruleset(file.ruleset)
    board = _board(file.board)
    drawn = file.board.rocks is not None
    given = data.get("opening", {})
    ships = {
        letter: ShipOpening(**dict(checked(_SHIP, given[letter.lower()], ("opening", letter.lower()))))
        for letter in SHIP_IDS
        if letter.lower() in given
    }
    return Scenario(
        name=name,
        blurb=_text(data.get("blurb", ""), ("blurb",), MAX_BLURB),
        rules=file.rules,
        ruleset=ruleset,
        classes=classes,
        board=board,
        reefs=(0 if drawn else REEFS) if file.board.reefs is None else file.board.reefs,
        starts=_starts(file, board),
        beacon=checked(_BEACON, dict(file.beacon), ("beacon",)) if file.beacon else None,
        opening=Opening(**dict(file.opening), ships=ships),
        source=source,
    )


def _text(value: object, path: KeyPath, limit: int) -> Text:
    given = {(*path, key): text for key, text in value.items()} if isinstance(value, dict) else {path: value}
    texts = {}
    for where, text in given.items():
        if not isinstance(text, str):
            raise BadScenario(later("must be text in quotes, not {found}"), path=where, found=quoted(text))
        text = tidy(text, MAX_BYTES)
        if len(text) > limit:
            raise BadScenario(later("is too long: the limit is {limit} characters"), path=where, limit=limit)
        texts["en" if where == path else str(where[-1])] = text
    return Text(**texts)


@cache
def _standard_classes() -> dict[str, dict[str, Any]]:
    file = resources.files("bot.scenarios") / "shipped" / "classes.toml"
    return read_toml(file.read_text("utf-8")).data


def _ruleset(section: RulesetSection) -> tuple[dict[str, ShipClass], Ruleset]:
    """The file's classes overlay the standard ones, key by key."""
    standard = _standard_classes()
    numbers = {
        key: standard.get(key, {}) | section.classes.get(key, {}) for key in standard | section.classes
    }
    classes: dict[str, ShipClass] = {}
    for key, table in numbers.items():
        path = ("ruleset", "classes", key)
        if len(classes) == MAX_CLASSES:
            cause = later("too many classes: the limit is {limit}, the standard ones included")
            raise BadScenario(cause, path=path, limit=MAX_CLASSES)
        if not _CLASS_KEY.fullmatch(key):
            cause = later("a class's key is one word of at most {limit} letters or digits")
            raise BadScenario(cause, path=path, limit=MAX_NAME)
        name = _text(table.pop("name", ""), (*path, "name"), MAX_NAME)
        blurb = _text(table.pop("blurb", ""), (*path, "blurb"), MAX_BLURB)
        classes[key] = ShipClass(Text(key.replace("_", " ").capitalize()) if name == Text() else name, blurb)
    return classes, checked(_RULESET, {**dict(section), "classes": numbers}, ("ruleset",))


def _board(section: BoardSection) -> Board:
    if section.rocks is None:
        return Board(section.width or Board().width, section.height or Board().height)
    width, height, rocks = read_map(section.rocks, section.width, section.height)
    if not (MIN_SIDE <= width <= MAX_SIDE and MIN_SIDE <= height <= MAX_SIDE):
        raise BadScenario(
            later("the map is {width} by {height}, but each side must be from {least} to {most} squares"),
            path=("board", "rocks"),
            width=width,
            height=height,
            least=MIN_SIDE,
            most=MAX_SIDE,
        )
    return Board(width, height, rocks)


def _starts(file: File, board: Board) -> dict[int, tuple[Start, ...]]:
    if file.starts:
        return {
            int(ships): tuple(((x, y), heading) for x, y, heading in spots)
            for ships, spots in sorted(file.starts.items())
        }
    if Board(board.width, board.height) != Board():
        raise BadScenario(
            later("a board of {width} by {height} needs its own [starts]"),
            path=("board",),
            width=board.width,
            height=board.height,
        )
    return dict(STARTS)
