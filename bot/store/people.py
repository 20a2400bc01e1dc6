"""A person's own settings."""

import logging
from datetime import datetime
from typing import Annotated
from zoneinfo import ZoneInfo

from pydantic import Field, ValidationError, field_validator

from bot.model.match import Stored
from bot.store.transaction import Transaction
from bot.text.catalogue import Language

log = logging.getLogger(__name__)

_Hour = Annotated[int | float, Field(ge=0, lt=24)]  # 7.5 is 07:30


class Person(Stored):
    language: Language | None = None  # chosen; overrides the one of their Discord
    discord_language: Language | None = None  # as last seen
    reminders: bool = True
    challenges: bool = True  # whether others may challenge them
    time_zone: str = "UTC"
    quiet_hours: tuple[_Hour, _Hour] | None = None  # from, until
    knows_panel: bool = False
    lessons_passed: tuple[int, ...] = ()
    dm_channel: int | None = None
    dms_closed_at: datetime | None = None
    away_until: datetime | None = None
    # By match, the round and the message of the panel in their DMs that still asks for orders.
    open_panels: dict[int, tuple[int, int]] = Field(default_factory=dict)

    def is_away(self, now: datetime) -> bool:
        return self.away_until is not None and now < self.away_until

    @field_validator("time_zone")
    @classmethod
    def _known(cls, zone: str) -> str:
        try:
            ZoneInfo(zone)
        except (LookupError, OSError):
            raise ValueError("no such time zone") from None
        return zone


async def load(tx: Transaction, user: int) -> Person:
    """Load a person's settings. Unreadable ones count as the defaults, so that no match stops."""
    row = await tx.row("SELECT person FROM people WHERE user = ?", user)
    try:
        return Person.model_validate_json(row["person"]) if row else Person()
    except ValidationError:
        log.warning("A person's settings cannot be read, so the usual ones apply")
        return Person()


async def update(tx: Transaction, user: int, *, create: bool = True, **changes: object) -> Person:
    """Change a person's settings. Without `create`, someone not stored, or forgotten, stays so."""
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


async def ever_away(tx: Transaction) -> list[int]:
    """Return those who have an end of absence stored, past or not."""
    rows = await tx.rows(
        "SELECT user FROM people"
        " WHERE CASE WHEN json_valid(person) THEN json_extract(person, '$.away_until') IS NOT NULL END"
    )
    return [row["user"] for row in rows]


async def forget(tx: Transaction, user: int) -> None:
    await tx.run("DELETE FROM people WHERE user = ?", user)
