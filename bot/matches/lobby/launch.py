"""Turns a full lobby into a battle."""

import hashlib
import random

from bot import scenarios
from bot.engine.dice import commitment
from bot.engine.layout import SHIP_IDS
from bot.engine.placement import is_full_crew
from bot.engine.position import MIN_SHIPS
from bot.matches import attendance, state
from bot.matches.lobby.options import class_of, sides
from bot.matches.messages import MakeThread
from bot.matches.play.rounds import ai_drafts, ai_levels, close_round, open_round
from bot.matches.work import MatchWork
from bot.model.match import Battle, Match, Seat
from bot.model.request import Refusal
from bot.runtime.services import Services
from bot.store import battles, drafts
from bot.store.drafts import Draft
from bot.text.names import plain


def obstacle(match: Match) -> Refusal | None:
    """Return why a lobby cannot start as it stands, if it cannot."""
    scenario = match.options.scenario
    counts, ships = scenario.ship_counts, scenario.sides or sides(match)
    if invited := ", ".join(plain(seat.captain) for seat in match.seats if seat.invited):
        return Refusal(
            lambda t: t("Yet to accept: {names}. Wait, or remove them under **More**.", names=invited)
        )
    if len(ships) < MIN_SHIPS:
        return Refusal(lambda t: t("A battle needs at least two ships. Wait for a captain, or add an AI."))
    if not match.captains():
        return Refusal(lambda t: t("A battle needs at least one human captain."))
    if len(ships) not in counts:
        allowed = ", ".join(map(str, counts))
        return Refusal(lambda t: t("This scenario takes this many ships: {counts}.", counts=allowed))
    if len(set(ships)) == 1:
        return Refusal(lambda t: t("All ships are in one team. Someone must pick another."))
    return None


async def launch(services: Services, work: MatchWork, *, placed: bool = False) -> None:
    """Lay out the sky and open round 0. If every captain has placed their crew, play it and open round 1.

    With `placed`, all keep the placement that the scenario gives them.
    """
    match = work.match
    if refusal := obstacle(match):
        raise refusal
    _fill_empty_seats(match)
    placed = placed or not match.options.scenario.captains_place_crews
    if match.venue.awaits_thread:
        await work.announce(MakeThread())  # It is queued first, so that the posts follow it into the thread.
    seeds = battles.Seeds(dice=services.new_seed(), ai=services.new_seed())
    # The seed is hashed, so that the rocks tell nothing about it.
    rng = random.Random(hashlib.sha256(b"layout" + seeds.ai).digest())
    classes = [class_of(match, seat) for seat in match.seats]
    sky = scenarios.lay_out(match.options.scenario, sides(match), classes, match.options.rules, rng)
    early = await drafts.placements(work.tx, match.id)
    had_ai = any(seat.ai for seat in match.seats)
    await state.start(work, Battle(commitment=commitment(seeds.dice), start=sky, had_ai=had_ai))
    await battles.begin(work.tx, match.id, seeds, sky)
    await open_round(work, {})
    for seat in match.captains():
        ship = match.sky.ship(seat.ship)
        crew = ship.crew if placed else early.get(seat.user or 0)
        if crew and is_full_crew(crew, ship.numbers):
            await drafts.save(work.tx, match.id, seat.ship, Draft(crew=crew))
            seat.this_round.took_part = seat.this_round.ready = True
    if attendance.closed_early(match):
        levels = ai_levels(match)
        as_laid_out = {ship: Draft(crew=match.sky.ship(ship).crew) for ship in levels}
        await close_round(work, as_laid_out if placed else ai_drafts(match.sky, levels, seeds.ai))


def _fill_empty_seats(match: Match) -> None:
    """If the scenario fixes the sides, let the AI fly every ship that nobody has taken."""
    scenario, taken = match.options.scenario, {seat.ship: seat for seat in match.seats}
    if scenario.sides:
        match.seats = [
            taken.get(ship) or Seat(ship=ship, ai=scenario.ai.get(ship, attendance.STAND_IN))
            for ship in SHIP_IDS[: len(scenario.sides)]
        ]
