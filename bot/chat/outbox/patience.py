"""A time limit for work on Discord that never cuts a global rate limit's wait short."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

import discord


@contextmanager
def patience(client: discord.Client, seconds: float) -> Iterator[None]:
    """Raise TimeoutError in the block after `seconds`, or as many again while a global limit lasts.

    On a global 429, discord.py stops all requests until the one that met it has slept. If that one were
    cancelled, no request would ever go again.
    """
    loop, task, expired = asyncio.get_running_loop(), asyncio.current_task(), False
    assert task
    timer: asyncio.TimerHandle

    def look() -> None:
        nonlocal timer, expired
        if _rate_limited(client):
            timer = loop.call_later(seconds, look)
        else:
            expired = task.cancel()

    timer = loop.call_later(seconds, look)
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
