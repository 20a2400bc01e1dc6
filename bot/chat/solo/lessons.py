"""What a lesson adds to the panel, and its verdict with the way on."""

from functools import partial

from discord import ButtonStyle

from bot.chat.panel.page import Framing
from bot.chat.ui.answering import Answer
from bot.chat.ui.controls import Button, Control, button, row
from bot.chat.ui.names import names_in
from bot.engine.events import Shot
from bot.engine.position import Position
from bot.matches.play.orders import PanelState
from bot.outbox.message import Message, small
from bot.render import draw_board
from bot.solo.attempts import Attempt
from bot.solo.lessons import LAST_BASIC, LEARNER, LESSONS, Lesson, lesson_of
from bot.text.catalogue import Words
from bot.text.names import who
from bot.text.situation import last_round_text


def framing_of(t: Words, state: PanelState) -> Framing:
    """Return what a lesson puts on its panel: its title, goal, hint and Start over."""
    match, sky, lesson = state.match, state.match.sky, lesson_of(state.match)
    assert lesson and isinstance(sky, Position)
    stage = t("Round {round} of {rounds} · you fly A", round=match.round, rounds=lesson.rounds)
    return Framing(
        head=(lesson_title(t, lesson), small(stage), goal_line(t, lesson)),
        hint="💡 " + t("**Hint:** {hint}", hint=t(lesson.hint(sky, state.draft))),
        staged=True,
        guns=lesson.guns,
        restart=button(t("Start over"), Control("learn", match.id, value=str(lesson.number))),
    )


def learn_button(label: str, number: int | None = None, style: ButtonStyle = ButtonStyle.success) -> Button:
    """Return a button to one lesson, or with no number to whichever is due for the person who taps it."""
    return button(label, Control("learn", value=str(number or "")), style)


def all_passed(t: Words) -> Message:
    """Answer someone who has passed every lesson, and offer each again."""
    again = [learn_button(x.scenario.name(t), x.number, ButtonStyle.secondary) for x in LESSONS.values()]
    told = "🎓 " + t("You have passed all the lessons.")
    rows = row(*again[:LAST_BASIC]), row(*again[LAST_BASIC:])
    return Message().text(told, _what_next(t), small(t("Or play one again:"))).add(*rows)


async def verdict_message(answer: Answer, ended: Attempt) -> Message:
    t, lesson, scene = answer.t, ended.lesson, ended.last_round
    message, retry = Message(), learn_button(t("Try again"), lesson.number)
    if ended.verdict is None:
        told = t("This attempt was left unfinished.")
        return message.text(lesson_title(t, lesson), told).add(row(retry))

    shots = any(isinstance(event, Shot) for event in scene.events)
    names = names_in(t, ended.match)
    story = last_round_text(t, scene.events, LEARNER, partial(who, t, names)) if shots else ""
    draw = partial(draw_board, t, scene.sky, scene.events, names, last=True)
    lead = "✅ " + t("**Passed!**") if ended.verdict == "passed" else "❌ " + _why_failed(t, ended)
    message.text(lesson_title(t, lesson), f"{lead} {story}".strip())
    message.picture(await answer.render_pool.draw("taps", draw))
    if ended.verdict == "failed":
        advice = small(t("Each round, the hint on the panel says what to do."))
        return message.text(goal_line(t, lesson), advice).add(row(retry))

    again = learn_button(t("Play it again"), lesson.number, ButtonStyle.secondary)
    if following := LESSONS.get(lesson.number + 1):
        coming = [small(t("Next: {title}", title=following.scenario.name(t)))]
        if lesson.number == LAST_BASIC:
            coming = ["🎓 " + _what_next(t), t("If you like, two more lessons teach what wins."), *coming]
        return message.text(t(lesson.moral), *coming).add(
            row(learn_button(t("Next lesson"), following.number), again)
        )
    return message.text(t(lesson.moral), "🎓 " + _what_next(t)).add(row(again))


def _why_failed(t: Words, ended: Attempt) -> str:
    sky = ended.last_round.sky
    if not sky.ship(LEARNER).aloft:
        return t("**Not this time:** your ship fell.")
    if len(sky.aloft()) == 1:
        return t("**Not this time:** the enemy fell in a collision, not to your guns.")
    slip = ended.lesson.slip(ended.last_round)
    return t(slip) if slip else t("**Not this time:** the rounds ran out.")


def _what_next(t: Words) -> str:
    return t(
        "You are ready for a real battle. Use `/airship play` to take on a friend, or the AI in a whole duel."
    )


def lesson_title(t: Words, lesson: Lesson) -> str:
    return "### " + t("Lesson {n}: {title}", n=lesson.number, title=lesson.scenario.name(t))


def goal_line(t: Words, lesson: Lesson) -> str:
    return "🎯 " + t("**Goal:** {goal}", goal=lesson.scenario.blurb(t))
