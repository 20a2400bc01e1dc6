"""Opening a round, closing it, and ending the match."""

import random
from collections.abc import Mapping
from dataclasses import replace

from bot import scenarios
from bot.ai import CAPTAINS, place_crew
from bot.engine.choices import opening_sheet
from bot.engine.dice import SeededDice
from bot.engine.position import Position, Sky, round_number
from bot.engine.record import PlayedRound, play_round
from bot.engine.sheet import Orders, Sheet
from bot.matches.lessons.course import LESSONS
from bot.matches.lessons.progress import judge
from bot.matches.play import attendance, team_notes
from bot.matches.standings.counting import count_match
from bot.matches.standings.entrants import count_round
from bot.matches.timing.deadlines import round_deadline
from bot.matches.unit_of_work import UnitOfWork
from bot.model.match import AiLevel, Forfeit, Match, Seat
from bot.model.notice import Notice
from bot.store import battles, drafts, outbox
from bot.store.battles import Absences
from bot.store.drafts import Draft

MISSES_UNTIL_FORFEIT = 3  # rounds in a row, in a tournament's duel


def fresh_draft(sky: Sky, ship_id: str, last: Sheet | None = None) -> Draft:
    sheet = opening_sheet(sky, ship_id, last) if isinstance(sky, Position) else Sheet()
    return Draft(crew=sky.ship(ship_id).crew, sheet=sheet, opening=sheet)


def ai_levels(match: Match) -> dict[str, AiLevel]:
    """The ships that the AI flies this round, and how well."""
    if match.lesson and not LESSONS[match.lesson].fights_back:
        return {}
    absent = attendance.flown_for(match)
    return {s.ship: s.ai or attendance.STAND_IN for s in match.seats_aloft() if s.ai or s in absent}


def ai_drafts(sky: Sky, levels: Mapping[str, AiLevel], ai_seed: bytes) -> dict[str, Draft]:
    """Work out the AI's orders. It sees the public position only: no draft, and no dice."""
    made = {}
    for ship_id, level in levels.items():
        rng = random.Random(ai_seed + f"{round_number(sky)}:{ship_id}".encode())
        if isinstance(sky, Position):
            made[ship_id] = Draft(crew=sky.ship(ship_id).crew, sheet=CAPTAINS[level](sky, ship_id, rng))
        else:
            made[ship_id] = Draft(crew=place_crew(level, sky, ship_id, rng))
    return made


async def open_round(work: UnitOfWork, last_orders: Orders) -> None:
    match = work.match
    match.opened_at, match.forced = work.now, False
    for seat in match.seats:
        seat.took_part = seat.gave_orders = seat.ready = seat.reminded = seat.changed_hands = False
        seat.requests = 0
    await work.set_deadline(round_deadline(match.options, work.now))
    await work.send("post")
    for seat in match.humans_aloft():
        assert seat.user
        last = None if seat.away else last_orders.get(seat.ship)  # not the stand-in's gun orders
        await drafts.save(work.tx, match.id, seat.ship, fresh_draft(match.sky, seat.ship, last))
        await work.send_to(seat.user, "panel")


async def close_round(work: UnitOfWork, by_ai: Mapping[str, Draft]) -> None:
    match = work.match
    if match.lesson and not attendance.closed_early(match):  # its learner has left it
        await end_match(work)
        return
    played = dict(by_ai)
    flown = attendance.flown_for(match)
    for seat in match.humans_aloft():
        if seat not in flown:
            played[seat.ship] = await drafts.load(work.tx, match.id, seat.ship)
    absences = Absences(
        late=[seat.ship for seat in attendance.to_remind(match)],
        flown=[seat.ship for seat in flown],
        forced=match.forced,
    )
    count_round(match)
    missing = attendance.call_roll(match)
    orders = await _play(work, dict(sorted(played.items())), absences)
    if match.lesson and await judge(work) and not match.over:
        await end_match(work)
    if match.over:
        return
    missing = [seat for seat in missing if seat in attendance.awaited(match)]
    await open_round(work, orders)
    await team_notes.carry_over(work, played)
    await work.refresh(match.round - 1)
    if match.tournament:
        await _warn_or_forfeit(work, missing)
    else:
        for seat in missing:
            if seat.missed >= attendance.MISSES_UNTIL_AWAY:
                attendance.stand_in_for(seat)
                await work.announce(Notice(what="away", ship=seat.ship))
    if match.status != "running":
        return
    for seat in missing:
        if seat.user and not match.practice:
            await work.send_to(seat.user, "roll_call")
    if match.silent_rounds >= attendance.SILENT_ROUNDS_UNTIL_PAUSE and match.humans_aloft():
        await work.pause("silence")


async def forfeit(work: UnitOfWork, seats: list[Seat], why: Forfeit) -> None:
    """End a tournament's duel against these captains. If that is both of them, nobody wins."""
    match = work.match
    for seat in seats:
        match.forfeits[seat.ship] = why
        await work.announce(Notice(what="forfeited", ship=seat.ship, forfeit=why))
    if len(seats) == len(match.seats):
        await end_match(work)
        await work.refresh()
    else:
        match.conceded += [seat.ship for seat in seats]
        await end_by_concession(work)


async def end_by_concession(work: UnitOfWork) -> None:
    await _play(work, {}, Absences())


async def end_by_agreed_draw(work: UnitOfWork) -> None:
    await _play(work, {}, Absences(), agreed_draw=True)


async def end_match(work: UnitOfWork, actor: int | None = None) -> None:
    """Mark a match finished or cancelled, count its result, and queue its last post."""
    match = work.match
    match.status, match.pause = "finished" if match.sky.outcome else "cancelled", None
    await drafts.discard(work.tx, match.id)
    await outbox.release(work.tx, match.id, match.channel)
    if not match.lesson:
        await count_match(work)
    await work.send("ending", actor)


async def _warn_or_forfeit(work: UnitOfWork, missing: list[Seat]) -> None:
    if absent := [seat for seat in missing if seat.missed >= MISSES_UNTIL_FORFEIT]:
        await forfeit(work, absent, "absent")
        return
    for seat in missing:
        if seat.user and seat.missed == MISSES_UNTIL_FORFEIT - 1:
            await work.tell(
                seat.user, Notice(what="last_warning", ship=seat.ship, deadline=work.match.deadline)
            )


def _as_scenario_opens(match: Match, set_up: PlayedRound, seed: bytes) -> PlayedRound:
    """Put in the first wind and weather if the scenario fixes them, as a lesson's does."""
    scenario = match.options.scenario
    if not scenario.opening.fixes_dice:
        return set_up
    position, events = scenarios.begin(scenario, match.sky, set_up.crews, SeededDice(seed, 0))
    return replace(set_up, position=position, events=tuple(events))


async def _play(
    work: UnitOfWork, played: Mapping[str, Draft], absences: Absences, *, agreed_draw: bool = False
) -> Orders:
    match = work.match
    assert match.start
    placing, seed = match.round == 0, (await battles.seeds(work.tx, match.id)).dice
    result = play_round(
        match.start,
        seed,
        conceded=match.conceded,
        agreed_draw=agreed_draw,
        crews={ship: draft.crew for ship, draft in played.items()} if placing else None,
        orders=None if placing else {ship: draft.sheet for ship, draft in played.items()},
    )
    if placing and not (match.conceded or agreed_draw):
        result = _as_scenario_opens(match, result, seed)
    await battles.add_round(work.tx, match.id, result, absences)
    await drafts.discard(work.tx, match.id)
    match.start, match.conceded = result.position, []
    if result.position.outcome:
        await end_match(work)
        await work.refresh()
    else:
        match.round += 1
    return result.orders
