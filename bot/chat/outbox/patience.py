"""A time limit for work on Discord that never cuts a global rate limit's wait short."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

import discord
from discord.ext import tasks


@contextmanager
def patience(client: discord.Client, seconds: float) -> Iterator[None]:
    """Raise TimeoutError in the block after `seconds`, or as many again while a global limit lasts.

    On a global 429, discord.py stops all requests until the one that met it has slept. If that one were
    cancelled, no request would ever go again.
    """
    task, expired = asyncio.current_task(), False
    assert task

    # A tasks.loop, because that is the kind of timer which simcord leaves to its own clock.
    @tasks.loop(seconds=seconds)
    async def timer() -> None:
        nonlocal expired
        if timer.current_loop and not expired and not _rate_limited(client):  # the first turn comes at once
            expired = task.cancel()

    timer.start()
    try:
        yield
    except asyncio.CancelledError:
        if expired and not task.uncancel():
            raise TimeoutError from None
        raise
    finally:
        timer.cancel()


def _rate_limited(client: discord.Client) -> bool:
    gate = getattr(client.http, "_global_over", None)  # discord.py has no public way to ask
    return isinstance(gate, asyncio.Event) and not gate.is_set()
