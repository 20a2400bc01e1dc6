"""A person's settings, and their right to be forgotten."""

from contextlib import suppress

from bot.matches.edit import Edit
from bot.matches.editing import changing, editing_in, load
from bot.matches.hall import Hall
from bot.matches.lobby import remove_seat
from bot.matches.moderation import give_to_ai
from bot.matches.rounds import end_match
from bot.store import matches, outbox, people, posts, results
from bot.store.errors import CorruptMatch
from bot.store.outbox import Notice
from bot.store.people import Person


async def change_settings(hall: Hall, user: int, changes: dict[str, object]) -> Person:
    async with changing(hall) as tx:
        person = await people.update(tx, user, create=True, **changes)
        for header in await matches.live_of(tx, user):
            if header.status == "running":
                with suppress(CorruptMatch):
                    async with editing_in(hall, tx, await load(tx, header.id)) as edit:
                        await edit.plan_reminders()
        return person


async def forget(hall: Hall, user: int) -> None:
    async with changing(hall) as tx:
        for header in await matches.all_naming(tx, user):
            try:
                async with editing_in(hall, tx, await load(tx, header.id)) as edit:
                    await _strike_out(edit, user)
            except CorruptMatch:
                await matches.erase(tx, header.id, user)
        for table in (people, results, outbox):
            await table.forget(tx, user)
    await hall.db.scrub()


async def _strike_out(edit: Edit, user: int) -> None:
    match = edit.match
    if match.maker == user:
        match.maker = None
    if match.practice:
        await posts.forget(edit.tx, match.id)  # they name the person's DM
        if match.under_way:
            await end_match(edit)
    seat = match.seat_of(user)
    if seat is None:
        return
    if match.start is None:
        remove_seat(match, seat)
    else:
        aloft = match.under_way and seat in match.seats_aloft()
        await give_to_ai(edit, seat)
        if aloft:
            await edit.announce(Notice(what="forgotten", ship=seat.ship))
    if not match.over:
        await edit.refresh()
