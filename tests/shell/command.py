"""The `airship` command, run in this process or as a process of its own."""

import io
import json
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from unittest.mock import patch

import pytest

from bot.cli import main

ROOT = Path(__file__).parents[2]
RECORDS = ROOT / "tests" / "fixtures" / "records"
COMMAND = [sys.executable, "-m", "bot"]


def airship(*arguments):
    """(exit status, standard output, standard error)"""
    out, err = io.StringIO(), io.StringIO()
    with (
        patch.object(sys, "argv", ["airship", *map(str, arguments)]),
        redirect_stdout(out),
        redirect_stderr(err),
        pytest.raises(SystemExit) as stop,
    ):
        main()
    return stop.value.code, out.getvalue(), err.getvalue()


def results(*arguments):
    """What `airship simulate` finds, as data."""
    status, out, err = airship("simulate", "--json", "--jobs", 1, *arguments)
    assert (status, err) == (0, "")
    return json.loads(out)


def environment(**settings):
    """Without the developer's own settings, so that no test can find a real token or database."""
    kept = {k: v for k, v in os.environ.items() if not k.upper().startswith(("DISCORD_", "AIRSHIP_"))}
    return {**kept, "PYTHONPATH": str(ROOT), **settings}


def start(*arguments, **options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([*COMMAND, *map(str, arguments)], **{"env": environment(), **pipes, **options})
