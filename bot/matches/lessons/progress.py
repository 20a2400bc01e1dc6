"""Judges a lesson after each round, and remembers which ones a person has passed."""

from bot.matches.lessons.course import LESSONS
from bot.matches.play import history
from bot.matches.unit_of_work import UnitOfWork
from bot.store import people
from bot.store.people import Person


async def judge(work: UnitOfWork) -> bool:
    """Note a pass, if the round just played was one. Returns whether the lesson is decided."""
    match = work.match
    assert match.lesson and match.maker
    verdict = LESSONS[match.lesson].verdict(await history.scene_after(work.tx, match, None))
    if verdict == "passed":
        passed = {*(await people.load(work.tx, match.maker)).lessons_passed, match.lesson}
        await people.update(work.tx, match.maker, lessons_passed=sorted(passed))
    return verdict is not None


def first_not_passed(person: Person) -> int | None:
    return next((number for number in LESSONS if number not in person.lessons_passed), None)
