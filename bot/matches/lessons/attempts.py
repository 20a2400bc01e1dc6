"""Starting a lesson and playing its rounds.

An attempt is a match against the `easy` AI, with `lesson` set. It sends no letters: a tap's answer shows all.
"""

from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

from bot.matches.lessons.course import LESSONS, Lesson, Verdict
from bot.matches.lessons.progress import first_not_passed
from bot.matches.lobby.launch import launch
from bot.matches.lobby.lobbies import new_match
from bot.matches.lobby.options import with_scenario
from bot.matches.lobby.seating import add_seat
from bot.matches.play import attendance, history
from bot.matches.play.history import Scene
from bot.matches.play.orders import PanelState, panel_state
from bot.matches.play.rounds import ai_drafts, ai_levels, close_round, end_match
from bot.matches.refusal import Refusal
from bot.matches.services import Services
from bot.matches.unit_of_work import load, transaction, unit_of_work, unit_of_work_in
from bot.model.match import Header, Match, Options, Seat
from bot.model.player import Player
from bot.store import battles, matches, people
from bot.store.errors import CorruptMatch
from bot.store.transaction import Transaction
from bot.text.names import tidy

KEPT_FOR = timedelta(days=14)  # a round that nobody plays for so long ends the attempt, without a word


@dataclass(frozen=True)
class Ended:
    """An attempt that is over."""

    match: Match
    lesson: Lesson
    last_round: Scene
    verdict: Verdict | None  # None if it was left unfinished


async def lesson_due(services: Services, user: int) -> int | None:
    """Return the lesson that the person is in, or else their first not passed. None if they passed all."""
    async with services.db.read() as tx:
        begun = await matches.open_lessons_of(tx, user)
        return begun[-1].lesson if begun else first_not_passed(await people.load(tx, user))


async def open_attempt(services: Services, player: Player, number: int, *, giving_up: int = 0) -> int:
    """Return the match of the person's open attempt at a lesson, starting one if there is none.

    `giving_up` names an attempt to end first, so that a repeated tap on Start over starts only one.
    """
    async with transaction(services) as tx:
        for header in await matches.open_lessons_of(tx, player.id):
            if header.lesson == number:
                if header.id != giving_up and header.status == "running":  # only a fault pauses one
                    return header.id
                await _abandon(services, tx, header)
        return await _start(services, tx, player, LESSONS[number])


async def play_on(services: Services, match_id: int, player: Player) -> PanelState | Ended:
    """Play the round if the learner is ready, and return how the attempt then stands.

    The scheduler would play it too, but the learner's tap is answered with what came of it.
    """
    async with unit_of_work(services, match_id) as work:
        match, seat = work.match, work.match.seat_of(player.id)
        if not (match.lesson and seat):
            raise Refusal(lambda t: t("That lesson is not yours. `/airship learn` starts your own."))
        if attendance.closed_early(match):
            ai_seed = (await battles.seeds(work.tx, match_id)).ai
            await close_round(work, ai_drafts(match.sky, ai_levels(match), ai_seed))
        if not match.over:
            return await panel_state(work.tx, match, seat)
        lesson, scene = LESSONS[match.lesson], await history.scene_after(work.tx, match, None)
        return Ended(match, lesson, scene, lesson.verdict(scene))


async def _start(services: Services, tx: Transaction, player: Player, lesson: Lesson) -> int:
    await people.update(tx, player.id, discord_language=player.language)
    options = with_scenario(Options(round_time=KEPT_FOR, first_mate=lesson.first_mate), lesson.scenario)
    # An English match speaks each person's own language.
    async with new_match(services, tx, None, None, player.id, "en", options) as work:
        work.match.lesson = lesson.number
        add_seat(work.match, Seat(ship="", user=player.id, captain=tidy(player.name)))
        add_seat(work.match, Seat(ship="", ai="easy"))
        await launch(services, work, placed=True)
    return work.match.id


async def _abandon(services: Services, tx: Transaction, header: Header) -> None:
    with suppress(CorruptMatch):
        async with unit_of_work_in(services, tx, await load(tx, header.id)) as work:
            await end_match(work)
        return
    await matches.save(tx, header.model_copy(update={"status": "cancelled", "pause": None}), None, None)
