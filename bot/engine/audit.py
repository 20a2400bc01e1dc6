"""Checks that a record is the battle which its seeds, set-up and orders give."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest
from typing import Any

from bot.engine.compass import STEP, distance
from bot.engine.dice import SEED_BYTES, commitment
from bot.engine.formats import ImpossiblePosition, check_sky, dump_events, dump_sky, place, shown
from bot.engine.layout import CLEAR_OF_ROCKS
from bot.engine.placement import is_full_crew
from bot.engine.position import Board, Position, Ship, Sky
from bot.engine.record import PlayedRound, Record, play_round
from bot.engine.ruleset import CLASSIC
from bot.engine.sheet import IllegalSheet

DUEL_DISTANCE = 29


def first_difference(record: Record) -> str | None:
    """Describe the first thing in the record that the rules and the seed do not give, or return None."""
    return next(_differences(record), None)


# Only the first item is ever taken from these generators, so each check may rely on all those before it.
def _differences(record: Record) -> Iterator[str]:
    yield from _untrue_seed("seed", record.seed, record.commitment)
    for number, later in enumerate(record.later_seeds, 1):
        yield from _untrue_seed(f"later_seeds, entry {number}, seed", later.seed, later.commitment)
    sky = record.setup
    yield from (f"set-up, {problem}" for problem in _impossible_start(sky))
    if sky.ruleset == CLASSIC:  # A scenario has a ruleset of its own, and may start in any way.
        yield from (f"set-up, {problem}" for problem in unusual_start(sky))
    for ship_id in sorted(record.names.keys() - {ship.id for ship in sky.ships}):
        yield f"names: there is no ship {ship_id}"
    for number, played in enumerate(record.rounds):
        if sky.outcome:
            yield f"round {number}: the battle had already ended"
        if played.round != number:
            yield f"round {number}: is missing or out of order, and round {played.round} stands in its place"
        seed = bytes.fromhex(record.seed_of(number))
        yield from (f"round {number}, {problem}" for problem in _untrue_round(sky, seed, played))
        sky = played.position
    if sky.outcome and record.cancelled:
        yield "cancelled: the battle was played to its end"
    if not sky.outcome and not record.cancelled:
        yield f"round {len(record.rounds)}: is missing, since the battle has neither ended nor been cancelled"


def _untrue_seed(where: str, seed: str, promised: str) -> Iterator[str]:
    if not re.fullmatch(f"[0-9a-fA-F]{{{2 * SEED_BYTES}}}", seed):
        yield f"{where}: must be {2 * SEED_BYTES} hexadecimal digits"
    if (digest := commitment(bytes.fromhex(seed))) != promised.lower():
        yield f"{where}: its SHA-256 is {digest}, but the commitment is {shown(promised)}"


def _impossible_start(sky: Sky) -> Iterator[str]:
    if sky.outcome:
        yield "outcome: the battle cannot be over before it starts"
    try:
        check_sky(sky)
    except ImpossiblePosition as error:
        yield str(error)


def unusual_start(sky: Sky) -> Iterator[str]:
    """Each way in which a set-up departs from the rulebook's start, as only a scenario may.

    It does not require the squares of `layout`, so that old records still verify if those change.
    """
    board, standard = sky.board, Board()
    if (board.width, board.height) != (standard.width, standard.height):
        yield f"board: must be {standard.width} by {standard.height} squares"
    if any(sky.goal.points.values()):
        yield f"{sky.goal.key}, points: every team starts at 0"
    for ship in sky.ships:
        if not ship.aloft:
            yield f"ship {ship.id}, aloft: every ship starts aloft"
        for name, table in (("cards", ship.cards), ("damage", ship.damage), ("fire", ship.fire)):
            if any(table.values()):
                yield f"ship {ship.id}, {name}: every part starts at 0"
        if any(distance(rock, ship.at) <= CLEAR_OF_ROCKS for rock in board.rocks):
            yield f"ship {ship.id}, at: no ship starts within {CLEAR_OF_ROCKS} squares of a rock"
        dx, dy = STEP[ship.heading]
        if math.cos(math.atan2(dy, dx) - _bearing_of_centre(board, ship)) < math.cos(math.pi / 4):
            yield f"ship {ship.id}, heading: every ship starts heading toward the centre"
    ring = [ship.team for ship in sorted(sky.ships, key=lambda ship: _bearing_of_centre(board, ship))]
    if sum(team != ring[seat - 1] for seat, team in enumerate(ring)) > len(set(ring)):
        yield "ships: team-mates start side by side"
    if len(sky.ships) == 2:
        if distance(sky.ships[0].at, sky.ships[1].at) != DUEL_DISTANCE:
            yield f"ships: a duel starts {DUEL_DISTANCE} squares apart"
        if board.rocks != {(board.width - 1 - x, board.height - 1 - y) for x, y in board.rocks}:
            yield "board, rocks: a duel's rocks are symmetric about the centre"


def _bearing_of_centre(board: Board, ship: Ship) -> float:
    return math.atan2((board.height - 1) / 2 - ship.at[1], (board.width - 1) / 2 - ship.at[0])


def _untrue_round(sky: Sky, seed: bytes, played: PlayedRound) -> Iterator[str]:
    yield from _impossible_deeds(sky, played)
    try:
        true = play_round(
            sky,
            seed,
            conceded=played.conceded,
            crews=played.crews,
            orders=played.orders,
            agreed_draw=played.agreed_draw,
        )
    except IllegalSheet as error:
        rule = error.fault.rule.replace("_", " ")
        yield f"ship {error.ship}, orders, {error.fault.field}: the sheet breaks a rule ({rule})"
        return
    events = zip_longest(dump_events(played.events), dump_events(true.events))
    for number, (claimed, actual) in enumerate(events, 1):
        if claimed and actual and claimed["kind"] == actual["kind"]:
            about = f"{actual['kind']}, ship {actual['ship']}" if "ship" in actual else actual["kind"]
            yield from (f"event {number} ({about}), {line}" for line in _unlike(claimed, actual))
        else:
            yield f"event {number}: {_contrast(claimed and claimed['kind'], actual and actual['kind'])}"
    skies = [played.position, true.position]
    if played.position.board == true.position.board:  # Thousands of rocks are slow to write out.
        skies = [replace(each, board=Board()) for each in skies]
    yield from (f"position, {line}" for line in _unlike(*map(dump_sky, skies)))


def _impossible_deeds(sky: Sky, played: PlayedRound) -> Iterator[str]:
    teams = {ship.id: ship.team for ship in sky.aloft()}
    for ship_id in played.conceded:
        if len(set(teams.values())) < 2:
            yield f"conceded: the battle had ended before ship {ship_id} conceded"
        if teams.pop(ship_id, None) is None:
            yield f"conceded: no ship {ship_id} is aloft"
    if played.agreed_draw and len(set(teams.values())) < 2:
        yield "agreed_draw: the battle had already ended"
    if played.crews and isinstance(sky, Position):
        yield "crews: crew are placed in round 0 only"
    if played.orders and not isinstance(sky, Position):
        yield "orders: there are none in round 0"
    known = {ship.id for ship in sky.ships}
    for ship_id in sorted((played.crews.keys() | played.orders.keys()) - known):
        yield f"ship {ship_id}: there is no such ship"
    for ship_id, crew in played.crews.items():
        if not is_full_crew(crew, sky.ship(ship_id).numbers):
            yield f"ship {ship_id}, crews: this is not one full crew"


def _unlike(claimed: dict[str, Any], actual: dict[str, Any]) -> Iterator[str]:
    for path, ours, theirs in _leaves(claimed, actual, ()):
        yield f"{place(path, actual)}: {_contrast(ours, theirs)}"


def _leaves(
    claimed: Any, actual: Any, path: tuple[int | str, ...]
) -> Iterator[tuple[tuple[int | str, ...], Any, Any]]:
    """Yield each place where two JSON values differ. A short list, such as a square, counts as one value."""
    if claimed == actual:
        return
    if isinstance(claimed, dict) and isinstance(actual, dict):
        for key in actual | claimed:
            yield from _leaves(claimed.get(key), actual.get(key), (*path, key))
    elif path[-1] in ("ships", "rocks"):
        for index, (ours, theirs) in enumerate(zip_longest(claimed, actual)):
            yield from _leaves(ours, theirs, (*path, index))
    else:
        yield path, claimed, actual


def _contrast(claimed: object, actual: object) -> str:
    ours, theirs = ("none" if value is None else shown(value) for value in (claimed, actual))
    return f"the record has {ours}, but the seed and the rules give {theirs}"
