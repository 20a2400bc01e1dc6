"""Queries on tournaments. Who takes part is kept in rows, so forgetting someone needs no document."""

from datetime import UTC, datetime
from typing import Any

from pydantic import TypeAdapter

from bot.model.tournament import CORRECTIONS_FOR, Tournament, TournamentHeader
from bot.store.outbox import PROBED
from bot.store.transaction import Transaction, Value

OPEN = "status IN ('sign_up', 'running')"
_MAY_GO_ON = f"channel NOT IN ({PROBED})"
_COLUMNS = tuple(TournamentHeader.model_fields)
_DOCUMENT = TypeAdapter(dict[str, Any])
_ENTERED = "id IN (SELECT tournament FROM contestants WHERE user = ?)"
_FINISHED_SINCE = "status = 'finished' AND saved_at > ?"
_MATCH_STATE = "coalesce(matches.pause, matches.status)"


class CorruptTournament(Exception):
    """A tournament's stored state cannot be read."""


async def new_id(tx: Transaction, guild: int, channel: int) -> int:
    """Insert an empty row and return its number, for `save` to fill in the same transaction."""
    sql = "INSERT INTO tournaments (guild, channel, status, saved_at, state) VALUES (?, ?, '', 0, '')"
    return await tx.insert(sql, guild, channel)


async def load(tx: Transaction, number: int) -> Tournament | None:
    row = await tx.row("SELECT * FROM tournaments WHERE id = ?", number)
    if row is None:
        return None
    contestants = await tx.rows(
        "SELECT seed, c.user, coalesce(name, '') AS name, withdrawn FROM contestants AS c"
        " LEFT JOIN members ON members.user = c.user AND guild = ? WHERE tournament = ? ORDER BY seed",
        row["guild"],
        number,
    )
    try:
        state = _DOCUMENT.validate_json(row["state"]) | {name: row[name] for name in _COLUMNS}
        return Tournament.model_validate(state | {"contestants": list(map(dict, contestants))})
    except ValueError:
        raise CorruptTournament(f"the state of tournament {number} cannot be read") from None


async def save(tx: Transaction, tournament: Tournament, due_at: datetime | None, now: datetime) -> None:
    """Write a tournament, and note how its open duels stand: it is due as soon as one of them changes."""
    number = tournament.id
    await tx.run(
        "UPDATE tournaments SET maker = ?, status = ?, due_at = ?, saved_at = ?, state = ? WHERE id = ?",
        tournament.maker,
        tournament.status,
        due_at.timestamp() if due_at else None,
        now.timestamp(),
        _state(tournament),
        number,
    )
    await tx.run("DELETE FROM contestants WHERE tournament = ?", number)
    if tournament.contestants:
        rows = [(number, x.seed, x.user, x.withdrawn) for x in tournament.contestants]
        marks = ", ".join(["(?, ?, ?, ?)"] * len(rows))
        await tx.run(f"INSERT INTO contestants VALUES {marks}", *(value for row in rows for value in row))
    duels = [pairing.open_duel.match for pairing in tournament.pairings if pairing.open_duel]
    await tx.run("DELETE FROM open_duels WHERE tournament = ?", number)
    await tx.run(
        f"INSERT INTO open_duels SELECT id, ?, {_MATCH_STATE} FROM matches"
        f" WHERE id IN ({', '.join('?' * len(duels))})",
        number,
        *duels,
    )


async def save_timers(tx: Transaction, tournament: Tournament) -> None:
    """Write a tournament whose times have moved, and have it looked at. What it has yet to see stays so."""
    sql = "UPDATE tournaments SET state = ?, due_at = 0 WHERE id = ?"
    await tx.run(sql, _state(tournament), tournament.id)


def _state(tournament: Tournament) -> str:
    return tournament.model_dump_json(exclude={*_COLUMNS, "contestants"})


async def abandon(tx: Transaction, number: int) -> list[int]:
    """Mark a tournament cancelled without reading its state, and return the matches that were open."""
    await tx.run("UPDATE tournaments SET status = 'cancelled', due_at = NULL WHERE id = ?", number)
    rows = await tx.rows("SELECT match FROM open_duels WHERE tournament = ?", number)
    await tx.run("DELETE FROM open_duels WHERE tournament = ?", number)
    return [row["match"] for row in rows]


async def header(tx: Transaction, number: int) -> TournamentHeader | None:
    return next(iter(await _headers(tx, "id = ?", number)), None)


async def open_numbers(tx: Transaction) -> list[int]:
    return [row["id"] for row in await tx.rows(f"SELECT id FROM tournaments WHERE {OPEN}")]


async def open_in_guild(tx: Transaction, guild: int) -> list[TournamentHeader]:
    return await _headers(tx, f"guild = ? AND {OPEN} ORDER BY id", guild)


async def open_of(tx: Transaction, user: int) -> list[TournamentHeader]:
    return await _headers(tx, f"{_ENTERED} AND {OPEN} ORDER BY id", user)


async def has_entered(tx: Transaction, number: int, user: int) -> bool:
    return bool(await _headers(tx, f"id = ? AND {_ENTERED}", number, user))


async def latest_in_channel(tx: Transaction, channel: int) -> TournamentHeader | None:
    return next(iter(await _headers(tx, "channel = ? ORDER BY id DESC LIMIT 1", channel)), None)


async def latest_started_in(tx: Transaction, channel: int) -> TournamentHeader | None:
    where = "channel = ? AND status IN ('running', 'finished') ORDER BY id DESC LIMIT 1"
    return next(iter(await _headers(tx, where, channel)), None)


async def any_correctable(tx: Transaction, guild: int | None, now: datetime) -> bool:
    """Whether a server has a tournament that is running, or may have finished too lately to be final."""
    where = f"guild = ? AND (status = 'running' OR {_FINISHED_SINCE}) LIMIT 1"
    return bool(await _headers(tx, where, guild, (now - CORRECTIONS_FOR).timestamp()))


async def of_open_duel(tx: Transaction, match_id: int) -> int | None:
    """Return the number of the tournament that waits for this match, even if the match cannot be read."""
    row = await tx.row("SELECT tournament FROM open_duels WHERE match = ?", match_id)
    return row["tournament"] if row else None


async def latest_of(tx: Transaction, guild: int | None, user: int) -> TournamentHeader | None:
    """Return a server's latest tournament, or with no server the latest that the person entered."""
    found = await _headers(
        tx, f"{'guild = ?' if guild else _ENTERED} ORDER BY id DESC LIMIT 1", guild or user
    )
    return next(iter(found), None)


async def due(tx: Transaction, now: datetime) -> list[int]:
    """Return the tournaments whose time has come, or whose duels have changed."""
    # For a plain UNION, newer SQLite reads every tournament in order instead of using the index.
    rows = await tx.rows(
        f"SELECT id FROM tournaments WHERE ({OPEN} OR saved_at = 0) AND {_MAY_GO_ON}"
        " AND due_at <= ? UNION ALL"
        f" SELECT tournament FROM open_duels CROSS JOIN matches ON id = match WHERE seen != {_MATCH_STATE}",
        now.timestamp(),
    )
    return sorted({row[0] for row in rows})


async def mark_restored(tx: Transaction, now: datetime) -> None:
    """Have every tournament that can still change looked at, as one not saved since a restore."""
    sql = f"UPDATE tournaments SET saved_at = 0, due_at = 0 WHERE {OPEN} OR {_FINISHED_SINCE}"
    await tx.run(sql, (now - CORRECTIONS_FOR).timestamp())


async def predates_restore(tx: Transaction, number: int) -> bool:
    return await tx.row("SELECT 1 FROM tournaments WHERE id = ? AND saved_at = 0", number) is not None


async def next_due(tx: Transaction) -> datetime | None:
    [(soonest,)] = await tx.rows(f"SELECT min(due_at) FROM tournaments WHERE {OPEN} AND {_MAY_GO_ON}")
    return None if soonest is None else datetime.fromtimestamp(soonest, UTC)


async def mark_due(tx: Transaction, user: int) -> None:
    """Have this person's open tournaments looked at, and their posts brought up to date."""
    await tx.run(f"UPDATE tournaments SET due_at = 0 WHERE {_ENTERED} AND {OPEN}", user)


async def post(tx: Transaction, number: int) -> int | None:
    """Return the id of the message that is the tournament's post."""
    row = await tx.row("SELECT post FROM tournaments WHERE id = ?", number)
    return row["post"] if row else None


async def save_post(tx: Transaction, number: int, message: int) -> None:
    await tx.run("UPDATE tournaments SET post = ? WHERE id = ?", message, number)


async def last_post(tx: Transaction, number: int) -> int | None:
    """Return the id of the message that names the champion."""
    row = await tx.row("SELECT last_post FROM tournaments WHERE id = ?", number)
    return row["last_post"] if row else None


async def save_last_post(tx: Transaction, number: int, message: int) -> None:
    await tx.run("UPDATE tournaments SET last_post = ? WHERE id = ?", message, number)


async def _headers(tx: Transaction, where: str, *values: Value) -> list[TournamentHeader]:
    rows = await tx.rows(f"SELECT {', '.join(_COLUMNS)} FROM tournaments WHERE {where}", *values)
    return [TournamentHeader.model_validate(dict(row)) for row in rows]
