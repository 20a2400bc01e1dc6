"""Which date it is for a person, and for a server."""

from datetime import UTC, date, datetime, time
from zoneinfo import ZoneInfo

from bot.store import daily, people, servers
from bot.store.people import Person
from bot.store.transaction import Transaction


async def server_zone(tx: Transaction, guild: int) -> ZoneInfo:
    return ZoneInfo((await servers.load(tx, guild)).options.time_zone)


async def zone_of(tx: Transaction, user: int, guild: int | None) -> ZoneInfo:
    """Return a person's time zone. If they have set none, it is that of the server that they play from."""
    own = (await people.load(tx, user)).time_zone
    if own != Person().time_zone:
        return ZoneInfo(own)
    if guild is None and (last := await daily.last_venue(tx, user)):
        guild = last.guild
    return await server_zone(tx, guild) if guild else ZoneInfo(own)


def date_in(zone: ZoneInfo, moment: datetime) -> date:
    return moment.astimezone(zone).date()


def moment_in(zone: ZoneInfo, day: date, hour: int = 0) -> datetime:
    return datetime.combine(day, time(hour), zone).astimezone(UTC)
