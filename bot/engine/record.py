"""A battle's record: enough to replay every round and derive every roll."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, Self

from pydantic import FailFast, Field, StrictBool, StrictInt

from bot.engine.dice import SeededDice
from bot.engine.ending import agree_draw, as_judged, brought_down, concede
from bot.engine.events import Event, Fell, Returned, Shot
from bot.engine.gunnery import hit_chance
from bot.engine.parts import PerPart, per_part
from bot.engine.position import Position, Sky, Table, round_number
from bot.engine.round import resolve
from bot.engine.setup import begin
from bot.engine.shapes import Name, no_unknown_keys, omit_if
from bot.engine.sheet import Orders, Sheet

NEWEST_VERSION = 3
# These keys of a position never change in a battle, and can be large. Rounds may leave them to the set-up.
UNCHANGING = ("board", "ruleset")


@no_unknown_keys
@dataclass(frozen=True, kw_only=True)
class PlayedRound:
    """One round as it was played. Round 0 has `crews`, later ones `orders`.

    Concessions come first, then a draw by agreement. Either may leave nothing to play.
    """

    round: StrictInt
    conceded: tuple[Name, ...] = ()
    agreed_draw: Annotated[StrictBool, omit_if(False)] = False
    crews: dict[Name, Table] = field(default_factory=dict)
    orders: dict[Name, Sheet] = field(default_factory=dict)
    events: Annotated[tuple[Event, ...], FailFast()]
    position: Position | Sky  # This is the table after the round. It is a Sky if no die was ever rolled.

    def completed_from(self, setup: Sky) -> Self:
        """Put back what is UNCHANGING into a round that was read without it."""
        unchanging = {key: getattr(setup, key) for key in UNCHANGING}
        return replace(self, position=replace(self.position, **unchanging))


@no_unknown_keys
@dataclass(frozen=True, kw_only=True)
class LaterSeed:
    """A new seed that the match was given while under way. It gives the dice from `from_round` on."""

    from_round: Annotated[StrictInt, Field(ge=0)]
    seed: str  # It is in hexadecimal.
    commitment: str


@no_unknown_keys
@dataclass(frozen=True, kw_only=True)
class Record:
    """A whole battle. `version` is raised automatically if the record uses something that version 1 lacks."""

    format: Literal["airship-battle-record"] = "airship-battle-record"
    version: Literal[1, 2, 3] = field(default=1, compare=False)
    seed: str  # It is in hexadecimal.
    commitment: str
    later_seeds: Annotated[tuple[LaterSeed, ...], FailFast(), omit_if(())] = ()  # The oldest is first.
    names: dict[Name, str] = field(default_factory=dict)  # It holds the ship names that captains chose.
    cancelled: StrictBool = False
    setup: Sky
    rounds: Annotated[tuple[PlayedRound, ...], FailFast()]

    def __post_init__(self) -> None:
        plain = self.setup.ruleset.implied and not (self.setup.beacon or self.later_seeds)
        if not plain or any(played.agreed_draw for played in self.rounds):
            object.__setattr__(self, "version", max(self.version, 2))
        if self.setup.melee or self.setup.mission:
            object.__setattr__(self, "version", 3)

    def seed_of(self, round: int) -> str:
        """The seed that gives this round's dice: the last one sealed for it or for an earlier round."""
        return next((later.seed for later in self.later_seeds[::-1] if later.from_round <= round), self.seed)

    def without_seeds(self) -> Self:
        """The record as anyone may see it while the match goes on."""
        return replace(self, seed="", later_seeds=tuple(replace(each, seed="") for each in self.later_seeds))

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
    agreed_draw: bool = False,
) -> PlayedRound:
    """Play the next round from `sky`, with the dice that the seed gives that round."""
    number = round_number(sky)
    log: list[Event] = []
    for ship_id in conceded:
        sky = concede(sky, ship_id, log)
    agreed_draw = agreed_draw and not sky.outcome
    if agreed_draw:
        sky = agree_draw(sky, log)
    if not sky.outcome:
        dice = SeededDice(seed, number)
        sky, events = (
            resolve(sky, orders or {}, dice) if isinstance(sky, Position) else begin(sky, crews or {}, dice)
        )
        log += events
    return PlayedRound(
        round=number,
        conceded=tuple(conceded),
        agreed_draw=agreed_draw,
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
    """Count a ship's shots and hits, and the hits that were to be expected at those distances."""
    shots = [event for _, event in record.events() if isinstance(event, Shot) and event.ship == ship_id]
    expected = sum(hit_chance(shot.distance, record.setup.rules) for shot in shots)
    return Luck(len(shots), sum(shot.hit is not None for shot in shots), expected)


def falls(record: Record) -> dict[str, tuple[int, Fell]]:
    """The round in which each ship fell that did not return, and how; in the order of falling."""
    fallen = {}
    for number, event in record.events():
        if isinstance(event, Fell):
            fallen[event.ship] = number, event
        elif isinstance(event, Returned):
            del fallen[event.ship]
    return fallen


def places(record: Record) -> dict[str, int]:
    """Map each team of a finished battle to the number of teams that did better. Several at 0 is a draw.

    The goal ranks the teams that are still in, unless they agreed a draw. The rest rank by when they fell.
    """
    sky = as_judged(record.last_sky(), record.rounds[-1].events if record.rounds else ())
    fallen = falls(record)
    ranks: dict[str, tuple[int, ...]] = {ship.team: (0,) for ship in sky.ships}
    for order, (ship_id, (number, fell)) in enumerate(fallen.items()):
        # Concessions come one by one, before the ships that fall together in that round.
        ranks[sky.ship(ship_id).team] = (0, number, order if fell.cause == "conceded" else len(fallen))
    agreed = any(played.agreed_draw for played in record.rounds)
    ranks |= {team: (1,) if agreed else (1, *rank) for team, rank in sky.goal.ranks(sky).items()}
    return {team: sum(other > rank for other in ranks.values()) for team, rank in ranks.items()}


def rounds_downed(record: Record) -> dict[str, list[int]]:
    """The rounds in which each ship was brought down."""
    rounds: dict[str, list[int]] = {ship.id: [] for ship in record.setup.ships}
    for played in record.rounds:
        for ship in brought_down(played.position, played.events):
            rounds[ship.id].append(played.round)
    return rounds
