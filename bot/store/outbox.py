"""What is still to be sent. An item is queued in the transaction that makes it true."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import ClassVar, Literal, NamedTuple

from pydantic import TypeAdapter

from bot.model import Stored
from bot.store.posts import SentMessage
from bot.store.transaction import Transaction, Value

KINDS: dict[str, type["Content"]] = {}  # Each subclass of Content enters itself here by its name.


class Destination(NamedTuple):
    # What is done for a "member" is no message. It may wait for hours without holding up their DMs.
    place: Literal["channel", "user", "member"]
    address: int


class Content(Stored):
    """What an item says, as data; it is put into words when it is sent. Each kind is a subclass.

    The subclass's name is stored with the item, so renaming one takes a migration.
    """

    # A new item of such a kind makes equal ones that are still queued needless.
    replaces_earlier: ClassVar[bool] = False
    # An item of such a kind briefly lets its match's items for the channel go first.
    follows_channel: ClassVar[bool] = False
    # While an item of such a kind is queued, its match's items for the channel wait in a lane of their own.
    slow: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if KINDS.setdefault(cls.__name__, cls) is not cls:
            raise TypeError(f"two kinds of content are called {cls.__name__}")

    async def arrived(self, tx: Transaction, item: "OutboxItem", sent: SentMessage) -> None:
        """Remember what is needed later about the message, in the transaction that marks it as sent."""


@dataclass(frozen=True)
class OutboxItem:
    id: int
    content: Content = field(compare=False)
    to: Destination
    match: int | None  # The items of one match are held, released and moved together.
    actor: int | None  # Who did it, or whom it is about.
    reader: int | None  # The one person whom it addresses. In a channel it mentions them.
    fallback: int | None  # The channel in which to mention the reader if their DMs are closed.
    written_at: datetime
    clock_error: timedelta | None  # How far this machine's clock was ahead of Discord's at that time.
    attempts: int
    not_before: datetime
    lane: int | None = None  # Items for one destination wait only for those in the same lane.

    def __str__(self) -> str:
        return type(self.content).__name__ + (f" of match {self.match}" if self.match else "")

    @property
    def person(self) -> int | None:
        """Who gets it by DM or by mention. None if it is for a whole channel."""
        return self.to.address if self.to.place == "user" else self.reader


class UnreadableItem(Exception):
    def __init__(self, item_id: int) -> None:
        super().__init__(f"item {item_id} of the outbox cannot be read")
        self.item_id = item_id


_ITEM = TypeAdapter(OutboxItem)
_CLOCK_ERROR = "(SELECT CAST(value AS INTEGER) FROM facts WHERE name = 'clock_error')"
# A probe goes before any item that it does not know of, or it would take that message for a strange one.
_NO_PROBE_AHEAD = (
    "(kind = 'Probe' OR NOT EXISTS (SELECT 1 FROM outbox AS probe"
    " WHERE probe.kind = 'Probe' AND probe.address = outbox.address"
    " AND iif(json_valid(probe.content), json_extract(probe.content, '$.last_item'), NULL) < outbox.id))"
)
PROBED = "SELECT address FROM outbox WHERE kind = 'Probe'"  # The games in these places wait.
_SAYS = "match IS ? AND kind = ? AND content = ?"


def _said(match: int | None, content: Content) -> tuple[Value, ...]:
    return match, type(content).__name__, content.model_dump_json()


async def add(
    tx: Transaction,
    content: Content,
    to: Destination,
    now: datetime,
    *,
    match: int | None = None,
    actor: int | None = None,
    reader: int | None = None,
    fallback: int | None = None,
) -> None:
    if content.replaces_earlier:
        # The match's first item there stays, since it may be on its way or have arrived.
        await tx.run(
            f"DELETE FROM outbox WHERE {_SAYS} AND id > (SELECT min(id) FROM outbox"
            " WHERE match IS ?1 AND place = ? AND address = ? AND not_before IS NOT NULL)",
            *_said(match, content),
            *to,
        )
    await tx.run(
        "INSERT INTO outbox (match, kind, content, place, address, actor, reader, fallback, written_at,"
        f" not_before, clock_error) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, 0, {_CLOCK_ERROR})",
        *_said(match, content),
        *to,
        actor,
        reader,
        fallback,
        now.timestamp(),
    )


async def first_in_line(tx: Transaction, limit: int) -> list[OutboxItem]:
    """Return the first item in each destination's lanes: those that can go oldest first, then the rest."""
    slow = [name for name, kind in KINDS.items() if kind.slow]
    rows = await tx.rows(
        "SELECT *, min(id), iif(place = 'channel' AND match IN (SELECT match FROM outbox"
        f" WHERE not_before IS NOT NULL AND kind IN ({', '.join('?' * len(slow))})), match, NULL) AS lane"
        f" FROM outbox WHERE not_before IS NOT NULL AND {_NO_PROBE_AHEAD} GROUP BY place, address, lane"
        " ORDER BY not_before, id LIMIT ?",
        *slow,
        limit,
    )
    return [_item(row) for row in rows]


def _item(row: sqlite3.Row) -> OutboxItem:
    try:
        content = KINDS[row["kind"]].model_validate_json(row["content"])
        return _ITEM.validate_python(dict(row) | {"content": content, "to": (row["place"], row["address"])})
    except (KeyError, ValueError):
        raise UnreadableItem(row["id"]) from None


async def last_id(tx: Transaction) -> int:
    return int((await tx.rows("SELECT coalesce(max(id), 0) FROM outbox"))[0][0])


async def skip_numbers(tx: Transaction) -> None:
    """Number a copy's next items apart from the database's, since a sent message is known by its number."""
    await tx.run("UPDATE sqlite_sequence SET seq = seq + 10000000 WHERE name = 'outbox'")


async def is_queued(tx: Transaction, match: int, content: Content) -> bool:
    return await tx.row(f"SELECT 1 FROM outbox WHERE {_SAYS}", *_said(match, content)) is not None


async def contains(tx: Transaction, item: OutboxItem) -> bool:
    return await tx.row("SELECT 1 FROM outbox WHERE id = ?", item.id) is not None


async def was_moved(tx: Transaction, item: OutboxItem) -> bool:
    sql = "SELECT 1 FROM outbox WHERE id = ? AND address != ?"
    return await tx.row(sql, item.id, item.to.address) is not None


async def remove(tx: Transaction, item_id: int) -> None:
    await tx.run("DELETE FROM outbox WHERE id = ?", item_id)


async def mark_sent(tx: Transaction, item: OutboxItem, sent: SentMessage | None) -> None:
    """Remove an item that needs no other try. One that was held during this try stays."""
    await tx.run("DELETE FROM outbox WHERE id = ? AND attempts = ?", item.id, item.attempts)
    if sent:
        await item.content.arrived(tx, item, sent)


async def fall_back(tx: Transaction, item: OutboxItem, now: datetime) -> None:
    """Queue a DM that was refused anew, as a mention in its fallback channel."""
    await tx.run(
        "INSERT INTO outbox (match, kind, content, place, address, actor, reader, written_at, not_before,"
        f" clock_error) SELECT match, kind, content, 'channel', fallback, actor, reader, ?, 0, {_CLOCK_ERROR}"
        " FROM outbox WHERE id = ?",
        now.timestamp(),
        item.id,
    )
    await remove(tx, item.id)


async def send_to_back(tx: Transaction, item: OutboxItem, until: datetime) -> None:
    """Queue an item anew for later, so that those behind it need not wait."""
    kept = "match, kind, content, place, address, actor, reader, fallback, written_at, clock_error"
    sql = f"INSERT INTO outbox ({kept}, not_before) SELECT {kept}, ? FROM outbox WHERE id = ?"
    await tx.run(sql, until.timestamp(), item.id)
    await remove(tx, item.id)


async def postpone(
    tx: Transaction, item: OutboxItem, until: datetime, tried_at: datetime | None = None
) -> None:
    """Put off the next try. `tried_at` is given if the item's place is to blame, and dates its outage."""
    await tx.run(
        "UPDATE outbox SET attempts = attempts + 1, not_before = ?,"
        " failing_since = coalesce(failing_since, ?) WHERE id = ?",
        until.timestamp(),
        tried_at.timestamp() if tried_at else None,
        item.id,
    )


async def failing_since(tx: Transaction, item: OutboxItem) -> datetime | None:
    """Return when an item first failed to reach its present destination, if it has."""
    row = await tx.row("SELECT failing_since FROM outbox WHERE id = ? AND failing_since < 1e11", item.id)
    return datetime.fromtimestamp(row[0], UTC) if row else None


async def retry_now(tx: Transaction, to: Destination) -> None:
    await tx.run("UPDATE outbox SET not_before = 0 WHERE place = ? AND address = ? AND not_before > 0", *to)


async def hold(tx: Transaction, item: OutboxItem, with_later: type[Content]) -> None:
    """Keep an item back until `release`, and with it the match's later items of one kind. Others go ahead."""
    await tx.run(
        "UPDATE outbox SET attempts = attempts + (id = ?1), not_before = NULL"
        " WHERE match = ?2 AND (id = ?1 OR kind = ?3 AND place = ?4 AND id > ?1)",
        item.id,
        item.match,
        with_later.__name__,
        item.to.place,
    )


async def release(tx: Transaction, match: int) -> None:
    await tx.run("UPDATE outbox SET not_before = 0, failing_since = NULL WHERE match = ?", match)


async def move(tx: Transaction, match: int, channel: int | None, *, but: Sequence[Content] = ()) -> None:
    """Send what a match has queued for a channel to this one instead."""
    await tx.run(
        "UPDATE outbox SET address = ? WHERE match = ? AND place = 'channel'"
        + f" AND NOT ({_SAYS})" * len(but),
        channel,
        match,
        *(value for content in but for value in _said(match, content)),
    )
    await tx.run("UPDATE outbox SET fallback = ? WHERE match = ? AND fallback IS NOT NULL", channel, match)


async def drop(tx: Transaction, match: int, *contents: Content) -> None:
    for content in contents:
        await tx.run(f"DELETE FROM outbox WHERE {_SAYS}", *_said(match, content))


async def drop_kinds(tx: Transaction, match: int, place: str, kinds: tuple[type[Content], ...]) -> None:
    """Drop a match's items of these kinds and their subclasses, for channels or for DMs."""
    names = [name for name, kind in KINDS.items() if issubclass(kind, kinds)]
    sql = f"DELETE FROM outbox WHERE match = ? AND place = ? AND kind IN ({', '.join('?' * len(names))})"
    await tx.run(sql, match, place, *names)


async def drop_for_channel(tx: Transaction, match: int) -> None:
    await tx.run("DELETE FROM outbox WHERE match = ? AND place = 'channel'", match)


async def drop_held(tx: Transaction, match: int) -> None:
    await tx.run("DELETE FROM outbox WHERE match = ? AND not_before IS NULL", match)
