"""Figures about battles: when the shooting starts, and which parts of the game get used."""

import statistics
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from bot.engine.compass import distance
from bot.engine.events import CardTurned, Doused, Event, Fell, Repaired, Sailed, Shot
from bot.engine.record import PlayedRound, Record, falls

STALL = 4  # So many rounds in a row with no move and no shot count as a stall.


@dataclass(frozen=True)
class ShipTally:
    """What one ship did in one battle."""

    rounds: int
    squares: int  # The ship flew so many squares.
    shots: tuple[int, ...]  # It lists the distance of each shot.
    set_sails: bool
    doused: bool
    repaired: bool


@dataclass(frozen=True)
class Tally:
    """How one battle went."""

    first_shot: int | None = None  # The first shot came in this round.
    quiet_rounds: int = 0  # So many rounds had no shot.
    first_fallen_waits: int | None = None  # So many rounds were played without the first ship to fall.
    stalled: bool = False
    ships: tuple[ShipTally, ...] = ()  # There is one for each seat.


@dataclass(frozen=True)
class Habits:
    """How ships fought. `sails`, `dousing` and `repairs` are the shares of ships that used them at all."""

    speed: float | None
    shot_distance: float | None
    sails: float | None
    dousing: float | None
    repairs: float | None


@dataclass(frozen=True)
class Figures:
    """Many battles together. Each median is over the battles in which the thing happened, or else None."""

    first_shot: float | None  # This is the median round.
    battles_without_a_shot: int
    quiet_rounds: float  # This is the mean for a battle.
    first_fallen_waits: float | None  # This is the median number of rounds.
    stalls: int  # So many battles had a stall.
    habits: Habits


def tally(record: Record) -> Tally:
    rounds = record.rounds[1:]
    shooting = [played.round for played in rounds if _has(played, Shot)]
    any_fell = any(_has(played, Fell) for played in rounds)
    waits = [
        rounds[-1].round - number for number, _ in falls(record).values()
    ]  # A ship that returns has none.
    events = [event for played in rounds for event in played.events]
    return Tally(
        first_shot=min(shooting, default=None),
        quiet_rounds=len(rounds) - len(shooting),
        first_fallen_waits=max(waits, default=0) if any_fell else None,
        stalled=any(still and len(list(run)) >= STALL for still, run in groupby(rounds, _is_still)),
        ships=tuple(
            _ship_tally([event for event in events if getattr(event, "ship", None) == ship.id])
            for ship in record.setup.ships
        ),
    )


def figures(tallies: Sequence[Tally]) -> Figures:
    return Figures(
        first_shot=_median(each.first_shot for each in tallies),
        battles_without_a_shot=sum(each.first_shot is None for each in tallies),
        quiet_rounds=mean([each.quiet_rounds for each in tallies]) or 0.0,
        first_fallen_waits=_median(each.first_fallen_waits for each in tallies),
        stalls=sum(each.stalled for each in tallies),
        habits=habits([ship for each in tallies for ship in each.ships]),
    )


def habits(ships: Sequence[ShipTally]) -> Habits:
    rounds = sum(ship.rounds for ship in ships)
    return Habits(
        speed=round(sum(ship.squares for ship in ships) / rounds, 4) if rounds else None,
        shot_distance=mean([squares for ship in ships for squares in ship.shots]),
        sails=mean([ship.set_sails for ship in ships]),
        dousing=mean([ship.doused for ship in ships]),
        repairs=mean([ship.repaired for ship in ships]),
    )


def _ship_tally(events: Sequence[Event]) -> ShipTally:
    flights = [distance(event.start, event.end) for event in events if isinstance(event, Sailed)]
    return ShipTally(
        rounds=len(flights),
        squares=sum(flights),
        shots=tuple(event.distance for event in events if isinstance(event, Shot)),
        set_sails=any(isinstance(e, CardTurned) and e.part == "sails" and e.setting for e in events),
        doused=any(isinstance(event, Doused) for event in events),
        repaired=any(isinstance(event, Repaired) for event in events),
    )


def _has(played: PlayedRound, kind: type) -> bool:
    return any(isinstance(event, kind) for event in played.events)


def _is_still(played: PlayedRound) -> bool:
    moved = any(isinstance(event, Sailed) and event.start != event.end for event in played.events)
    return not (moved or _has(played, Shot))


def mean(values: Sequence[float]) -> float | None:
    return round(statistics.fmean(values), 4) if values else None


def _median(values: Iterable[int | None]) -> float | None:
    known = [value for value in values if value is not None]
    return statistics.median(known) if known else None
