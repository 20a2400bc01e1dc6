"""A sheet as the planner makes it: a few picks from fixed lists, in the ship's mirrored view."""

from typing import NamedTuple

from bot.ai.learned.views import flip_of, parts_as_seen
from bot.engine.choices import legal_douses, legal_repairs, set_if_legal
from bot.engine.parts import GUNS, NEIGHBOURS, PARTS, Part
from bot.engine.position import HouseRules, Ship
from bot.engine.ruleset import LONGEST_RANGE
from bot.engine.sheet import EMPTY_SHEET, Sheet, job_fault

COURSES = tuple((helm, furnace) for helm in range(-2, 3) for furnace in range(5))
RIGS = tuple((sails, anchor) for sails in range(3) for anchor in range(2))
LINKS = tuple((source, goal) for source in PARTS for goal in NEIGHBOURS[source])
NO_MOVE = len(LINKS)
WITHIN = (7, 11, 15, 19)
# A duty says what the hands in a part do first, once its card is set.
DUTIES = DOUSE, REPAIR, STAND_BY, NO_DAMAGE_CONTROL = range(4)


class Picks(NamedTuple):
    """Each is an index into one of the lists above. `duties` are by part, as the ship sees them."""

    course: int
    rig: int
    moves: tuple[int, ...]
    duties: tuple[int, ...]
    within: int


class Menu:
    """The picks that are open to a ship, and the legal sheet that each set of them stands for."""

    def __init__(self, ship: Ship, foe: Ship, rules: HouseRules) -> None:
        self._ship, self._foe, self._rules = ship, foe, rules
        self._flip = flip = flip_of(ship, foe)
        self._part = dict(zip(PARTS, parts_as_seen(flip), strict=True))
        self._known: dict[tuple[Part, int, int], Sheet] = {}
        self.courses = self._open("helm", "furnace", [(flip * helm, furnace) for helm, furnace in COURSES])
        self.rigs = self._open("sails", "bow", list(RIGS))
        self.duties = [self._different_duties(part) for part in parts_as_seen(flip)]

    def moves(self, earlier: tuple[int, ...]) -> list[int]:
        """The indexes into LINKS of the moves that one more hand can make."""
        if len(earlier) == self._ship.numbers.crew_moves:
            return []
        gone = [LINKS[link][0] for link in earlier]
        crew = self._ship.crew
        return [
            link for link, (source, _) in enumerate(LINKS) if crew[self._part[source]] > gone.count(source)
        ]

    def sheet(self, picks: Picks) -> Sheet:
        (helm, furnace), (sails, anchor) = COURSES[picks.course], RIGS[picks.rig]
        cards = {
            **self._ship.cards,
            "helm": self._flip * helm,
            "furnace": furnace,
            "sails": sails,
            "bow": anchor,
        }
        duties = dict(zip(parts_as_seen(self._flip), picks.duties, strict=True))
        jobs = [self._jobs(part, duties[part], cards[part]) for part in PARTS]
        within = WITHIN[picks.within]
        return Sheet(
            set={part: setting for job in jobs for part, setting in job.set.items()},
            douse=tuple(part for job in jobs for part in job.douse),
            repair=tuple(part for job in jobs for part in job.repair),
            moves=tuple((self._part[LINKS[link][0]], self._part[LINKS[link][1]]) for link in picks.moves),
            within=LONGEST_RANGE if within == WITHIN[-1] and self._rules.long_shot else within,
            target=self._foe.id,
        )

    def _open(self, one: Part, other: Part, pairs: list[tuple[int, int]]) -> list[int]:
        ones, others = (
            {setting for setting in self._ship.numbers.settings(part) if _turning(self._ship, part, setting)}
            for part in (one, other)
        )
        return [pick for pick, (first, second) in enumerate(pairs) if first in ones and second in others]

    def _different_duties(self, part: Part) -> list[int]:
        sheets = [self._jobs(part, duty, self._ship.cards[part]) for duty in DUTIES]
        return [duty for duty in DUTIES if sheets[duty] not in sheets[:duty]]

    def _jobs(self, part: Part, duty: int, setting: int) -> Sheet:
        if (part, duty, setting) not in self._known:
            self._known[part, duty, setting] = _jobs(self._ship, part, duty, setting)
        return self._known[part, duty, setting]


def _turning(ship: Ship, part: Part, setting: int) -> Sheet | None:
    """The jobs that set the card, with any repairs that it needs first. None if the crew are too few."""
    if setting == ship.cards[part]:
        return EMPTY_SHEET
    sheet = Sheet(set={part: setting}, repair=(part,) * ship.repairs_needed(part))
    return None if job_fault(ship, sheet) else sheet


def _jobs(ship: Ship, part: Part, duty: int, setting: int) -> Sheet:
    """The jobs of the hands in one part. An empty gun is loaded if a hand is left over."""
    if not ship.crew[part]:
        return EMPTY_SHEET
    loads_first = part in GUNS and duty in (STAND_BY, NO_DAMAGE_CONTROL)
    sheet = _turning(ship, part, 1 if loads_first else setting) or EMPTY_SHEET
    if duty == STAND_BY and not sheet.set:
        ship = ship.changed(crew={**ship.crew, part: ship.crew[part] - 1})
    if duty == REPAIR:
        sheet = sheet.with_repairs(part, max(legal_repairs(ship, sheet, part)))
    if duty != NO_DAMAGE_CONTROL and ship.fire[part] + ship.damage[part]:
        sheet = sheet.with_douses(part, max(legal_douses(ship, sheet, part)))
        sheet = sheet.with_repairs(part, max(legal_repairs(ship, sheet, part)))
    return set_if_legal(ship, sheet, part, 1) if part in GUNS else sheet
