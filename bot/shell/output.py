"""Writing to standard output, for commands whose exit status 1 is a verdict."""

import os
import sys

from bot.shell import fail


def write_line(line: str) -> bool:
    """Print a line, and return False if the reader has gone. Any other failure ends with status 2."""
    try:
        print(line, flush=True)
    except OSError as error:
        # Python would fail again on what is still buffered when it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            fail(f"cannot write to standard output: {error.strerror}", 2)
        return False
    return True
