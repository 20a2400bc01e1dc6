"""A day in the running bot: rounds of a duel, floods of commands, and then a burst of deadlines."""

import asyncio
import gc
import random
import time
from collections.abc import Collection
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import count, islice, pairwise
from pathlib import Path
from statistics import median, quantiles
from timeit import timeit

from bench import CannotMeasure, spam, stock
from bench.battles import battle, twenty_round_battles
from bench.live import Captain, Live, captains, running
from bench.report import Figures
from bench.stock import Plan, channel_id
from bot.model.match import Match
from bot.scenarios import AI_LEVELS

PARTS = ("duels", "spam", "burst")
BURST, _BURSTS = 200, 3
_ENDINGS, _WITH_AI = 10, 50  # So many of the burst's rounds end a match, and so many have an AI.
_DUELS, _REVIEWS = 7, 6
_PEER_BOARDS = 30  # So many are drawn before each burst, and after the last.
_BETWEEN_TAPS = 0.2  # During the burst, taps are so many seconds apart.
_SETTLED = 0.6  # The bot has settled after so many seconds without a request.


@dataclass(frozen=True)
class _Burst:
    start: float
    resolved: float  # The last round had been stored by then.
    sent: float  # The last request came then.
    taps_ms: list[float]
    requests: int


async def measure(database: Path, parts: Collection[str]) -> Figures:
    """Measure those of PARTS that are asked for, all in one run of the bot."""
    tapped = await stock.add(database, (Plan(battle(6, number), 4) for number in range(10)))
    duels = await stock.add(database, (Plan(battle(2, number), 3) for number in range(_DUELS + 1)))
    due = [await stock.add(database, _burst_plans(random.Random(seed))) for seed in range(1, _BURSTS + 1)]
    ending = (battle(2, number) for number in range(_REVIEWS))
    reviewed = await stock.add(database, (Plan(record, record.rounds[-1].round) for record in ending))
    flooded = await stock.add(database, (Plan(r, 20) for r in islice(twenty_round_battles(), spam.FLOODS)))
    figures: Figures = {}
    async with running(database, flooded[-1].id) as live:
        tappers = [captains(live, match)[0] for match in tapped]
        for captain in tappers:
            await captain.open_panel()
        taps = count()

        async def tap() -> float:
            choice, captain = divmod(next(taps), len(tappers))
            return await tappers[captain].change_order(choice)

        if "duels" in parts:
            figures |= await _duels(live, duels, tappers[0])
        if "spam" in parts:
            figures |= await spam.measure(live, flooded, tap)
        if "burst" not in parts:
            return figures
        peers, bursts = [_peer_ms()], []
        for matches in due:
            bursts.append(await _burst(live, matches, tap, tappers[0]))
            peers.append(_peer_ms())
        await _reviews(live, reviewed, tappers[0])
        figures["rss_mb"] = live.memory_mb("VmHWM")
    runs = [
        _burst_figures(live, burst, before + after)
        for burst, (before, after) in zip(bursts, pairwise(peers), strict=True)
    ]
    return figures | {key: median(run[key] for run in runs) for key in runs[0]}


def _burst_figures(live: Live, burst: _Burst, peer_ms: list[float]) -> Figures:
    # The AI is at work only until the rounds are resolved, and the calmer rest must not hide that.
    spans = [live.lags_ms(burst.start, end) for end in (burst.resolved, burst.sent)]
    round_ms = (burst.sent - burst.start) / BURST * 1000
    return {
        "burst_round_vs_chess": round_ms / median(peer_ms),
        "burst_round_ms": round_ms,
        "burst_round_peer_ms": median(peer_ms),
        "loop_lag_p99_ms": max(quantiles(lags, n=100)[-1] for lags in spans),
        "loop_lag_max_ms": max(map(max, spans)),
        "burst_tap_ms": median(burst.taps_ms),
        "burst_tap_max_ms": max(burst.taps_ms),
        "burst_resolved_s": burst.resolved - burst.start,
        "burst_sent_s": burst.sent - burst.start,
        "rounds_per_second": 1000 / round_ms,
        "requests_per_burst_round": burst.requests / BURST,
    }


def _peer_ms() -> list[float]:
    """Time the peer while the bot is idle, so that it has a core to itself."""
    from bench import peers  # It is imported here, so that the other parts need no Cairo.

    gc.freeze()  # Each collection would otherwise visit all the battles that this process holds.
    return [
        timeit(work, "gc.enable()", number=1) * 1000 for work in islice(peers.chess_boards(), _PEER_BOARDS)
    ]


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


async def _duels(live: Live, duels: list[Match], waker: Captain) -> Figures:
    *played, silent = duels
    await live.discord.quiet(_SETTLED)  # What follows the last tap must not count for the first duel.
    waits, requests = zip(*[await _duel_round(live, duel) for duel in played], strict=True)
    return {
        "requests_per_duel_round": max(*requests, await _missed_round(live, silent, waker)),
        "requests_per_ready_duel_round": max(requests),
        "ready_to_post_ms": median(waits),
    }


async def _duel_round(live: Live, duel: Match) -> tuple[float, int]:
    """Returns the milliseconds from the last Ready to the post, and the round's requests."""
    discord, before = live.discord, live.discord.requests
    post = discord.next_message(channel_id(duel.id))
    for captain in captains(live, duel):
        await captain.open_panel()
        await captain.change_order(0)
        tapped = time.monotonic()
        await captain.ready()
        await discord.quiet(_SETTLED)
    wait = ((await post).at - tapped) * 1000
    await discord.quiet(_SETTLED)
    return wait, discord.requests - before


async def _missed_round(live: Live, duel: Match, waker: Captain) -> int:
    """The requests of a round in which both captains are reminded, and both stay silent."""
    before, now = live.discord.requests, datetime.now(UTC)
    post = live.discord.next_message(channel_id(duel.id))
    await stock.fall_due(live.database, [duel], now + timedelta(seconds=2), now)
    await waker.open_panel()  # This wakes the scheduler, so that it sees the new deadline.
    await post
    await live.discord.quiet(2 * _SETTLED)
    return live.discord.requests - before


async def _reviews(live: Live, ending: list[Match], waker: Captain) -> None:
    """Let these duels end, and have a captain of each ask for its review at the same moment."""
    posts = asyncio.gather(*(live.discord.next_message(channel_id(duel.id)) for duel in ending))
    await stock.fall_due(live.database, ending, datetime.now(UTC), None)
    await waker.open_panel()
    await posts
    await asyncio.gather(*(captains(live, duel)[0].review() for duel in ending))
    if live.discord.uploads["review.webp"] < len(ending):
        raise CannotMeasure("A review came without its chart.")


async def _burst(live: Live, due: list[Match], tap: spam.Tap, waker: Captain) -> _Burst:
    discord, notice = live.discord, 3
    requests, uploads = discord.requests, discord.uploads.copy()
    posts = asyncio.gather(*(discord.next_message(channel_id(match.id)) for match in due))
    start = time.monotonic() + notice
    await stock.fall_due(live.database, due, datetime.now(UTC) + timedelta(seconds=notice), None)
    await waker.open_panel()
    await asyncio.sleep(start - time.monotonic())
    taps: list[float] = []
    resolved = None
    while not (resolved and posts.done() and await stock.all_sent(live.database)):
        taps.append(await tap())
        await asyncio.sleep(_BETWEEN_TAPS)
        if not resolved and await stock.all_resolved(live.database):
            resolved = time.monotonic()
    uploads = discord.uploads - uploads
    if uploads["replay.gif"] < _ENDINGS or uploads["board.webp"] < BURST:
        raise CannotMeasure(f"Pictures are missing from the burst: {dict(uploads)}")
    return _Burst(start, resolved, discord.last_request, taps, discord.requests - requests)
