"""The post that a moderator can have each morning: yesterday's table, and the button to today's battle."""

from datetime import date, datetime

from bot.runtime.services import Services
from bot.solo.daily.dates import date_in, moment_in, server_zone
from bot.solo.daily.tries import DAY
from bot.store import daily_posts, outbox, servers
from bot.store.daily_posts import Booking
from bot.store.outbox import Content, Destination
from bot.store.transaction import Transaction
from bot.text.catalogue import Language

HOUR = 9  # The post goes at this hour of the server's time zone.
_FURTHEST = 3 * DAY  # Only a clock that was wrong can have booked a post further ahead.


class DailyPost(Content):
    guild: int
    day: date


async def booking_of(services: Services, guild: int) -> Booking | None:
    async with services.db.read() as tx:
        return await daily_posts.find(tx, guild)


async def book(services: Services, guild: int, channel: int, language: Language) -> Booking:
    """Have the post sent to this channel, from the next time that its hour comes in the server's zone."""
    async with services.transaction() as tx:
        now, zone, old = services.now(), await server_zone(tx, guild), await daily_posts.find(tx, guild)
        day = date_in(zone, now)
        # Another time zone may bring round the hour of a date that has had its post.
        if moment_in(zone, day, HOUR) <= now or (old and old.day > day):
            day += DAY
        booking = Booking(guild, channel, language, day, moment_in(zone, day, HOUR))
        await daily_posts.save(tx, booking)
    return booking


async def cancel(services: Services, guild: int) -> None:
    async with services.transaction() as tx:
        await daily_posts.remove(tx, guild)


async def tick(services: Services) -> datetime | None:
    """Queue each post that is due, and return when the next one is."""
    while services.uptime.online:
        async with services.db.read() as tx:
            now, due_at = services.now(), await daily_posts.next_due(tx)
            first = await daily_posts.first_outside(tx, now, now + _FURTHEST) if due_at else None
        if first is None:
            return due_at
        async with services.transaction() as tx:
            if await daily_posts.find(tx, first.guild) == first:
                await _queue(services, tx, first)
    return None


async def language_if_wanted(services: Services, post: DailyPost, channel: int) -> Language | None:
    """Return a queued post's language, or None if its date has passed or the channel no longer wants it."""
    async with services.db.read() as tx:
        booking, server = await daily_posts.find(tx, post.guild), await servers.load(tx, post.guild)
        today = date_in(await server_zone(tx, post.guild), services.now())
    wanted = booking and booking.channel == channel and post.day == today
    return server.language or booking.language if booking and wanted else None


async def _queue(services: Services, tx: Transaction, booking: Booking) -> None:
    """Queue today's post if its hour has come. Those of earlier dates are skipped."""
    now, zone = services.now(), await server_zone(tx, booking.guild)
    day = date_in(zone, now)
    if (due_at := moment_in(zone, day, HOUR)) <= now:
        # A backup does not know whether the post went before it was restored.
        restored = services.restored_at and due_at <= services.restored_at <= now
        if booking.day <= day and not restored:
            post = DailyPost(guild=booking.guild, day=day)
            await outbox.add(tx, post, Destination("channel", booking.channel), now)
        day += DAY
    await daily_posts.save(tx, booking._replace(day=day, due_at=moment_in(zone, day, HOUR)))
