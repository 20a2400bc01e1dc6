"""What a captain does during a round."""

import asyncio
import random
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from bot.ai import Advice, advise
from bot.engine.parts import per_part
from bot.engine.position import Position, Sky
from bot.engine.setup import is_full_crew
from bot.engine.sheet import Sheet, find_fault
from bot.matches import attendance
from bot.matches.changes import Change, PlaceCrew, Reset, changed
from bot.matches.edit import Edit
from bot.matches.editing import editing, load
from bot.matches.hall import Hall, Player
from bot.matches.moderation import resume_play
from bot.matches.refusal import Refusal
from bot.matches.rounds import end_by_concession, fresh_draft
from bot.store import drafts, people
from bot.store.drafts import Draft
from bot.store.models import Match, Seat
from bot.store.outbox import Notice
from bot.store.transaction import Transaction
from bot.text.faults import fault_line
from bot.text.names import tidy


@dataclass(frozen=True)
class Tap:
    """What every control of a panel carries, and who touched it."""

    match: int
    round: int
    ship: str
    player: Player


@dataclass(frozen=True)
class Desk:
    """All that one captain's panel shows."""

    match: Match
    seat: Seat
    draft: Draft
    first_time: bool


async def desk_of(tx: Transaction, match: Match, seat: Seat) -> Desk:
    """The one place where a draft leaves the store to be shown, and only for the seat's own captain."""
    assert seat.user
    person = await people.load(tx, seat.user)
    return Desk(match, seat, await drafts.load(tx, match.id, seat.ship), not person.knows_panel)


async def open_panel(hall: Hall, match_id: int, player: Player) -> Desk:
    async with editing(hall, match_id) as edit:
        seat = own_seat(edit.match, player)
        if attendance.closed_early(edit.match):
            raise Refusal(
                lambda t: t("The orders are in, and the round is being played. Try again in a moment."),
                orders_for=match_id,
            )
        await _come_back(edit, seat, player)
        return await desk_of(edit.tx, edit.match, seat)


async def touch(hall: Hall, tap: Tap) -> Desk:
    """A control that changes no order, such as a turn of the page."""
    async with _tapped(hall, tap) as (edit, seat):
        return await desk_of(edit.tx, edit.match, seat)


async def change_draft(hall: Hall, tap: Tap, change: Change) -> tuple[Draft, Desk]:
    """Returns the draft as it was, too."""
    async with _tapped(hall, tap) as (edit, seat):
        match = edit.match
        before = await drafts.load(edit.tx, match.id, seat.ship)
        draft = _changed_draft(match.sky, seat.ship, before, change)
        if draft != before:
            await drafts.save(edit.tx, match.id, seat.ship, draft)
            if seat.ready:
                seat.ready = False
                await edit.refresh()
        return before, await desk_of(edit.tx, match, seat)


async def ask_first_mate(hall: Hall, tap: Tap) -> tuple[Advice, Desk]:
    async with hall.db.read() as tx:
        match = await load(tx, tap.match)
    _open_seat(match, tap)
    position = match.sky
    if not (match.options.first_mate and isinstance(position, Position)):
        raise Refusal(lambda t: t("The first mate keeps silent in this match."))
    # Not on the AI's thread, where a tap would wait behind whole rounds; and by chance, or an enemy could
    # work out the advice.
    advice = await asyncio.to_thread(advise, position, tap.ship, random.Random(hall.new_seed()))
    _, desk = await change_draft(hall, tap, advice.sheet)
    return advice, desk


async def ready(hall: Hall, tap: Tap) -> Desk:
    async with _tapped(hall, tap) as (edit, seat):
        if seat.ready:
            raise Refusal(lambda t: t("You are already ready. Changing an order takes that back."))
        seat.ready = True
        if not attendance.closed_early(edit.match):
            await edit.refresh()
        if tap.round > 0:
            await people.update(edit.tx, tap.player.id, knows_panel=True)
        return await desk_of(edit.tx, edit.match, seat)


async def extend(hall: Hall, tap: Tap) -> Desk:
    async with _tapped(hall, tap) as (edit, seat):
        match = edit.match
        if seat.extended:
            raise Refusal(lambda t: t("You have already used your one extension in this match."))
        if match.status == "paused":
            raise Refusal(lambda t: t("The match is paused, so no deadline is running."))
        seat.extended = True
        await edit.move_deadline(match.options.round_time)
        notice = Notice(
            what="extended", ship=seat.ship, amount=match.options.round_time, deadline=match.deadline
        )
        await edit.announce(notice)
        return await desk_of(edit.tx, match, seat)


async def name_ship(hall: Hall, tap: Tap, name: str) -> Desk:
    async with _tapped(hall, tap) as (edit, seat):
        seat.ship_name = tidy(name)
        return await desk_of(edit.tx, edit.match, seat)


async def concede(hall: Hall, match_id: int, player: Player) -> None:
    async with editing(hall, match_id) as edit:
        match = edit.match
        seat = own_seat(match, player)
        match.conceded.append(seat.ship)
        await drafts.discard(edit.tx, match.id, seat.ship)
        if match.sky.outcome:
            await end_by_concession(edit)
        else:
            await edit.announce(Notice(what="conceded", ship=seat.ship))
            await edit.refresh()


def own_seat(match: Match, player: Player) -> Seat:
    seat = match.seat_of(player.id)
    if match.over:
        raise Refusal(lambda t: t("This match is over."))
    if seat is None:
        raise Refusal(lambda t: t("You are not a captain in this match."))
    if not match.under_way:
        raise Refusal(lambda t: t("This match has not started yet."))
    if not match.sky.ship(seat.ship).aloft:
        raise Refusal(lambda t: t("Your ship has fallen, so it takes no more orders."))
    return seat


def _open_seat(match: Match, tap: Tap) -> Seat:
    seat = own_seat(match, tap.player)
    if seat.ship != tap.ship:
        raise Refusal(lambda t: t("That panel is not your ship's."), orders_for=match.id)
    if tap.round != match.round or attendance.closed_early(match):
        raise Refusal(
            lambda t: t("Round {round} is over, so that changed nothing.", round=tap.round),
            orders_for=match.id,
        )
    return seat


@asynccontextmanager
async def _tapped(hall: Hall, tap: Tap) -> AsyncIterator[tuple[Edit, Seat]]:
    async with editing(hall, tap.match) as edit:
        seat = _open_seat(edit.match, tap)
        attendance.take_part(seat)
        await _come_back(edit, seat, tap.player)
        yield edit, seat


async def _come_back(edit: Edit, seat: Seat, player: Player) -> None:
    await people.update(edit.tx, player.id, discord_language=player.language)
    if seat.away:
        seat.away = False
        await edit.announce(Notice(what="back", ship=seat.ship))
        await edit.refresh()
    # Nobody moderates a practice match, so its captain's tap ends any pause.
    if edit.match.pause == "silence" or (edit.match.pause and edit.match.practice):
        await resume_play(edit, player.id)


def _changed_draft(sky: Sky, ship_id: str, draft: Draft, change: Change) -> Draft:
    if not isinstance(sky, Position):
        crew = fresh_draft(sky, ship_id).crew if isinstance(change, Reset) else None
        if isinstance(change, PlaceCrew) and is_full_crew(change.crew):
            crew = per_part(change.crew)
        if crew is None:
            raise Refusal(lambda t: t("Place the whole crew first."))
        return draft.model_copy(update={"crew": crew})
    if isinstance(change, PlaceCrew):
        raise Refusal(lambda t: t("The crew have already been placed."))
    if isinstance(change, Reset):
        sheet = draft.opening
    else:
        sheet = change if isinstance(change, Sheet) else changed(sky.ship(ship_id), draft.sheet, change)
    if fault := find_fault(sky, ship_id, sheet):
        raise Refusal(lambda t: fault_line(t, fault))
    return draft.model_copy(update={"sheet": sheet})
