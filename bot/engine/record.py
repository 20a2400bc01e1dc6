"""A battle's record: enough to replay every round and derive every roll."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from pydantic import StrictBool, StrictInt

from bot.engine.dice import SeededDice
from bot.engine.ending import concede
from bot.engine.events import Event, Fell, Shot
from bot.engine.gunnery import hit_chance
from bot.engine.parts import PerPart, per_part
from bot.engine.position import Name, Position, Sky, Table, no_unknown_keys, round_number
from bot.engine.round import resolve
from bot.engine.setup import begin
from bot.engine.sheet import Orders, Sheet


@no_unknown_keys
@dataclass(frozen=True, kw_only=True)
class PlayedRound:
    """Round 0 has `crews`, later ones `orders`. Concessions come first, and may leave nothing to play."""

    round: StrictInt
    conceded: tuple[Name, ...] = ()
    crews: dict[Name, Table] = field(default_factory=dict)
    orders: dict[Name, Sheet] = field(default_factory=dict)
    events: tuple[Event, ...]
    position: Position | Sky  # after the round; a Sky only if a concession ended round 0


@no_unknown_keys
@dataclass(frozen=True, kw_only=True)
class Record:
    format: Literal["airship-battle-record"] = "airship-battle-record"
    version: Literal[1] = 1
    seed: str  # hex
    commitment: str
    names: dict[Name, str] = field(default_factory=dict)  # of ships, where captains chose them
    cancelled: StrictBool = False
    setup: Sky
    rounds: tuple[PlayedRound, ...]

    def last_sky(self) -> Sky:
        return self.rounds[-1].position if self.rounds else self.setup

    def events(self) -> Iterator[tuple[int, Event]]:
        """Every event, with its round."""
        return ((played.round, event) for played in self.rounds for event in played.events)


def play_round(
    sky: Sky,
    seed: bytes,
    *,
    conceded: Sequence[str] = (),
    crews: Mapping[str, PerPart] | None = None,
    orders: Orders | None = None,
) -> PlayedRound:
    """Play the round that `sky` stands before, with the dice that the seed gives it."""
    number = round_number(sky)
    log: list[Event] = []
    for ship_id in conceded:
        sky = concede(sky, ship_id, log)
    if not sky.outcome:
        dice = SeededDice(seed, number)
        sky, events = (
            resolve(sky, orders or {}, dice) if isinstance(sky, Position) else begin(sky, crews or {}, dice)
        )
        log += events
    return PlayedRound(
        round=number,
        conceded=tuple(conceded),
        crews={ship_id: per_part(crew) for ship_id, crew in (crews or {}).items()},
        orders=dict(orders or {}),
        events=tuple(log),
        position=sky,
    )


@dataclass(frozen=True)
class Luck:
    shots: int
    hits: int
    expected_hits: float


def luck(record: Record, ship_id: str) -> Luck:
    shots = [event for _, event in record.events() if isinstance(event, Shot) and event.ship == ship_id]
    expected = sum(hit_chance(shot.distance, record.setup.rules) for shot in shots)
    return Luck(len(shots), sum(shot.hit is not None for shot in shots), expected)


def falls(record: Record) -> dict[str, tuple[int, Fell]]:
    """The round in which each fallen ship fell, and how; in the order of falling."""
    return {event.ship: (number, event) for number, event in record.events() if isinstance(event, Fell)}
