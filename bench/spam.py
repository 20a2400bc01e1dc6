"""How much one person's flood of costly commands slows the taps of captains in other servers."""

import asyncio
import random
from collections.abc import Awaitable, Callable
from statistics import median, quantiles

from bench import CannotMeasure
from bench.live import Live
from bench.report import Figures
from bench.standin import Arrival
from bot.model.match import Match

FLOODS = 7
_COMMANDS = ["board"] * 30 + ["replay"] * 20
_BETWEEN_COMMANDS = 0.03  # In seconds.
_BETWEEN_TAPS = 0.1
_IDLE_TAPS = 10  # So many taps are timed before each flood.

Tap = Callable[[], Awaitable[float]]


async def measure(live: Live, flooded: list[Match], tap: Tap) -> Figures:
    """Calm and floods take turns. Each flood is another person's, so that none meets a spent allowance."""
    idle: list[float] = []
    loaded: list[float] = []
    pictures = 0
    for match in flooded:
        for _ in range(_IDLE_TAPS):
            await asyncio.sleep(_BETWEEN_TAPS)
            idle.append(await tap())
        flood = asyncio.create_task(_flood(live, match))
        await asyncio.sleep(_BETWEEN_TAPS)
        while not flood.done():
            loaded.append(await tap())
            await asyncio.sleep(_BETWEEN_TAPS)
        pictures += flood.result()
    return {
        "tap_under_spam": median(loaded) / median(idle),
        "tap_ms": median(idle),
        "spam_tap_ms": median(loaded),
        "spam_tap_p90_ms": quantiles(loaded, n=10)[-1],
        "spam_commands_served": pictures / len(flooded),
    }


async def _flood(live: Live, match: Match) -> int:
    """Send the commands, wait until each is served or refused, and return how many were served."""
    user = match.captains()[0].user
    assert user
    pending: list[asyncio.Task[Arrival]] = []
    for name in random.Random(match.id).sample(_COMMANDS, len(_COMMANDS)):
        pending.append(asyncio.create_task(live.discord.command(user, match.id, name)))
        await asyncio.sleep(_BETWEEN_COMMANDS)
    served = [answer.files for answer in await asyncio.gather(*pending) if answer.files]
    if not {"board.webp", "replay.gif"} <= {name for files in served for name in files}:
        raise CannotMeasure(f"A flood was no load, as it brought only these pictures: {served}")
    return len(served)
