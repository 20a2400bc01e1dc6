"""The daily battle's dates, squares and streaks, as text."""

from collections.abc import Iterable
from datetime import date

from babel.dates import format_date

from bot.text.catalogue import Words

_SQUARES = ((80, "🟩"), (50, "🟨"), (0, "🟥"))  # A round gets the first whose accuracy it reaches.


def date_text(t: Words, day: date) -> str:
    return format_date(day, "d MMMM", t.language)


def daily_title(t: Words, day: date) -> str:
    return t("Daily battle, {date}", date=date_text(t, day))


def score_text(rounds: Iterable[int], score: int) -> str:
    """Return a square for each round's accuracy, and then the score."""
    squares = "".join(next(square for least, square in _SQUARES if each >= least) for each in rounds)
    return f"{squares} **{score}**/100"


def streak_text(t: Words, days: int) -> str:
    return "🔥 " + t.plural("Streak: {n} day", "Streak: {n} days", days)
