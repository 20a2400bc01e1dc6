"""`airship run`, `demo` and `backup`."""

import asyncio
import contextlib
from importlib.util import find_spec
from pathlib import Path

from bot.settings import Settings, SettingsError, load_settings
from bot.shell import fail, say
from bot.shell.logs import start_logging


def run(or_demo: bool) -> None:
    settings = _settings()
    if or_demo and settings.discord_token is None:
        say("DISCORD_TOKEN is not set (see .env.example), so this starts the demo, which needs no Discord.")
        demo(port=None, open_browser=True)
        return

    from bot.app import CannotStart, serve

    start_logging(settings.log_level)
    try:
        asyncio.run(serve(settings))
    except CannotStart as error:
        fail(str(error))


def demo(port: int | None, open_browser: bool) -> None:
    if find_spec("simcord") is None:
        fail("the demo needs the `demo` extra: in the project's folder, run pip install '.[demo]'")

    from bot.demo import main

    start_logging("WARNING")
    with contextlib.suppress(KeyboardInterrupt):  # the usual way to end it
        main(port, open_browser)


def backup(file: Path) -> None:
    from bot.store.database import StoreError
    from bot.store.upkeep import back_up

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
