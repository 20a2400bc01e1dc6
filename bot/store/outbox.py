"""What is still to be sent. It is written in the transaction that makes it true."""

import sqlite3
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, NamedTuple

from pydantic import TypeAdapter

from bot.model.notice import Notice
from bot.model.podium import PodiumNotice
from bot.model.tournament import TournamentNotice
from bot.store.errors import CorruptLetter
from bot.store.transaction import Transaction, Value

# `post` opens its round; `refresh` edits that post; `roll_call` asks Discord if a captain is still a member.
# `personal` is a notice for one captain: in their DM, or in the channel with them as its `actor`.
# `thread` makes the match's thread on its line; `followed` tells a follower that the match has moved on.
# `answered` takes the buttons off a match's closed questions; `redraw` edits a captain's panel in their DM.
# `tournament` is a tournament's notice or post, and `podium` a closed season's. Neither is about a match.
Kind = Literal[
    "post",
    "refresh",
    "ending",
    "notice",
    "personal",
    "panel",
    "reminder",
    "roll_call",
    "thread",
    "followed",
    "answered",
    "redraw",
    "tournament",
    "podium",
]
LOBBY = -1  # the round of a lobby's post


class Destination(NamedTuple):
    place: Literal["channel", "user"]
    address: int


@dataclass(frozen=True)
class Letter:
    id: int
    kind: Kind
    match: int  # 0 for a letter that is about none
    round: int
    to: Destination
    actor: int | None  # who did it, or whom it is about
    notice: Notice | None = field(compare=False)
    written_at: datetime
    attempts: int
    not_before: datetime
    tournament_notice: TournamentNotice | None = field(default=None, compare=False)
    podium: PodiumNotice | None = field(default=None, compare=False)

    @property
    def reader(self) -> int | None:
        """The one person whom it is for, by DM or by mention. None if it is for everyone."""
        if self.to.place == "user":
            return self.to.address
        return self.actor if self.kind in ("reminder", "personal") else None


_LETTER = TypeAdapter(Letter)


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
    if kind == "refresh":
        await _drop_outdated(tx, to, "match = ? AND round = ? AND kind = 'refresh'", match_id, round)
    await _insert(tx, kind, match_id, round, to, now, actor, notice)


async def add_for_tournament(
    tx: Transaction, notice: TournamentNotice, to: Destination, now: datetime, actor: int | None = None
) -> None:
    if notice.what == "post":
        await _drop_outdated(tx, to, "match IS NULL AND notice = ?", notice.model_dump_json())
    await _insert(tx, "tournament", None, 0, to, now, actor, notice)


async def add_podium(tx: Transaction, podium: PodiumNotice, channel: int, now: datetime, actor: int) -> None:
    await _insert(tx, "podium", None, 0, Destination("channel", channel), now, actor, podium)


async def _drop_outdated(tx: Transaction, to: Destination, where: str, *values: Value) -> None:
    """Drop a post's older edits. The first in line stays, as it may be on its way or have arrived."""
    await tx.run(
        f"DELETE FROM outbox WHERE {where} AND id >"
        " (SELECT min(id) FROM outbox WHERE place = ? AND address = ? AND not_before IS NOT NULL)",
        *values,
        *to,
    )


async def _insert(
    tx: Transaction,
    kind: Kind,
    match_id: int | None,
    round: int,
    to: Destination,
    now: datetime,
    actor: int | None,
    notice: Notice | TournamentNotice | PodiumNotice | None,
) -> None:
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


async def has_post(tx: Transaction, match_id: int, round: int) -> bool:
    sql = "SELECT 1 FROM outbox WHERE match = ? AND round = ? AND kind = 'post'"
    return await tx.row(sql, match_id, round) is not None


async def moved(tx: Transaction, letter: Letter) -> bool:
    sql = "SELECT 1 FROM outbox WHERE id = ? AND address != ?"
    return await tx.row(sql, letter.id, letter.to.address) is not None


async def remove(tx: Transaction, letter_id: int) -> None:
    await tx.run("DELETE FROM outbox WHERE id = ?", letter_id)


async def postpone(tx: Transaction, letter: Letter, until: datetime) -> None:
    await tx.run(
        "UPDATE outbox SET attempts = attempts + 1, not_before = ? WHERE id = ?", until.timestamp(), letter.id
    )


async def hold(tx: Transaction, letter: Letter) -> None:
    """Keep a letter back until `release`. Other letters go ahead, but none of the match's later posts."""
    await tx.run(
        "UPDATE outbox SET attempts = attempts + (id = ?1), not_before = NULL"
        " WHERE match = ?2 AND (id = ?1 OR kind = 'post' AND place = ?3 AND id > ?1)",
        letter.id,
        letter.match,
        letter.to.place,
    )


async def release(tx: Transaction, match_id: int, channel: int | None) -> None:
    """Let the match's held letters go, those for its channel to this one."""
    await tx.run("UPDATE outbox SET not_before = 0 WHERE match = ?", match_id)
    await tx.run("UPDATE outbox SET address = ? WHERE match = ? AND place = 'channel'", channel, match_id)


async def readdress(tx: Transaction, match_id: int, thread: int) -> None:
    """Send a match's letters to its new thread, but for those about its line."""
    await tx.run(
        "UPDATE outbox SET address = ? WHERE match = ? AND place = 'channel' AND round != ?",
        thread,
        match_id,
        LOBBY,
    )


async def drop_round(tx: Transaction, match_id: int, round: int) -> None:
    """Drop a round's unsent post, panels and reminders, which are about to be written anew."""
    kinds = "('post', 'refresh', 'panel', 'reminder')"
    await tx.run(f"DELETE FROM outbox WHERE match = ? AND round = ? AND kind IN {kinds}", match_id, round)


async def drop_for_channel(tx: Transaction, match_id: int) -> None:
    await tx.run("DELETE FROM outbox WHERE match = ? AND place = 'channel'", match_id)


async def drop_held(tx: Transaction, match_id: int) -> None:
    await tx.run("DELETE FROM outbox WHERE match = ? AND not_before IS NULL", match_id)


async def forget(tx: Transaction, user: int) -> None:
    await tx.run("DELETE FROM outbox WHERE place = 'user' AND address = ?", user)
    await tx.run("UPDATE outbox SET actor = NULL WHERE actor = ?", user)


def _letter(row: sqlite3.Row) -> Letter:
    try:
        worded = row["kind"] in ("notice", "personal")
        notice = Notice.model_validate_json(row["notice"]) if worded else None
        other = TournamentNotice.model_validate_json(row["notice"]) if row["kind"] == "tournament" else None
        podium = PodiumNotice.model_validate_json(row["notice"]) if row["kind"] == "podium" else None
        read = {"match": row["match"] or 0, "notice": notice, "tournament_notice": other, "podium": podium}
        return _LETTER.validate_python(dict(row) | read | {"to": (row["place"], row["address"])})
    except ValueError:
        raise CorruptLetter(row["id"]) from None
