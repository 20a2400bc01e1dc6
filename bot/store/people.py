"""A person's own settings, how to reach them, and their name in each server."""

import logging
from datetime import datetime, time, timedelta
from typing import Annotated
from zoneinfo import ZoneInfo

from pydantic import Field, ValidationError, field_validator

from bot.model import Stored
from bot.store.transaction import Transaction
from bot.text.catalogue import Language

log = logging.getLogger(__name__)

_Hour = Annotated[int | float, Field(ge=0, lt=24)]  # 7.5 is 07:30.
# Refused requests count toward a ban of the host's address, so closed DMs are tried at most this often.
_DMS_CLOSED_FOR = timedelta(hours=20)


def time_of_day(hour: float) -> time:
    """Turn hours since midnight into a time: 7.5 is 07:30."""
    return time(*divmod(round(hour * 60) % (24 * 60), 60))


class Person(Stored):
    language: Language | None = None  # Their own choice, which overrides that of their Discord.
    discord_language: Language | None = None
    reminders: bool = True
    challenges: bool = True  # Others may challenge them.
    time_zone: str = "UTC"
    quiet_hours: tuple[_Hour, _Hour] | None = None  # When they begin and end.
    ship_name: str = ""  # Their ship has it in each match that they join.
    knows_panel: bool = False
    lessons_passed: tuple[int, ...] = ()
    stars: dict[str, int] = Field(default_factory=dict)  # The most that they have had, by mission.
    dm_channel: int | None = None
    dms_closed_at: datetime | None = None
    away_until: datetime | None = None
    # By match, the round and the message of the panel in their DMs that still asks for orders.
    open_panels: dict[int, tuple[int, int]] = Field(default_factory=dict)

    def is_away(self, now: datetime) -> bool:
        return self.away_until is not None and now < self.away_until

    def dms_closed(self, now: datetime) -> bool:
        return self.dms_closed_at is not None and now < self.dms_closed_at + _DMS_CLOSED_FOR

    def in_quiet_hours(self, moment: datetime) -> bool:
        if self.quiet_hours is None:
            return False
        begin, end = map(time_of_day, self.quiet_hours)
        shown = moment.astimezone(ZoneInfo(self.time_zone)).time()
        return begin <= shown < end if begin <= end else not end <= shown < begin

    def language_in(self, posts: Language = "en", client: Language | None = None) -> Language:
        """Return the language in which to address them: their choice, else the posts', else their Discord's.

        English is also what posts get when nobody chose, so it does not override the person's Discord.
        """
        return self.language or (posts if posts != "en" else client) or self.discord_language or "en"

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


async def set_panel(tx: Transaction, user: int, match_id: int, panel: tuple[int, int] | None) -> None:
    """Remember the round and the message of a person's open panel for a match, or that there is none."""
    others = {key: value for key, value in (await load(tx, user)).open_panels.items() if key != match_id}
    await update(tx, user, create=False, open_panels=others | ({match_id: panel} if panel else {}))


async def add_member(tx: Transaction, guild: int, user: int, name: str) -> None:
    """Note a person's name in a server. A name that is known changes only through `rename_member`."""
    await tx.run("INSERT OR IGNORE INTO members VALUES (?, ?, ?)", user, guild, name)


async def member_name(tx: Transaction, guild: int, user: int) -> str | None:
    row = await tx.row("SELECT name FROM members WHERE user = ? AND guild = ?", user, guild)
    return row["name"] if row else None


async def rename_member(tx: Transaction, guild: int, user: int, name: str) -> None:
    for table in ("members", "ratings"):
        await tx.run(f"UPDATE {table} SET name = ? WHERE user = ? AND guild = ?", name, user, guild)
