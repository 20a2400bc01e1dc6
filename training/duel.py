"""A compiled copy of the engine's round, for two ships. `training.check` compares it with the engine.

Nothing here draws a random number. A round's dice are a table of numbers from 0 up to 1, in rows of three.
"""

import numpy as np
from numba import njit

from bot.engine.movement import FACING
from training.records import BOW, FURNACE, HELM, PARTS, SAILS, SIDE, STEP, Array, Record

GOES_ON, WON, LOST, DRAWN, WON_AT_LIMIT, LOST_AT_LIMIT = range(6)  # A result is given from one ship's side.
OTHER_SEAT = np.array([GOES_ON, LOST, WON, DRAWN, LOST_AT_LIMIT, WON_AT_LIMIT])
_FACING = np.array([PARTS.index(FACING[(points + 3) % 8 - 3]) for points in range(8)])

# Row 8 * seat + part of the dice is a gun's: whether it hits, the part that it hits, and the d6.
# Each tick of the weather has a row from WEATHER_DICE on: the weather die, the forecast, and the wind.
# Row OPENING_DICE says who fires first, and for round 1 the first weather card and the first wind.
WEATHER_DICE, OPENING_DICE = 16, 19
DICE = (OPENING_DICE + 1, 3)


@njit(cache=True)
def working(ship: Record, part: int) -> int:
    return 0 if ship.damage[part] >= ship.disabled_at else ship.cards[part]


@njit(cache=True)
def full_sails(sky: Record, ship: Record, heading: int, card: int) -> int:
    return int(ship.sails[5 * sky.wind_strength[card] + abs((sky.wind - heading + 3) % 8 - 3)])


@njit(cache=True)
def obstacle(sky: Record, x: int, y: int) -> int:
    """Returns 0 for open sky, 1 for a rock, and 2 for a square off the board."""
    return (sky.rock_rows[y] >> x) & 1 if 0 <= x < sky.width and 0 <= y < sky.height else 2


@njit(cache=True)
def offset(ship: Record, foe: Record) -> tuple[int, int]:
    """How far the foe lies ahead and to starboard. On a diagonal heading both are √2 too large."""
    hx, hy, dx, dy = STEP[ship.heading, 0], STEP[ship.heading, 1], foe.x - ship.x, foe.y - ship.y
    return hx * dx + hy * dy, hx * dy - hy * dx


@njit(cache=True)
def apart(ship: Record, foe: Record) -> int:
    return int(max(abs(foe.x - ship.x), abs(foe.y - ship.y)))


@njit(cache=True)
def off_beacon(sky: Record, x: int, y: int) -> int:
    """The squares to the beacon's area."""
    return int(max(0, sky.left - x, x - sky.right, sky.top - y, y - sky.bottom))


@njit(cache=True)
def hit_chance(sky: Record, squares: int) -> float:
    return (20 - squares) / 20 if squares < 20 else sky.long_shot * max(0, 26 - squares) / 120


@njit(cache=True)
def in_cover(sky: Record, ship: Record, foe: Record) -> bool:
    dx, dy = foe.x - ship.x, foe.y - ship.y
    for rock in range(sky.rocks):
        x, y = sky.rock_x[rock] - ship.x, sky.rock_y[rock] - ship.y
        if x * (x - dx) <= 0 and y * (y - dy) <= 0 and 2 * abs(dx * y - dy * x) < abs(dx) + abs(dy):
            return True
    return False


@njit(cache=True)
def fallen(ship: Record) -> bool:
    worst = 0
    for part in range(8):
        worst = max(worst, ship.damage[part])
    return bool(worst >= ship.durability)


@njit(cache=True)
def outcome(ship: Record, foe: Record) -> int:
    return LOST * fallen(ship) + WON * fallen(foe)


@njit(cache=True)
def _hurt(ship: Record, part: int, damage: int) -> None:
    ship.damage[part] = min(ship.durability, ship.damage[part] + damage)


@njit(cache=True)
def kindle(sky: Record, ship: Record, wet: int) -> None:
    """Marks the fires that burn at the next tick."""
    for part in range(8):
        ship.live[part] = ship.fire[part] > 0 and not wet and not (sky.holds and ship.doused[part])


@njit(cache=True)
def burn(ship: Record) -> None:
    for part in range(8):
        if ship.live[part]:
            if ship.fire[part] < ship.max_fire:
                ship.fire[part] += 1
            else:
                _hurt(ship, part, 1)


@njit(cache=True)
def _course(sky: Record, ship: Record) -> int:
    """Turns the ship, and gives its speed."""
    heading = (ship.heading + working(ship, HELM)) % 8
    sails, full = working(ship, SAILS), full_sails(sky, ship, heading, sky.active)
    speed = working(ship, FURNACE) + (full if sails == 2 else (full + 1) // 2 * sails)
    if speed or working(ship, BOW):
        ship.heading = heading
    return 0 if working(ship, BOW) else speed


@njit(cache=True)
def _aim(sky: Record, ship: Record, speed: int, steps: bool) -> tuple[int, int, bool, bool]:
    """The square that the ship will hold, whether it steps there, and whether it is halted."""
    if not steps:
        return ship.x + 0, ship.y + 0, False, False
    x, y = ship.x + STEP[ship.heading, 0], ship.y + STEP[ship.heading, 1]
    met = obstacle(sky, x, y)
    if met == 1:
        _hurt(ship, BOW, speed)
    return (ship.x + 0, ship.y + 0, False, True) if met else (x, y, True, False)


@njit(cache=True)
def _move(sky: Record, a: Record, b: Record) -> None:
    speed_a, speed_b = _course(sky, a), _course(sky, b)
    slow_a, slow_b = max(speed_a, 1), max(speed_b, 1)
    for instant in range(1, slow_a * slow_b + 1):
        ax, ay, a_steps, a_halts = _aim(sky, a, speed_a, speed_a > 0 and instant % slow_b == 0)
        bx, by, b_steps, b_halts = _aim(sky, b, speed_b, speed_b > 0 and instant % slow_a == 0)
        crossing = a_steps and b_steps and a.x + ax == b.x + bx and a.y + ay == b.y + by
        if crossing or (ax == bx and ay == by):
            _hurt(a, BOW if a_steps else _FACING[(b.heading + 4 - a.heading) % 8], speed_a + speed_b)
            _hurt(b, BOW if b_steps else _FACING[(a.heading + 4 - b.heading) % 8], speed_a + speed_b)
            return
        a.x, a.y, b.x, b.y = ax, ay, bx, by
        speed_a, speed_b = 0 if a_halts else speed_a, 0 if b_halts else speed_b


@njit(cache=True)
def _lay_guns(sky: Record, ship: Record, foe: Record, clear: bool) -> None:
    along, abeam = offset(ship, foe)
    bears = clear and abs(abeam) >= abs(along) and apart(ship, foe) <= ship.within
    for part in range(8):
        manned = working(ship, part) > 0 and ship.ready[part] > 0
        ship.firing[part] = bears and SIDE[part] * abeam > 0 and manned
    kindle(sky, ship, sky.wet[sky.active])


@njit(cache=True)
def sail(sky: Record, ship: Record, foe: Record) -> int:
    """Plays from the crews' orders up to the first shot, which takes no dice. Returns the result so far."""
    for tick in range(sky.ticks - 1):
        for one in (ship, foe):
            kindle(sky, one, sky.was_wet[tick])
            burn(one)
        if outcome(ship, foe):
            return outcome(ship, foe)
    _move(sky, ship, foe)
    clear = apart(ship, foe) <= sky.gun_range[sky.active] and not in_cover(sky, ship, foe)
    _lay_guns(sky, ship, foe, clear)
    _lay_guns(sky, foe, ship, clear)
    return outcome(ship, foe)


@njit(cache=True)
def fire(sky: Record, pair: Array, chance: float, dice: Array) -> int:
    """Fires the guns that were laid, each with this chance. Gives the number of hits."""
    hits = 0
    for seat in (sky.first + 0, 1 - sky.first):
        ship, foe = pair[seat], pair[1 - seat]
        for gun in range(8):
            if ship.firing[gun] and working(ship, gun) and not outcome(ship, foe):
                ship.cards[gun] = 0
                shot = dice[8 * seat + gun]
                if shot[0] < chance:
                    part, d6, hits = int(8 * shot[1]), int(6 * shot[2]), hits + 1
                    foe.fire[part] = min(foe.max_fire, foe.fire[part] + ship.ignites[d6])
                    _hurt(foe, part, ship.harm[d6])
            ship.firing[gun] = 0
    return hits


@njit(cache=True)
def let_burn(pair: Array) -> int:
    """Lets the fires burn at the end of a round, unless the guns have ended the battle."""
    if not outcome(pair[0], pair[1]):
        burn(pair[0])
        burn(pair[1])
    return outcome(pair[0], pair[1])


@njit(cache=True)
def _draw_forecast(sky: Record, draw: float) -> None:
    if not sky.deck.sum():
        sky.deck[:] = sky.copies
        sky.deck[sky.active] -= 1
    sky.next = np.searchsorted(sky.deck.cumsum(), int(draw * sky.deck.sum()), side="right")
    sky.deck[sky.next] -= 1


@njit(cache=True)
def _weather_on(sky: Record, dice: Array) -> None:
    sky.die -= 1
    if not sky.die:
        sky.active, sky.die = sky.next, 1 + int(6 * dice[0])
        _draw_forecast(sky, dice[1])
        if sky.shifts_wind[sky.active]:
            sky.wind = int(8 * dice[2])


@njit(cache=True)
def _open_round(sky: Record, dice: Array) -> None:
    _weather_on(sky, dice[WEATHER_DICE])
    sky.first = int(2 * dice[OPENING_DICE, 0])
    for tick in range(sky.ticks - 1):
        sky.was_wet[tick] = sky.wet[sky.active]
        _weather_on(sky, dice[WEATHER_DICE + 1 + tick])


@njit(cache=True)
def deal_weather(sky: Record, dice: Array) -> None:
    """Rolls the weather, the wind and the initiative that open a battle."""
    sky.deck[:] = sky.copies
    _draw_forecast(sky, dice[OPENING_DICE, 1])
    sky.die, sky.wind = 1, int(8 * dice[OPENING_DICE, 2])
    _open_round(sky, dice)


@njit(cache=True)
def roll(sky: Record, pair: Array, dice: Array) -> int:
    """Plays the rest of the round after `sail`, and returns the first ship's result."""
    a, b = pair[0], pair[1]
    fire(sky, pair, hit_chance(sky, apart(a, b)), dice)
    if let_burn(pair):
        return outcome(a, b)
    if sky.goal:
        a.points += not off_beacon(sky, a.x, a.y)
        b.points += not off_beacon(sky, b.x, b.y)
        if max(a.points, b.points) >= sky.goal and a.points != b.points:
            return WON if a.points > b.points else LOST
    if sky.round_number >= sky.limit:
        lead = a.points - b.points or b.damage.sum() - a.damage.sum()
        return WON_AT_LIMIT if lead > 0 else LOST_AT_LIMIT if lead < 0 else DRAWN
    sky.round_number += 1
    _open_round(sky, dice)
    return GOES_ON
