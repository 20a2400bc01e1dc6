"""When a match cannot go on, it pauses and a moderator is told what to fix."""

from bot.matches import attendance
from bot.matches.edit import table_of
from bot.matches.editing import changing, editing, editing_in, load
from bot.matches.hall import Hall
from bot.store import matches, outbox
from bot.store.errors import CorruptMatch
from bot.store.models import Header, Pause
from bot.store.outbox import Destination, Letter, Notice
from bot.store.transaction import Transaction


async def halt(hall: Hall, match_id: int, why: Pause, stuck: Letter | None = None) -> None:
    """`stuck` is a letter that could not be delivered: it is held until the match resumes."""
    async with changing(hall) as tx:
        header = await matches.header(tx, match_id)
        if header is None:
            return
        captains = [Destination("user", user) for user in await matches.captains(tx, match_id)]
        if stuck and header.under_way and stuck.kind in ("post", "notice"):
            await outbox.postpone(tx, stuck, None)
        elif stuck:
            await outbox.remove(tx, stuck)
            if stuck.kind == "ending" and why != "fault":  # no play is left to resume, so it goes by DM
                for to in captains:
                    await outbox.add(tx, "ending", match_id, stuck.round, to, hall.now(), stuck.actor)
        if header.over or header.pause == why:
            return
        await _stop(hall, tx, header, why)
        maker = Destination("user", header.maker) if header.maker else None
        # The captains hear of it in the channel, unless the channel is the very thing that is wrong.
        others = [table_of(header)] if why == "fault" else captains
        notice = Notice(what="paused" if header.under_way else "lobby_lost", pause=why)
        for told in dict.fromkeys([maker, *others]):
            if told:
                await outbox.add(tx, "notice", match_id, header.round, told, hall.now(), notice=notice)


async def _stop(hall: Hall, tx: Transaction, header: Header, why: Pause) -> None:
    try:
        async with editing_in(hall, tx, await load(tx, header.id)) as edit:
            edit.match.paused_at = edit.match.paused_at or edit.now
    except CorruptMatch:
        pass  # its columns are enough to stop it
    if header.under_way:
        await matches.stop(tx, header.id, "paused", why)
    else:
        await matches.stop(tx, header.id, "cancelled", None)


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
