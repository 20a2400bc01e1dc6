"""A person's own settings."""

from datetime import datetime

from bot.store.models import Stored
from bot.store.transaction import Transaction
from bot.text.catalogue import Language


class Person(Stored):
    language: Language | None = None  # chosen; overrides the one of their Discord
    discord_language: Language | None = None  # as last seen
    reminders: bool = True
    time_zone: str = "UTC"
    quiet_hours: tuple[int, int] | None = None  # from, until
    knows_panel: bool = False
    dm_channel: int | None = None
    dms_closed_at: datetime | None = None


async def load(tx: Transaction, user: int) -> Person:
    row = await tx.row("SELECT person FROM people WHERE user = ?", user)
    return Person.model_validate_json(row["person"]) if row else Person()


async def update(tx: Transaction, user: int, *, create: bool = True, **changes: object) -> Person:
    """Without `create`, someone who is not stored, or has asked to be forgotten, stays so."""
    before = await load(tx, user)
    person = Person.model_validate(before.model_dump() | changes)
    if person != before:
        sql = (
            "INSERT OR REPLACE INTO people VALUES (?1, ?2)"
            if create
            else "UPDATE people SET person = ?2 WHERE user = ?1"
        )
        await tx.run(sql, user, person.model_dump_json())
    return person


async def forget(tx: Transaction, user: int) -> None:
    await tx.run("DELETE FROM people WHERE user = ?", user)
