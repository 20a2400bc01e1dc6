"""What is still to be sent. It is written in the transaction that makes it true."""

import sqlite3
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Literal, NamedTuple

from bot.store.errors import parsing
from bot.store.models import Pause, Stored
from bot.store.transaction import Transaction

# `post` opens its round; `refresh` edits that post; `roll_call` asks Discord if a captain is still a member.
Kind = Literal["post", "refresh", "ending", "notice", "panel", "reminder", "roll_call"]
LOBBY = -1  # the round of a lobby's post


class Destination(NamedTuple):
    place: Literal["channel", "user"]
    address: int


class Notice(Stored):
    what: Literal[
        "paused",
        "resumed",
        "extended",
        "forced",
        "replaced",
        "conceded",
        "away",
        "back",
        "left_server",
        "forgotten",
        "time_given_back",
        "lobby_expired",
        "lobby_cancelled",
        "lobby_lost",
    ]
    ship: str | None = None
    pause: Pause | None = None
    deadline: datetime | None = None
    amount: timedelta | None = None


@dataclass(frozen=True)
class Letter:
    id: int
    kind: Kind
    match: int
    round: int
    to: Destination
    actor: int | None  # who did it, or whom it is about
    notice_json: str | None
    written_at: datetime
    attempts: int
    not_before: datetime

    @property
    def notice(self) -> Notice:
        with parsing(self.match, "notice"):
            return Notice.model_validate_json(self.notice_json or "")


async def add(
    tx: Transaction,
    kind: Kind,
    match_id: int,
    round: int,
    to: Destination,
    now: datetime,
    actor: int | None = None,
    notice: Notice | None = None,
) -> None:
    if kind == "refresh":  # the newest says it all
        await tx.run("DELETE FROM outbox WHERE match = ? AND round = ? AND kind = 'refresh'", match_id, round)
    await tx.run(
        "INSERT INTO outbox (kind, match, round, place, address, actor, notice, written_at, not_before)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, 0)",
        kind,
        match_id,
        round,
        *to,
        actor,
        notice.model_dump_json() if notice else None,
        now.timestamp(),
    )


async def first_letters(tx: Transaction, limit: int) -> list[Letter]:
    """The first letter to each destination: those that can go now oldest first, then those that wait."""
    rows = await tx.rows(
        "SELECT * FROM outbox WHERE id IN"
        " (SELECT min(id) FROM outbox WHERE not_before IS NOT NULL GROUP BY place, address)"
        " ORDER BY not_before, id LIMIT ?",
        limit,
    )
    return [_letter(row) for row in rows]


async def last_id(tx: Transaction) -> int:
    return int((await tx.rows("SELECT coalesce(max(id), 0) FROM outbox"))[0][0])


async def remove(tx: Transaction, letter: Letter) -> None:
    await tx.run("DELETE FROM outbox WHERE id = ?", letter.id)


async def postpone(tx: Transaction, letter: Letter, until: datetime | None) -> None:
    """With None the letter is held until `release`, and the letters behind it go ahead."""
    await tx.run(
        "UPDATE outbox SET attempts = attempts + 1, not_before = ? WHERE id = ?",
        until.timestamp() if until else None,
        letter.id,
    )


async def release(tx: Transaction, match_id: int, channel: int | None) -> None:
    """Let the match's held letters go, those for its channel to this one."""
    await tx.run("UPDATE outbox SET not_before = 0 WHERE match = ?", match_id)
    await tx.run("UPDATE outbox SET address = ? WHERE match = ? AND place = 'channel'", channel, match_id)


async def drop_held(tx: Transaction, match_id: int) -> None:
    await tx.run("DELETE FROM outbox WHERE match = ? AND not_before IS NULL", match_id)


async def forget(tx: Transaction, user: int) -> None:
    await tx.run("DELETE FROM outbox WHERE place = 'user' AND address = ?", user)
    await tx.run("UPDATE outbox SET actor = NULL WHERE actor = ?", user)


def _letter(row: sqlite3.Row) -> Letter:
    return Letter(
        id=row["id"],
        kind=row["kind"],
        match=row["match"],
        round=row["round"],
        to=Destination(row["place"], row["address"]),
        actor=row["actor"],
        notice_json=row["notice"],
        written_at=datetime.fromtimestamp(row["written_at"], UTC),
        attempts=row["attempts"],
        not_before=datetime.fromtimestamp(row["not_before"], UTC),
    )
