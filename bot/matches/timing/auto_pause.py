"""When a match cannot go on, it pauses and a moderator is told what to fix."""

from bot.matches import state
from bot.matches.deadlines import round_deadline, worth_telling
from bot.matches.messages import LastPost, Notice, Post
from bot.matches.play.away import set_absence
from bot.matches.play.rounds import forfeit
from bot.matches.state import LobbyClosed, Paused
from bot.matches.unit_of_work import unit_of_work, unit_of_work_in
from bot.matches.work import MatchWork
from bot.model.match import CUT_OFF, Pause
from bot.runtime.services import Services
from bot.store import matches, outbox
from bot.store.outbox import Destination, OutboxItem


class LeftServer(Notice):
    ship: str


async def halt(services: Services, match_id: int, why: Pause, stuck: OutboxItem | None = None) -> None:
    """Pause a match, or close its lobby, and tell its people why. `stuck` is what could not be sent."""
    async with services.transaction() as tx:
        match = await matches.find(tx, match_id)
        if match is None:
            if stuck:
                await outbox.remove(tx, stuck.id)
            return
        if stuck and await outbox.was_moved(tx, stuck):
            return  # The match has left that channel meanwhile.
        # The captains hear of it in the channel, unless the channel is the very thing that is wrong.
        by_dm = [] if why == "fault" else await matches.captains(tx, match_id)
        # Crediting downtime is left for later, since it may be what failed.
        async with unit_of_work_in(services, tx, match, credit=False) as work:
            if stuck:
                await _set_aside(work, stuck, by_dm)
            # A refused item adds nothing to a known cause: to a removed bot, every channel looks forbidden.
            if not (match.over or match.pause == why or (stuck and match.pause in CUT_OFF)):
                await _stop(work, why, by_dm)
        if why == "fault":
            await matches.clear_due(tx, match_id)


async def _set_aside(work: MatchWork, stuck: OutboxItem, captains: list[int]) -> None:
    """Hold a post or an announcement until the match is resumed, and drop anything else."""
    if work.match.under_way and isinstance(stuck.content, Post | Notice) and not stuck.reader:
        await outbox.hold(work.tx, stuck, with_later=Post)
        return
    await outbox.remove(work.tx, stuck.id)
    if isinstance(stuck.content, LastPost) and stuck.to.place == "channel":
        for user in captains:  # No play is left to resume, so the last post goes by DM.
            await work.queue(stuck.content, Destination("user", user), actor=stuck.actor)


async def _stop(work: MatchWork, why: Pause, captains: list[int]) -> None:
    match = work.match
    if match.under_way:
        await state.pause_unannounced(work, why)
    else:
        await state.close_lobby(work, "lost")
    notice = Paused(why=why) if match.under_way else LobbyClosed(why="lost")
    told = [Destination("user", user) for user in (match.maker, *captains) if user]
    for to in dict.fromkeys([*told, work.destination if why == "fault" else None]):
        await work.queue(notice, to)


async def post_came_late(services: Services, match_id: int, round: int) -> None:
    """Credit a round with the time that it lost before its post arrived."""
    async with unit_of_work(services, match_id) as work:
        match = work.match
        lost = round_deadline(match.options, work.now) - match.timing.deadline
        if match.status == "running" and match.round == round and worth_telling(match, lost):
            match.timing.owed = lost.total_seconds()
            await state.credit_downtime(work)


async def channel_gone(services: Services, channel: int) -> None:
    async with services.db.read() as tx:
        there = [await matches.live_in_channel(tx, channel), *await matches.live_in_threads_of(tx, channel)]
    for match in there:
        if match and match.venue.channel == channel:
            await halt(services, match.id, "channel_gone")


async def bot_removed(services: Services, guild: int) -> None:
    async with services.db.read() as tx:
        live = await matches.list_live(tx, guild)
    for listed in live:
        await halt(services, listed.id, "bot_removed")


async def captain_left(services: Services, match_id: int, user: int) -> None:
    """Stop waiting for someone who is no longer on its server."""
    async with unit_of_work(services, match_id) as work:
        if (seat := work.match.seat_aloft(user)) and not seat.this_round.took_part:
            if work.match.tournament:
                await forfeit(work, [seat], "left_server")
                return
            await set_absence(work, seat, away=True)
            await work.announce(LeftServer(ship=seat.ship))
            await work.refresh()
