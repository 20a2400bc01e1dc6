"""When a match cannot go on, it pauses and a moderator is told what to fix."""

from contextlib import suppress

from bot.matches.play import attendance
from bot.matches.play.rounds import forfeit
from bot.matches.services import Services
from bot.matches.timing import downtime
from bot.matches.timing.deadlines import round_deadline
from bot.matches.unit_of_work import (
    destination_of,
    give_back,
    load,
    transaction,
    unit_of_work,
    unit_of_work_in,
)
from bot.model.match import CUT_OFF, Header, Pause
from bot.model.notice import Notice
from bot.store import matches, outbox
from bot.store.errors import CorruptMatch
from bot.store.outbox import LOBBY, Destination, Letter
from bot.store.transaction import Transaction


async def halt(services: Services, match_id: int, why: Pause, stuck: Letter | None = None) -> None:
    """Pause a match and tell its people why. An undelivered letter, `stuck`, is held until it resumes."""
    async with transaction(services) as tx:
        header = await matches.header(tx, match_id)
        if header is None:
            if stuck:
                await outbox.remove(tx, stuck.id)
            return
        if stuck and await outbox.moved(tx, stuck):
            return  # the match has left that channel meanwhile
        captains = [Destination("user", user) for user in await matches.captains(tx, match_id)]
        if stuck:
            await _set_aside(services, tx, header, stuck, [] if why == "fault" else captains)
        # A refused letter adds nothing to a known cause: to a removed bot, every channel looks forbidden.
        if header.over or header.pause == why or (stuck and header.pause in CUT_OFF):
            await matches.save(tx, header, None, None)  # so that it is not due again
            return
        await _stop(services, tx, header, why)
        maker = Destination("user", header.maker) if header.maker else None
        # The captains hear of it in the channel, unless the channel is the very thing that is wrong.
        others = [destination_of(header)] if why == "fault" else captains
        notice = Notice(what="paused" if header.under_way else "lobby_lost", pause=why)
        for told in dict.fromkeys([maker, *others]):
            if told:
                await outbox.add(tx, "notice", match_id, header.round, told, services.now(), notice=notice)


async def _set_aside(
    services: Services, tx: Transaction, header: Header, stuck: Letter, captains: list[Destination]
) -> None:
    if header.under_way and stuck.kind in ("post", "notice"):
        await outbox.hold(tx, stuck)
        return
    await outbox.remove(tx, stuck.id)
    if stuck.kind == "ending" and stuck.to.place == "channel":  # no play is left to resume: it goes by DM
        for to in captains:
            await outbox.add(tx, "ending", header.id, stuck.round, to, services.now(), stuck.actor)


async def _stop(services: Services, tx: Transaction, header: Header, why: Pause) -> None:
    stopped = {"status": "paused", "pause": why} if header.under_way else {"status": "cancelled"}
    # Its state may be unreadable, or its times out of range: then the header is enough to stop it.
    with suppress(CorruptMatch, OverflowError):
        async with unit_of_work_in(services, tx, await load(tx, header.id)) as work:
            work.match.paused_at = work.match.paused_at or work.now
            if work.match.home:
                await work.refresh(LOBBY)  # its line in the channel
    await matches.save(tx, header.model_copy(update=stopped), None, None)


async def post_came_late(services: Services, post: Letter) -> None:
    """Give back the time that a round lost before its post arrived."""
    async with unit_of_work(services, post.match) as work:
        match = work.match
        lost = round_deadline(match.options, work.now) - match.deadline
        if match.status == "running" and match.round == post.round and downtime.worth_telling(match, lost):
            match.owed = lost.total_seconds()
            await give_back(work)


async def channel_gone(services: Services, channel: int) -> None:
    async with services.db.read() as tx:
        headers = [await matches.live_in_channel(tx, channel), *await matches.awaiting_thread_in(tx, channel)]
    for header in filter(None, headers):
        await halt(services, header.id, "channel_gone")


async def bot_removed(services: Services, guild: int) -> None:
    async with services.db.read() as tx:
        headers = await matches.live_in_guild(tx, guild)
    for header in headers:
        await halt(services, header.id, "bot_removed")


async def captain_left(services: Services, match_id: int, user: int) -> None:
    """The match stops waiting for someone who is no longer on its server."""
    async with unit_of_work(services, match_id) as work:
        seat = work.match.seat_of(user)
        if work.match.under_way and seat and seat in work.match.humans_aloft() and not seat.took_part:
            if work.match.tournament:
                await forfeit(work, [seat], "left_server")
                return
            attendance.stand_in_for(seat)
            await work.announce(Notice(what="left_server", ship=seat.ship))
            await work.refresh()
