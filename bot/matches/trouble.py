"""When a match cannot go on, it pauses and a moderator is told what to fix."""

from bot.matches import attendance, downtime
from bot.matches.edit import table_of
from bot.matches.editing import changing, editing, editing_in, load
from bot.matches.hall import Hall
from bot.matches.times import round_deadline
from bot.store import matches, outbox
from bot.store.errors import CorruptMatch
from bot.store.models import Header, Pause
from bot.store.outbox import Destination, Letter, Notice
from bot.store.transaction import Transaction

_CUT_OFF: tuple[Pause, ...] = ("channel_gone", "no_permission", "thread_locked", "bot_removed")


async def halt(hall: Hall, match_id: int, why: Pause, stuck: Letter | None = None) -> None:
    """`stuck` is a letter that could not be delivered: it is held until the match resumes."""
    async with changing(hall) as tx:
        header = await matches.header(tx, match_id)
        if header is None:
            if stuck:
                await outbox.remove(tx, stuck.id)
            return
        if stuck and await outbox.moved(tx, stuck):
            return  # the match has left that channel meanwhile
        captains = [Destination("user", user) for user in await matches.captains(tx, match_id)]
        if stuck:
            await _set_aside(hall, tx, header, stuck, [] if why == "fault" else captains)
        # A refused letter adds nothing to a known cause: to a removed bot, every channel looks forbidden.
        if header.over or header.pause == why or (stuck and header.pause in _CUT_OFF):
            await matches.stop(tx, match_id, header.status, header.pause)
            return
        await _stop(hall, tx, header, why)
        maker = Destination("user", header.maker) if header.maker else None
        # The captains hear of it in the channel, unless the channel is the very thing that is wrong.
        others = [table_of(header)] if why == "fault" else captains
        notice = Notice(what="paused" if header.under_way else "lobby_lost", pause=why)
        for told in dict.fromkeys([maker, *others]):
            if told:
                await outbox.add(tx, "notice", match_id, header.round, told, hall.now(), notice=notice)


async def _set_aside(
    hall: Hall, tx: Transaction, header: Header, stuck: Letter, captains: list[Destination]
) -> None:
    if header.under_way and stuck.kind in ("post", "notice"):
        await outbox.hold(tx, stuck)
        return
    await outbox.remove(tx, stuck.id)
    if stuck.kind == "ending" and stuck.to.place == "channel":  # no play is left to resume: it goes by DM
        for to in captains:
            await outbox.add(tx, "ending", header.id, stuck.round, to, hall.now(), stuck.actor)


async def _stop(hall: Hall, tx: Transaction, header: Header, why: Pause) -> None:
    try:
        async with editing_in(hall, tx, await load(tx, header.id)) as edit:
            edit.match.paused_at = edit.match.paused_at or edit.now
    except (CorruptMatch, ArithmeticError, TypeError):
        pass  # its state is unreadable or its times make no sense; its columns are enough to stop it
    if header.under_way:
        await matches.stop(tx, header.id, "paused", why)
    else:
        await matches.stop(tx, header.id, "cancelled", None)


async def post_came_late(hall: Hall, post: Letter) -> None:
    """A round's time counts from when captains could see it."""
    async with editing(hall, post.match) as edit:
        match = edit.match
        lost = round_deadline(match.options, edit.now) - match.deadline
        if match.status == "running" and match.round == post.round and downtime.worth_telling(match, lost):
            match.owed = lost.total_seconds()
            await downtime.give_back(edit)


async def channel_gone(hall: Hall, channel: int) -> None:
    async with hall.db.read() as tx:
        header = await matches.live_in_channel(tx, channel)
    if header:
        await halt(hall, header.id, "channel_gone")


async def bot_removed(hall: Hall, guild: int) -> None:
    async with hall.db.read() as tx:
        headers = await matches.live_in_guild(tx, guild)
    for header in headers:
        await halt(hall, header.id, "bot_removed")


async def captain_left(hall: Hall, match_id: int, user: int) -> None:
    """The match stops waiting for someone who is no longer on its server."""
    async with editing(hall, match_id) as edit:
        seat = edit.match.seat_of(user)
        if edit.match.under_way and seat and seat in edit.match.humans_aloft() and not seat.took_part:
            seat.away, seat.missed = True, max(seat.missed, attendance.MISSES_UNTIL_AWAY)
            await edit.announce(Notice(what="left_server", ship=seat.ship))
            await edit.refresh()
