"""What moderators can do. Each act is announced, and none shows an order."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta

from bot.matches import attendance
from bot.matches.edit import Edit, table_of
from bot.matches.editing import changing, editing, editing_in, load
from bot.matches.hall import Hall, Player
from bot.matches.lobby import check_channel_free, close_lobby, welcome
from bot.matches.refusal import Refusal
from bot.matches.rounds import end_match, fresh_draft
from bot.matches.times import round_deadline
from bot.store import drafts, matches, outbox
from bot.store.errors import CorruptMatch
from bot.store.models import Match, Seat
from bot.store.outbox import Notice
from bot.text.durations import MAX_DURATION, MIN_DURATION
from bot.text.names import tidy

_FURTHEST_DEADLINE = 4 * MAX_DURATION


async def pause(hall: Hall, match_id: int, moderator: int) -> None:
    async with _running(hall, match_id) as edit:
        await edit.pause("moderator", moderator)


async def resume(hall: Hall, match_id: int, moderator: int, channel: int) -> None:
    """Play goes on in `channel`, which need not be the one where it stopped."""
    async with _under_way(hall, match_id) as edit:
        match = edit.match
        if match.status != "paused":
            raise Refusal(lambda t: t("The match is not paused."))
        if channel != match.channel:
            await check_channel_free(edit.tx, channel)
            match.channel = channel
        await resume_play(edit, moderator)


async def resume_play(edit: Edit, actor: int) -> None:
    match = edit.match
    deadline = round_deadline(match.options, edit.now)
    if match.pause == "moderator" and match.paused_at:
        deadline = edit.now + max(match.deadline - match.paused_at, MIN_DURATION)
    elif match.paused_at:  # nobody may have seen the round, so it gets its whole time
        deadline = max(deadline, edit.now + (match.deadline - match.paused_at))
    match.status, match.pause, match.paused_at, match.silent_rounds = "running", None, None, 0
    for seat in match.humans_aloft():
        try:
            await drafts.load(edit.tx, match.id, seat.ship)
        except CorruptMatch:
            await _hand_over(edit, seat)
    await edit.set_deadline(deadline)
    await outbox.release(edit.tx, match.id, match.channel)
    await edit.announce(Notice(what="resumed", deadline=deadline), actor)
    await edit.refresh()


async def extend(hall: Hall, match_id: int, moderator: int, amount: timedelta | None, round: int) -> None:
    """`round` is the one that the moderator saw, in case it has closed since."""
    async with _running(hall, match_id, round) as edit:
        amount = amount or edit.match.options.round_time
        if edit.match.deadline + amount > edit.now + _FURTHEST_DEADLINE:
            raise Refusal(lambda t: t("That deadline is too far off. Use `/battle pause` for a long break."))
        await edit.move_deadline(amount)
        await edit.announce(Notice(what="extended", amount=amount, deadline=edit.match.deadline), moderator)


async def not_ready(hall: Hall, match_id: int) -> tuple[Match, list[Seat]]:
    async with _running(hall, match_id) as edit:
        return edit.match, attendance.to_remind(edit.match)


async def force_resolve(hall: Hall, match_id: int, moderator: int, round: int) -> None:
    async with _running(hall, match_id, round) as edit:
        edit.match.forced = True
        await edit.announce(Notice(what="forced"), moderator)


async def replace(hall: Hall, match_id: int, moderator: int, ship: str, newcomer: Player | None) -> None:
    """Give a ship to someone else, or with None to the AI."""
    async with _under_way(hall, match_id) as edit:
        match = edit.match
        old = next((seat for seat in match.seats_aloft() if seat.ship == ship), None)
        if old is None:
            raise Refusal(lambda t: t("No ship {ship} is aloft in this match.", ship=ship))
        if newcomer is None:
            if old.ai:
                raise Refusal(lambda t: t("The AI already flies that ship. Name a newcomer to take it over."))
            await give_to_ai(edit, old)
        elif match.seat_of(newcomer.id):
            raise Refusal(lambda t: t("That person is already a captain in this match."))
        else:
            await welcome(edit, newcomer)
            seat = Seat(ship=ship, user=newcomer.id, captain=tidy(newcomer.name))
            match.seats[match.seats.index(old)] = seat
            match.forced, match.silent_rounds = False, 0
            fair = round_deadline(match.options, match.paused_at or edit.now)
            await edit.set_deadline(max(match.deadline, fair))
            await _hand_over(edit, seat)
        deadline = match.deadline if match.status == "running" else None
        await edit.announce(Notice(what="replaced", ship=ship, deadline=deadline), moderator)
        await edit.refresh()


async def give_to_ai(edit: Edit, seat: Seat) -> None:
    match = edit.match
    match.seats[match.seats.index(seat)] = Seat(ship=seat.ship, ai=attendance.STAND_IN)
    match.had_ai = True
    await drafts.discard(edit.tx, match.id, seat.ship)


async def cancel(hall: Hall, match_id: int, moderator: int) -> None:
    async with changing(hall) as tx:
        header = await matches.header(tx, match_id)
        if header is None or header.over:
            raise Refusal(lambda t: t("This match is over."))
        try:
            match = await load(tx, match_id)
        except CorruptMatch:  # it must still free its channel, and reveal its seed
            await matches.stop(tx, match_id, "cancelled", None)
            await drafts.discard(tx, match_id)
            await outbox.drop_held(tx, match_id)
            if to := table_of(header):
                await outbox.add(tx, "ending", match_id, header.round, to, hall.now(), moderator)
            return
        async with editing_in(hall, tx, match) as edit:
            if match.start is None:
                await close_lobby(edit, Notice(what="lobby_cancelled"), moderator)
            else:
                await end_match(edit, moderator)
                await edit.refresh()


async def _hand_over(edit: Edit, seat: Seat) -> None:
    assert seat.user
    seat.ready = False
    await drafts.save(edit.tx, edit.match.id, seat.ship, fresh_draft(edit.match.sky, seat.ship))
    await edit.send_to(seat.user, "panel")


@asynccontextmanager
async def _under_way(hall: Hall, match_id: int) -> AsyncIterator[Edit]:
    async with editing(hall, match_id) as edit:
        if edit.match.over:
            raise Refusal(lambda t: t("This match is over."))
        if not edit.match.under_way:
            raise Refusal(lambda t: t("This match has not started yet."))
        yield edit


@asynccontextmanager
async def _running(hall: Hall, match_id: int, round: int | None = None) -> AsyncIterator[Edit]:
    async with _under_way(hall, match_id) as edit:
        if edit.match.status == "paused":
            raise Refusal(lambda t: t("The match is paused. `/battle resume` takes it up again."))
        if round is not None and (round != edit.match.round or attendance.closed_early(edit.match)):
            raise Refusal(lambda t: t("Round {round} is over, so that changed nothing.", round=round))
        yield edit
