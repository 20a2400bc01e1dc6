"""What a captain does during a round: open the panel, change the draft, confirm it, extend, concede."""

import asyncio
import random
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Literal

from bot.ai import Advice
from bot.ai.captains.first_mate import advise_on
from bot.engine.cautions import Caution, cautions, fatal
from bot.engine.outlook import look_ahead
from bot.engine.parts import per_part
from bot.engine.placement import is_full_crew
from bot.engine.position import Position, Sky
from bot.engine.sheet import Sheet
from bot.matches import attendance, history, state
from bot.matches.checks import own_seat, round_is_open, round_over, seat_to_concede
from bot.matches.history import Scene
from bot.matches.messages import Notice
from bot.matches.play import team_notes
from bot.matches.play.away import CaptainBack, set_absence
from bot.matches.play.draft_changes import Change, PlaceCrew, Reset, changed_draft
from bot.matches.play.rounds import YouFell, end_by_concession
from bot.matches.unit_of_work import load, unit_of_work
from bot.matches.work import MatchWork
from bot.model.match import Match, Seat
from bot.model.request import Player, Refusal
from bot.runtime.services import Services
from bot.store import drafts, people, posts, refusals
from bot.store.drafts import Draft, fresh_draft
from bot.store.errors import if_readable
from bot.store.posts import SentMessage
from bot.store.transaction import Transaction
from bot.text.advice import Alteration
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
    post: SentMessage | None = None  # The post that opened this round, once it has been sent.
    mates: Mapping[str, Draft] = field(default_factory=dict)  # By ship, but none that the AI flies.

    @property
    def mate_sheets(self) -> dict[str, Sheet]:
        return {ship: draft.sheet for ship, draft in self.mates.items()}


@dataclass(frozen=True)
class Edit:
    """A change to a draft, and what it replaced."""

    before: Draft
    was_ready: bool
    state: PanelState


# A captain must have been warned of these before their Ready counts.
Danger = Literal["fall", "ram_mate"]


class PanelClosed(Refusal):
    """The panel that was tapped takes no more orders: its round or match is over, or its ship is lost."""


class Conceded(Notice):
    ship: str


async def panel_state(tx: Transaction, match: Match, seat: Seat) -> PanelState:
    """Read a captain's panel. Drafts leave the store only here, and only those of the captain's team."""
    assert seat.user
    person = await people.load(tx, seat.user)
    draft = await drafts.load(tx, match.id, seat.ship)
    team = {ship.id for ship in match.sky.mates(match.sky.ship(seat.ship))}
    # A captain can give orders without these, so one that cannot be read is left out.
    last_round = (
        await if_readable(history.scene_before(tx, match.id, match.round)) if match.round > 1 else None
    )
    mates = {
        mate.ship: theirs
        for mate in attendance.awaited(match)
        if mate.ship in team and (theirs := await if_readable(drafts.load(tx, match.id, mate.ship)))
    }
    for mate in attendance.awaited(match):
        if mate.ship in mates and await refusals.has_blocked(tx, seat.user, mate.user or 0):
            mates[mate.ship].note = None
    post = await posts.load(tx, match.id, match.round)
    return PanelState(match, seat, draft, not person.knows_panel, last_round, post, mates)


def danger(warnings: Sequence[Caution]) -> Danger | None:
    """Return the gravest thing that these warnings say a draft would do to its own side, if any."""
    if fatal(warnings):
        return "fall"
    return "ram_mate" if any(warning.planned for warning in warnings) else None


def _warnings(panel: PanelState) -> list[Caution]:
    sky, sheet = panel.match.sky, panel.draft.sheet
    if not isinstance(sky, Position):
        return []
    return cautions(sky, sheet, look_ahead(sky, panel.seat.ship, sheet, panel.mate_sheets))


async def waiting_panel(services: Services, match_id: int, round: int, user: int) -> PanelState | None:
    """Return a captain's panel for sending, or None if that round no longer takes their orders."""
    async with services.db.read() as tx:
        match = await load(tx, match_id)
        seat = match.seat_aloft(user)
        return await panel_state(tx, match, seat) if seat and match.round == round else None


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
        match, was_ready = work.match, seat.this_round.ready
        before = await drafts.load(work.tx, match.id, seat.ship)
        draft = _changed_draft(match.sky, seat.ship, before, change)
        seat.this_round.gave_orders = True
        if draft != before:
            await drafts.save(work.tx, match.id, seat.ship, draft)
        if was_ready and draft.fingerprint != before.fingerprint:
            seat.this_round.ready = False
            await work.refresh()
        return Edit(before, was_ready, await panel_state(work.tx, match, seat))


async def first_mate_advice(services: Services, tap: Tap) -> tuple[Advice, list[Alteration]]:
    """Return what the first mate would make of the draft, and why, without changing it."""
    async with services.db.read() as tx:
        match = await load(tx, tap.match)
        _open_seat(match, tap)
        draft = await drafts.load(tx, tap.match, tap.ship)
    position = match.sky
    if not (match.options.first_mate and isinstance(position, Position)):
        raise Refusal(lambda t: t("The first mate keeps silent in this match."))
    # On the AI's thread the tap would wait behind whole rounds. The seed is new, so that no enemy can work
    # out the advice.
    rng = random.Random(services.new_seed())
    return await asyncio.to_thread(advise_on, position, tap.ship, draft.sheet, rng)


async def confirm(
    services: Services, tap: Tap, shown: str, accepted: str = "", message: int | None = None
) -> tuple[Literal["ready", "changed"] | Danger, PanelState]:
    """Make the captain ready, if the draft is the one they saw and they have accepted its danger.

    `shown` is the fingerprint of the draft on their panel, and `message` is that panel's. Any result but
    "ready" says what stood in the way.
    """
    async with _tapped(services, tap) as (work, seat):
        panel = await panel_state(work.tx, work.match, seat)
        if panel.draft.fingerprint != shown:
            return "changed", panel
        if not seat.this_round.ready:
            if (found := danger(_warnings(panel))) and found != accepted:
                return found, panel
            await _make_ready(work, seat, tap, message)
        return "ready", panel


async def _make_ready(work: MatchWork, seat: Seat, tap: Tap, message: int | None) -> None:
    user = tap.player.id
    seat.this_round.ready = True
    if not attendance.closed_early(work.match):
        await work.refresh()
    elif (await people.load(work.tx, user)).open_panels.get(tap.match) == (tap.round, message):
        # The answer to this tap closes the panel, so no later edit has to.
        await people.set_panel(work.tx, user, tap.match, None)
    if tap.round > 0:
        await team_notes.show_team(work, seat.ship)
        await people.update(work.tx, user, knows_panel=True)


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
        await state.extend_deadline(work, ship=seat.ship)
        return await panel_state(work.tx, match, seat)


async def name_ship(services: Services, tap: Tap, name: str) -> PanelState:
    """Name the captain's ship, in this match and in those that they join later."""
    async with _tapped(services, tap) as (work, seat):
        seat.ship_name, seat.named_by = tidy(name), seat.user
        await people.update(work.tx, tap.player.id, ship_name=seat.ship_name)
        return await panel_state(work.tx, work.match, seat)


async def concede(services: Services, match_id: int, player: Player) -> None:
    async with unit_of_work(services, match_id) as work:
        match = work.match
        seat = seat_to_concede(match, player)
        assert match.battle
        match.battle.conceded.append(seat.ship)
        await drafts.discard(work.tx, match.id, seat.ship)
        if match.sky.outcome:
            await end_by_concession(work)
        else:
            await work.announce(Conceded(ship=seat.ship))
            await work.refresh()
            await work.tell(player.id, YouFell(ship=seat.ship, round=match.round))
            await work.end_offer()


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
async def _tapped(services: Services, tap: Tap) -> AsyncIterator[tuple[MatchWork, Seat]]:
    async with unit_of_work(services, tap.match) as work:
        seat = _open_seat(work.match, tap)
        await _take_part(work, seat, tap.player)
        yield work, seat


async def _take_part(work: MatchWork, seat: Seat, player: Player) -> None:
    seat.this_round.took_part, seat.absence.missed = True, 0
    await people.update(work.tx, player.id, discord_language=player.language)
    if seat.absence.away:
        await set_absence(work, seat, away=False)
        await work.announce(CaptainBack(ship=seat.ship))
        await work.refresh()
    if work.match.pause == "silence" or (work.match.pause and not work.match.mode.moderated):
        await state.resume(work, player.id)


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
    return changed_draft(sky, sky.ship(ship_id), draft, change)
