"""A server's tables of the daily battle, and sharing a score there."""

from dataclasses import dataclass
from datetime import date

from bot.model.match import Venue
from bot.model.request import Player, Refusal
from bot.runtime.services import Services
from bot.solo.daily.tries import DAY, enter, scored_try
from bot.store import daily, outbox, people
from bot.store.daily import Line, Try
from bot.store.outbox import Content, Destination
from bot.text.catalogue import Language


class DailyShare(Content):
    """The line that tells a channel how the item's actor did."""

    guild: int
    day: date
    language: Language


@dataclass(frozen=True)
class Table:
    first: date
    last: date
    lines: list[Line]  # The best comes first.


async def of_day(services: Services, guild: int, day: date) -> Table:
    return await _table(services, guild, day, day)


async def of_week(services: Services, guild: int, day: date) -> Table:
    """Return the sums of the week, from Monday to Sunday, that this date is in."""
    monday = day - day.weekday() * DAY
    return await _table(services, guild, monday, monday + 6 * DAY)


async def share(services: Services, player: Player, line: DailyShare, channel: int) -> None:
    """Queue a person's line for a channel, once for each date and server. That puts them in its tables."""
    await scored_try(services, player.id, line.day)
    async with services.transaction() as tx:
        if where := await daily.shared_in(tx, line.guild, player.id, line.day):
            raise Refusal(
                lambda t: t("You have already shared that score in {channel}.", channel=f"<#{where}>")
            )
        await enter(tx, player, line.day, Venue(guild=line.guild, channel=channel), services.now())
        await daily.mark_shared(tx, line.guild, player.id, line.day, shared=True)
        await outbox.add(tx, line, Destination("channel", channel), services.now(), actor=player.id)


async def not_shared(services: Services, line: DailyShare, user: int) -> None:
    """Let a person share again, since Discord has refused their line."""
    async with services.transaction() as tx:
        await daily.mark_shared(tx, line.guild, user, line.day, shared=False)


async def shared(services: Services, line: DailyShare, user: int) -> tuple[Try, str] | None:
    """Return the try and the name that a line tells of, or None if they have been deleted meanwhile."""
    async with services.db.read() as tx:
        name, found = await people.member_name(tx, line.guild, user), await daily.try_of(tx, user, line.day)
    return (found, name) if found and name is not None else None


async def _table(services: Services, guild: int, first: date, last: date) -> Table:
    async with services.db.read() as tx:
        return Table(first, last, await daily.lines(tx, guild, first, last))
