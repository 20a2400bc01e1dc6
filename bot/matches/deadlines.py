"""Works out deadlines and reminders in people's own time zones."""

import math
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from bot.model.match import Match, Options
from bot.store.downtime import SURELY_DOWN
from bot.store.people import Person, time_of_day

_DAY = timedelta(days=1)
# A round that opens a little after the fixed hour, or on a day of 23 hours, still ends at tomorrow's.
_LEEWAY = timedelta(hours=2)
_REMIND_WITH = 1 / 4  # The reminder comes with this share of the round's time left.
_USEFUL_NOTICE = timedelta(minutes=30)


def next_hour(hour: float, zone: str, not_before: datetime) -> datetime:
    """Return when clocks in the zone next show this hour. One that summer time skips counts as the next."""
    day, shown = not_before.astimezone(ZoneInfo(zone)).date(), time_of_day(hour)
    while (moment := datetime.combine(day, shown, ZoneInfo(zone)).astimezone(UTC)) < not_before:
        day += _DAY
    return moment


def on_the_hour(options: Options, earliest: datetime) -> datetime:
    """Return the first moment from `earliest` on at which a deadline of the match may fall."""
    if options.deadline_hour is None:
        return earliest
    return next_hour(options.deadline_hour, options.time_zone, earliest)


def shortest_round(options: Options) -> timedelta:
    if options.deadline_hour is None:
        return options.round_time
    return options.round_time - min(_LEEWAY, options.round_time / 2)


def round_length(options: Options) -> timedelta:
    """Return the time from one deadline to the next: with a fixed hour, that is whole days."""
    if options.deadline_hour is None:
        return options.round_time
    return _DAY * math.ceil(shortest_round(options) / _DAY)


def round_deadline(options: Options, now: datetime) -> datetime:
    return on_the_hour(options, now + shortest_round(options))


def extension(options: Options, deadline: datetime, amount: timedelta) -> timedelta:
    """Return the time to add. "1 day" means tomorrow's fixed hour, even if that day has 23 hours."""
    if options.deadline_hour is None or amount < _DAY:
        return amount
    by_the_calendar = deadline.astimezone(ZoneInfo(options.time_zone)) + amount
    return min(amount, by_the_calendar.astimezone(UTC) - deadline)


def reminder_span(options: Options, left: timedelta) -> timedelta:
    """Return the time whose last quarter brings the reminder, for a deadline that was just announced.

    That is a whole round, unless the reminder would then follow hard on the announcement.
    """
    whole = round_length(options)
    return whole if left > whole * _REMIND_WITH * 1.2 else left


def reminder_time(
    person: Person, round_time: timedelta, deadline: datetime, now: datetime
) -> datetime | None:
    """Return when to remind: late in the round, but after quiet hours if that is in time, else before."""
    if not person.reminders:
        return None
    moment = max(now, deadline - round_time * _REMIND_WITH)
    if person.quiet_hours is None or not person.in_quiet_hours(moment):
        return moment
    begin, end = person.quiet_hours
    morning = next_hour(end, person.time_zone, moment)
    if morning <= deadline - _USEFUL_NOTICE:
        return morning
    evening = next_hour(begin, person.time_zone, morning - timedelta(hours=24, minutes=30)) - _USEFUL_NOTICE
    return evening if now <= evening < moment else None


def worth_telling(match: Match, lost: timedelta) -> bool:
    """Whether to announce time given back. Seconds lost to an upgrade are not worth a post everywhere."""
    return lost > min(SURELY_DOWN, round_length(match.options) / 10)


def too_small_to_move(match: Match, owed: timedelta, now: datetime) -> bool:
    """Whether to leave the deadline where it is: it is never brought forward or put off a day unannounced."""
    if worth_telling(match, abs(owed)) or (match.timing.deadline - now <= SURELY_DOWN and owed > timedelta()):
        return False
    return owed < timedelta() or match.options.deadline_hour is not None
