"""Refuse a scenario that is well formed, but in which no battle could start."""

from collections.abc import Callable
from itertools import product

from bot.engine.compass import STEP, Square
from bot.engine.layout import CLEAR_OF_ROCKS, SHIP_IDS, STARTS
from bot.engine.position import Board
from bot.scenarios.errors import BadScenario, KeyPath, quoted
from bot.scenarios.scenario import Scenario, ShipOpening
from bot.text.catalogue import later

_OFF_BOARD = later("{square} is off the board, which runs from [0, 0] to {last}")


def check_playable(scenario: Scenario) -> None:
    """Raise BadScenario for the first thing that would keep a battle from starting."""
    _check_area(scenario)
    _check_berths(scenario)
    for ships in scenario.starts:
        _check_starts(scenario, ships)
    _check_paths(scenario)
    _check_first_weather(scenario)
    for letter, opening in scenario.opening.ships.items():
        _check_ship(scenario, letter, opening)


def _check_on_board(board: Board, square: Square, path: KeyPath) -> None:
    if not board.holds(square):
        raise BadScenario(
            _OFF_BOARD, path=path, square=list(square), last=[board.width - 1, board.height - 1]
        )


def _area_path(scenario: Scenario) -> KeyPath:
    return ("mission", "harbour", "area") if scenario.mission else ("beacon", "area")


def _check_area(scenario: Scenario) -> None:
    for index, corner in enumerate(scenario.goal.marked.area if scenario.goal.marked else ()):
        _check_on_board(scenario.board, corner, (*_area_path(scenario), index))


def _check_berths(scenario: Scenario) -> None:
    squares, ships = [square for square, _ in scenario.berths], max(scenario.starts)
    # Berths that were left out are the starts, and are checked as those.
    if not scenario.melee or scenario.berths == scenario.starts[ships]:
        return
    if len(squares) < ships:
        cause = later("needs a berth for each ship: at least {ships}, not {found}")
        raise BadScenario(cause, path=("melee", "berths"), ships=ships, found=len(squares))
    _check_squares(scenario.board, squares, lambda index: ("melee", "berths", index))


def _check_squares(board: Board, squares: list[Square], path_of: Callable[[int], KeyPath]) -> None:
    """Check that ships can stand on all these squares at once."""
    for index, square in enumerate(squares):
        path = path_of(index)
        _check_on_board(board, square, path)
        if square in board.rocks:
            raise BadScenario(
                later("a ship would start on the rock at {square}"), path=path, square=list(square)
            )
        if square in squares[:index]:
            raise BadScenario(later("two ships would start on {square}"), path=path, square=list(square))


def _start_path(scenario: Scenario, ships: int, index: int) -> KeyPath:
    """The key to blame for a bad start. If the file has no starts of its own, that is its map."""
    if scenario.starts == STARTS or (scenario.sides and scenario.starts[ships] == STARTS[ships]):
        return ("board", "rocks")
    return ("starts", str(ships), index)


def _check_starts(scenario: Scenario, ships: int) -> None:
    board, squares = scenario.board, [square for square, _ in scenario.starts[ships]]
    if len(squares) != ships:
        cause = later("needs a start for each ship: {ships}, not {found}")
        raise BadScenario(cause, path=("starts", str(ships)), ships=ships, found=len(squares))
    _check_squares(board, squares, lambda index: _start_path(scenario, ships, index))
    if scenario.reefs and not _has_room_for_reefs(board, squares + [at for at, _ in scenario.berths]):
        raise BadScenario(
            later("no room for rocks by lot, which keep {clear} squares clear of every ship; set reefs = 0"),
            path=("board", "reefs"),
            clear=CLEAR_OF_ROCKS,
        )


def _has_room_for_reefs(board: Board, starts: list[Square]) -> bool:
    """Whether a tenth of the squares, with their mirror images, are far enough from every start."""
    reach = range(-CLEAR_OF_ROCKS, CLEAR_OF_ROCKS + 1)
    near = {(x + dx, y + dy) for x, y in starts for dx, dy in product(reach, reach)}
    near |= {(board.width - 1 - x, board.height - 1 - y) for x, y in near}
    return sum(map(board.holds, near)) <= 0.9 * board.width * board.height


def _check_paths(scenario: Scenario) -> None:
    """Ships that start together must be able to reach each other, the berths and the marked area."""
    reached: set[Square] = set()
    for ships, spots in scenario.starts.items():
        first = spots[0][0]
        reached = reached if first in reached else reachable(scenario.board, first)
        for index, (square, _) in enumerate(spots):
            if square not in reached:
                raise BadScenario(
                    later("rocks leave no way between the starts {first} and {second}"),
                    path=_start_path(scenario, ships, index),
                    first=list(first),
                    second=list(square),
                )
        if problem := cut_off(scenario, reached):
            raise problem


def cut_off(scenario: Scenario, reached: set[Square]) -> BadScenario | None:
    """What the goal lacks, if ships can fly to these squares only."""
    for index, (square, _) in enumerate(scenario.berths):
        if square not in reached:
            cause = later("rocks leave no way to the berth at {square}")
            return BadScenario(cause, path=("melee", "berths", index), square=list(square))
    if (area := scenario.goal.marked) is None:
        return None
    room = sum(map(area.holds, reached))
    if not room:
        return BadScenario(later("rocks leave no way into this area"), path=_area_path(scenario))
    if (mission := scenario.mission) and mission.harbour:
        enemies = sum(team != mission.team for team in scenario.sides)
        if room < (least := max(enemies + 1, mission.harbour.needed)):
            return BadScenario(
                later(
                    "needs more open squares than the enemy has ships, and one for "
                    "each ship that must arrive: at least {least}, not {found}"
                ),
                path=_area_path(scenario),
                least=least,
                found=room,
            )
    return None


def reachable(board: Board, start: Square) -> set[Square]:
    """Every square that a ship could fly to from `start`."""
    unseen = set(product(range(board.width), range(board.height))) - board.rocks - {start}
    reached = [start]
    for x, y in reached:
        for dx, dy in STEP.values():
            if (square := (x + dx, y + dy)) in unseen:
                unseen.remove(square)
                reached.append(square)
    return set(reached)


def _check_first_weather(scenario: Scenario) -> None:
    deck = list(scenario.ruleset.deck)
    for key, card in (("weather", scenario.opening.weather), ("forecast", scenario.opening.forecast)):
        if card and card not in deck:
            raise BadScenario(
                later("the deck has too few {card} cards"), path=("opening", key), card=quoted(card)
            )
        if card:
            deck.remove(card)


def _check_ship(scenario: Scenario, letter: str, opening: ShipOpening) -> None:
    """A ship whose class is left to its captain must fit every class."""
    path = ("opening", letter.lower())
    if SHIP_IDS.index(letter) >= max(scenario.starts):
        raise BadScenario(later("there is no start for ship {letter}"), path=path, letter=letter)
    if opening.ship_class is not None and opening.ship_class not in scenario.classes:
        raise BadScenario(
            later("must be one of {expected}, not {found}"),
            path=(*path, "class"),
            expected=", ".join(map(quoted, scenario.classes)),
            found=quoted(opening.ship_class),
        )
    for ship_class in [opening.ship_class] if opening.ship_class else scenario.classes:
        numbers = scenario.ruleset.numbers(ship_class)
        limits = [
            *(("crew", part, n, range(numbers.crew + 1)) for part, n in (opening.crew or {}).items()),
            *(("cards", part, n, numbers.settings(part)) for part, n in opening.cards.items()),
            *(("damage", part, n, range(numbers.durability)) for part, n in opening.damage.items()),
            *(("fire", part, n, range(numbers.max_fire + 1)) for part, n in opening.fire.items()),
        ]
        for key, part, found, allowed in limits:
            if found not in allowed:
                raise BadScenario(
                    later("for the class {name} this must be from {least} to {most}, not {found}"),
                    path=(*path, key, part),
                    name=quoted(ship_class),
                    least=allowed[0],
                    most=allowed[-1],
                    found=found,
                )
        if opening.crew is not None and sum(opening.crew.values()) != numbers.crew:
            raise BadScenario(
                later("the crew of the class {name} is {crew}, not {found}"),
                path=(*path, "crew"),
                name=quoted(ship_class),
                crew=numbers.crew,
                found=sum(opening.crew.values()),
            )
