"""Turn the text of a scenario file into a Scenario."""

import re
from functools import cache
from importlib import resources

from pydantic import TypeAdapter

from bot.engine.formats import adapter
from bot.engine.goals import GOAL_KEYS, Beacon, Melee
from bot.engine.layout import REEFS, SHIP_IDS, STARTS, Start
from bot.engine.position import Board
from bot.engine.ruleset import MAX_CLASSES, Ruleset
from bot.scenarios.errors import BadScenario
from bot.scenarios.playable import check_playable
from bot.scenarios.rock_map import read_map
from bot.scenarios.scenario import Opening, Scenario, ShipClass, ShipOpening, Text
from bot.scenarios.shape import (
    MAX_SIDE,
    MIN_SIDE,
    BoardSection,
    ClassSection,
    File,
    MeleeSection,
    OpeningSection,
    RulesetSection,
    checked,
)
from bot.scenarios.sides import read_mission, read_sides
from bot.scenarios.toml import read_toml
from bot.text.catalogue import later
from bot.text.names import MAX_NAME

_FILE = TypeAdapter(File)
_CLASS_KEY = re.compile(rf"\w{{1,{MAX_NAME}}}")


def parse_scenario(source: str) -> Scenario:
    """Read the contents of a scenario file, and check that it can be played. Raises BadScenario."""
    scenario = build_scenario(source)
    check_playable(scenario)
    return scenario


def build_scenario(source: str) -> Scenario:
    """Read the contents of a scenario file, whether or not it can be played. Raises BadScenario."""
    source = re.sub(r"\r+\n?", "\n", source)
    file = checked(_FILE, read_toml(source))
    if not any(file.name.values()):
        raise BadScenario(later('a scenario needs a name, as in name = "Reef"'))
    if len(goals := [key for key in GOAL_KEYS if getattr(file, key)]) > 1:
        cause = later("a scenario has at most one goal, and this one already has [{section}]")
        raise BadScenario(cause, path=(goals[1],), section=goals[0])
    classes, ruleset = _ruleset(file.ruleset)
    board = _board(file.board)
    sides = read_sides(file)
    starts = _starts(file, board, len(sides))
    usual_reefs = REEFS if file.board.rocks is None else 0
    return Scenario(
        name=Text(**file.name),
        blurb=Text(**file.blurb),
        rules=file.rules,
        ruleset=ruleset,
        classes=classes,
        board=board,
        reefs=usual_reefs if file.board.reefs is None else file.board.reefs,
        starts=starts,
        beacon=Beacon(**dict(file.beacon)) if file.beacon else None,
        melee=_melee(file.melee, starts[max(starts)]) if file.melee else None,
        mission=read_mission(file),
        stars=file.stars,
        sides=sides,
        ai=dict(sorted(file.ai.items())),
        opening=_opening(file.opening),
        source=source,
    )


@cache
def _standard_classes() -> dict[str, ClassSection]:
    text = (resources.files("bot.scenarios") / "shipped" / "classes.toml").read_text("utf-8")
    return {key: ClassSection(**table) for key, table in read_toml(text).items()}


def _ruleset(section: RulesetSection) -> tuple[dict[str, ShipClass], Ruleset]:
    """Return the classes' names and the ruleset. The file's classes overlay the standard ones, key by key."""
    numbers = {key: given.model_dump() for key, given in _standard_classes().items()}
    for key, given in section.classes.items():
        numbers[key] = numbers.get(key, {}) | given.model_dump(exclude_unset=True)
    classes: dict[str, ShipClass] = {}
    for key, table in numbers.items():
        path = ("ruleset", "classes", key)
        if len(classes) == MAX_CLASSES:
            cause = later("too many classes: the limit is {limit}, the standard ones included")
            raise BadScenario(cause, path=path, limit=MAX_CLASSES)
        if not _CLASS_KEY.fullmatch(key):
            cause = later("a class's key is one word of at most {limit} letters or digits")
            raise BadScenario(cause, path=path, limit=MAX_NAME)
        name, blurb = Text(**table.pop("name", {})), Text(**table.pop("blurb", {}))
        classes[key] = ShipClass(Text(key.replace("_", " ").capitalize()) if name == Text() else name, blurb)
    return classes, checked(adapter(Ruleset), {**dict(section), "classes": numbers}, ("ruleset",))


def _melee(section: MeleeSection, starts: tuple[Start, ...]) -> Melee:
    """With no berths of its own, ships return on these starts."""
    berths = [(*square, heading) for square, heading in starts] if section.berths is None else section.berths
    return Melee(berths=tuple(berths), fall_costs=section.fall_costs)


def _opening(section: OpeningSection) -> Opening:
    given = dict(section)
    ships = {letter: given.pop(letter.lower()) for letter in SHIP_IDS}
    own = {letter: ShipOpening(**dict(ship)) for letter, ship in ships.items() if ship}
    return Opening(**given, ships={letter: ship for letter, ship in own.items() if ship != ShipOpening()})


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


def _starts(file: File, board: Board, ships_in_sides: int) -> dict[int, tuple[Start, ...]]:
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
    return {ships_in_sides: STARTS[ships_in_sides]} if ships_in_sides else dict(STARTS)
