"""What the commands of `airship` do. `bot.cli` declares them, and imports each only when it is run."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn, TextIO

from bot.files import NOT_UTF8, as_text


def printable(line: str) -> str:
    """Escape control characters, so that a name from a file cannot steer the terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in line)


def say(line: str) -> None:
    """Print a line for a person. A closed pipe is ignored, so that the exit status still gives the result."""
    write_line(printable(line))


def write_line(line: str) -> bool:
    """Print a line, and return False if the pipe is closed. Any other failure ends with status 2."""
    try:
        print(line, flush=True)
    except OSError as error:
        # Python would fail again on what is still buffered when it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            fail(f"cannot write to standard output: {error.strerror}", 2)
        return False
    return True


def warn(message: str) -> None:
    print(f"airship: {printable(message)}", file=sys.stderr)


def fail(message: str, status: int = 1) -> NoReturn:
    """End the command with one line on standard error."""
    warn(message)
    raise SystemExit(status)


@contextmanager
def open_input(file: Path | None) -> Iterator[TextIO]:
    """Open a text file, or standard input for None. If it cannot be read, end with status 2."""
    try:
        with open(file or 0, "rb") as stream:  # noqa: PTH123
            yield as_text(stream)
    except (OSError, UnicodeError) as error:
        cause = error.strerror if isinstance(error, OSError) else NOT_UTF8
        fail(f"cannot read {file or 'standard input'}: {cause}", 2)
