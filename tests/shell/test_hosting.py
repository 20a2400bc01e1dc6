"""`run`, `demo`, `doctor` and `backup`. Discord's address is always replaced by a server on loopback."""

import os
import re
import shlex
import signal
import socket
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from importlib.metadata import version

import pytest
from PIL import Image

from bot.store.maintenance import claim, migrate
from tests.shell.command import COMMAND, ROOT, airship, environment
from tests.shell.data_folder import database as database

TOKEN = "first.second.third"


pytestmark = pytest.mark.usefixtures("database")


@contextmanager
def running(port, *arguments, before="", **settings):
    script = (
        f"import discord; discord.http.Route.BASE = 'http://127.0.0.1:{port}'\n"
        f"{before}\nfrom bot.cli import main; main()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", script, *arguments],
        env={**os.environ, **settings},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def one_line(process, status=1):
    """The message of a command that fails."""
    out, err = process.communicate(timeout=60)
    assert (process.returncode, out, err.count("\n")) == (status, "", 1), err
    assert TOKEN not in err
    return err


@pytest.fixture
def door():
    """A port of ours, which refuses connections until it is told to listen."""
    with socket.socket() as door:
        door.bind(("127.0.0.1", 0))
        door.settimeout(60)
        yield door


def port(door):
    return door.getsockname()[1]


def test_version_and_help():
    assert airship("--version") == (0, f"airship-battle {version('airship-battle')}\n", "")
    for command in (
        "run",
        "demo",
        "doctor",
        "backup",
        "restore",
        "status",
        "referee",
        "simulate",
        "replay",
        "verify",
    ):
        status, out, _ = airship(command, "--help")
        assert (status, f"airship {command}" in out) == (0, True)


def test_run_without_a_token(door):
    with running(port(door), "run") as process:
        assert "DISCORD_TOKEN is not set" in one_line(process)


def test_run_without_a_network_waits_until_it_is_stopped(door):
    with running(port(door), "run", DISCORD_TOKEN=TOKEN) as process:
        assert "Cannot connect to Discord, and will try again in 2 s" in process.stderr.readline()
        process.send_signal(signal.SIGTERM)
        _, log = process.communicate(timeout=60)
    assert (process.returncode, "ERROR" in log) == (0, False)


def test_run_with_a_rejected_token():
    class Unauthorised(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(401)

    with HTTPServer(("127.0.0.1", 0), Unauthorised) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        with running(server.server_port, "run", DISCORD_TOKEN=TOKEN) as process:
            assert "Discord rejected DISCORD_TOKEN" in one_line(process, status=78)


def test_a_second_bot_is_refused_and_sigterm_stops_the_first(door):
    door.listen()
    with (
        running(port(door), "run", DISCORD_TOKEN=TOKEN, AIRSHIP_LOG_LEVEL="debug") as first,
        door.accept()[0],
    ):
        with running(port(door), "run", DISCORD_TOKEN=TOKEN) as second:
            assert "another bot is already running" in one_line(second)
        first.send_signal(signal.SIGTERM)
        _, log = first.communicate(timeout=60)
    assert first.returncode == 0
    assert "INFO bot.app: Stopping" in log
    # Libraries stay quiet even now: aiosqlite would log every query's values.
    assert {line.split()[3].partition(".")[0] for line in log.splitlines()} == {"bot"}


def test_without_a_token_or_demo_turns_to_the_demo_which_names_its_extra(door):
    with running(
        port(door), "run", "--or-demo", before="import sys; sys.modules['simcord'] = None"
    ) as process:
        out, err = process.communicate(timeout=60)
    assert "DISCORD_TOKEN is not set" in out
    assert (process.returncode, "pip install '.[demo]'" in err) == (1, True)


@pytest.mark.parametrize(
    "command", [["run", "--or-demo"], ["backup", "copy"], ["restore", "copy"], ["status"]]
)
def test_bad_settings_stop_a_command_with_one_line(tmp_path, command):
    (tmp_path / ".env").write_text("AIRSHIP_SHARDS=many")
    assert airship(*command) == (
        1,
        "",
        "airship: .env, line 1: AIRSHIP_SHARDS must be a whole number from 1, or auto\n",
    )


def test_doctor_passes_a_new_host_and_makes_nothing(tmp_path):
    os.environ.update(DISCORD_TOKEN=TOKEN, AIRSHIP_DATA_DIR=str(tmp_path / "data/not/yet"))
    status, out, _ = airship("doctor")
    assert status == 0
    assert [line.split()[0] for line in out.splitlines()] == ["ok"] * 8
    assert TOKEN not in out
    assert not list((tmp_path / "data").iterdir())


def test_doctor_runs_beside_a_bot(database):
    os.environ["DISCORD_TOKEN"] = TOKEN
    migrate(database)
    lock = claim(database)
    status, out, _ = airship("doctor")
    lock.release()
    assert (status, "running matches: 0; a bot is using it" in out) == (0, True)


def newer(database):
    migrate(database)
    with closing(sqlite3.connect(database)) as connection:
        connection.execute("PRAGMA user_version = 999")


def numpy_that(does):
    def harm(database):
        (database.parent / "numpy.py").write_text(f"import os, signal; {does}")
        os.environ["PYTHONPATH"] = str(database.parent)

    return harm


def no_certificates(database):
    os.environ.update(SSL_CERT_FILE=str(database.parent / "none"), SSL_CERT_DIR=str(database.parent))


@pytest.mark.parametrize(
    ("harm", "subject", "advice"),
    [
        (lambda _: os.environ.pop("DISCORD_TOKEN"), "Token", "put DISCORD_TOKEN=... in"),
        (lambda _: os.environ.update(DISCORD_TOKEN="secret"), "Token", "not the client secret"),
        (lambda _: os.environ.update(AIRSHIP_LOG_LEVEL="loud"), "Settings", "must be DEBUG, INFO"),
        (lambda db: (db.parent.rmdir(), db.parent.touch()), "Data folder", "set AIRSHIP_DATA_DIR"),
        (lambda db: db.write_bytes(b"rubbish" * 1000), "Database", "restore a backup"),
        (lambda db: db.touch(), "Database", "is empty"),
        (newer, "Database", "upgrade airship-battle"),
        (numpy_that("os.kill(os.getpid(), signal.SIGILL)"), "NumPy", "this CPU cannot run it"),
        (numpy_that("raise ImportError('half installed')"), "NumPy", "half installed"),
        (no_certificates, "Certificates", "cannot trust Discord"),
    ],
)
def test_doctor_names_the_fault_and_its_fix(database, harm, subject, advice):
    os.environ["DISCORD_TOKEN"] = TOKEN
    harm(database)
    status, out, _ = airship("doctor")
    assert (status, out.count("WRONG"), out.count("To fix: ")) == (1, 1, 1)
    assert f"WRONG {subject}: " in out
    assert advice in out


@pytest.mark.parametrize("writers", ["SAVE", "SAVE_ALL"])
def test_doctor_finds_a_pillow_without_webp(monkeypatch, writers):
    os.environ["DISCORD_TOKEN"] = TOKEN
    Image.init()
    monkeypatch.delitem(getattr(Image, writers), "WEBP")
    status, out, _ = airship("doctor")
    assert (status, out.count("WRONG"), "WRONG WebP: " in out) == (1, 1, True)


def test_backup_neither_overwrites_nor_invents_a_database(database, tmp_path):
    status, _, err = airship("backup", "copy")
    assert (status, "there is no database" in err, database.exists()) == (1, True, False)
    migrate(database)
    (tmp_path / "copy").write_text("precious")
    status, _, err = airship("backup", "copy")
    assert (status, "already exists" in err, (tmp_path / "copy").read_text()) == (1, True, "precious")


def test_the_docker_backup_recipe_brings_a_new_copy_each_time(database, tmp_path):
    [recipe] = re.findall(r"```sh\n([^`]*docker cp[^`]*)```", (ROOT / "docs/hosting.md").read_text())
    container = tmp_path / "container"
    container.mkdir()
    # This docker runs its command here, and this date is a second later each time.
    stand_ins = f"""
        airship() {{ {shlex.join(COMMAND)} "$@"; }}
        docker() {{ if [ "$1" = cp ]; then cp "${{2#airship:}}" "$3"; else shift 2; "$@"; fi; }}
        date() {{ echo "$SECOND"; }}
    """
    migrate(database)
    for second in range(2):
        with closing(sqlite3.connect(database)) as connection, connection:
            connection.execute("INSERT INTO members VALUES (?, 1, 'Ada')", [second])
        env = environment(AIRSHIP_DATA_DIR=str(database.parent), SECOND=str(second))
        script = stand_ins + recipe.replace("/tmp/", "container/")
        subprocess.run(["sh", "-c", script], cwd=tmp_path, env=env, check=True)
    with closing(sqlite3.connect(max(tmp_path.glob("*.sqlite3")))) as connection:
        assert connection.execute("SELECT count(*) FROM members").fetchone() == (2,)
    assert not list(container.iterdir())
