"""A started match's seeds, its set-up, and the rounds played. Stored rounds are never replayed to load it.

The board and the ruleset stand in the set-up, and are not stored again with each round.
"""

import asyncio
import json
from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.engine.dice import SEED_BYTES, commitment
from bot.engine.formats import adapter, dump_round
from bot.engine.position import Sky
from bot.engine.record import LaterSeed, PlayedRound, Record
from bot.model import Stored
from bot.model.match import UnreadableMatch
from bot.store.errors import parsing, read_document
from bot.store.transaction import Transaction


@dataclass(frozen=True)
class Seeds:
    dice: bytes = field(repr=False)
    ai: bytes = field(repr=False)  # The AI has its own seed, so that it learns nothing of the dice.


class Absences(Stored):
    late: Sequence[str] = ()  # These ships' drafts were played without Ready.
    flown: Sequence[str] = ()  # The AI flew these ships for an absent captain.
    forced: bool = False


@dataclass(frozen=True)
class StoredRecord:
    """A battle so far, fetched but not yet parsed: that takes longer, and needs no lock."""

    match_id: int
    seed: bytes = field(repr=False)
    later_seeds: tuple[LaterSeed, ...] = field(repr=False)
    setup: Sky
    rounds: Sequence[str]

    async def parse(self) -> Record:
        """Parse it off the event loop. It holds the seed: give it out only once the match is over."""
        return await asyncio.to_thread(self._parse)

    def _parse(self) -> Record:
        with parsing(self.match_id, "record"):
            rounds = tuple(
                adapter(PlayedRound).validate_json(text).completed_from(self.setup) for text in self.rounds
            )
        return Record(
            seed=self.seed.hex(),
            commitment=commitment(self.seed),
            later_seeds=self.later_seeds,
            setup=self.setup,
            rounds=rounds,
        )


async def begin(tx: Transaction, match_id: int, seeds: Seeds, setup: Sky) -> None:
    await tx.run(
        "INSERT INTO battles VALUES (?, ?, ?, ?)",
        match_id,
        seeds.dice,
        seeds.ai,
        adapter(Sky).dump_json(setup).decode(),
    )


async def reseal(tx: Transaction, match_id: int, from_round: int, seeds: Seeds) -> None:
    """Give a match new seeds for this round and all later ones."""
    await tx.run(
        "INSERT INTO later_seeds (match, from_round, seed) VALUES (?, ?, ?)", match_id, from_round, seeds.dice
    )
    await tx.run("UPDATE battles SET ai_seed = ? WHERE match = ?", seeds.ai, match_id)


async def seeds(tx: Transaction, match_id: int) -> Seeds:
    """Return the seeds for the round that is open."""
    first, later = await _first_seeds(tx, match_id), await _later_seeds(tx, match_id)
    return Seeds(bytes.fromhex(later[-1].seed), first.ai) if later else first


async def _first_seeds(tx: Transaction, match_id: int) -> Seeds:
    row = await tx.row("SELECT seed, ai_seed FROM battles WHERE match = ?", match_id)
    if row is None:
        raise UnreadableMatch(match_id, "seed")
    return Seeds(*(_whole(seed, match_id) for seed in row))


async def _later_seeds(tx: Transaction, match_id: int) -> tuple[LaterSeed, ...]:
    rows = await tx.rows("SELECT from_round, seed FROM later_seeds WHERE match = ? ORDER BY rowid", match_id)
    return tuple(
        LaterSeed(from_round=from_round, seed=_whole(seed, match_id).hex(), commitment=commitment(seed))
        for from_round, seed in rows
    )


def _whole(seed: object, match_id: int) -> bytes:
    if not isinstance(seed, bytes) or len(seed) != SEED_BYTES:
        raise UnreadableMatch(match_id, "seed")
    return seed


async def setup(tx: Transaction, match_id: int) -> Sky:
    row = await tx.row("SELECT setup FROM battles WHERE match = ?", match_id)
    return read_document(adapter(Sky).validate_json, row, "setup", match_id, "set-up")


async def add_round(tx: Transaction, match_id: int, played: PlayedRound, absences: Absences) -> None:
    """Store a played round. The key on (match, round) makes a second resolution fail."""
    await tx.run(
        "INSERT INTO rounds VALUES (?, ?, ?, ?)",
        match_id,
        played.round,
        json.dumps(dump_round(played, whole=False), separators=(",", ":")),
        absences.model_dump_json(),
    )


async def played_round(tx: Transaction, match_id: int, number: int) -> tuple[PlayedRound, Absences]:
    row = await tx.row("SELECT played, absences FROM rounds WHERE match = ? AND round = ?", match_id, number)
    played = read_document(adapter(PlayedRound).validate_json, row, "played", match_id, f"round {number}")
    return (
        played.completed_from(await setup(tx, match_id)),
        read_document(Absences.model_validate_json, row, "absences", match_id, f"round {number}"),
    )


async def first_round(tx: Transaction, match_id: int) -> int:
    """Return the number of the first stored round. It is 0 unless the match began in mid-battle."""
    [(first,)] = await tx.rows("SELECT coalesce(min(round), 0) FROM rounds WHERE match = ?", match_id)
    return int(first)


async def absences(tx: Transaction, match_id: int) -> dict[int, Absences]:
    """Return who was absent in each stored round."""
    rows = await tx.rows("SELECT round, absences FROM rounds WHERE match = ?", match_id)
    with parsing(match_id, "record"):
        return {row["round"]: Absences.model_validate_json(row["absences"]) for row in rows}


async def stored_record(tx: Transaction, match_id: int) -> StoredRecord:
    rows = await tx.rows("SELECT played FROM rounds WHERE match = ? ORDER BY round", match_id)
    return StoredRecord(
        match_id,
        (await _first_seeds(tx, match_id)).dice,
        await _later_seeds(tx, match_id),
        await setup(tx, match_id),
        [row["played"] for row in rows],
    )


async def record(tx: Transaction, match_id: int) -> Record:
    """Load the battle so far inside a transaction that depends on it. To show it, use `stored_record`."""
    return await (await stored_record(tx, match_id)).parse()
