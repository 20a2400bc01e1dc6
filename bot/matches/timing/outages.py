"""While Discord keeps the bot from a channel, its deadlines wait. Afterwards they get that time back."""

from collections.abc import Collection
from datetime import datetime, timedelta

from bot.matches.deadlines import round_deadline
from bot.matches.messages import Post
from bot.matches.timing.auto_pause import halt
from bot.model.match import CutOff
from bot.runtime.services import Services
from bot.store import downtime, outbox, probes
from bot.store.outbox import Destination, OutboxItem
from bot.store.probes import Probe
from bot.store.transaction import Transaction

_BRIEF = timedelta(minutes=1)  # A few refused requests in a row are no outage.


async def answered_since(services: Services, tx: Transaction, place: Destination, deadline: datetime) -> bool:
    """Whether Discord has answered for a place since a deadline there came. If not, it is asked now."""
    answered = services.answered_at.get(place)
    if answered and deadline <= answered <= services.now():  # A later one is from a clock that was ahead.
        return True
    await services.probe(tx, place, "deadline")
    return False


async def note_refused_request(services: Services, channel: int) -> None:
    """Have a channel probed, since Discord has kept someone from acting there. That times the outage."""
    async with services.transaction() as tx:
        await services.probe(tx, Destination("channel", channel), "connected")


async def note_unavailable(services: Services, guilds: Collection[int]) -> None:
    """Note which servers Discord has marked as unavailable. Any others that were so are back."""
    uptime = services.uptime
    if not (guilds or uptime.unavailable):
        return
    async with services.transaction() as tx:
        before = uptime.unavailable
        uptime.unavailable = {x: guild for guild in guilds for x in await probes.channels_in_use(tx, guild)}
        for channel in uptime.unavailable:
            await services.probe(tx, Destination("channel", channel), "unavailable")
        for channel in before.keys() - uptime.unavailable.keys():
            await outbox.retry_now(tx, Destination("channel", channel))


async def reached_again(tx: Transaction, item: OutboxItem, now: datetime) -> None:
    """Give a place's matches and tournaments the time for which this item could not get through."""
    if item.lane:  # Discord was slow to make a thread, which says nothing about the channel.
        return
    since = await outbox.failing_since(tx, item)
    announced = isinstance(item.content, Probe) and item.content.reason == "unavailable"
    if since is None or (now - since <= _BRIEF and not announced):
        return
    for match in await downtime.timed_matches(tx, item.to.address):
        if await outbox.is_queued(tx, match.id, Post(round=match.round)):
            continue  # Its whole time starts when that post arrives.
        lost, deadline = now - since, match.timing.deadline + timedelta(seconds=match.timing.owed)
        # Refusals may have begun long before the bot met one, so a round that ran out starts its time anew.
        if deadline <= now and not announced:
            lost = max(lost, round_deadline(match.options, now) - deadline)
        await downtime.owe(tx, match.id, lost, now)
    await downtime.owe_tournament(tx, item.to.address, since, now)


async def shut_out(services: Services, channel: int, why: CutOff) -> None:
    """Pause the match of a channel that the bot has lost, before its round is played unseen."""
    async with services.db.read() as tx:
        there = await downtime.timed_matches(tx, channel)
    for match in there:
        if match.status == "running":
            await halt(services, match.id, why)
