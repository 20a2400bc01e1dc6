"""`airship run`, `demo`, `status`, `backup` and `restore`."""

import asyncio
from datetime import UTC, datetime
from importlib.util import find_spec
from pathlib import Path

from bot.settings import Settings, SettingsError, load_settings
from bot.shell import fail, say
from bot.shell.logs import start_logging


def has_token() -> bool:
    return _settings().discord_token is not None


def run() -> None:
    settings = _settings()

    from bot.app import CannotStart, serve

    start_logging(settings.log_level)
    try:
        asyncio.run(serve(settings))
    except CannotStart as error:
        fail(str(error))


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
    from bot.store import restoring
    from bot.store.errors import StoreError

    database = _settings().database
    try:
        health, old = restoring.restore(file, database)
    except StoreError as error:
        fail(str(error))
    say(f"Restored {file} to {database}. Running matches: {health.running}.")
    for problem in health.problems:
        say(f"Not whole in this backup: {problem}.")
    if old:
        say(f"The database that it replaces is now {old}. Delete it once all is well.")
    say("Start the bot: it seals new dice, and tells each match which round it is back at.")


def _settings() -> Settings:
    try:
        return load_settings()
    except SettingsError as error:
        fail(str(error))
