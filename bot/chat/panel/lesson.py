"""What a lesson changes on the order panel: its title and goal, the hint, and Start over."""

from bot.chat.panel.fitting import Cut, Line
from bot.chat.panel.page import Page
from bot.chat.ui.controls import Button, Control, button
from bot.chat.ui.message import small
from bot.matches.lessons.course import LESSONS, Lesson
from bot.model.match import Match
from bot.text.catalogue import Words

SPARE = 22  # px: a goal and a hint have much bold print, which can take a line more than is estimated


def lesson_of(match: Match) -> Lesson | None:
    return LESSONS[match.lesson] if match.lesson else None


def about_guns(match: Match) -> bool:
    """Whether the panel tells of enemies and shots. A lesson in flying or fire fighting does without."""
    lesson = lesson_of(match)
    return lesson is None or lesson.guns


def lesson_title(t: Words, lesson: Lesson) -> str:
    return "### " + t("Lesson {n}: {title}", n=lesson.number, title=lesson.scenario.name(t))


def goal_line(t: Words, lesson: Lesson) -> str:
    return "🎯 " + t("**Goal:** {goal}", goal=lesson.scenario.blurb(t))


def lesson_head(t: Words, lesson: Lesson, round: int) -> list[str]:
    stage = t("Round {round} of {rounds} · you fly A", round=round, rounds=lesson.rounds)
    return [lesson_title(t, lesson), small(stage), goal_line(t, lesson)]


def hint_lines(page: Page) -> list[Line]:
    """Return the lesson's hint for this position; nothing in any other match."""
    if not (lesson := lesson_of(page.state.match)):
        return []
    hint = page.t("**Hint:** {hint}", hint=page.t(lesson.hint(page.position)))
    # So little room is left only beside the first mate's answer, or on a ship in great trouble.
    return [{Cut.NONE: f"💡 {hint}", Cut.LINE_BREAKS: ""}]


def start_over_button(t: Words, match: Match) -> Button:
    return button(t("Start over"), Control("learn", match.id, value=str(match.lesson)))
