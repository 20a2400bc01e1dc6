"""`airship run`, `demo`, `status`, `backup`, `restore` and `forget`, and the bot's log."""

import asyncio
import logging
import sys
from datetime import UTC, datetime
from importlib.util import find_spec
from pathlib import Path

from bot.settings import Settings, SettingsError, load_settings
from bot.shell import fail, say


def has_token() -> bool:
    return _settings().discord_token is not None


def run() -> None:
    settings = _settings()

    from bot.app import CannotStart, serve

    start_logging(settings.log_level)
    try:
        asyncio.run(serve(settings))
    except CannotStart as error:
        fail(str(error), error.exit_status)


def prepare_demo() -> None:
    if find_spec("simcord") is None:
        fail("the demo needs the `demo` extra: in the project's folder, run pip install '.[demo]'")
    start_logging("WARNING")


def status(as_json: bool) -> int:
    from bot.shell import status

    return status.status(_settings().database, as_json)


def backup(file: Path) -> None:
    from bot.store import backups
    from bot.store.errors import StoreError

    database = _settings().database
    try:
        health = backups.make(database, file, datetime.now(UTC))
    except StoreError as error:
        fail(str(error))
    if health.problems:
        fail(f"{file} is written, but keep your earlier backups too: {'; '.join(health.problems)}")
    say(f"Backed up {database} to {file}. The copy is checked. It holds orders and seeds: keep it private.")


def restore(file: Path) -> None:
    from bot.shell.erasing import erase_again
    from bot.store import backups, erasures, restoring
    from bot.store.errors import StoreError

    database = _settings().database
    known = erasures.remember(database)
    try:
        health, old = restoring.restore(file, database)
    except StoreError as error:
        fail(str(error))
    say(f"Restored {file} to {database}. Running matches: {health.running}.")
    for problem in health.problems:
        say(f"Not whole in this backup: {problem}.")
    if old:
        days = backups.SET_ASIDE_FOR.days
        say(f"The database that it replaces is now {old}. The bot deletes it after {days} days.")
    try:
        if erased := asyncio.run(erase_again(database, known)):
            say(f"People and servers erased since that backup, and now erased again: {erased}.")
    except StoreError as error:
        say(f"Whoever was forgotten since that backup is erased again when the bot starts: {error}.")
    say("Start the bot: it seals new dice, and tells each match which round it is back at.")


def forget(user: int) -> None:
    from bot.shell import erasing
    from bot.store.errors import StoreError

    database = _settings().database
    try:
        was_stored, tidy = asyncio.run(erasing.forget(database, user))
    except StoreError as error:
        fail(str(error))
    say(f"Forgot {user}." if was_stored else f"The database holds nothing about {user}. Is the id right?")
    if not tidy:
        fail("the files named above are not clean yet: the bot tries again daily, or delete such a copy")


def _settings() -> Settings:
    try:
        return load_settings()
    except SettingsError as error:
        fail(str(error))


def start_logging(level: str) -> None:
    """Set up the log. `level` is for our loggers only: aiosqlite and discord would log secrets."""
    handler: logging.Handler = logging.StreamHandler()
    if sys.stderr.isatty():
        from bot.shell.coloured_log import InColour  # A service is spared Rich's megabytes.

        handler = InColour()
    logging.basicConfig(
        level=max(logging.WARNING, logging.getLevelNamesMapping()[level]),
        format="%(asctime)s %(levelname)s %(name)s: %(message)s",
        datefmt="%Y-%m-%d %H:%M:%S",
        handlers=[handler],
    )
    logging.getLogger("bot").setLevel(level)
    # At every start discord.py warns of libraries for voice, which the game has no use for.
    logging.getLogger("discord.client").addFilter(lambda entry: "voice will NOT" not in entry.getMessage())
