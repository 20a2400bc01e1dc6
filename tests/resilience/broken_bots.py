"""Runs the crash test on bots that each have one thing taken out, and prints its verdicts as JSON.

It is a program of its own, since forking pytest's threads is not safe. Its argument is the scripts' folder.
"""

import json
import sys
import tempfile
from pathlib import Path
from unittest.mock import AsyncMock, patch

TAKEN_OUT = {
    "no panels": "bot.matches.work.MatchWork.send_to",
    "no stats": "bot.matches.state.count_match",
    "no downtime given back": "bot.store.downtime._owe_time",
}


def verdict(kills):
    from crash_test import Lost, crash_test

    with tempfile.TemporaryDirectory() as folder:
        try:
            crash_test(Path(folder), kills, seed=0)
        except Lost as error:
            return str(error)
    return "passed"


if __name__ == "__main__":
    sys.path.insert(0, sys.argv[1])
    verdicts = {"no kills": verdict(kills=0)}
    for name, target in TAKEN_OUT.items():
        with patch(target, AsyncMock()):
            verdicts[name] = verdict(kills=1)
    print(json.dumps(verdicts))
