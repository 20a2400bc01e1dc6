"""Finished matches as they count for each person."""

import sqlite3
from collections.abc import Collection, Iterator, Mapping
from dataclasses import asdict, astuple, dataclass
from datetime import UTC, datetime
from typing import Literal

from bot.model.match import Match
from bot.store import careers, seasons
from bot.store.careers import Tally
from bot.store.transaction import Transaction, Value

Result = Literal["won", "lost", "drawn"]


@dataclass(frozen=True)
class Finish:
    """Where a captain finished. A correction can change all of it but the team."""

    team: str
    place: int  # This is the team's place, from 1.
    result: Result
    # These are the points afterwards. If the match did not rate them, this and `change` are None.
    points: int | None
    change: int | None
    rated: bool
    ruled: bool  # A moderator's ruling gave the result.


@dataclass(frozen=True)
class Entry:
    """One captain's result in one match. Results of database format 1 have no team, place or points."""

    match: int
    season: int
    finished_at: datetime
    user: int
    name: str
    team: str | None
    place: int | None
    result: Result
    points: int | None
    change: int | None
    rounds: int
    rounds_taken_part: int
    shots: int
    hits: int
    rated: bool
    ruled: bool


_COUNTED = "sequence, finished_at, match"  # Results from before database format 4 all have the sequence 0.
_ENTRIES = """
    SELECT match, season, finished_at, user, coalesce(name, ''), team, place, result, points, change,
        rounds, rounds_taken_part, shots, hits, rated, ruled
    FROM results LEFT JOIN members USING (user, guild)
"""


async def add(tx: Transaction, match: Match, rows: Mapping[int, tuple[Finish, Tally]], now: datetime) -> None:
    """Store each captain's result in the current season. The key lets a match count only once."""
    guild = match.venue.guild
    # The clock cannot give the order in which matches were counted, since it may stand still or go back.
    [(sequence,)] = await tx.rows(
        "SELECT coalesce(max(sequence), 0) + 1 FROM results WHERE guild IS ?", guild
    )
    shared: dict[str, Value] = {"match": match.id, "guild": guild, "finished_at": now.timestamp()}
    shared |= {"season": await seasons.current(tx, guild), "sequence": sequence}
    for user, (finish, tally) in rows.items():
        row = shared | {"user": user, "ai_level": _ai_level(match, user)} | asdict(finish) | asdict(tally)
        await tx.run(
            f"INSERT INTO results ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})", *row.values()
        )
    await careers.count(tx, match.id, 1)


def _ai_level(match: Match, user: int) -> str | None:
    """The level of the AI that had its seat in a duel from the start, if the person kept theirs."""
    if match.battle and match.battle.had_ai and len(match.seats) == 2 and match.seat_of(user):
        return match.seats[0].ai or match.seats[1].ai
    return None


async def amend(tx: Transaction, match_id: int, finishes: Mapping[int, Finish]) -> None:
    await careers.count(tx, match_id, -1)
    for user, finish in finishes.items():
        columns = ", ".join(f"{name} = ?" for name in asdict(finish))
        sql = f"UPDATE results SET {columns} WHERE match = ? AND user = ?"
        await tx.run(sql, *astuple(finish), match_id, user)
    await careers.count(tx, match_id, 1)


async def save_scoring(tx: Transaction, match: Match) -> None:
    """Write how an ended match counts, and leave the rest of it as it is."""
    sql = "UPDATE matches SET state = json_set(state, '$.scoring', json(?)) WHERE id = ?"
    await tx.run(sql, match.scoring.model_dump_json(), match.id)


async def season_of(tx: Transaction, match_id: int) -> int | None:
    """Return the season in which a match was counted, or None if it has no results."""
    row = await tx.row("SELECT season FROM results WHERE match = ?", match_id)
    return row["season"] if row else None


async def in_counted_order(tx: Transaction, guild: int, season: int, first: int = 0) -> dict[int, list[int]]:
    """Return a season's matches, each with those who have a result in it.

    It starts at the match `first`, or with the season if that was counted before database format 4.
    """
    found: dict[int, list[int]] = {}
    sql = (
        "SELECT match, user FROM results WHERE guild = ? AND season = ?"
        f" AND sequence >= coalesce((SELECT sequence FROM results WHERE match = ?), 0) ORDER BY {_COUNTED}"
    )
    for match, user in await tx.rows(sql, guild, season, first):
        found.setdefault(match, []).append(user)
    return found


async def last_counted(tx: Transaction, numbers: Collection[int]) -> int | None:
    """Return the one of these matches that was counted last."""
    marks = ", ".join("?" * len(numbers))
    rows = await tx.rows(f"SELECT match FROM results WHERE match IN ({marks}) ORDER BY {_COUNTED}", *numbers)
    return rows[-1]["match"] if rows else None


async def latest(tx: Transaction, user: int, guild: int | None, limit: int) -> list[Entry]:
    """Return a person's results, newest first: in one server, or with None everywhere."""
    newest = "finished_at DESC, sequence DESC, match DESC"
    sql = f"{_ENTRIES} WHERE user = ?1 AND (?2 IS NULL OR guild = ?2) ORDER BY {newest} LIMIT ?3"
    return [_entry(row) for row in await tx.rows(sql, user, guild, limit)]


def of_server(connection: sqlite3.Connection, guild: int, season: int | None) -> Iterator[Entry]:
    """Yield a server's results, oldest first: of one season, or with None of all."""
    sql = (
        f"{_ENTRIES} WHERE guild = ?1 AND (?2 IS NULL OR season = ?2) ORDER BY {_COUNTED}, place, result DESC"
    )
    return map(_entry, connection.execute(sql, (guild, season)))


def _entry(row: sqlite3.Row) -> Entry:
    match, season, at, *rest = row
    return Entry(match, season, datetime.fromtimestamp(at, UTC), *rest)
