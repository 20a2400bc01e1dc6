"""What a captain does during a round: open the panel, change the draft, confirm it, extend, concede."""

import asyncio
import random
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import Literal

from bot.ai import Advice, advise
from bot.engine.cautions import Caution, cautions, fatal
from bot.engine.outlook import look_ahead
from bot.engine.parts import per_part
from bot.engine.position import Position, Sky
from bot.engine.setup import is_full_crew
from bot.engine.sheet import Sheet, find_fault
from bot.matches.play import attendance, history, team_notes
from bot.matches.play.checks import own_seat, round_is_open, round_over
from bot.matches.play.draft_changes import Change, PlaceCrew, Reset, changed
from bot.matches.play.extra_time import extend_deadline, resume_play
from bot.matches.play.history import Scene
from bot.matches.play.rounds import end_by_concession, fresh_draft
from bot.matches.refusal import Refusal
from bot.matches.sending.dms import forget_panel
from bot.matches.services import Services
from bot.matches.unit_of_work import UnitOfWork, load, unit_of_work
from bot.model.match import Match, Seat
from bot.model.notice import Notice
from bot.model.player import Player
from bot.store import drafts, people, posts
from bot.store.drafts import Draft
from bot.store.errors import CorruptMatch
from bot.store.posts import Post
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
    last_round: Scene | None = None
    post: Post | None = None  # the one that opened this round, once it has been sent
    mates: Mapping[str, Draft] = field(default_factory=dict)  # by ship; none for one that the AI flies

    @property
    def mate_sheets(self) -> dict[str, Sheet]:
        return {ship: draft.sheet for ship, draft in self.mates.items()}


@dataclass(frozen=True)
class Edit:
    """A change to a draft, and what it replaced."""

    before: Draft
    was_ready: bool
    state: PanelState


# What these orders would do that a captain must have been told before Ready counts.
Danger = Literal["fall", "ram_mate"]


class PanelClosed(Refusal):
    """The panel that was tapped takes no more orders: its round or match is over, or its ship is lost."""


async def panel_state(tx: Transaction, match: Match, seat: Seat) -> PanelState:
    """Read a captain's panel. Drafts leave the store only here, and only those of the captain's team."""
    assert seat.user
    person = await people.load(tx, seat.user)
    draft = await drafts.load(tx, match.id, seat.ship)
    team = {ship.id for ship in match.sky.mates(match.sky.ship(seat.ship))}
    # A captain can give orders without these, so one that cannot be read is left out.
    last_round, mates = None, {}
    with suppress(CorruptMatch):
        last_round = await history.scene_before(tx, match.id, match.round) if match.round > 1 else None
    for mate in attendance.awaited(match):
        if mate.ship in team:
            with suppress(CorruptMatch):
                mates[mate.ship] = await drafts.load(tx, match.id, mate.ship)
    post = await posts.load(tx, match.id, match.round)
    return PanelState(match, seat, draft, not person.knows_panel, last_round, post, mates)


def danger(warnings: Sequence[Caution]) -> Danger | None:
    """Return the gravest thing that these warnings say a draft would do to its own side, if any."""
    if fatal(warnings):
        return "fall"
    return "ram_mate" if any(warning.planned for warning in warnings) else None


def _warnings(state: PanelState) -> list[Caution]:
    sky, sheet = state.match.sky, state.draft.sheet
    if not isinstance(sky, Position):
        return []
    return cautions(sky, sheet, look_ahead(sky, state.seat.ship, sheet, state.mate_sheets))


async def waiting_panel(services: Services, match_id: int, round: int, user: int) -> PanelState | None:
    """Return a captain's panel for sending, or None if that round no longer takes their orders."""
    async with services.db.read() as tx:
        match = await load(tx, match_id)
        seat = match.seat_of(user)
        if not (match.under_way and match.round == round and seat and seat in match.humans_aloft()):
            return None
        return await panel_state(tx, match, seat)


async def open_panel(services: Services, match_id: int, player: Player) -> PanelState:
    """Return the captain's current panel. Opening it counts as taking part in the round."""
    async with unit_of_work(services, match_id) as work:
        seat = own_seat(work.match, player)
        if attendance.closed_early(work.match):
            raise Refusal(
                lambda t: t("The orders are in, and the round is being played. Try again in a moment."),
                orders_for=match_id,
            )
        await _take_part(work, seat, player)
        return await panel_state(work.tx, work.match, seat)


async def touch(services: Services, tap: Tap) -> PanelState:
    """Return the panel after a tap that changes no order, such as a turn of the page."""
    async with _tapped(services, tap) as (work, seat):
        return await panel_state(work.tx, work.match, seat)


async def edit_draft(services: Services, tap: Tap, change: Change) -> Edit:
    """Save one change to the draft. If that alters the orders, it takes Ready back."""
    async with _tapped(services, tap) as (work, seat):
        match, was_ready = work.match, seat.ready
        before = await drafts.load(work.tx, match.id, seat.ship)
        draft = _changed_draft(match.sky, seat.ship, before, change)
        seat.gave_orders = True
        if draft.fingerprint != before.fingerprint:
            await drafts.save(work.tx, match.id, seat.ship, draft)
            if seat.ready:
                seat.ready = False
                await work.refresh()
        return Edit(before, was_ready, await panel_state(work.tx, match, seat))


async def change_draft(services: Services, tap: Tap, change: Change) -> tuple[Draft, PanelState]:
    """Save one change to the draft. Returns the draft as it was, and the panel as it is now."""
    edit = await edit_draft(services, tap, change)
    return edit.before, edit.state


async def first_mate_advice(services: Services, tap: Tap) -> Advice:
    """Return what the first mate would do, without changing the draft."""
    async with services.db.read() as tx:
        match = await load(tx, tap.match)
    _open_seat(match, tap)
    position = match.sky
    if not (match.options.first_mate and isinstance(position, Position)):
        raise Refusal(lambda t: t("The first mate keeps silent in this match."))
    # Not on the AI's thread, where a tap would wait behind whole rounds; and by chance, or an enemy could
    # work out the advice.
    return await asyncio.to_thread(advise, position, tap.ship, random.Random(services.new_seed()))


async def confirm(
    services: Services, tap: Tap, shown: str, accepted: str = "", message: int | None = None
) -> tuple[Literal["ready", "changed"] | Danger, PanelState]:
    """Make the captain ready, if the draft is the one they saw and they have accepted its danger.

    `shown` is the fingerprint of the draft on their panel, and `message` is that panel's. Any result but
    "ready" says what stood in the way.
    """
    async with _tapped(services, tap) as (work, seat):
        state = await panel_state(work.tx, work.match, seat)
        if state.draft.fingerprint != shown:
            return "changed", state
        if not seat.ready:
            if (found := danger(_warnings(state))) and found != accepted:
                return found, state
            await _make_ready(work, seat, tap)
            if attendance.closed_early(work.match):  # the answer says so, which saves an edit to close it
                await forget_panel(work.tx, tap.player.id, tap.match, message)
        return "ready", state


async def ready(services: Services, tap: Tap) -> PanelState:
    """Make the captain ready with the draft as it stands. A panel, which may be stale, calls `confirm`."""
    async with _tapped(services, tap) as (work, seat):
        if seat.ready:
            raise Refusal(lambda t: t("You are already ready. Changing an order takes that back."))
        await _make_ready(work, seat, tap)
        return await panel_state(work.tx, work.match, seat)


async def _make_ready(work: UnitOfWork, seat: Seat, tap: Tap) -> None:
    seat.ready = True
    if not attendance.closed_early(work.match):
        await work.refresh()
    if tap.round > 0:
        await team_notes.show_team(work, seat.ship)
        await people.update(work.tx, tap.player.id, knows_panel=True)


async def write_note(services: Services, tap: Tap, text: str) -> PanelState:
    """Replace the captain's note to the team. It is no order, so Ready stands."""
    async with _tapped(services, tap) as (work, seat):
        await team_notes.write(work, seat.ship, text)
        return await panel_state(work.tx, work.match, seat)


async def extend(services: Services, tap: Tap) -> PanelState:
    """Spend the captain's one extension of the match on this round's deadline."""
    async with _tapped(services, tap) as (work, seat):
        match = work.match
        if seat.extended:
            raise Refusal(lambda t: t("You have already used your one extension in this match."))
        seat.extended = True
        await extend_deadline(work, ship=seat.ship)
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


def _open_seat(match: Match, tap: Tap) -> Seat:
    try:
        seat = own_seat(match, tap.player)
    except Refusal as refusal:
        raise PanelClosed(refusal.reason) from None
    if seat.ship != tap.ship:
        raise PanelClosed(lambda t: t("That panel is not your ship's."), orders_for=match.id)
    if not round_is_open(match, tap.round):
        raise PanelClosed(round_over(tap.round), orders_for=match.id)
    return seat


@asynccontextmanager
async def _tapped(services: Services, tap: Tap) -> AsyncIterator[tuple[UnitOfWork, Seat]]:
    async with unit_of_work(services, tap.match) as work:
        seat = _open_seat(work.match, tap)
        await _take_part(work, seat, tap.player)
        yield work, seat


async def _take_part(work: UnitOfWork, seat: Seat, player: Player) -> None:
    attendance.take_part(seat)
    seat.missed = 0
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
        if isinstance(change, PlaceCrew) and is_full_crew(change.crew, sky.ship(ship_id).numbers):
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
