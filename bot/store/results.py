"""Finished matches as they count for a person, and each server's ratings."""

from collections.abc import Collection, Mapping
from dataclasses import asdict, astuple, dataclass
from datetime import UTC, datetime
from typing import Literal

from bot.model.match import Match
from bot.scenarios import AI_LEVELS, AiLevel
from bot.store import seasons
from bot.store.transaction import Transaction, Value

Result = Literal["won", "lost", "drawn"]


@dataclass(frozen=True)
class Tally:
    shots: int
    hits: int
    expected_hits: float
    rounds: int
    rounds_taken_part: int


@dataclass(frozen=True)
class Career:
    won: int
    lost: int
    drawn: int
    tally: Tally


@dataclass(frozen=True)
class Rating:
    user: int
    name: str
    mu: float
    sigma: float
    matches: int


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


@dataclass(frozen=True)
class Rivalry:
    """How often someone finished ahead of, behind and level with this opponent."""

    user: int
    name: str
    won: int
    lost: int
    drawn: int


@dataclass(frozen=True)
class AiRecord:
    """How someone's duels against one level of the AI have ended."""

    level: AiLevel
    won: int
    lost: int
    drawn: int


_COUNTED = "sequence, finished_at, match"  # Results from before database format 4 all have the sequence 0.
_RATINGS = "SELECT user, name, mu, sigma, matches FROM ratings WHERE guild = ?"
# Results of format 1 name no team. Two are surely opponents if their results differ, or if they drew a duel.
_RIVALRIES = """
    SELECT user, coalesce(name, ''), sum(lead > 0), sum(lead < 0), sum(lead = 0) FROM (
        SELECT theirs.user, theirs.guild,
            coalesce(theirs.place - ours.place, (theirs.result = 'lost') - (ours.result = 'lost')) AS lead
        FROM results AS ours JOIN results AS theirs ON theirs.match = ours.match AND theirs.user != ours.user
        WHERE ours.user = ? AND +ours.guild = ? AND coalesce(
            ours.team != theirs.team,
            ours.result != theirs.result
                OR ours.result = 'drawn' AND (SELECT count(*) FROM results WHERE match = ours.match) = 2
        )
    ) LEFT JOIN members USING (user, guild) GROUP BY user ORDER BY count(*) DESC, user
"""
# A duel counts if the AI had its seat from the start, and the person still had theirs at the end.
_AGAINST_AI = """
    SELECT json_extract(seat.value, '$.ai') AS level,
        sum(result = 'won'), sum(result = 'lost'), sum(result = 'drawn')
    FROM results JOIN matches ON matches.id = match,
        json_each(iif(json_valid(state), state, '{}'), '$.seats') AS seat
    WHERE user = ?1 AND (?2 IS NULL OR results.guild = ?2) AND solo IS NOT 'lesson' AND CASE
        WHEN seat.type = 'object' THEN json_array_length(state, '$.seats') = 2
            AND json_extract(state, '$.battle.had_ai')
            AND ?1 IN (json_extract(state, '$.seats[0].user'), json_extract(state, '$.seats[1].user'))
    END GROUP BY level
"""


async def add(
    tx: Transaction, match_id: int, guild: int | None, rows: Mapping[int, tuple[Finish, Tally]], now: datetime
) -> None:
    """Store each captain's result in the current season. The key lets a match count only once."""
    # The clock cannot give the order in which matches were counted, since it may stand still or go back.
    [(sequence,)] = await tx.rows(
        "SELECT coalesce(max(sequence), 0) + 1 FROM results WHERE guild IS ?", guild
    )
    shared: dict[str, Value] = {"match": match_id, "guild": guild, "finished_at": now.timestamp()}
    shared |= {"season": await seasons.current(tx, guild), "sequence": sequence}
    for user, (finish, tally) in rows.items():
        row = shared | {"user": user} | asdict(finish) | asdict(tally)
        await tx.run(
            f"INSERT INTO results ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})", *row.values()
        )


async def amend(tx: Transaction, match_id: int, user: int, finish: Finish) -> None:
    columns = ", ".join(f"{name} = ?" for name in asdict(finish))
    sql = f"UPDATE results SET {columns} WHERE match = ? AND user = ?"
    await tx.run(sql, *astuple(finish), match_id, user)


async def save_scoring(tx: Transaction, match: Match) -> None:
    """Write how an ended match counts, and leave the rest of it as it is."""
    sql = "UPDATE matches SET state = json_set(state, '$.scoring', json(?)) WHERE id = ?"
    await tx.run(sql, match.scoring.model_dump_json(), match.id)


async def season_of(tx: Transaction, match_id: int) -> int | None:
    """Return the season in which a match was counted, or None if it has no results."""
    row = await tx.row("SELECT season FROM results WHERE match = ?", match_id)
    return row["season"] if row else None


async def in_counted_order(tx: Transaction, guild: int, season: int) -> dict[int, list[int]]:
    """Return a season's matches, each with those who have a result in it."""
    found: dict[int, list[int]] = {}
    sql = f"SELECT match, user FROM results WHERE guild = ? AND season = ? ORDER BY {_COUNTED}"
    for match, user in await tx.rows(sql, guild, season):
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
    where = f"user = ?1 AND (?2 IS NULL OR guild = ?2) ORDER BY {newest} LIMIT ?3"
    return await _entries(tx, where, user, guild, limit)


async def of_server(tx: Transaction, guild: int, season: int | None) -> list[Entry]:
    """Return a server's results, oldest first: of one season, or with None of all."""
    where = f"guild = ?1 AND (?2 IS NULL OR season = ?2) ORDER BY {_COUNTED}, place, result DESC"
    return await _entries(tx, where, guild, season)


async def _entries(tx: Transaction, where: str, *values: Value) -> list[Entry]:
    rows = await tx.rows(
        "SELECT match, season, finished_at, user, coalesce(name, ''), team, place, result, points, change,"
        " rounds, rounds_taken_part, shots, hits, rated, ruled"
        f" FROM results LEFT JOIN members USING (user, guild) WHERE {where}",
        *values,
    )
    return [Entry(match, season, datetime.fromtimestamp(at, UTC), *rest) for match, season, at, *rest in rows]


async def rivalries(tx: Transaction, user: int, guild: int) -> list[Rivalry]:
    """Return a person's record against each opponent in a server, the most often met first."""
    return [Rivalry(*row) for row in await tx.rows(_RIVALRIES, user, guild)]


async def against_ai(tx: Transaction, user: int, guild: int | None) -> list[AiRecord]:
    """Return a person's duels against each level that they have met: in one server, or with None anywhere."""
    counts = {level: rest for level, *rest in await tx.rows(_AGAINST_AI, user, guild)}
    return [AiRecord(level, *counts[level]) for level in AI_LEVELS if level in counts]


async def career(tx: Transaction, user: int, guild: int | None) -> Career:
    """Return a person's totals in one server, or with None everywhere, practice included."""
    sums = ("result = 'won'", "result = 'lost'", "result = 'drawn'", *Tally.__dataclass_fields__)
    rows = await tx.rows(
        f"SELECT {', '.join(f'coalesce(sum({what}), 0)' for what in sums)} FROM results"
        " WHERE user = ?1 AND (?2 IS NULL OR guild = ?2)",
        user,
        guild,
    )
    won, lost, drawn, *tally = rows[0]
    return Career(won, lost, drawn, Tally(*tally))


async def rating(tx: Transaction, guild: int, user: int) -> Rating | None:
    row = await tx.row(f"{_RATINGS} AND user = ?", guild, user)
    return Rating(*row) if row else None


async def ratings(tx: Transaction, guild: int) -> list[Rating]:
    return [Rating(*row) for row in await tx.rows(_RATINGS, guild)]


async def save_rating(tx: Transaction, guild: int, rating: Rating) -> None:
    await tx.run("INSERT OR REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?)", guild, *astuple(rating))


async def drop_unplayed_ratings(tx: Transaction, guild: int) -> None:
    await tx.run("DELETE FROM ratings WHERE guild = ? AND matches = 0", guild)


async def clear_ratings(tx: Transaction, guild: int) -> None:
    await tx.run("DELETE FROM ratings WHERE guild = ?", guild)
