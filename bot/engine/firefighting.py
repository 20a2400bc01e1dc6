"""Advice on a ship's fires: how many hands each takes once they get there, and the moves that send them.

Weather beyond the forecast counts as dry, so only a new hit can make things worse than foretold.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from bot.engine.choices import legal_douses
from bot.engine.crew import walk
from bot.engine.damage import burn, dry_ticks, ticks_a_round
from bot.engine.parts import GUNS, MOVES_TO, NEIGHBOURS, PARTS, Part
from bot.engine.position import Position, Ship
from bot.engine.ruleset import WeatherCard
from bot.engine.sheet import Move, Sheet, find_fault

_HORIZON = 20  # So many rounds are enough to walk a whole crew across the ship, and then to douse.


@dataclass(frozen=True)
class FireAdvice:
    """The advice on one fire. This round counts as 1. None means that the crew cannot do it in time."""

    part: Part
    level: int
    hands: int  # So many hands are there now.
    to_hold: int | None  # So many stop it doing damage, at the size that it has once they arrive.
    to_put_out: int | None  # So many put it out.
    arrives_in: int  # They are all there after this many rounds.
    out_in: int | None  # It goes out in this round, if the advice is followed each round.
    falls_in: int | None  # Left alone, it brings the ship down in this round. None means not soon.
    sheet: Sheet  # This is the draft with this round's dousing and moves added.
    helped_by: WeatherCard | None = None  # This wet weather slows the fire before it is put out.


@dataclass(frozen=True)
class _Attempt:
    hands: int
    sheet: Sheet
    arrives_in: int
    holds: bool
    out_in: int | None
    wet: bool = False  # It is True if wet weather slowed the fire meanwhile.


def fire_advice(position: Position, ship_id: str, sheet: Sheet) -> list[FireAdvice]:
    """Advice on each of the ship's fires, given its legal draft; the most dangerous comes first."""
    ship = position.ship(ship_id)
    return [_advise(position, ship, sheet, part) for part in ship.fires_by_danger()]


def send_help(position: Position, ship_id: str, sheet: Sheet) -> Sheet:
    """The draft with help sent to the most dangerous fire that can still be held; unchanged if it is sent."""
    return next((told.sheet for told in fire_advice(position, ship_id, sheet) if told.to_hold), sheet)


def _falls_in(position: Position, ship: Ship, part: Part) -> int | None:
    for rounds in range(1, _HORIZON + 1):
        for _ in range(dry_ticks(position, rounds)):
            ship = burn(ship, [part], [])
        if not ship.aloft:
            return rounds
    return None


def _advise(position: Position, ship: Ship, sheet: Sheet, part: Part) -> FireAdvice:
    hold = out = None
    for hands in range(ship.numbers.crew_to_douse, ship.numbers.crew + 1, ship.numbers.crew_to_douse):
        attempt = _attempt(position, ship, sheet, part, hands)
        hold = hold or (attempt if attempt.holds else None)
        if attempt.out_in:
            out = attempt
            break
    best = out or hold
    wet_card = position.weather.active if position.conditions.wet else position.weather.next
    return FireAdvice(
        part=part,
        level=ship.fire[part],
        hands=ship.crew[part],
        to_hold=hold.hands if hold else None,
        to_put_out=out.hands if out else None,
        arrives_in=best.arrives_in if best else 0,
        out_in=out.out_in if out else None,
        falls_in=_falls_in(position, ship, part),
        sheet=best.sheet if best else sheet,
        helped_by=wet_card if out and out.wet else None,
    )


def _attempt(position: Position, ship: Ship, draft: Sheet, part: Part, hands: int) -> _Attempt:
    """Play the fire forward while this many hands gather at it, and those who are there douse."""
    first = sheet = _first_sheet(position, ship, draft, part, hands)
    walking, holds, wet = 0, True, False
    for rounds in range(1, _HORIZON + 1):
        gathered, damage = ship.crew[part] >= hands, ship.damage[part]
        douses = sheet.douse.count(part)
        ship = walk(replace(ship, fire={**ship.fire, part: ship.fire[part] - douses}), sheet, [])
        walking += not gathered
        if not ship.fire[part]:
            return _Attempt(hands, first, walking, True, rounds, wet)
        if not (douses and position.rules.doused_fire == "holds"):
            dry = dry_ticks(position, rounds)
            wet = wet or dry < ticks_a_round(position.rules)
            for _ in range(dry):
                ship = burn(ship, [part], [])
        if not ship.aloft:
            return _Attempt(hands, first, walking, False, None)
        holds = holds and not (gathered and ship.damage[part] > damage)
        douses = min(ship.fire[part], ship.crew[part] // ship.numbers.crew_to_douse)
        sheet = Sheet(douse=(part,) * douses, moves=_help(ship, part, hands, ()))
    return _Attempt(hands, first, walking, holds, None)


def _first_sheet(position: Position, ship: Ship, draft: Sheet, part: Part, hands: int) -> Sheet:
    """The draft with help sent. Dousing comes before repairs and loading, but not before steering."""
    freed = draft.with_repairs(part, 0)
    if part in GUNS or ship.disabled(part):
        freed = freed.with_setting(ship, part, ship.cards[part])
    most = max(legal_douses(ship, freed, part))
    sheet = draft if draft.douse.count(part) >= most else freed.with_douses(part, most)

    moves = _help(ship, part, hands, draft.moves)
    for move in (Counter(draft.moves) - Counter(moves)).elements():
        kept = replace(sheet, moves=(*moves, move))
        if MOVES_TO[part][move[1]] <= MOVES_TO[part][move[0]] and not find_fault(position, ship.id, kept):
            moves = kept.moves
    return sheet if Counter(moves) == Counter(draft.moves) else replace(sheet, moves=moves)


def _help(ship: Ship, part: Part, hands: int, planned: tuple[Move, ...]) -> tuple[Move, ...]:
    """This round's moves toward having that many hands at the part."""
    missing = max(0, min(hands - ship.crew[part], ship.numbers.crew_moves))
    return tuple(move for _, move in sorted(_candidates(ship, part, planned))[:missing])


def _candidates(ship: Ship, part: Part, planned: tuple[Move, ...]) -> Iterator[tuple[tuple[int, ...], Move]]:
    """Yield each hand's move toward the part, with a key that sorts the nearest and least needed first."""
    steps = MOVES_TO[part]
    for source in PARTS:
        nearer = [goal for goal in NEIGHBOURS[source] if steps[goal] < steps[source]]
        sent = [goal for start, goal in planned if start == source and goal in nearer]
        for hand in range(ship.crew[source] if nearer else 0):
            last = hand == ship.crew[source] - 1
            needed = bool(ship.fire[source]) + last * {"helm": 3, "furnace": 2}.get(source, 1)
            goal = sent[hand] if hand < len(sent) else min(nearer, key=lambda goal: goal not in GUNS)
            yield (steps[source], hand >= len(sent), needed), (source, goal)
