from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.matches.deadlines import reminder_time, round_deadline
from bot.model.match import Options
from bot.store.people import Person

WARSAW = ZoneInfo("Europe/Warsaw")
DAY = timedelta(days=1)


def warsaw(month, day, hour, minute=0):
    return datetime(2026, month, day, hour, minute, tzinfo=WARSAW).astimezone(UTC)


@pytest.mark.parametrize("hour", [0, 2, 3, 20])
def test_a_fixed_hour_gives_one_deadline_a_day_through_both_clock_changes(hour):
    options = Options(deadline_hour=hour, time_zone="Europe/Warsaw")
    deadline = warsaw(1, 1, hour)
    for day in range(1, 365):
        deadline = round_deadline(options, deadline + timedelta(seconds=3))
        local = deadline.astimezone(WARSAW)
        skipped = (local.month, local.day, hour) == (3, 29, 2)
        assert (local.timetuple().tm_yday, local.hour) == (day + 1, 3 if skipped else hour)


def test_a_round_that_opens_late_in_the_day_is_not_cut_short():
    options = Options(deadline_hour=20, time_zone="Europe/Warsaw")
    assert round_deadline(options, warsaw(5, 1, 15)) == warsaw(5, 2, 20)
    assert round_deadline(options, warsaw(5, 1, 23)) == warsaw(5, 3, 20)


@pytest.mark.parametrize(
    ("deadline", "now", "expected"),
    [
        (warsaw(5, 2, 20), warsaw(5, 1, 20), warsaw(5, 2, 14)),
        (warsaw(5, 2, 10), warsaw(5, 1, 10), warsaw(5, 2, 8)),
        (warsaw(5, 2, 7), warsaw(5, 1, 7), warsaw(5, 1, 21, 30)),
        (warsaw(5, 2, 7), warsaw(5, 1, 23), None),
        (warsaw(10, 25, 7), warsaw(10, 24, 8), warsaw(10, 24, 21, 30)),
    ],
)
def test_reminders_keep_out_of_quiet_hours(deadline, now, expected):
    person = Person(time_zone="Europe/Warsaw", quiet_hours=(22, 8))
    assert reminder_time(person, DAY, deadline, now) == expected
