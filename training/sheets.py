"""A compiled copy of `bot.ai.learned.picks`: which picks are open to a ship, and what they order."""

import numpy as np
from numba import njit

from bot.ai.learned import picks
from bot.ai.learned.picks import DOUSE, NO_DAMAGE_CONTROL, NO_MOVE, REPAIR, STAND_BY
from bot.engine.ruleset import LONGEST_RANGE
from training.records import BOW, FURNACE, HELM, PARTS, SAILS, SIDE, Array, Record
from training.views import flip_of, part_at

LINKS = np.array([[PARTS.index(part) for part in link] for link in picks.LINKS])
_WITHIN = np.array(picks.WITHIN)
# These are the columns of a row of picks.
COURSE, RIG, MOVES, DUTIES, WITHIN, PICKS = 0, 1, 2, 5, 13, 14


@njit(cache=True)
def _to_turn(ship: Record, part: int) -> tuple[int, int]:
    """The repairs that must come before the card is turned, and the hands for all of it."""
    repairs = max(0, ship.damage[part] - ship.disabled_at + 1)
    return repairs, repairs * ship.crew_to_repair + (ship.crew_to_set_sails if part == SAILS else 1)


@njit(cache=True)
def _may_set(ship: Record, part: int, setting: int) -> bool:
    return bool(setting == ship.cards[part] or ship.crew[part] >= _to_turn(ship, part)[1])


@njit(cache=True)
def _jobs(ship: Record, part: int, duty: int, turned: bool) -> tuple[int, int, bool, int]:
    """Returns the douses, the repairs, whether the card is turned, and the hands who stay ready."""
    hands, douses, repairs, kept = ship.crew[part] + 0, 0, 0, 0
    empty = SIDE[part] != 0 and not ship.cards[part]
    first, needed = _to_turn(ship, part)
    if turned or (empty and duty in (STAND_BY, NO_DAMAGE_CONTROL) and hands >= needed):
        turned, repairs, hands = True, first, hands - needed
    elif duty == STAND_BY and hands:
        hands, kept = hands - 1, 1
    for job in range(0 if duty == NO_DAMAGE_CONTROL else 2):
        if job == (duty == REPAIR):
            douses = min(ship.fire[part], hands // ship.crew_to_douse)
            hands -= douses * ship.crew_to_douse
        else:
            more = min(ship.damage[part] - repairs, hands // ship.crew_to_repair)
            repairs, hands = repairs + more, hands - more * ship.crew_to_repair
    if empty and not turned and hands and ship.damage[part] - repairs < ship.disabled_at:
        turned, hands = True, hands - 1
    return douses, repairs, turned, hands + kept


@njit(cache=True)
def open_picks(ships: Array, courses: Array, rigs: Array, duties: Array, crews: Array) -> None:
    """Fills a row for each ship. `crews` gets the hands by place, and then how many may move."""
    for row in range(2 * len(ships)):
        ship, foe = ships[row // 2, row % 2], ships[row // 2, 1 - row % 2]
        flip = flip_of(ship, foe)
        for pick in range(25):
            helm, furnace = flip * (pick // 5 - 2), pick % 5
            exists = abs(helm) <= ship.top_helm and furnace <= ship.top_furnace
            courses[row, pick] = exists and _may_set(ship, HELM, helm) and _may_set(ship, FURNACE, furnace)
        for pick in range(6):
            rigs[row, pick] = _may_set(ship, SAILS, pick // 2) and _may_set(ship, BOW, pick % 2)
        for place in range(8):
            part = part_at(place, flip)
            crews[row, place] = ship.crew[part]
            for duty in range(4):
                new = duty == DOUSE or (ship.crew[part] > 0 and ship.fire[part] + ship.damage[part] > 0)
                for other in range(duty * new):
                    new = new and _jobs(ship, part, duty, False) != _jobs(ship, part, other, False)
                duties[row, 4 * place + duty] = new
        crews[row, 8] = ship.crew_moves


@njit(cache=True)
def open_moves(crews: Array, chosen: Array, move: int, out: Array) -> None:
    """The links open for each row's next move. `chosen` has several rows for each row of `crews`."""
    for row in range(len(chosen)):
        crew = crews[row * len(crews) // len(chosen)]
        stopped = move >= crew[8] or (move > 0 and chosen[row, MOVES + move - 1] == NO_MOVE)
        for link in range(NO_MOVE):
            free = 0 if stopped else crew[LINKS[link, 0]]
            for earlier in range(0 if stopped else move):
                free -= LINKS[chosen[row, MOVES + earlier], 0] == LINKS[link, 0]
            out[row, link] = free > 0
        out[row, NO_MOVE] = True


@njit(cache=True)
def obey(sky: Record, ship: Record, flip: int, chosen: Array) -> None:
    """Does the crew's jobs and moves, and counts in `ship.ready` the hands who can fire."""
    for place in range(8):
        part = part_at(place, flip)
        setting = 1
        if part == HELM:
            setting = flip * (chosen[COURSE] // 5 - 2)
        elif part == FURNACE:
            setting = chosen[COURSE] % 5
        elif part == SAILS:
            setting = chosen[RIG] // 2
        elif part == BOW:
            setting = chosen[RIG] % 2
        asked = not SIDE[part] and setting != ship.cards[part]
        douses, repairs, turned, ship.ready[part] = _jobs(ship, part, chosen[DUTIES + place], asked)
        ship.fire[part] -= douses
        ship.damage[part] -= repairs
        ship.doused[part], ship.arriving[part] = douses, 0
        if turned:
            ship.cards[part] = setting
    for link in chosen[MOVES:DUTIES]:
        if link != NO_MOVE:
            source, goal = part_at(LINKS[link, 0], flip), part_at(LINKS[link, 1], flip)
            if ship.ready[source] and (SIDE[goal] or ship.crew[source] == ship.ready[source]):
                ship.ready[source] -= 1
                ship.arriving[goal] += 1
            ship.crew[source] -= 1
    for link in chosen[MOVES:DUTIES]:
        if link != NO_MOVE:
            ship.crew[part_at(LINKS[link, 1], flip)] += 1
    for part in range(8):
        ship.ready[part] += ship.arriving[part]
    ship.within = _WITHIN[chosen[WITHIN]]
    if ship.within == _WITHIN[-1] and sky.long_shot:
        ship.within = LONGEST_RANGE
