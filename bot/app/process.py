"""Runs the bot as a process: until a signal stops it, or until it cannot start."""

import asyncio
import logging
import signal
from contextlib import suppress
from typing import TYPE_CHECKING

import discord

from bot.outbox.errors import DISCORD_FAILED
from bot.store.errors import StoreError

if TYPE_CHECKING:
    from bot.app import AirshipBot

log = logging.getLogger(__package__)

_TOKEN_WITHDRAWN = 4004  # The gateway closes with this code.


class CannotStart(Exception):
    """The bot cannot start. The message is one line for the host: what is wrong, and what to do."""


async def run_until_stopped(bot: "AirshipBot", token: str) -> None:
    """Run the bot until SIGTERM or SIGINT, and close it."""
    running = asyncio.create_task(_run(bot, token))
    ticking = asyncio.create_task(bot.keep_ticking())
    for stop in (signal.SIGTERM, signal.SIGINT):
        # Windows has no such handlers, and there Ctrl+C cancels this task.
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(stop, running.cancel)
    try:
        with suppress(asyncio.CancelledError):
            await running
        log.info("Stopping")
    finally:
        ticking.cancel()
        await bot.close()


async def _run(bot: "AirshipBot", token: str) -> None:
    try:
        await bot.open_data()  # This comes first, so that a second bot is refused before it logs in.
        await bot.start(token)
    except StoreError as error:
        raise CannotStart(str(error)) from None
    except (
        *DISCORD_FAILED,
        discord.LoginFailure,
        discord.GatewayNotFound,
        discord.ConnectionClosed,
    ) as error:
        if isinstance(error, discord.LoginFailure) or getattr(error, "code", None) == _TOKEN_WITHDRAWN:
            raise CannotStart(
                "Discord rejected DISCORD_TOKEN: reset it under Bot in the developer portal, "
                "and copy it again."
            ) from None
        raise CannotStart(f"Cannot connect to Discord: {error}") from None
