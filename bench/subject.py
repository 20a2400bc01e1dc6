"""`airship run`, pointed at the stand-in, with a probe on its event loop.

Arguments: the stand-in's address, the file for the probe's readings, and the share of pictures to draw.
"""

import asyncio
import random
import sys
import time
from array import array
from collections.abc import Callable
from pathlib import Path

import discord
import yarl

from bot import app
from bot.render import Picture
from bot.runtime.render_pool import Lane, RenderPool
from bot.settings import Settings
from bot.shell import hosting

_EVERY = 0.01  # In seconds.


async def _probe(readings: Path) -> None:
    """Writes (when, how late) for each beat. A stall counts for every beat that it holds up, not once."""
    with readings.open("wb") as out:
        beat = time.monotonic()
        while True:
            await asyncio.sleep(beat - time.monotonic())
            now = time.monotonic()
            while beat <= now:
                array("d", (beat, now - beat)).tofile(out)
                beat += _EVERY


def _thin_pictures(share: float) -> None:
    draw, rng = RenderPool.draw, random.Random(1)

    async def sometimes(
        render_pool: RenderPool, lane: Lane, work: Callable[[], Picture | None]
    ) -> Picture | None:
        return await draw(render_pool, lane, work) if rng.random() < share else None

    RenderPool.draw = sometimes


def main(address: str, readings: str, share: str) -> None:
    discord.http.Route.BASE = f"http://{address}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/gateway")
    serve = app.serve

    async def probed(settings: Settings) -> None:
        probe = asyncio.create_task(_probe(Path(readings)))
        await serve(settings)
        probe.cancel()

    app.serve = probed
    if float(share) < 1:
        _thin_pictures(float(share))
    hosting.run()


if __name__ == "__main__":
    main(*sys.argv[1:])
