"""Opening a round, closing it, and ending the match."""

import random
from collections.abc import Mapping

from bot.ai import CAPTAINS, place_crew
from bot.engine.choices import opening_sheet
from bot.engine.position import Position, Sky, round_number
from bot.engine.record import play_round
from bot.engine.sheet import Orders, Sheet
from bot.matches import attendance
from bot.matches.edit import Edit
from bot.matches.ladder import count_match
from bot.matches.times import round_deadline
from bot.store import battles, drafts, outbox
from bot.store.battles import Absences
from bot.store.drafts import Draft
from bot.store.models import AiLevel, Match
from bot.store.outbox import Notice


def fresh_draft(sky: Sky, ship_id: str, last: Sheet | None = None) -> Draft:
    sheet = opening_sheet(sky, ship_id, last) if isinstance(sky, Position) else Sheet()
    return Draft(crew=sky.ship(ship_id).crew, sheet=sheet, opening=sheet)


def ai_levels(match: Match) -> dict[str, AiLevel]:
    """The ships that the AI flies this round, and how well."""
    return {seat.ship: seat.ai or attendance.STAND_IN for seat in match.seats_aloft() if seat.ai or seat.away}


def ai_drafts(sky: Sky, levels: Mapping[str, AiLevel], ai_seed: bytes) -> dict[str, Draft]:
    """The AI is given the public position and a generator of its own: no draft, and no dice."""
    made = {}
    for ship_id, level in levels.items():
        rng = random.Random(ai_seed + f"{round_number(sky)}:{ship_id}".encode())
        if isinstance(sky, Position):
            made[ship_id] = Draft(crew=sky.ship(ship_id).crew, sheet=CAPTAINS[level](sky, ship_id, rng))
        else:
            made[ship_id] = Draft(crew=place_crew(level, sky, ship_id, rng))
    return made


async def open_round(edit: Edit, last_orders: Orders) -> None:
    match = edit.match
    match.opened_at, match.forced = edit.now, False
    for seat in match.seats:
        seat.took_part = seat.ready = seat.reminded = False
    await edit.set_deadline(round_deadline(match.options, edit.now))
    await edit.send("post")
    for seat in match.humans_aloft():
        assert seat.user
        last = None if seat.away else last_orders.get(seat.ship)  # not the stand-in's gun orders
        await drafts.save(edit.tx, match.id, seat.ship, fresh_draft(match.sky, seat.ship, last))
        await edit.send_to(seat.user, "panel")


async def close_round(edit: Edit, by_ai: Mapping[str, Draft]) -> None:
    match = edit.match
    played = dict(by_ai)
    for seat in attendance.awaited(match):
        played[seat.ship] = await drafts.load(edit.tx, match.id, seat.ship)
    absences = Absences(
        late=[seat.ship for seat in attendance.to_remind(match)],
        flown=[seat.ship for seat in match.humans_aloft() if seat.away],
        forced=match.forced,
    )
    missing = attendance.call_roll(match)
    orders = await _play(edit, dict(sorted(played.items())), absences)
    if match.over:
        return
    missing = [seat for seat in missing if seat in attendance.awaited(match)]
    gone = [seat for seat in missing if seat.missed >= attendance.MISSES_UNTIL_AWAY]
    await open_round(edit, orders)
    await edit.refresh(match.round - 1)
    for seat in gone:
        seat.away = True
        await edit.announce(Notice(what="away", ship=seat.ship))
    for seat in missing:
        if seat.user and not match.practice:
            await edit.send_to(seat.user, "roll_call")
    if match.silent_rounds >= attendance.SILENT_ROUNDS_UNTIL_PAUSE and match.humans_aloft():
        await edit.pause("silence")


async def end_by_concession(edit: Edit) -> None:
    await _play(edit, {}, Absences())


async def end_match(edit: Edit, actor: int | None = None) -> None:
    """Finished or cancelled: the last post reveals the seed."""
    match = edit.match
    match.status, match.pause = "finished" if match.sky.outcome else "cancelled", None
    await drafts.discard(edit.tx, match.id)
    await outbox.release(edit.tx, match.id, match.channel)
    if match.status == "finished":
        await count_match(edit)
    await edit.send("ending", actor)


async def _play(edit: Edit, played: Mapping[str, Draft], absences: Absences) -> Orders:
    match = edit.match
    assert match.start
    placing = match.round == 0
    result = play_round(
        match.start,
        (await battles.seeds(edit.tx, match.id)).dice,
        conceded=match.conceded,
        crews={ship: draft.crew for ship, draft in played.items()} if placing else None,
        orders=None if placing else {ship: draft.sheet for ship, draft in played.items()},
    )
    await battles.add_round(edit.tx, match.id, result, absences)
    await drafts.discard(edit.tx, match.id)
    match.start, match.conceded = result.position, []
    if result.position.outcome:
        await end_match(edit)
        await edit.refresh()
    else:
        match.round += 1
    return result.orders
