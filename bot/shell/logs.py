"""The bot's log: in colour on a terminal, and plain lines elsewhere."""

import logging
import sys

from rich.console import Console
from rich.text import Text


class _InColour(logging.Handler):
    """Rich's own handler breaks long lines, and a broken invite link cannot be opened or copied."""

    def __init__(self) -> None:
        super().__init__()
        self._console = Console(stderr=True, soft_wrap=True)

    def emit(self, record: logging.LogRecord) -> None:
        try:
            line = Text(self.format(record))
            line.highlight_regex(r"^\S+ \S+", "log.time")
            line.highlight_words([f" {record.levelname} "], f"logging.level.{record.levelname.lower()}")
            self._console.print(line)
        except Exception:  # as in every handler: a failure to log must not fail the caller
            self.handleError(record)


def start_logging(level: str) -> None:
    """Set up the log. `level` is for our loggers only: aiosqlite and discord would log secrets."""
    logging.basicConfig(
        level=max(logging.WARNING, logging.getLevelNamesMapping()[level]),
        format="%(asctime)s %(levelname)s %(name)s: %(message)s",
        datefmt="%Y-%m-%d %H:%M:%S",
        handlers=[_InColour() if sys.stderr.isatty() else logging.StreamHandler()],
    )
    logging.getLogger("bot").setLevel(level)
    # At every start discord.py warns of libraries for voice, which the game has no use for.
    logging.getLogger("discord.client").addFilter(lambda entry: "voice will NOT" not in entry.getMessage())
