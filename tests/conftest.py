import gc
import logging

import pytest

pytest_plugins = ["tests.world", "tests.use_cases", "tests.tournaments.cup", "tests.daily_battles"]

gc.set_threshold(50_000)  # At Python's usual pace, collecting slows the suite down.


class ErrorLog(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.records = []

    def emit(self, record):
        self.records.append(self.format(record))

    def take(self):
        """For a test that expects errors: hands them over, so that they do not fail it."""
        taken, self.records = self.records, []
        return taken


@pytest.fixture(autouse=True)
def logged_errors():
    """discord.py only logs many faults, so any logged error fails the test."""
    log = ErrorLog()
    logging.getLogger().addHandler(log)
    yield log
    logging.getLogger().removeHandler(log)
    assert not log.records, "\n".join(log.records)
