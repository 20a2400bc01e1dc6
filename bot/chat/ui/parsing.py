"""Reads what people type into options and forms."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from bot.model.request import Refusal
from bot.store.people import time_of_day
from bot.text.catalogue import Words
from bot.text.durations import MAX_DURATION, BadDuration, duration_problem, parse_duration
from bot.text.names import plain
from bot.text.zones import zone_name, zones_like, zones_meant

LANGUAGE_NAMES = {"en": "English", "pl": "Polski"}

_OFF = ("off", "none", "no", "brak", "nie", "wyłącz", "wylacz", "wył", "wyłączone", "koniec")
_TIME = r"([0-9]{1,2})(?:[:.h]?([0-5][0-9]))? ?(?:([ap])\.? ?m\.?|h)?"
_FROM, _TO = "from|between|od|między", "[-‐‑–—−~]{1,2}|to|till|until|and|do|a"
_HOURS = re.compile(rf"(?:(?:{_FROM}) )?{_TIME} ?(?:{_TO}) ?{_TIME}(?: ?godz)?\.?")
# In this order. Hours that begin at midnight leave no doubt about which 7 they end at.
_IN_FIGURES = (
    (r"^(from |od |między )?(midnight|północ[yą]?)", "00:00"),
    (r"midnight|północ[yą]?", "12am"),
    (r"noon|południa", "12pm"),
    (r"rano", "am"),
    (r"wieczorem", "pm"),
)


@contextmanager
def all_or_nothing() -> Iterator[None]:
    """Read several options inside. If one is refused, the refusal says that the others were not saved."""
    try:
        yield
    except Refusal as refusal:
        reason = refusal.reason
        raise Refusal(lambda t: f"{reason(t)}\n{t('None of the options was saved.')}") from None


def optional_duration(typed: str | None, longest: timedelta = MAX_DURATION) -> timedelta | None:
    return None if typed is None else duration(typed, longest)


def duration(typed: str, longest: timedelta = MAX_DURATION) -> timedelta:
    try:
        return parse_duration(typed, longest)
    except BadDuration as error:
        problem = error  # Python unbinds `error` before the reason is worded.
        raise Refusal(lambda t: duration_problem(t, problem, longest)) from None


def hour_needs_zone() -> Refusal:
    return Refusal(lambda t: t("To fix deadlines to an hour, give both the hour and its time zone."))


def is_off(typed: str) -> bool:
    return _folded(typed) in _OFF


def quiet_hours(typed: str) -> tuple[float, float] | None:
    """Return when they begin and end, in hours since midnight; or None for `off`."""
    if is_off(typed):
        return None
    typed = _folded(typed)
    for word, figures in _IN_FIGURES:
        typed = re.sub(word, figures, typed)
    if found := _HOURS.fullmatch(typed):
        twelve_hour = bool(found[3] or found[6])
        begin, end = (_hour(found[at], found[at + 1], found[at + 2], twelve_hour) for at in (1, 4))
        if begin is not None and end is not None and begin != end:
            # Read by the 24-hour clock, "11-7" would be twenty hours.
            if not twelve_hour and 1 <= end < begin < 13:
                raise _night_or_day(begin, end)
            return begin, end
    raise Refusal(
        lambda t: t(
            "Give quiet hours as two different times, both of the 24-hour clock (`22-8`, `22:00-07:30`) or "
            "both with am or pm (`10pm-7am`); or `off`."
        )
    )


def _night_or_day(begin: float, end: float) -> Refusal:
    night, day = (
        "-".join(f"{time_of_day(hour):%H:%M}" for hour in hours)
        for hours in ((begin + 12, end), (begin, end + 12))
    )
    return Refusal(
        lambda t: t(
            "Is that by night or by day? Write `{night}` for the night, or `{day}` for the day.",
            night=night,
            day=day,
        )
    )


def _hour(digits: str, minutes: str | None, half: str | None, twelve_hour: bool) -> float | None:
    hour, fraction = int(digits), int(minutes or 0) / 60
    if half:
        if not 1 <= hour <= 12:
            return None
        hour = hour % 12 + (12 if half == "p" else 0)
    # In "10-7am", the 10 could be morning or evening.
    elif hour + fraction > 24 or (twelve_hour and hour <= 12 and digits[0] != "0"):
        return None
    return hour % 24 + fraction if fraction else hour % 24


def _folded(typed: str) -> str:
    shown = (c for c in unicodedata.normalize("NFKC", typed) if unicodedata.category(c) != "Cf")
    return " ".join("".join(shown).casefold().split())


def find_time_zone(typed: str) -> str:
    """Return the one zone that the text names, or refuse it and offer some."""
    meant = zones_meant(typed)
    if len(meant) == 1:
        return meant[0]
    offered = ", ".join(f"`{zone_name(zone)}`" for zone in meant or zones_like(typed)[:6])

    def reason(t: Words) -> str:
        if meant:
            return t(
                "“{typed}” is not one time zone. Choose one: {zones}.", typed=plain(typed), zones=offered
            )
        return t(
            "“{typed}” is not one time zone that I know. Give a large city near you, your country, or an "
            "offset such as `UTC+2`. Perhaps: {zones}.",
            typed=plain(typed),
            zones=offered,
        )

    raise Refusal(reason)
