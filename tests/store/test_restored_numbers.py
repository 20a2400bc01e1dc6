"""Where counters go on after a restore."""

import pytest

from bot.store.restoring import number_after

NOW = 30_999_000


@pytest.mark.parametrize("known", [7, NOW - 5, NOW + 100_000])
@pytest.mark.parametrize("seconds_later", [60, 3600, 86_400])
def test_one_backup_restored_twice_goes_on_from_numbers_far_apart(known, seconds_later):
    first, second = number_after(known, NOW), number_after(known, NOW + seconds_later)
    assert min(first, second) > known
    assert abs(first - second) >= 60
