"""The chart of a battle's review. Only a duel has winning chances, so other battles get other charts."""

from typing import Literal

from bot.engine.record import Record
from bot.model.review import Review
from bot.render.pictures.page import TEXT, WIDTH, page
from bot.render.pictures.review import duel, lanes, score
from bot.render.pictures.review.timeline import ending
from bot.render.toolkit.canvas import Canvas, Picture
from bot.text.catalogue import Words
from bot.text.names import Names


def draw_review_chart(
    t: Words, review: Review, record: Record, names: Names, ship: str | None = None
) -> Picture:
    """Chart a battle round by round. A duel is seen from `ship`, or else from the first ship."""
    canvas, alt = paint_review_chart(t, review, record, names, ship)
    return canvas.picture("review", alt, 90)


def review_chart_file(
    t: Words,
    review: Review,
    record: Record,
    names: Names,
    format: Literal["png", "webp"] = "png",
) -> Picture:
    """The same chart without loss, to be saved as a file."""
    canvas, alt = paint_review_chart(t, review, record, names, None)
    return canvas.file("review", alt, format)


def paint_review_chart(
    t: Words, review: Review, record: Record, names: Names, ship: str | None = None
) -> tuple[Canvas, str]:
    """Return the chart and its alt text."""
    if not review.rounds:
        canvas = page((WIDTH, 170), t.within("review", "Review"))
        lines = [t.within("review", "No round was fought."), ending(t, review, record, names)]
        lines = [line for line in lines if line]
        for number, line in enumerate(lines):
            y = 108 + 40 * (number - (len(lines) - 1) / 2)
            canvas.text((WIDTH / 2, y), line, TEXT, align=0.5, room=WIDTH - 40)
        return canvas, " ".join([t.within("alt", "Review of the battle."), *lines])
    if record.setup.goal.ships_return:
        return score.paint(t, review, record, names), score.describe(t, review, record, names)
    if review.last_chance is None:
        return lanes.paint(t, review, record, names), lanes.describe(t, review, record, names)
    ship = ship or record.setup.ships[0].id
    return duel.paint(t, review, record, names, ship), duel.describe(t, review, record, names, ship)
