"""Deadlines and reminders on people's own clocks."""

from datetime import UTC, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.matches.refusal import Refusal
from bot.model.match import Options
from bot.store.people import Person
from bot.text.names import plain

# A round that opens a little after the fixed hour, or on a day of 23 hours, still ends at tomorrow's.
_LEEWAY = timedelta(hours=2)
_REMIND_WITH = 1 / 4  # of the round's time left
_USEFUL_NOTICE = timedelta(minutes=30)


@cache
def time_zones() -> list[str]:
    # "Etc/GMT+2" is two hours west of Greenwich, the opposite of what anyone means by it.
    return sorted(
        zone for zone in available_timezones() if not zone.startswith("Etc/GMT") and zone != "localtime"
    )


def find_time_zone(typed: str) -> str:
    """Takes any letter case, and a city alone where it names one zone."""
    wanted = "_".join(typed.casefold().split())
    exact = [zone for zone in time_zones() if zone.casefold() == wanted]
    found = exact or [zone for zone in time_zones() if zone.casefold().endswith(f"/{wanted}")]
    if len(found) != 1:
        raise Refusal(
            lambda t: t(
                "“{typed}” is not one time zone that I know. Pick one from the list, such as Europe/Warsaw.",
                typed=plain(typed),
            )
        )
    return found[0]


def next_hour(hour: int, zone: str, not_before: datetime) -> datetime:
    """When clocks in the zone next show this hour. An hour that daylight saving skips counts as the next."""
    day = not_before.astimezone(ZoneInfo(zone)).date()
    while (moment := datetime.combine(day, time(hour), ZoneInfo(zone)).astimezone(UTC)) < not_before:
        day += timedelta(days=1)
    return moment


def round_deadline(options: Options, now: datetime) -> datetime:
    if options.deadline_hour is None:
        return now + options.round_time
    shortest = options.round_time - min(_LEEWAY, options.round_time / 2)
    return next_hour(options.deadline_hour, options.time_zone, now + shortest)


def reminder_time(
    person: Person, round_time: timedelta, deadline: datetime, now: datetime
) -> datetime | None:
    """Late in the round, but moved out of quiet hours: after them if that is in time, else before."""
    if not person.reminders:
        return None
    moment = max(now, deadline - round_time * _REMIND_WITH)
    if person.quiet_hours is None:
        return moment
    begin, end = person.quiet_hours
    if (moment.astimezone(ZoneInfo(person.time_zone)).hour - begin) % 24 >= (end - begin) % 24:
        return moment
    morning = next_hour(end, person.time_zone, moment)
    if morning <= deadline - _USEFUL_NOTICE:
        return morning
    evening = next_hour(begin, person.time_zone, morning - timedelta(hours=24, minutes=30)) - _USEFUL_NOTICE
    return evening if now <= evening < moment else None
