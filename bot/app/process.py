"""Runs the bot as a process: until a signal stops it, or until it cannot start."""

import asyncio
import logging
import signal
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from typing import TYPE_CHECKING, TypeVar

import aiohttp
import discord

from bot.outbox.errors import DISCORD_FAILED, passing
from bot.runtime import certificates
from bot.store.errors import StoreError

if TYPE_CHECKING:
    from bot.app import AirshipBot

log = logging.getLogger(__package__)
_T = TypeVar("_T")

BAD_TOKEN = 78  # After this exit status, deploy/airship.service does not restart the bot.
_TOKEN_WITHDRAWN = 4004  # The gateway closes with this code.
_FIRST_WAIT, _LONGEST_WAIT = 2, 60  # Tries to reach Discord are so many seconds apart.
_CONNECTING_FAILED = (
    *DISCORD_FAILED,
    discord.LoginFailure,
    discord.GatewayNotFound,
    discord.ConnectionClosed,
)


class CannotStart(Exception):
    """The bot cannot start. The message is one line for the host: what is wrong, and what to do."""

    def __init__(self, message: str, exit_status: int = 1) -> None:
        super().__init__(message)
        self.exit_status = exit_status


async def run_until_stopped(bot: "AirshipBot", token: str) -> None:
    """Run the bot until SIGTERM or SIGINT, and close it."""
    running = asyncio.create_task(_run(bot, token))
    ticking = asyncio.create_task(bot.keep_ticking())
    waiting = asyncio.create_task(asyncio.wait([running]))
    for stop in (signal.SIGTERM, signal.SIGINT):
        # Windows has no such handlers, and there Ctrl+C cancels this task.
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(stop, waiting.cancel)
    try:
        with suppress(asyncio.CancelledError):
            await waiting
        # It is repeated because Python 3.11 loses a cancellation that comes just as a shard connects.
        while running.cancel():
            await asyncio.wait([running], timeout=1)
        if not running.cancelled():
            running.result()
        log.info("Stopping")
    finally:
        ticking.cancel()
        await bot.close()


async def _run(bot: "AirshipBot", token: str) -> None:
    try:
        await bot.open_data()  # This comes first, so that a second bot is refused before it logs in.
        await until_reached(partial(_log_in, bot, token))
        await until_reached(bot.connect)
    except StoreError as error:
        raise CannotStart(str(error)) from None
    except _CONNECTING_FAILED as error:
        raise _needs_the_host(error) or CannotStart(f"Cannot connect to Discord: {error}") from None


async def until_reached(step: Callable[[], Awaitable[_T]]) -> _T:
    """Take a step of the start, and repeat it for as long as the network or Discord is down."""
    wait = _FIRST_WAIT
    while True:
        try:
            return await step()
        except _CONNECTING_FAILED as error:
            if _needs_the_host(error) or not (passing(error) or isinstance(error, discord.GatewayNotFound)):
                raise
            cause = str(error) or type(error).__name__
            log.warning("Cannot connect to Discord, and will try again in %d s: %s", wait, cause)
        await asyncio.sleep(wait)
        wait = min(2 * wait, _LONGEST_WAIT)


async def _log_in(bot: "AirshipBot", token: str) -> None:
    # At each login discord.py opens a session and leaves the last one open. Its connector closes with it.
    await bot.http.close()
    bot.http.connector = discord.utils.MISSING
    await bot.login(token)


def _needs_the_host(error: Exception) -> CannotStart | None:
    """Return the cure for an error that waiting does not mend, if it has a known one."""
    if (
        isinstance(error, discord.LoginFailure)
        or (isinstance(error, discord.HTTPException) and error.status == HTTPStatus.UNAUTHORIZED)
        or (isinstance(error, discord.ConnectionClosed) and error.code == _TOKEN_WITHDRAWN)
    ):
        return CannotStart(
            "Discord rejected DISCORD_TOKEN: reset it under Bot in the developer portal, and copy it again.",
            BAD_TOKEN,
        )
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return CannotStart(
            f"Python does not trust Discord's certificate: {certificates.cure()}. If that is done, check "
            f"this machine's date and any proxy. The error was: {error.certificate_error}"
        )
    return None
