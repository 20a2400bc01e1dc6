"""`airship demo` as a process of its own."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

COMMAND = [sys.executable, "-m", "bot", "demo", "--no-browser"]


@contextmanager
def started(folder, *options, command=COMMAND, **environment):
    """Start the demo in `folder`, which also gets its temporary files."""
    ours = {"TMPDIR": str(folder), "PYTHONPATH": str(Path(__file__).parents[2])}
    with subprocess.Popen(
        [*command, *options],
        cwd=folder,
        env=os.environ | ours | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def address(process):
    """Wait for the address that the demo prints."""
    found = re.search(r"http://\S+", process.stdout.readline())
    assert found, process.stderr.read()
    return found[0]
