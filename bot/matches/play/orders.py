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
from bot.matches.play import attendance
from bot.matches.play.draft_changes import Change, PlaceCrew, Reset, changed
from bot.matches.play.moderation import resume_play
from bot.matches.play.rounds import end_by_concession, fresh_draft
from bot.matches.refusal import Refusal
from bot.matches.services import Services
from bot.matches.unit_of_work import UnitOfWork, load, unit_of_work
from bot.model.match import Match, Seat
from bot.model.notice import Notice
from bot.model.player import Player
from bot.store import drafts, people
from bot.store.drafts import Draft
from bot.store.transaction import Transaction
from bot.text.illegal_orders import fault_line
from bot.text.names import tidy


@dataclass(frozen=True)
class Tap:
    """What every control of a panel carries, and who touched it."""

    match: int
    round: int
    ship: str
    player: Player


@dataclass(frozen=True)
class PanelState:
    """All that one captain's panel shows."""

    match: Match
    seat: Seat
    draft: Draft
    first_time: bool


async def panel_state(tx: Transaction, match: Match, seat: Seat) -> PanelState:
    """The one place where a draft leaves the store to be shown, and only for the seat's own captain."""
    assert seat.user
    person = await people.load(tx, seat.user)
    return PanelState(match, seat, await drafts.load(tx, match.id, seat.ship), not person.knows_panel)


async def waiting_panel(services: Services, match_id: int, round: int, user: int) -> PanelState | None:
    """Return a captain's panel for sending, or None if that round no longer takes their orders."""
    async with services.db.read() as tx:
        match = await load(tx, match_id)
        seat = match.seat_of(user)
        if not (match.under_way and match.round == round and seat and seat in match.humans_aloft()):
            return None
        return await panel_state(tx, match, seat)


async def open_panel(services: Services, match_id: int, player: Player) -> PanelState:
    async with unit_of_work(services, match_id) as work:
        seat = own_seat(work.match, player)
        if attendance.closed_early(work.match):
            raise Refusal(
                lambda t: t("The orders are in, and the round is being played. Try again in a moment."),
                orders_for=match_id,
            )
        await _come_back(work, seat, player)
        return await panel_state(work.tx, work.match, seat)


async def touch(services: Services, tap: Tap) -> PanelState:
    """A control that changes no order, such as a turn of the page."""
    async with _tapped(services, tap) as (work, seat):
        return await panel_state(work.tx, work.match, seat)


async def change_draft(services: Services, tap: Tap, change: Change) -> tuple[Draft, PanelState]:
    """Returns the draft as it was, too."""
    async with _tapped(services, tap) as (work, seat):
        match = work.match
        before = await drafts.load(work.tx, match.id, seat.ship)
        draft = _changed_draft(match.sky, seat.ship, before, change)
        if draft != before:
            await drafts.save(work.tx, match.id, seat.ship, draft)
            if seat.ready:
                seat.ready = False
                await work.refresh()
        return before, await panel_state(work.tx, match, seat)


async def ask_first_mate(services: Services, tap: Tap) -> tuple[Advice, PanelState]:
    async with services.db.read() as tx:
        match = await load(tx, tap.match)
    _open_seat(match, tap)
    position = match.sky
    if not (match.options.first_mate and isinstance(position, Position)):
        raise Refusal(lambda t: t("The first mate keeps silent in this match."))
    # Not on the AI's thread, where a tap would wait behind whole rounds; and by chance, or an enemy could
    # work out the advice.
    advice = await asyncio.to_thread(advise, position, tap.ship, random.Random(services.new_seed()))
    _, state = await change_draft(services, tap, advice.sheet)
    return advice, state


async def ready(services: Services, tap: Tap) -> PanelState:
    async with _tapped(services, tap) as (work, seat):
        if seat.ready:
            raise Refusal(lambda t: t("You are already ready. Changing an order takes that back."))
        seat.ready = True
        if not attendance.closed_early(work.match):
            await work.refresh()
        if tap.round > 0:
            await people.update(work.tx, tap.player.id, knows_panel=True)
        return await panel_state(work.tx, work.match, seat)


async def extend(services: Services, tap: Tap) -> PanelState:
    async with _tapped(services, tap) as (work, seat):
        match = work.match
        if seat.extended:
            raise Refusal(lambda t: t("You have already used your one extension in this match."))
        if match.status == "paused":
            raise Refusal(lambda t: t("The match is paused, so no deadline is running."))
        seat.extended = True
        await work.move_deadline(match.options.round_time)
        notice = Notice(
            what="extended", ship=seat.ship, amount=match.options.round_time, deadline=match.deadline
        )
        await work.announce(notice)
        return await panel_state(work.tx, match, seat)


async def name_ship(services: Services, tap: Tap, name: str) -> PanelState:
    async with _tapped(services, tap) as (work, seat):
        seat.ship_name = tidy(name)
        return await panel_state(work.tx, work.match, seat)


async def concede(services: Services, match_id: int, player: Player) -> None:
    async with unit_of_work(services, match_id) as work:
        match = work.match
        seat = own_seat(match, player)
        match.conceded.append(seat.ship)
        await drafts.discard(work.tx, match.id, seat.ship)
        if match.sky.outcome:
            await end_by_concession(work)
        else:
            await work.announce(Notice(what="conceded", ship=seat.ship))
            await work.refresh()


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
async def _tapped(services: Services, tap: Tap) -> AsyncIterator[tuple[UnitOfWork, Seat]]:
    async with unit_of_work(services, tap.match) as work:
        seat = _open_seat(work.match, tap)
        attendance.take_part(seat)
        await _come_back(work, seat, tap.player)
        yield work, seat


async def _come_back(work: UnitOfWork, seat: Seat, player: Player) -> None:
    await people.update(work.tx, player.id, discord_language=player.language)
    if seat.away:
        seat.away = False
        await work.announce(Notice(what="back", ship=seat.ship))
        await work.refresh()
    # Nobody moderates a practice match, so its captain's tap ends any pause.
    if work.match.pause == "silence" or (work.match.pause and work.match.practice):
        await resume_play(work, player.id)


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
