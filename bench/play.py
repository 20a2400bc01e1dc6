"""A day in the running bot: taps while it is idle, rounds of a duel, and then a burst of deadlines."""

import asyncio
import random
import time
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import median, quantiles

from bench import CannotMeasure, stock
from bench.battles import battle
from bench.live import Captain, Live, captains, running
from bench.report import Figures
from bench.stock import Plan, channel_id
from bot.model.match import AI_LEVELS, Match

BURST = 200
_ENDINGS, _WITH_AI = 10, 50  # of the burst
_IDLE_TAPS, _DUELS = 60, 7
_BETWEEN_TAPS = 0.2  # seconds, in the burst
_SETTLED = 0.6  # seconds without a request


@dataclass(frozen=True)
class _Burst:
    start: float
    resolved: float  # when the last round had been stored
    sent: float  # when the last request came
    taps_ms: list[float]


async def measure(database: Path) -> Figures:
    rng = random.Random(1)
    tapped = await stock.add(database, (Plan(battle(6, number), 4) for number in range(10)))
    *duels, silent = await stock.add(database, (Plan(battle(2, number), 3) for number in range(_DUELS + 1)))
    due = await stock.add(database, _burst_plans(rng))
    async with running(database, due[-1].id) as live:
        tappers = [captains(live, match)[0] for match in tapped]
        for captain in tappers:
            await captain.open_panel()
        idle = [await _tap(tappers, number) for number in range(_IDLE_TAPS)]
        waits, requests = zip(*[await _duel_round(live, duel) for duel in duels], strict=True)
        missed = await _missed_round(live, silent, tappers[0])
        before_burst = live.discord.requests
        burst = await _burst(live, due, tappers)
        peak = live.memory_mb("VmHWM")
    # The AI is at work only until the rounds are resolved, and the calmer rest must not hide that.
    spans = [live.lags_ms(burst.start, end) for end in (burst.resolved, burst.sent)]
    return {
        "loop_lag_p99_ms": max(quantiles(lags, n=100)[-1] for lags in spans),
        "loop_lag_max_ms": max(map(max, spans)),
        "requests_per_duel_round": max(*requests, missed),
        "requests_per_ready_duel_round": max(requests),
        "rss_mb": peak,
        "tap_ms": median(idle),
        "burst_tap_ms": median(burst.taps_ms),
        "burst_tap_max_ms": max(burst.taps_ms),
        "ready_to_post_ms": median(waits),
        "burst_resolved_s": burst.resolved - burst.start,
        "burst_sent_s": burst.sent - burst.start,
        "rounds_per_second": BURST / (burst.sent - burst.start),
        "requests_per_burst_round": (live.discord.requests - before_burst) / BURST,
    }


def _burst_plans(rng: random.Random) -> list[Plan]:
    plans = [stock.last_round(rng) for _ in range(_ENDINGS)]
    for number in range(BURST - _ENDINGS):
        plan = stock.midway(rng)
        if number < _WITH_AI:
            seats = len(plan.record.setup.ships) // 2
            plan = Plan(plan.record, plan.round, [AI_LEVELS[number % len(AI_LEVELS)]] * seats)
        plans.append(plan)
    rng.shuffle(plans)
    return plans


async def _tap(tappers: list[Captain], number: int) -> float:
    return await tappers[number % len(tappers)].change_order(number // len(tappers))


async def _duel_round(live: Live, duel: Match) -> tuple[float, int]:
    """Returns the milliseconds from the last Ready to the post, and the round's requests."""
    discord, before = live.discord, live.discord.requests
    post = discord.next_message(channel_id(duel.id))
    for captain in captains(live, duel):
        await captain.open_panel()
        await captain.change_order(0)
        tapped = time.monotonic()
        await captain.ready(duel.round)
        await discord.quiet(_SETTLED)
    wait = ((await post).at - tapped) * 1000
    await discord.quiet(_SETTLED)
    return wait, discord.requests - before


async def _missed_round(live: Live, duel: Match, waker: Captain) -> int:
    """The requests of a round in which both captains are reminded, and both stay silent."""
    before, now = live.discord.requests, datetime.now(UTC)
    post = live.discord.next_message(channel_id(duel.id))
    await stock.fall_due(live.database, [duel], now + timedelta(seconds=2), now)
    await waker.open_panel()  # so that the scheduler sees the new deadline
    await post
    await live.discord.quiet(2 * _SETTLED)
    return live.discord.requests - before


async def _burst(live: Live, due: list[Match], tappers: list[Captain]) -> _Burst:
    discord, notice = live.discord, 3
    posts = asyncio.gather(*(discord.next_message(channel_id(match.id)) for match in due))
    start = time.monotonic() + notice
    await stock.fall_due(live.database, due, datetime.now(UTC) + timedelta(seconds=notice), None)
    await tappers[0].open_panel()
    await asyncio.sleep(start - time.monotonic())
    taps: list[float] = []
    resolved = None
    while not (resolved and posts.done() and await stock.all_sent(live.database)):
        taps.append(await _tap(tappers, len(taps)))
        await asyncio.sleep(_BETWEEN_TAPS)
        if not resolved and await stock.all_resolved(live.database):
            resolved = time.monotonic()
    if discord.uploads["replay.gif"] < _ENDINGS or discord.uploads["board.webp"] < BURST:
        raise CannotMeasure(f"Pictures are missing from the burst: {dict(discord.uploads)}")
    return _Burst(start, resolved, discord.last_request, taps)
