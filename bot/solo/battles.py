"""Starts a solo battle of any kind, and plays the rounds of a self-paced one.

A solo battle is an ordinary match with `solo` set. What each kind changes stands in model/modes.py.
"""

from dataclasses import dataclass
from datetime import timedelta

from bot.matches import attendance, history, state, viewing
from bot.matches.attendance import STAND_IN
from bot.matches.history import Scene
from bot.matches.lobby.invitations import check_may_rematch
from bot.matches.lobby.launch import launch
from bot.matches.lobby.lobbies import new_match
from bot.matches.lobby.options import with_scenario
from bot.matches.lobby.seating import add_seat, seat_player
from bot.matches.moderation import cancel_in
from bot.matches.play.orders import PanelState, panel_state
from bot.matches.play.rounds import ai_drafts, ai_levels, close_round
from bot.matches.unit_of_work import unit_of_work
from bot.matches.work import MatchWork
from bot.model.match import AiLevel, Match, Options, Seat, Solo, Venue
from bot.model.request import Player, Refusal
from bot.runtime.services import Services
from bot.solo.lessons import LESSONS, Lesson, Verdict, lesson_of
from bot.store import battles, matches, people
from bot.store.transaction import Transaction
from bot.text.catalogue import Language

KEPT_FOR = timedelta(days=14)  # A self-paced battle that nobody plays for so long ends without a word.


@dataclass(frozen=True)
class Attempt:
    """A lesson that is over."""

    match: Match
    lesson: Lesson
    last_round: Scene
    verdict: Verdict | None  # It is None if the lesson was left unfinished.


async def start_practice(
    services: Services, player: Player, level: AiLevel, options: Options, *, placed: bool = False
) -> Match:
    """Start a duel against the AI in the player's DM. With `placed`, it opens in round 1."""
    async with services.transaction() as tx:
        # Two would share one DM, and nobody could tell their posts apart.
        if other := next((match for match in await matches.live_of(tx, player.id) if match.solo), None):
            raise Refusal(
                lambda t: t(
                    "You are already in a practice duel. Play on, or concede under your panel's **More**."
                ),
                orders_for=other.id,
            )
        language = (await people.load(tx, player.id)).language or player.language
        return await _start(services, tx, player, Solo(kind="practice"), language, options, level, placed)


async def practise_again(services: Services, match_id: int, player: Player) -> Match:
    """Start a practice duel like one that has ended."""
    old = await viewing.match(services, match_id)
    check_may_rematch(old, player)
    level = next((seat.ai for seat in old.seats if seat.ai), STAND_IN)
    return await start_practice(services, player, level, old.options)


async def lesson_due(services: Services, user: int) -> int | None:
    """Return the lesson that the person is in, or else their first not passed. None if they passed all."""
    async with services.db.read() as tx:
        begun = [lesson for match in await matches.self_paced_of(tx, user) if (lesson := lesson_of(match))]
        passed = (await people.load(tx, user)).lessons_passed
    return begun[-1].number if begun else next((number for number in LESSONS if number not in passed), None)


async def open_attempt(services: Services, player: Player, number: int, *, giving_up: int = 0) -> Match:
    """Return the person's open attempt at a lesson, starting one if there is none.

    `giving_up` names an attempt to end first, so that a repeated tap on Start over starts only one.
    """
    solo, lesson = Solo(kind="lesson", number=number), LESSONS[number]
    async with services.transaction() as tx:
        for match in await matches.self_paced_of(tx, player.id):
            if match.solo == solo:
                if match.id != giving_up and match.status == "running":  # Only a fault pauses one.
                    return match
                await cancel_in(services, tx, match.id, None)
        options = with_scenario(Options(round_time=KEPT_FOR, first_mate=lesson.first_mate), lesson.scenario)
        # An English match speaks each person's own language.
        return await _start(services, tx, player, solo, "en", options, "easy", True)


async def play_on(services: Services, match_id: int, player: Player) -> PanelState | Attempt:
    """Play a self-paced battle's round if its player is ready, and return how the battle then stands."""
    async with unit_of_work(services, match_id) as work:
        match, seat, lesson = work.match, work.match.seat_of(player.id), lesson_of(work.match)
        if not (lesson and seat):
            raise Refusal(lambda t: t("That lesson is not yours. `/airship learn` starts your own."))
        if attendance.closed_early(match):
            levels = ai_levels(match) if lesson.fights_back else {}
            await close_round(work, ai_drafts(match.sky, levels, (await battles.seeds(work.tx, match_id)).ai))
            await _judge(work, lesson, player.id)
        if not match.over:
            return await panel_state(work.tx, match, seat)
        scene = await history.scene_after(work.tx, match, None)
        return Attempt(match, lesson, scene, lesson.verdict(scene))


async def _start(
    services: Services,
    tx: Transaction,
    player: Player,
    solo: Solo,
    language: Language,
    options: Options,
    level: AiLevel,
    placed: bool,
) -> Match:
    async with new_match(services, tx, Venue(), player.id, language, options) as work:
        work.match.solo, work.match.scoring.unrated = solo, "practice"
        await seat_player(work, player)
        add_seat(work.match, Seat(ai=level))
        await launch(services, work, placed=placed)
    return work.match


async def _judge(work: MatchWork, lesson: Lesson, user: int) -> None:
    """End a lesson that the last round has decided, and remember it if it was passed."""
    verdict = lesson.verdict(await history.scene_after(work.tx, work.match, None))
    if verdict == "passed":
        passed = {*(await people.load(work.tx, user)).lessons_passed, lesson.number}
        await people.update(work.tx, user, lessons_passed=sorted(passed))
    if verdict and not work.match.over:
        await state.end(work)
