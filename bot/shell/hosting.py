"""`airship run`, `demo` and `backup`."""

import asyncio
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


def backup(file: Path) -> None:
    from bot.store.database import StoreError
    from bot.store.maintenance import back_up

    database = _settings().database
    try:
        back_up(database, file)
    except StoreError as error:
        fail(str(error))
    say(f"Backed up {database} to {file}. It holds secret orders and seeds: keep it private.")


def _settings() -> Settings:
    try:
        return load_settings()
    except SettingsError as error:
        fail(str(error))
