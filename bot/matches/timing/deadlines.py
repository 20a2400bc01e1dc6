"""Works out deadlines and reminders in people's own time zones."""

import math
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.matches.refusal import Refusal
from bot.model.match import Options
from bot.store.people import Person
from bot.text.catalogue import Words
from bot.text.names import plain
from bot.text.zones import zone_name, zones_like, zones_meant

_DAY = timedelta(days=1)
# A round that opens a little after the fixed hour, or on a day of 23 hours, still ends at tomorrow's.
_LEEWAY = timedelta(hours=2)
_REMIND_WITH = 1 / 4  # of the round's time left
_USEFUL_NOTICE = timedelta(minutes=30)


def find_time_zone(typed: str) -> str:
    """Return the one zone that the text names, or refuse it and offer some."""
    meant = zones_meant(typed)
    if len(meant) == 1:
        return meant[0]
    offered = ", ".join(f"`{zone_name(zone)}`" for zone in (meant or zones_like(typed))[:6])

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


def time_of_day(hour: float) -> time:
    """Turn hours since midnight into a time: 7.5 is 07:30."""
    return time(*divmod(round(hour * 60) % (24 * 60), 60))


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


def in_quiet_hours(person: Person, moment: datetime) -> bool:
    if person.quiet_hours is None:
        return False
    begin, end = map(time_of_day, person.quiet_hours)
    shown = moment.astimezone(ZoneInfo(person.time_zone)).time()
    return begin <= shown < end if begin <= end else not end <= shown < begin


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
    if person.quiet_hours is None or not in_quiet_hours(person, moment):
        return moment
    begin, end = person.quiet_hours
    morning = next_hour(end, person.time_zone, moment)
    if morning <= deadline - _USEFUL_NOTICE:
        return morning
    evening = next_hour(begin, person.time_zone, morning - timedelta(hours=24, minutes=30)) - _USEFUL_NOTICE
    return evening if now <= evening < moment else None
