"""Build the wheel, install it away from the checkout, and use it there as a newcomer would.

An argument names something else to install, such as git+file://localhost/path/to/checkout (older pips
refuse a URL with no host).
"""

import os
import re
import subprocess
import sys
import tempfile
import urllib.request
import venv
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
POLISH = "from bot.text.catalogue import words; assert words('pl')('Join') == 'Do\\u0142\\u0105cz'"


def check(source: str | None, away: Path) -> None:
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment["AIRSHIP_DATA_DIR"] = str(away / "data")

    def run(*command: object) -> None:
        subprocess.run([*map(str, command)], check=True, cwd=away, env=environment, stdout=subprocess.DEVNULL)

    if source is None:
        run(sys.executable, "-m", "build", "--wheel", "--outdir", away, CHECKOUT)
        source = next(away.glob("*.whl")).as_uri()
    venv.create(away / "venv")
    python, airship = away / "venv/bin/python", away / "venv/bin/airship"
    run(
        *(sys.executable, "-m", "pip", "--python", python, "install", "--quiet", "--no-compile"),
        *("--constraint", CHECKOUT / "constraints.txt", f"airship-battle[demo] @ {source}"),
    )

    run(python, "-c", POLISH)
    run(airship, "simulate", "--captains", "hard,easy", "--games", 2, "--seed", 1, "--record", "record.json")
    run(airship, "verify", "record.json")
    run(airship, "replay", "record.json", "--out", "battle.gif", "--language", "pl")
    assert (away / "battle.gif").read_bytes().startswith(b"GIF89a")

    with subprocess.Popen(
        [airship, "demo", "--no-browser"], cwd=away, env=environment, stdout=subprocess.PIPE, text=True
    ) as demo:
        try:
            assert demo.stdout
            url = re.search(r"http://127\.0\.0\.1\S+", demo.stdout.readline())
            assert url, "the demo printed no address"
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with direct.open(url[0], timeout=60) as page:
                assert b"<html" in page.read()
        finally:
            demo.terminate()
    assert demo.returncode == 0


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        check(sys.argv[1] if len(sys.argv) > 1 else None, Path(folder))
    print("Installed away from the checkout: simulate, verify, replay and the demo work.")
