"""The log, for a person at a terminal."""

import logging

from rich.console import Console
from rich.text import Text


class InColour(logging.Handler):
    """Colours the log. Rich's own handler breaks long lines, and a broken invite link cannot be opened."""

    def __init__(self) -> None:
        super().__init__()
        self._console = Console(stderr=True, soft_wrap=True)

    def emit(self, record: logging.LogRecord) -> None:
        try:
            line = Text(self.format(record))
            line.highlight_regex(r"^\S+ \S+", "log.time")
            line.highlight_words([f" {record.levelname} "], f"logging.level.{record.levelname.lower()}")
            self._console.print(line)
        except Exception:  # A failure to log must not fail the caller.
            self.handleError(record)
