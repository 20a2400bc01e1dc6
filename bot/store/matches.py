"""Queries on matches and on who sits in them."""

import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from pydantic import TypeAdapter, ValidationError

from bot.model.match import AiLevel, Header, Match, Status
from bot.store import drafts
from bot.store.errors import CorruptMatch, parsing
from bot.store.scrubbing import without_person
from bot.store.transaction import Transaction, Value

LIVE = "status IN ('lobby', 'running', 'paused')"
_COLUMNS = (*Header.model_fields, "owed")
_HEADERS = f"SELECT {', '.join(Header.model_fields)} FROM matches"
_SITS_IN = "id IN (SELECT match FROM captains WHERE user = ?)"
_PLAYS = f"{_SITS_IN} AND lesson IS NULL"  # a lesson is in no list, and under no limit
_ENTERED = "id IN (SELECT match FROM entrants WHERE user = ?)"
_STARTED = "EXISTS (SELECT 1 FROM battles WHERE match = id)"
_HOLDS = "channel = ? AND home IS NOT channel"  # one that awaits its thread does not hold the channel
_DOCUMENT = TypeAdapter(dict[str, Any])
_STAND_INS = Header(guild=None, channel=None, maker=None, language="en", status="running")


def match_from(row: sqlite3.Row) -> Match:
    with parsing(row["id"], "state"):
        state = _DOCUMENT.validate_json(row["state"])
        match = Match.model_validate(state | {name: row[name] for name in _COLUMNS})
        if match.under_way and not _seats_fit(match):
            raise CorruptMatch(match.id, "state")
        return match


def _seats_fit(match: Match) -> bool:
    ships = {ship.id for ship in match.start.ships} if match.start else set()
    return bool(ships) and {seat.ship for seat in match.seats} | set(match.conceded) <= ships


async def load(tx: Transaction, match_id: int) -> Match | None:
    row = await tx.row("SELECT * FROM matches WHERE id = ?", match_id)
    return match_from(row) if row else None


async def whole_or_header(tx: Transaction, header: Header) -> Header:
    """Return the whole Match, or the header as it is if the match's state cannot be read."""
    with suppress(CorruptMatch):
        return await load(tx, header.id) or header
    return header


async def readable(tx: Transaction, headers: Iterable[Header]) -> list[Match]:
    """Load these matches, leaving out any that cannot be read."""
    found = [await whole_or_header(tx, header) for header in headers]
    return [match for match in found if isinstance(match, Match)]


async def new_id(tx: Transaction) -> int:
    """Insert an empty row and return its number, for `save` to fill in the same transaction."""
    return await tx.insert(
        "INSERT INTO matches (language, status, round, saved_at, state) VALUES ('', '', 0, 0, '')"
    )


async def save(tx: Transaction, match: Header, due_at: datetime | None, now: datetime | None) -> None:
    """Write a match. A bare header writes its status alone, for a match whose state cannot be read.

    `now` shows that the bot was in reach at that moment; None, that it was not.
    """
    whole = isinstance(match, Match)
    columns = _COLUMNS[1:] if whole else ("status", "pause")
    await tx.run(
        f"UPDATE matches SET {', '.join(f'{name} = ?' for name in columns)},"
        " due_at = ?, saved_at = coalesce(?, saved_at), state = coalesce(?, state) WHERE id = ?",
        *(getattr(match, name) for name in columns),
        due_at.timestamp() if due_at else None,
        now.timestamp() if now else None,
        match.model_dump_json(exclude=set(_COLUMNS)) if whole else None,
        match.id,
    )


async def erase(tx: Transaction, match_id: int, user: int, stand_in: AiLevel = "normal") -> None:
    """Take one person and their drafts out of a match whose state cannot be read. All else is kept."""
    row = await tx.row("SELECT CAST(state AS TEXT) FROM matches WHERE id = ?", match_id)
    state, ships = without_person(row[0] if row else "", user, stand_in)
    await tx.run("UPDATE matches SET state = ?, maker = nullif(maker, ?) WHERE id = ?", state, user, match_id)
    for ship in ships:
        await drafts.discard(tx, match_id, ship)
    await tx.run("DELETE FROM captains WHERE match = ? AND user = ?", match_id, user)


async def set_captains(tx: Transaction, match_id: int, users: set[int]) -> None:
    await tx.run("DELETE FROM captains WHERE match = ?", match_id)
    for user in users:
        await tx.run("INSERT INTO captains VALUES (?, ?)", match_id, user)


async def captains(tx: Transaction, match_id: int) -> list[int]:
    return [row["user"] for row in await tx.rows("SELECT user FROM captains WHERE match = ?", match_id)]


async def _headers(tx: Transaction, where: str, *values: Value) -> list[Header]:
    return [_header(row) for row in await tx.rows(f"{_HEADERS} WHERE {where}", *values)]


def _header(row: sqlite3.Row) -> Header:
    """Read a header, with defaults for spoilt columns, which would break every list that it is in."""
    try:
        return Header.model_validate(dict(row))
    except ValidationError as error:
        spoilt = {str(problem["loc"][0]) for problem in error.errors()}
        return Header.model_validate(dict(row) | _STAND_INS.model_dump(include=spoilt))


async def header(tx: Transaction, match_id: int) -> Header | None:
    return next(iter(await _headers(tx, "id = ?", match_id)), None)


async def live(tx: Transaction) -> list[Header]:
    return await _headers(tx, f"{LIVE} ORDER BY id")


async def live_or_due(tx: Transaction) -> list[Header]:
    return await _headers(tx, f"{LIVE} OR due_at IS NOT NULL ORDER BY id")


async def live_in_channel(tx: Transaction, channel: int) -> Header | None:
    return next(iter(await _headers(tx, f"{_HOLDS} AND {LIVE}", channel)), None)


async def awaiting_thread_in(tx: Transaction, channel: int) -> list[Header]:
    return await _headers(tx, f"channel = ? AND home = channel AND {LIVE} ORDER BY id", channel)


async def last_in_channel(tx: Transaction, channel: int) -> Header | None:
    """The match that is being played there, or else the latest that was."""
    found = await _headers(tx, f"{_HOLDS} AND {_STARTED} ORDER BY {LIVE} DESC, id DESC LIMIT 1", channel)
    return next(iter(found), None)


async def live_in_guild(tx: Transaction, guild: int) -> list[Header]:
    return await _headers(tx, f"guild = ? AND {LIVE} ORDER BY id", guild)


async def live_of(tx: Transaction, user: int) -> list[Header]:
    # The plus keeps SQLite from choosing the index on status, which grows with the number of matches.
    return await _headers(tx, f"{_PLAYS} AND +{LIVE} ORDER BY id", user)


async def ended_but_due_of(tx: Transaction, user: int) -> list[Header]:
    """Return a person's ended matches in which some captain is away, and has yet to be told the result."""
    return await _headers(tx, f"{_PLAYS} AND NOT {LIVE} AND +due_at IS NOT NULL ORDER BY id", user)


async def open_lessons_of(tx: Transaction, user: int) -> list[Header]:
    return await _headers(tx, f"{_SITS_IN} AND lesson IS NOT NULL AND +{LIVE} ORDER BY id", user)


async def last_finished_of(tx: Transaction, user: int) -> Header | None:
    found = await _headers(tx, f"{_PLAYS} AND +status = 'finished' ORDER BY id DESC LIMIT 1", user)
    return next(iter(found), None)


async def finished(tx: Transaction, guild: int | None, user: int) -> list[Header]:
    """Return a server's finished matches, or with no server the person's own; newest first."""
    whose = "guild = ?" if guild else _PLAYS
    return await _headers(tx, f"{whose} AND +status = 'finished' ORDER BY id DESC", guild or user)


async def lobbies_run_by(tx: Transaction, user: int) -> list[Header]:
    return await _headers(tx, "maker = ? AND +status = 'lobby' ORDER BY id", user)


async def lobbies_closed_since(tx: Transaction, maker: int, since: datetime) -> list[Header]:
    """Return a person's lobbies that have closed since then without a match."""
    where = f"maker = ? AND +status = 'cancelled' AND saved_at > ? AND NOT {_STARTED}"
    return await _headers(tx, where, maker, since.timestamp())


async def all_naming(tx: Transaction, user: int) -> list[Header]:
    return await _headers(tx, f"{_SITS_IN} OR {_ENTERED} OR maker = ?", user, user, user)


async def live_naming(tx: Transaction, guild: int, user: int) -> list[Header]:
    """Return a server's open matches in which a person has a seat, or had one."""
    return await _headers(tx, f"({_SITS_IN} OR {_ENTERED}) AND guild = ? AND {LIVE}", user, user, guild)


async def due(tx: Transaction, now: datetime, limit: int) -> list[int]:
    rows = await tx.rows(
        "SELECT id FROM matches WHERE due_at <= ? ORDER BY due_at LIMIT ?", now.timestamp(), limit
    )
    return [row["id"] for row in rows]


async def next_due(tx: Transaction) -> datetime | None:
    # The bound leaves out a spoilt value, which is no date.
    row = await tx.row("SELECT due_at FROM matches WHERE due_at < 1e11 ORDER BY due_at LIMIT 1")
    return datetime.fromtimestamp(row["due_at"], UTC) if row else None


async def any_running(tx: Transaction) -> bool:
    """Whether any deadline runs: a round's, a lobby's or a tournament's."""
    found = await tx.row(
        "SELECT 1 FROM matches WHERE status IN ('lobby', 'running')"
        " UNION ALL SELECT 1 FROM tournaments WHERE due_at IS NOT NULL LIMIT 1"
    )
    return found is not None


async def owe_time(
    tx: Transaction, status: Status, since: datetime, now: datetime, at_least: float, urgent: float
) -> None:
    """Credit each match of this status with the time since the bot was last seen working."""
    lost = "(?2 - max(?1, saved_at))"
    await tx.run(
        f"UPDATE matches SET owed = owed + {lost}, due_at = CASE WHEN {lost} > ?4 THEN ?2 ELSE due_at END"
        f" WHERE status = ?5 AND {lost} >= ?3",
        since.timestamp(),
        now.timestamp(),
        at_least,
        urgent,
        status,
    )
