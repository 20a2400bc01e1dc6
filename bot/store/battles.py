"""A started match's seeds, its set-up, and the rounds played. Stored rounds are never replayed to load it."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field

from pydantic import TypeAdapter

from bot.engine.dice import SEED_BYTES, commitment
from bot.engine.position import Sky
from bot.engine.record import PlayedRound, Record
from bot.model.match import Stored
from bot.store.errors import CorruptMatch, parsing, read_document
from bot.store.transaction import Transaction

_SKY = TypeAdapter(Sky)
_PLAYED = TypeAdapter(PlayedRound)


@dataclass(frozen=True)
class Seeds:
    dice: bytes = field(repr=False)
    ai: bytes = field(repr=False)  # apart, so that the AI learns nothing of the dice


class Absences(Stored):
    late: Sequence[str] = ()  # ships whose draft was played without Ready
    flown: Sequence[str] = ()  # ships that the AI flew for an absent captain
    forced: bool = False


async def begin(tx: Transaction, match_id: int, seeds: Seeds, setup: Sky) -> None:
    await tx.run(
        "INSERT INTO battles VALUES (?, ?, ?, ?)",
        match_id,
        seeds.dice,
        seeds.ai,
        _SKY.dump_json(setup).decode(),
    )


async def seeds(tx: Transaction, match_id: int) -> Seeds:
    row = await tx.row("SELECT seed, ai_seed FROM battles WHERE match = ?", match_id)
    if row is None or any(not isinstance(seed, bytes) or len(seed) != SEED_BYTES for seed in row):
        raise CorruptMatch(match_id, "seed")
    return Seeds(*row)


async def setup(tx: Transaction, match_id: int) -> Sky:
    row = await tx.row("SELECT setup FROM battles WHERE match = ?", match_id)
    return read_document(_SKY.validate_json, row, "setup", match_id, "set-up")


async def add_round(tx: Transaction, match_id: int, played: PlayedRound, absences: Absences) -> None:
    """Store a played round. The key on (match, round) makes a second resolution fail."""
    await tx.run(
        "INSERT INTO rounds VALUES (?, ?, ?, ?)",
        match_id,
        played.round,
        _PLAYED.dump_json(played).decode(),
        absences.model_dump_json(),
    )


async def played_round(tx: Transaction, match_id: int, number: int) -> tuple[PlayedRound, Absences]:
    row = await tx.row("SELECT played, absences FROM rounds WHERE match = ? AND round = ?", match_id, number)
    return (
        read_document(_PLAYED.validate_json, row, "played", match_id, f"round {number}"),
        read_document(Absences.model_validate_json, row, "absences", match_id, f"round {number}"),
    )


async def record(tx: Transaction, match_id: int) -> Record:
    """Load the battle so far. It holds the seed: give it out only once the match is over."""
    seed = (await seeds(tx, match_id)).dice
    rounds = []
    for row in await tx.rows("SELECT played FROM rounds WHERE match = ? ORDER BY round", match_id):
        with parsing(match_id, "record"):
            rounds.append(_PLAYED.validate_json(row["played"]))
        await asyncio.sleep(0)  # a long battle would otherwise hold up the event loop
    return Record(
        seed=seed.hex(), commitment=commitment(seed), setup=await setup(tx, match_id), rounds=tuple(rounds)
    )
