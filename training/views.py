"""A compiled copy of `bot.ai.learned.views`, which says what each number means."""

import math
from itertools import accumulate

import numpy as np
from numba import njit

from bot.ai.learned import views
from training.duel import apart, full_sails, hit_chance, in_cover, obstacle, off_beacon, offset
from training.records import BOW, FURNACE, HELM, PARTS, SAILS, SIDE, STEP, Array, Record

MIRRORED = np.array([PARTS.index(part) for part in views.MIRRORED])
_RINGS = np.array([views.ring_of(squares) for squares in range(views.RINGS[-1] + 1)], np.float32)
_USUAL_RANGE, _USUAL_WET, _USUAL_WIND = views.USUAL_WEATHER
_LOOKOUT, _ROUNDS_AHEAD, _BEARINGS = views.LOOKOUT, views.ROUNDS_AHEAD, views.BEARINGS
# Where the sections after the deck's begin.
_BERTH, _BEACON, _MEETING, _ROUND = accumulate((views.DECK, views.BERTH, views.BEACON, views.MEETING))


@njit(cache=True)
def flip_of(ship: Record, foe: Record) -> int:
    return -1 if offset(ship, foe)[1] < 0 else 1


@njit(cache=True)
def part_at(place: int, flip: int) -> int:
    return place if flip > 0 else int(MIRRORED[place])


@njit(cache=True)
def _fatal(ship: Record, foe: Record) -> float:
    blows = 0
    for part in range(8):
        for d6 in range(6):
            blows += ship.damage[part] + foe.harm[d6] >= ship.durability
    return blows / 48


@njit(cache=True)
def _deck(ship: Record, flip: int, out: Array) -> None:
    at, guns = 0, 104
    soonest, urgency, fires, damage, hands, least = 99, 0.0, 0, 0, 0, 99
    for place in range(8):
        part = part_at(place, flip)
        crew, fire, left = ship.crew[part], ship.fire[part], ship.durability - ship.damage[part]
        for level in range(4):
            out[at + level] = crew > level
        out[at + 4], out[at + 5], out[at + 6] = fire > 0, fire > 1, fire >= ship.max_fire
        out[at + 7] = ship.damage[part] >= ship.disabled_at
        for level in range(5):
            out[at + 8 + level] = left <= level + 1
        at += 13
        if SIDE[part]:
            out[guns] = ship.cards[part]
            guns += 1
        if fire:
            ticks = left + ship.max_fire - fire
            soonest, urgency, fires = min(soonest, ticks), urgency + 2 / (1 + ticks), fires + 1
        damage, hands, least = damage + ship.damage[part], hands + crew, min(least, left)
    helm = flip * ship.cards[HELM]
    out[108], out[109], out[110] = ship.cards[BOW], ship.cards[SAILS] > 0, ship.cards[SAILS] > 1
    out[111], out[112] = ship.cards[FURNACE] / 3, ship.cards[FURNACE] > 0
    out[113], out[114] = max(0, helm) / 2, max(0, -helm) / 2
    out[115], out[116], out[117], out[118] = least <= 0, damage / 8, fires / 2, urgency
    for level in range(6):
        out[119 + level] = soonest <= level + 1
    out[125], out[126], out[127] = (hands - 6) / 2, (ship.durability - 6) / 2, (ship.disabled_at - 3) / 2
    out[128], out[129], out[130] = ship.max_fire - 3, ship.crew_to_douse - 2, ship.crew_to_repair - 3
    out[131], out[132] = ship.crew_to_set_sails - 2, ship.crew_moves - 2
    out[133], out[134] = ship.top_furnace - 3, ship.top_helm - 2
    harm = ignites = heavy = 0
    for d6 in range(6):
        harm, ignites, heavy = harm + ship.harm[d6], ignites + ship.ignites[d6], heavy + (ship.harm[d6] > 3)
    out[135], out[136], out[137] = harm / 6 - 2, (ignites - 3) / 2, heavy / 2


@njit(cache=True)
def _berth(sky: Record, ship: Record, flip: int, card: int, out: Array) -> None:
    for helm in range(5):
        heading = (ship.heading + flip * (helm - 2)) % 8
        for steps in range(1, _LOOKOUT + 1):
            met = obstacle(sky, ship.x + steps * STEP[heading, 0], ship.y + steps * STEP[heading, 1])
            if met:
                out[5 * helm + 2 * (met - 1)] = 1 - (steps - 1) / _LOOKOUT
                out[5 * helm + 2 * (met - 1) + 1] = 1 / steps**2
                break
        out[5 * helm + 4] = full_sails(sky, ship, heading, card) / 4
    hx, hy = STEP[ship.heading, 0], STEP[ship.heading, 1]
    dx, dy = (sky.width - 1) / 2 - ship.x, (sky.height - 1) / 2 - ship.y
    scale = 15 * math.sqrt(hx * hx + hy * hy)
    out[25], out[26] = ship.heading % 2, min(2, max(-2, (hx * dx + hy * dy) / scale))
    out[27] = min(2, max(-2, flip * (hx * dy - hy * dx) / scale))


@njit(cache=True)
def _beacon(sky: Record, ship: Record, flip: int, later: int, out: Array) -> None:
    if not sky.goal:
        return
    gap, hx, hy = off_beacon(sky, ship.x, ship.y), STEP[ship.heading, 0], STEP[ship.heading, 1]
    dx, dy = (sky.left + sky.right) / 2 - ship.x, (sky.top + sky.bottom) / 2 - ship.y
    out[0], out[1], out[2] = 1, not gap, min(2, gap / 8)
    out[3], out[4] = min(2, max(-2, (hx * dx + hy * dy) / 8)), min(2, max(-2, flip * (hx * dy - hy * dx) / 8))
    for helm in range(5):
        heading = (ship.heading + flip * (helm - 2)) % 8
        for steps in range(1, 7):
            x, y = ship.x + steps * STEP[heading, 0], ship.y + steps * STEP[heading, 1]
            out[5 + helm] += (not off_beacon(sky, x, y)) / 6
    to_go = sky.goal - ship.points - later * (not gap)
    for level in range(4):
        out[10 + level] = to_go <= level
    out[14] = min(3, max(-3, 2 - to_go / 3))


@njit(cache=True)
def _weather(sky: Record, rounds: int) -> tuple[float, float, float]:
    tick = rounds * sky.ticks
    card = sky.active if tick < sky.die else sky.next
    sure = 1.0 if tick < sky.die else max(0, 1 - (tick - sky.die) / 6)
    return (
        _USUAL_RANGE + sure * (sky.gun_range[card] - _USUAL_RANGE),
        _USUAL_WET + sure * (sky.wet[card] - _USUAL_WET),
        _USUAL_WIND + sure * (sky.wind_strength[card] - _USUAL_WIND),
    )


@njit(cache=True)
def _meeting(sky: Record, ship: Record, foe: Record, later: int, cover: bool, out: Array) -> None:
    along, abeam = offset(ship, foe)
    flip, squares = flip_of(ship, foe), apart(ship, foe)
    bearing = math.atan2(abs(abeam), along) / math.pi * (_BEARINGS - 1)
    for mark in range(_BEARINGS):
        out[mark] = max(0, 1 - abs(bearing - mark))
    out[13 + flip * (foe.heading - ship.heading) % 8] = 1
    out[21], out[22] = abs(abeam) >= abs(along), flip * flip_of(foe, ship)
    out[23], out[24] = min(2, max(-2, along / 6)), min(2, abs(abeam) / 6)
    out[25], out[26] = hit_chance(sky, squares), cover
    for rounds in range(3):
        out[27 + rounds] = min(1, max(-1, (_weather(sky, later + rounds)[0] - squares) / 5))
    for ring in range(_RINGS.shape[1]):
        out[30 + ring] = _RINGS[min(squares, len(_RINGS) - 1), ring]


@njit(cache=True)
def _round(sky: Record, ship: Record, foe: Record, later: int, first: bool, out: Array) -> None:
    for rounds in range(_ROUNDS_AHEAD):
        gun_range, wet, wind = _weather(sky, later + rounds)
        out[3 * rounds], out[3 * rounds + 1], out[3 * rounds + 2] = gun_range / 10 - 2, wet, wind / 2 - 1
    left = sky.limit - sky.round_number - later
    out[12], out[13], out[14], out[15] = left < 0, left < 1, left < 3, max(0, 1 - left / 10)
    out[16], out[17], out[18] = sky.ticks > 1, sky.holds, sky.long_shot
    dealt = taken = 0
    for gun in range(8):
        dealt, taken = dealt + ship.firing[gun], taken + foe.firing[gun]
    chance, fatal = hit_chance(sky, apart(ship, foe)), _fatal(ship, foe)
    out[19], out[20], out[21] = first, 4 * fatal, 4 * (1 - (1 - chance * fatal) ** taken)
    out[22], out[23] = 2 * dealt * chance, 2 * taken * chance


@njit(cache=True)
def look(sky: Record, pair: Array, first: int, later: int, out: Array) -> None:
    """Both ships' views. `first` is the one that fires first; `later` is 1 once they have moved."""
    out[:] = 0
    cover = in_cover(sky, pair[0], pair[1])
    card = sky.active if later * sky.ticks < sky.die else sky.next
    for seat in range(2):
        ship, foe, view = pair[seat], pair[1 - seat], out[seat]
        _deck(ship, flip_of(ship, foe), view)
        _berth(sky, ship, flip_of(ship, foe), card, view[_BERTH:])
        _beacon(sky, ship, flip_of(ship, foe), later, view[_BEACON:])
        _meeting(sky, ship, foe, later, cover, view[_MEETING:])
        _round(sky, ship, foe, later, first == seat, view[_ROUND:])
