"""`airship doctor`: is this machine ready to run the bot? It changes nothing, and does not call Discord."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from bot.render import check_fonts
from bot.render.toolkit.encoding import check_webp
from bot.runtime import certificates
from bot.settings import ENV_FILE, Settings, SettingsError, load_settings
from bot.shell import say
from bot.store.database import StoreError
from bot.store.maintenance import examine, in_use

MIN_FREE_MB = 50

_RESTORE = "stop the bot, and restore a backup with `airship restore FILE`"
_USE_NUMPY = "import numpy as np; np.tanh(np.eye(64) @ np.eye(64)); print(np.__version__)"


class _Finding(NamedTuple):
    subject: str
    state: str
    fix: str | None = None  # It is None if all is well.


def doctor() -> int:
    """Print a line for each check, and return the exit status."""
    status = 0
    for subject, state, fix in _findings():
        say(f"{'WRONG' if fix else 'ok':5} {subject}: {state}")
        if fix:
            say(f"      To fix: {fix}.")
            status = 1
    return status


def _findings() -> Iterator[_Finding]:
    try:
        settings = load_settings()
    except SettingsError as error:
        yield _Finding(
            "Settings", str(error), "correct that, then run this again to check the token and the data"
        )
    else:
        source = f"the environment and {ENV_FILE.absolute()}" if ENV_FILE.is_file() else "the environment"
        yield _Finding("Settings", f"read from {source}")
        yield _token(settings)
        yield (folder := _folder(settings.data_dir))
        if os.access(settings.data_dir, os.X_OK) or not folder.fix:
            yield _database(settings.database)
    if problem := check_fonts():
        yield _Finding("Fonts", problem, "run pip install --force-reinstall font-source-sans-pro Pillow")
    else:
        yield _Finding("Fonts", "found")
    if problem := check_webp():
        yield _Finding("WebP", problem, "run pip install --force-reinstall --only-binary :all: Pillow")
    else:
        yield _Finding("WebP", "can be written")
    yield _numpy()
    if certificates.any_trusted():
        yield _Finding("Certificates", "found")
    else:
        yield _Finding("Certificates", "Python has none, so it cannot trust Discord", certificates.cure())


def _numpy() -> _Finding:
    """Try NumPy in another process, since a build that this CPU cannot run kills the one that loads it."""
    trial = subprocess.run([sys.executable, "-P", "-c", _USE_NUMPY], capture_output=True, text=True)
    if not trial.returncode:
        return _Finding("NumPy", f"{trial.stdout.strip()} works")
    if trial.returncode == -signal.SIGILL:
        problem = "this CPU cannot run it, so a battle against `hard` would kill the bot"
    else:
        problem = trial.stderr.strip().rpartition("\n")[2] or f"it ends with status {trial.returncode}"
    return _Finding("NumPy", problem, 'run pip install --force-reinstall "numpy<2.4"')


def _token(settings: Settings) -> _Finding:
    if settings.discord_token is None:
        notepad = Path(f"{ENV_FILE}.txt")
        fix = f"put DISCORD_TOKEN=... in {ENV_FILE.absolute()}"
        return _Finding("Token", "not set", f"rename {notepad} to {ENV_FILE}" if notepad.is_file() else fix)
    if settings.discord_token.get_secret_value().count(".") != 2:
        return _Finding(
            "Token",
            "does not look like a bot's token, which has three parts joined by dots",
            "copy it from the Bot page of Discord's developer portal; it is not the client secret",
        )
    return _Finding("Token", "set (only `airship run` can tell whether Discord accepts it)")


def _folder(folder: Path) -> _Finding:
    nearest = next(path for path in (folder, *folder.absolute().parents) if os.path.lexists(path))
    try:
        with tempfile.TemporaryFile(dir=nearest):
            free = shutil.disk_usage(nearest).free // 10**6
    except OSError as error:
        return _Finding(
            "Data folder",
            f"cannot write in {nearest}: {error.strerror}",
            "make it a folder that this user may write in, or set AIRSHIP_DATA_DIR to one",
        )
    if free < MIN_FREE_MB:
        return _Finding("Data folder", f"{folder} has only {free} MB free", "make room on that disk")
    made = "" if nearest == folder else " (made at the first start)"
    return _Finding("Data folder", f"{folder}{made}, {free:,} MB free")


def _database(database: Path) -> _Finding:
    if not database.exists():
        return _Finding("Database", "none yet; the first start makes it")
    if not os.access(database, os.R_OK | os.W_OK):
        return _Finding("Database", f"this user may not change {database}", "give the file to the bot's user")
    try:
        health = examine(database)
    except StoreError as error:
        return _Finding("Database", str(error), f"if the file is damaged, {_RESTORE}; else do as it says")
    if not health.version:
        return _Finding("Database", f"{database} is empty", f"{_RESTORE}; or delete it, to start afresh")
    if health.problems:
        return _Finding("Database", "; ".join(health.problems), _RESTORE)
    user = "a bot is using it" if in_use(database) else "no bot is using it"
    return _Finding("Database", f"whole, version {health.version}, running matches: {health.running}; {user}")
