"""What the commands of `airship` do. `bot.cli` declares them, and imports each only when it is run."""

import sys
from typing import NoReturn


def printable(line: str) -> str:
    """Escape control characters, so that a name from a file cannot steer the terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in line)


def say(line: str) -> None:
    print(printable(line), flush=True)


def fail(message: str, status: int = 1) -> NoReturn:
    """End the command with one line on standard error."""
    print(f"airship: {printable(message)}", file=sys.stderr)
    raise SystemExit(status)
