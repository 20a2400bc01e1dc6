"""A person's attempts at the lessons: which one is due, starting it, and judging it."""

from dataclasses import dataclass

from bot.matches import history, state
from bot.matches.history import Scene
from bot.matches.lobby.options import with_scenario
from bot.matches.moderation import cancel_in
from bot.matches.work import MatchWork
from bot.model.match import Match, Options, Solo
from bot.model.request import Player
from bot.runtime.services import Services
from bot.solo import battles
from bot.solo.battles import IDLE_LIMIT, Ended, Referee
from bot.solo.lessons import LESSONS, Lesson, Verdict, lesson_of
from bot.store import matches, people


@dataclass(frozen=True)
class Attempt:
    """A lesson that is over."""

    match: Match
    lesson: Lesson
    last_round: Scene
    verdict: Verdict | None  # It is None if the lesson was left unfinished.


def attempt_of(ended: Ended) -> Attempt:
    lesson = _lesson(ended.match)
    return Attempt(ended.match, lesson, ended.last_round, lesson.verdict(ended.last_round))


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
        options = with_scenario(Options(round_time=IDLE_LIMIT, first_mate=lesson.first_mate), lesson.scenario)
        return await battles.start(services, tx, player, solo, options, "easy")


def _lesson(match: Match) -> Lesson:
    lesson = lesson_of(match)
    assert lesson
    return lesson


async def _judge(work: MatchWork) -> None:
    """End a lesson that the last round has decided, and remember it if it was passed."""
    lesson, user = _lesson(work.match), work.match.maker
    verdict = lesson.verdict(await history.scene_after(work.tx, work.match, None))
    if verdict == "passed" and user:
        passed = {*(await people.load(work.tx, user)).lessons_passed, lesson.number}
        await people.update(work.tx, user, lessons_passed=sorted(passed))
    if verdict and not work.match.over:
        await state.end(work)


REFEREE = Referee(_judge, lambda match: _lesson(match).fights_back)
