"""Whether the running bot's memory stays flat, round after round."""

import asyncio
import random
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from bench import CannotMeasure, stock
from bench.live import Live, captains, running
from bench.report import Figures
from bench.stock import Plan, channel_id
from bot.model.match import Match

ROUNDS = 5000
_ROUNDS_A_MATCH = 4
_AT_ONCE = 4


async def measure(database: Path, pictures: float) -> Figures:
    """The first fifth is left for the caches to fill; the second is compared with the last."""
    rng = random.Random(2)
    stored = await stock.add(database, (_against_ai(stock.midway(rng)) for _ in range(ROUNDS // 2)))
    waiting = (match for match in stored if match.humans_aloft())
    memory: list[float] = []
    async with running(database, stored[-1].id, pictures) as live:
        await asyncio.gather(*(_play(live, waiting, memory) for _ in range(_AT_ONCE)))
    if len(memory) < ROUNDS:
        raise CannotMeasure(f"The matches ran out after {len(memory)} rounds.")
    uploads, fifth = live.discord.uploads, ROUNDS // 5
    early, late = median(memory[fifth : 2 * fifth]), median(memory[-fifth:])
    return {
        "memory_growth": late / early,
        "memory_late_mb": late,
        "endurance_pictures": sum(n for name, n in uploads.items() if name.endswith((".webp", ".gif"))),
    }


def _against_ai(plan: Plan) -> Plan:
    return Plan(plan.record, plan.round, ["easy"] * (len(plan.record.setup.ships) - 1))


async def _play(live: Live, waiting: Iterator[Match], memory: list[float]) -> None:
    for match in waiting:
        [captain] = captains(live, match)
        await captain.open_panel()
        for _ in range(_ROUNDS_A_MATCH):
            if len(memory) >= ROUNDS:
                return
            post, panel = map(live.discord.next_message, (channel_id(match.id), captain.dm))
            await captain.ready()
            await post
            memory.append(live.memory_mb("VmRSS"))
            if not await stock.still_playing(live.database, match):
                break
            arrival = await panel
            captain.message, captain.panel = arrival.message, arrival.body
