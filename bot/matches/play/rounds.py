"""Opens a round, and plays it: with the orders, or as a concession, a forfeit or an agreed draw."""

import random
from collections.abc import Mapping
from dataclasses import replace

from bot import scenarios
from bot.ai import CAPTAINS, place_crew
from bot.engine.dice import SeededDice
from bot.engine.position import Position, Sky, round_number
from bot.engine.record import PlayedRound, play_round
from bot.matches import attendance, state
from bot.matches.deadlines import round_deadline
from bot.matches.messages import ORDERS, DeadlineNotice, Notice, Question, RollCall
from bot.matches.play import team_notes
from bot.matches.work import MatchWork
from bot.model.match import Forfeit, Match, Seat, ThisRound
from bot.scenarios import AiLevel
from bot.standings.entrants import count_round
from bot.store import battles, drafts
from bot.store.battles import Absences
from bot.store.drafts import Draft

MISSES_UNTIL_FORFEIT = 3  # So many rounds missed in a row forfeit a tournament's duel.


class YouFell(Notice):
    """Tells a captain that their ship has fallen, before this round, and that the battle goes on."""

    ship: str
    round: int


class StoodIn(Notice):
    """The AI now flies the ship, since its captain has missed too many rounds."""

    ship: str

    @property
    def asks(self) -> Question:
        return ORDERS


class LastWarning(DeadlineNotice):
    """Tells a captain that missing one more round forfeits a tournament's duel."""


class Forfeited(Notice):
    ship: str
    why: Forfeit


def ai_levels(match: Match) -> dict[str, AiLevel]:
    """Return the ships that the AI flies this round, and how well."""
    return {s.ship: s.ai or attendance.STAND_IN for s in match.seats_aloft() if s.ai or s.flown_for}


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


def played_out(match: Match) -> bool:
    """Whether the AI is finishing the match alone. Its last post then tells all of those rounds."""
    return match.battle is not None and match.battle.played_out_from is not None


async def open_round(work: MatchWork, last: Mapping[str, Draft]) -> None:
    match = work.match
    match.timing.opened_at, match.timing.forced = work.now, False
    for seat in match.seats:
        seat.this_round = ThisRound()
    await state.set_deadline(work, round_deadline(match.options, work.now))
    if not played_out(match):
        await work.post()
    for seat in match.humans_aloft():
        # A captain who is away does not inherit the stand-in's gun orders.
        await work.new_orders(seat, None if seat.absence.away else last.get(seat.ship))


async def close_round(work: MatchWork, by_ai: Mapping[str, Draft]) -> None:
    """Play the round with the captains' drafts and the AI's, and open the next unless that ends the match."""
    match, played, humans = work.match, dict(by_ai), work.match.humans_aloft()
    for seat in humans:
        if not seat.flown_for:
            played[seat.ship] = await drafts.load(work.tx, match.id, seat.ship)
    absences = Absences(
        late=[seat.ship for seat in attendance.to_remind(match)],
        flown=[seat.ship for seat in humans if seat.flown_for],
        forced=match.timing.forced,
    )
    assert match.battle
    if not (humans or played_out(match)):
        match.battle.played_out_from = match.round
    count_round(match)
    missing = attendance.count_attendance(match)
    await _play(work, dict(sorted(played.items())), absences)
    if match.over:
        return
    missing = [seat for seat in missing if seat in attendance.awaited(match)]
    await open_round(work, played if match.round > 1 else {})  # A placement has no orders to carry on.
    if played_out(match):
        return
    await team_notes.carry_over(work, played)
    await work.refresh(match.round - 1)
    for seat in humans:
        if seat.user and seat not in match.humans_aloft():
            await work.tell(seat.user, YouFell(ship=seat.ship, round=match.round))
    await (_warn_or_forfeit if match.tournament else _stand_in)(work, missing)
    if match.over:
        return
    for seat in missing:
        await work.send_to(seat.user or 0, RollCall())
    await state.round_opened(work)
    if match.timing.silent_rounds >= attendance.SILENT_ROUNDS_UNTIL_PAUSE and match.humans_aloft():
        await state.pause(work, "silence")


async def forfeit(work: MatchWork, seats: list[Seat], why: Forfeit) -> None:
    """End a tournament's duel against these captains. If that is both of them, nobody wins."""
    match = work.match
    assert match.tournament and match.battle
    for seat in seats:
        match.tournament.forfeits[seat.ship] = why
        await work.announce(Forfeited(ship=seat.ship, why=why))
    if len(seats) == len(match.seats):
        await state.end(work)
    else:
        match.battle.conceded += [seat.ship for seat in seats]
        await end_by_concession(work)


async def end_by_concession(work: MatchWork) -> None:
    await _play(work, {}, Absences())


async def end_by_agreed_draw(work: MatchWork) -> None:
    await _play(work, {}, Absences(), agreed_draw=True)


async def _stand_in(work: MatchWork, missing: list[Seat]) -> None:
    for seat in missing:
        if seat.absence.missed >= attendance.MISSES_UNTIL_AWAY:
            seat.absence.away = True
            await work.announce(StoodIn(ship=seat.ship))


async def _warn_or_forfeit(work: MatchWork, missing: list[Seat]) -> None:
    if absent := [seat for seat in missing if seat.absence.missed >= MISSES_UNTIL_FORFEIT]:
        await forfeit(work, absent, "absent")
        return
    for seat in missing:
        if seat.user and seat.absence.missed == MISSES_UNTIL_FORFEIT - 1:
            await work.tell(seat.user, LastWarning(deadline=work.match.timing.deadline))


def _as_scenario_opens(match: Match, set_up: PlayedRound, seed: bytes) -> PlayedRound:
    """Put in the first wind and weather if the scenario fixes them."""
    scenario = match.options.scenario
    if not scenario.opening.fixes_dice:
        return set_up
    position, events = scenarios.begin(scenario, match.sky, set_up.crews, SeededDice(seed, 0))
    return replace(set_up, position=position, events=tuple(events))


async def _play(
    work: MatchWork, played: Mapping[str, Draft], absences: Absences, *, agreed_draw: bool = False
) -> None:
    match, battle = work.match, work.match.battle
    assert battle
    placing, seed = match.round == 0, (await battles.seeds(work.tx, match.id)).dice
    result = play_round(
        battle.start,
        seed,
        conceded=battle.conceded,
        agreed_draw=agreed_draw,
        crews={ship: draft.crew for ship, draft in played.items()} if placing else None,
        orders=None if placing else {ship: draft.sheet for ship, draft in played.items()},
    )
    if placing and not (battle.conceded or agreed_draw):
        result = _as_scenario_opens(match, result, seed)
    await battles.add_round(work.tx, match.id, result, absences)
    await drafts.discard(work.tx, match.id)
    battle.start, battle.conceded = result.position, []
    if result.position.outcome:
        await state.end(work)
    else:
        match.round += 1
