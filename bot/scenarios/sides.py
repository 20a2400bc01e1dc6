"""Read the sides that a scenario file fixes, the ships that the AI flies, and one side's mission."""

from collections.abc import Sequence

from bot.engine.goals import Harbour, Mission
from bot.engine.layout import SHIP_IDS
from bot.scenarios.errors import BadScenario, KeyPath, quoted
from bot.scenarios.shape import File, HarbourSection
from bot.scenarios.stars import MAX_FEATS
from bot.text.catalogue import later

_NAMED_TWICE = later("ship {letter} is named twice")
_AT_MOST = later("must be at most {le}, not {found}")


def read_sides(file: File) -> tuple[str, ...]:
    """Return each ship's team, or nothing if the file leaves the teams to the lobby."""
    if not file.sides:
        if file.ai or file.mission:
            cause = later("this needs [sides], which says which ships are on each side")
            raise BadScenario(cause, path=("mission" if file.mission else "ai",))
        return ()
    teams: dict[str, str] = {}
    for team, letters in file.sides.items():
        for letter in letters:
            if letter in teams:
                raise BadScenario(_NAMED_TWICE, path=("sides", team), letter=letter)
            teams[letter] = team
    if len(file.sides) == 1:
        raise BadScenario(later("a battle needs at least two sides"), path=("sides",))
    for letter in (*SHIP_IDS[: len(teams)], *file.ai):
        if letter not in teams:
            raise BadScenario(later("ship {letter} is on no side"), path=("sides",), letter=letter)
    if len(file.ai) == len(teams):
        raise BadScenario(later("leave at least one ship for a person to fly"), path=("ai",))
    for count in file.starts.keys() - {str(len(teams))}:
        cause = later("[sides] has {ships} ships, so give starts for that number only")
        raise BadScenario(cause, path=("starts", count), ships=len(teams))
    return tuple(teams[letter] for letter in sorted(teams))


def read_mission(file: File) -> Mission | None:
    mission = file.mission
    if mission is None:
        if file.stars.feats:
            raise BadScenario(later("only a [mission] gives stars"), path=("stars",))
        return None
    if len(file.sides) != 2:
        raise BadScenario(later("a mission has exactly two sides"), path=("sides",))
    if mission.team not in file.sides:
        raise BadScenario(
            later("must be one of {expected}, not {found}"),
            path=("mission", "team"),
            expected=", ".join(map(quoted, file.sides)),
            found=quoted(mission.team),
        )
    _check_stars(file)
    own = file.sides[mission.team]
    return Mission(
        team=mission.team,
        protect=_own_ships(mission.protect, own, ("mission", "protect")),
        harbour=_harbour(mission.harbour, own) if mission.harbour else None,
        holds_out=mission.holds_out,
    )


def _check_stars(file: File) -> None:
    if file.stars.feats > MAX_FEATS:
        cause = later("name at most {limit} feats, since the win itself gives the first star")
        raise BadScenario(cause, path=("stars",), limit=MAX_FEATS)
    # Stars go to people, so the enemies that count are those of a side with an open seat.
    ships = sum(map(len, file.sides.values()))
    enemies = max(ships - len(side) for side in file.sides.values() if not file.ai.keys() >= set(side))
    if (downed := file.stars.downed) and downed > enemies:
        raise BadScenario(_AT_MOST, path=("stars", "downed"), le=enemies, found=downed)


def _harbour(section: HarbourSection, own: Sequence[str]) -> Harbour:
    ships = _own_ships(section.ships, own, ("mission", "harbour", "ships"))
    needed = section.needed or len(ships)
    if needed > len(ships):
        raise BadScenario(_AT_MOST, path=("mission", "harbour", "needed"), le=len(ships), found=needed)
    return Harbour(area=section.area, ships=ships, needed=needed)


def _own_ships(letters: Sequence[str], own: Sequence[str], path: KeyPath) -> tuple[str, ...]:
    for index, letter in enumerate(letters):
        if letter not in own:
            raise BadScenario(
                later("ship {letter} is not on the side that has the task"), path=path, letter=letter
            )
        if letter in letters[:index]:
            raise BadScenario(_NAMED_TWICE, path=path, letter=letter)
    return tuple(letters)
