"""Queries on matches and on who is in them.

This is where an unreadable match is dealt with. Every query gives whole matches: one whose document cannot be
read comes as a stand-in with its columns and no seats, which can still be listed, paused and cancelled.
"""

import sqlite3
from collections.abc import Collection
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, Literal

from pydantic import TypeAdapter, ValidationError

from bot.model.match import Listed, Match, Timing, Venue
from bot.model.modes import SOLO_MODES, SoloKind
from bot.store import ids
from bot.store.outbox import PROBED
from bot.store.transaction import Transaction, Value

Role = Literal["follower", "removed"]  # These people hold no seat: they follow the match, or were put out.

LIVE = "status IN ('lobby', 'running', 'paused')"
_LIVE_OR_DUE = (
    f"id IN (SELECT id FROM matches WHERE {LIVE} UNION ALL SELECT id FROM matches WHERE due_at IS NOT NULL)"
)
_SITS_IN = "id IN (SELECT match FROM captains WHERE user = ? AND open = 1)"
_SELF_PACED = f"coalesce(solo, '') IN ({', '.join(repr(k) for k, m in SOLO_MODES.items() if m.self_paced)})"
_PLAYS = f"{_SITS_IN} AND NOT {_SELF_PACED}"
_STARTED = "EXISTS (SELECT 1 FROM battles WHERE match = id)"
_HOLDS = "channel = ? AND home IS NOT channel"  # A match that awaits its thread does not hold the channel.

# A match waits for the probes of its captains' DMs too, but not for one that keeps failing.
_MAY_GO_ON = (
    f"coalesce(channel, maker, 0) NOT IN ({PROBED}) AND id NOT IN (SELECT match FROM captains WHERE user IN"
    f" ({PROBED} AND address NOT IN (SELECT address FROM outbox WHERE attempts > 5)))"
)
_PLAIN_COLUMNS = ("id", "language", "maker", "status", "pause", "round")
_IN_COLUMNS: Any = {**dict.fromkeys([*_PLAIN_COLUMNS, "venue", "solo"], True), "timing": {"owed"}}
_DOCUMENT = TypeAdapter(dict[str, Any])
_LONG_AGO = datetime.fromtimestamp(0, UTC)


def match_from(row: sqlite3.Row) -> Match:
    columns = {name: row[name] for name in _PLAIN_COLUMNS}
    columns["venue"] = {name: row[name] for name in Venue.model_fields}
    columns["solo"] = row["solo"] and {"kind": row["solo"], "number": row["solo_number"]}
    with suppress(ValidationError):
        document = _DOCUMENT.validate_json(row["state"])
        document["timing"] = _DOCUMENT.validate_python(document.get("timing")) | {"owed": row["owed"]}
        match = Match.model_validate(document | columns)
        if not match.under_way or _seats_fit(match):
            return match
    return _stand_in(columns)


def _seats_fit(match: Match) -> bool:
    ships = {ship.id for ship in match.battle.start.ships} if match.battle else set()
    return (
        match.battle is not None and {*(seat.ship for seat in match.seats), *match.battle.conceded} <= ships
    )


def _stand_in(columns: dict[str, Any]) -> Match:
    """Build a match from those of its columns that can be read. If it runs, it is due, and so gets paused."""
    timing = Timing(opened_at=_LONG_AGO, deadline=_LONG_AGO)
    blank: dict[str, Any] = {"language": "en", "maker": None, "status": "running", "venue": {}, "options": {}}
    blank |= {"timing": timing.model_dump(), "unreadable": True}
    try:
        return Match.model_validate(blank | columns)
    except ValidationError as error:
        spoilt = {problem["loc"][0] for problem in error.errors()}
        return Match.model_validate(blank | {name: columns[name] for name in columns.keys() - spoilt})


async def new_id(tx: Transaction) -> int:
    """Insert an empty row and return its number, for `save` to fill in the same transaction."""
    return await tx.insert(
        "INSERT INTO matches (language, status, round, saved_at, state) VALUES ('', '', 0, 0, '')"
    )


async def save(tx: Transaction, match: Match, due_at: datetime | None, seen_at: datetime | None) -> None:
    """Write a match. `seen_at` is a moment at which captains could reach the bot, or None if they cannot.

    A stand-in writes only its status, so that what could not be read is kept.
    """
    row: dict[str, Value] = {"status": match.status, "pause": match.pause}
    row["due_at"] = due_at.timestamp() if due_at else None
    if seen_at:
        row["saved_at"] = seen_at.timestamp()
    if not match.unreadable:
        row |= match.model_dump(include={"language", "maker", "round"}) | match.venue.model_dump()
        row |= {"owed": match.timing.owed, "state": match.model_dump_json(exclude=_IN_COLUMNS)}
        if match.solo:
            row |= {"solo": match.solo.kind, "solo_number": match.solo.number}
    columns = ", ".join(f"{name} = ?" for name in row)
    await tx.run(f"UPDATE matches SET {columns} WHERE id = ?", *row.values(), match.id)
    if not match.unreadable:
        await _index_captains(tx, match)
    if match.over:
        await tx.run("UPDATE captains SET open = ? WHERE match = ?", due_at is not None, match.id)


async def _index_captains(tx: Transaction, match: Match) -> None:
    users = {seat.user for seat in match.seats if seat.user}
    if users != set(await captains(tx, match.id)):
        await tx.run("DELETE FROM captains WHERE match = ?", match.id)
        for user in users:
            await tx.run("INSERT INTO captains (match, user) VALUES (?, ?)", match.id, user)


async def captains(tx: Transaction, match_id: int) -> list[int]:
    """Return who has a seat in a match, also in one that cannot be read."""
    return [row["user"] for row in await tx.rows("SELECT user FROM captains WHERE match = ?", match_id)]


async def add_entrant(tx: Transaction, match_id: int, user: int) -> None:
    await tx.run("INSERT OR IGNORE INTO entrants VALUES (?, ?)", user, match_id)


async def drop_entrant(tx: Transaction, match_id: int, user: int) -> None:
    await tx.run("DELETE FROM entrants WHERE user = ? AND match = ?", user, match_id)


async def bystanders(tx: Transaction, match_id: int, role: Role) -> list[int]:
    rows = await tx.rows("SELECT user FROM bystanders WHERE match = ? AND role = ?", match_id, role)
    return [row["user"] for row in rows]


async def add_bystander(tx: Transaction, match_id: int, role: Role, user: int) -> None:
    await tx.run("INSERT OR IGNORE INTO bystanders VALUES (?, ?, ?)", match_id, role, user)


async def drop_bystanders(tx: Transaction, match_id: int, role: Role, user: int | None = None) -> None:
    """Remove one person from a role, or with None everyone."""
    sql = "DELETE FROM bystanders WHERE match = ? AND role = ? AND user = coalesce(?, user)"
    await tx.run(sql, match_id, role, user)


async def _all(tx: Transaction, where: str, *values: Value) -> list[Match]:
    return [match_from(row) for row in await tx.rows(f"SELECT * FROM matches WHERE {where}", *values)]


async def _first(tx: Transaction, where: str, *values: Value) -> Match | None:
    return next(iter(await _all(tx, f"{where} LIMIT 1", *values)), None)


async def find(tx: Transaction, match_id: int) -> Match | None:
    return await _first(tx, "id = ?", match_id)


async def live_or_due(tx: Transaction) -> list[Match]:
    return await _all(tx, f"{_LIVE_OR_DUE} ORDER BY id")


async def waiting_for_a_date(tx: Transaction) -> list[Match]:
    """Return the matches that may hold an absence or a pause with an end, without reading the others."""
    return await _all(tx, f"{_LIVE_OR_DUE} AND instr(state, ?) ORDER BY id", 'until":"')


async def live_in_channel(tx: Transaction, channel: int) -> Match | None:
    return await _first(tx, f"{_HOLDS} AND {LIVE}", channel)


async def live_in_threads_of(tx: Transaction, channel: int) -> list[Match]:
    """Return the matches that have a thread of this channel, or are to get one."""
    return await _all(tx, f"home = ? AND {LIVE} ORDER BY id", channel)


async def last_in_channel(tx: Transaction, channel: int) -> Match | None:
    """Return the match that is being played there, or else the latest that was."""
    live = await _first(tx, f"{_HOLDS} AND {LIVE} AND {_STARTED}", channel)
    return live or await _first(tx, f"{_HOLDS} AND {_STARTED} ORDER BY id DESC", channel)


async def paused_in_guild(tx: Transaction, guild: int) -> list[Match]:
    return await _all(tx, "guild = ? AND status = 'paused' ORDER BY id", guild)


async def live_of(tx: Transaction, user: int) -> list[Match]:
    # The plus keeps SQLite from choosing the index on status, which grows with the number of matches.
    return await _all(tx, f"{_PLAYS} AND +{LIVE} ORDER BY id", user)


async def ended_but_due_of(tx: Transaction, user: int) -> list[Match]:
    """Return a person's ended matches in which some captain is away, and has yet to be told the result."""
    return await _all(tx, f"{_PLAYS} AND NOT {LIVE} AND +due_at IS NOT NULL ORDER BY id", user)


async def self_paced_of(tx: Transaction, user: int) -> list[Match]:
    """Return a person's open self-paced battles, which the other queries on a person leave out."""
    return await _all(tx, f"{_SITS_IN} AND {_SELF_PACED} AND +{LIVE} ORDER BY id", user)


async def solo_over_by(tx: Transaction, kind: SoloKind, moment: datetime) -> list[int]:
    """Return the solo battles of one kind that are over, and were last changed before this moment."""
    sql = f"SELECT id FROM matches WHERE solo = ? AND NOT {LIVE} AND saved_at < ?"
    return [row["id"] for row in await tx.rows(sql, kind, moment.timestamp())]


async def delete(tx: Transaction, match_id: int) -> None:
    """Delete a match, and its rows in every table."""
    for table in await ids.tables_with(tx, "match"):
        await tx.run(f"DELETE FROM {table} WHERE match = ?", match_id)
    await tx.run("DELETE FROM matches WHERE id = ?", match_id)


async def last_finished_of(tx: Transaction, user: int) -> Match | None:
    last = await list_finished(tx, None, user, 1)
    return await find(tx, last[0].id) if last else None


async def live_made_by(tx: Transaction, user: int) -> list[Match]:
    return await _all(tx, f"maker = ? AND {LIVE} ORDER BY id", user)


async def live_asking(tx: Transaction, user: int) -> list[Match]:
    """Return the open matches that have sent a person a question whose buttons are still on it."""
    return await _all(tx, f"id IN (SELECT match FROM questions WHERE user = ?) AND +{LIVE} ORDER BY id", user)


async def numbers_naming(tx: Transaction, user: int) -> list[int]:
    """Return the matches that a person made, has a seat in, or had one in."""
    sql = (
        "SELECT match FROM captains WHERE user = ?1 UNION SELECT match FROM entrants WHERE user = ?1"
        " UNION SELECT id FROM matches WHERE maker = ?1"
    )
    return [number for (number,) in await tx.rows(sql, user)]


async def live_naming(tx: Transaction, guild: int, user: int) -> list[Match]:
    """Return a server's open matches in which a person has a seat, or had one."""
    entered = "EXISTS (SELECT 1 FROM entrants WHERE user = ? AND match = id)"
    return await _all(tx, f"guild = ? AND {LIVE} AND ({_SITS_IN} OR {entered})", guild, user, user)


async def recent_with(
    tx: Transaction, guild: int | None, users: Collection[int], since: datetime
) -> list[Match]:
    """Return a server's matches with any of these entrants: those under way, or finished since then."""
    theirs = f"user IN ({', '.join('?' * len(users))})"
    where = (
        "id IN (SELECT id FROM matches WHERE guild = ? AND status IN ('running', 'paused')"
        f" AND EXISTS (SELECT 1 FROM entrants WHERE {theirs} AND match = id)"
        f" UNION SELECT match FROM results WHERE +guild = ? AND {theirs} AND finished_at > ?)"
    )
    return await _all(tx, where, guild, *users, guild, *users, since.timestamp())


async def list_live(tx: Transaction, guild: int) -> list[Listed]:
    sql = f"SELECT id, status, channel, home FROM matches WHERE guild = ? AND {LIVE} ORDER BY +id"
    return [Listed(*row) for row in await tx.rows(sql, guild)]


async def list_finished(
    tx: Transaction, guild: int | None, user: int, limit: int, before: int | None = None
) -> list[Listed]:
    """Return a server's finished matches, or with no server the person's own: newest first, from `before`."""
    if guild:
        source = (
            "EXISTS (SELECT 1 FROM captains WHERE match = id AND user = ?2) FROM matches WHERE guild = ?1"
        )
    else:
        source = f"1 FROM captains CROSS JOIN matches ON id = match WHERE user = ?2 AND NOT {_SELF_PACED}"
    number = "id" if guild else "match"  # Each is the column that its source is kept in order of.
    sql = (
        f"SELECT id, status, channel, home, {source} AND status = 'finished'"
        f" AND {number} < coalesce(?3, 1 << 62) ORDER BY {number} DESC LIMIT ?4"
    )
    return [Listed(*row) for row in await tx.rows(sql, guild, user, before, limit)]


async def due(tx: Transaction, now: datetime, limit: int) -> list[int]:
    rows = await tx.rows(
        f"SELECT id FROM matches WHERE due_at <= ? AND {_MAY_GO_ON} ORDER BY due_at LIMIT ?",
        now.timestamp(),
        limit,
    )
    return [row["id"] for row in rows]


async def clear_due(tx: Transaction, match_id: int) -> None:
    """Keep the scheduler away from a match until it is next changed."""
    await tx.run("UPDATE matches SET due_at = NULL WHERE id = ?", match_id)


async def next_due(tx: Transaction) -> datetime | None:
    # The bound leaves out a spoilt value, which is no date.
    row = await tx.row(
        f"SELECT due_at FROM matches WHERE due_at < 1e11 AND {_MAY_GO_ON} ORDER BY due_at LIMIT 1"
    )
    return datetime.fromtimestamp(row["due_at"], UTC) if row else None


async def any_running(tx: Transaction) -> bool:
    """Whether any deadline runs: a round's, a lobby's, a pause's, an absence's or a tournament's."""
    found = await tx.row(
        "SELECT 1 FROM matches WHERE status IN ('lobby', 'running')"
        " UNION ALL SELECT 1 FROM matches WHERE due_at IS NOT NULL"
        " UNION ALL SELECT 1 FROM tournaments WHERE due_at IS NOT NULL LIMIT 1"
    )
    return found is not None
