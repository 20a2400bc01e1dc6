"""What a long history costs: a server's pages, and its largest jobs."""

import asyncio
import random
import sqlite3
import time
from collections.abc import Awaitable, Iterator
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from statistics import median

from bench import CannotMeasure, stock
from bench.battles import battle
from bench.live import Captain, Live, captains, running
from bench.payloads import Json
from bench.report import Figures
from bench.stock import Plan, channel_id, guild_id, name_of
from bot.ai import play_battle
from bot.engine.position import MAX_ROUND_LIMIT, MAX_SHIPS, HouseRules
from bot.model.match import Match

FEW, MANY = 1000, 100_000
_PAGES = ("matches", "ladder", "stats", "play")
_TURNS = 25
_FIRST = 100  # The finished matches are numbered from here.
_REGULAR_EVERY = 10  # The pages' reader has played one match in so many.
_BETWEEN_TAPS = 0.05  # In seconds.
_USER = 4 * 10**17
_REGULAR = _USER
_HERE = 1  # This match's channel holds the history, in the first server.


async def measure(folder: Path) -> Figures:
    small, large = (stock.create(folder / f"history-{size}" / "airship.sqlite3") for size in (FEW, MANY))
    duel = Plan(battle(2, 0), 3)
    longest = play_battle(["easy"] * MAX_SHIPS, "alone", HouseRules(round_limit=MAX_ROUND_LIMIT), 0, "melee")
    # The last of these is the first match of another server.
    plans = [duel, Plan(longest, MAX_ROUND_LIMIT), *[duel] * (stock.MATCHES_A_SERVER - 2)]
    for database, size in ((small, FEW), (large, MANY)):
        first, largest, *_, elsewhere = await stock.add(database, plans)
        _add_history(database, first, size)
    figures = {"db_mb_with_history": large.stat().st_size / 1e6}
    async with running(large, elsewhere.id) as big:
        async with running(small, elsewhere.id) as little:
            figures |= await _pages(little, big)
        [onlooker, *_] = captains(big, elsewhere)
        await onlooker.open_panel()
        spans = {}
        for name, job in _jobs(big, largest, onlooker):
            start = time.monotonic()
            figures[f"{name}_tap_ms"] = await _slowest_tap(job, onlooker)
            spans[name] = start, time.monotonic()
            figures[f"{name}_s"] = spans[name][1] - start
        figures["history_rss_mb"] = big.memory_mb("VmHWM")
    figures |= {f"{name}_block_ms": max(big.lags_ms(*span)) for name, span in spans.items()}
    return figures | {
        "big_server_block_ms": max(figures[f"{name}_block_ms"] for name in spans),
        "big_server_tap_ms": max(figures[f"{name}_tap_ms"] for name in spans),
    }


async def _pages(little: Live, big: Live) -> Figures:
    """Time each page on the two bots in turn."""
    figures = {}
    for page in _PAGES:
        turns = [(await _page_ms(little, page), await _page_ms(big, page)) for _ in range(_TURNS)]
        few, many = map(median, zip(*turns, strict=True))
        figures |= {f"{page}_page_ms": many, f"{page}_page_100x": many / few}
    return figures | {"page_100x": max(figures[f"{page}_page_100x"] for page in _PAGES)}


async def _page_ms(live: Live, page: str) -> float:
    await live.discord.quiet(_BETWEEN_TAPS)
    start = time.monotonic()
    answer = await live.discord.command(_REGULAR, _HERE, page)
    if refusal := answer.body.get("content"):
        raise CannotMeasure(f"The bot refused /airship {page}: {refusal}")
    return (answer.at - start) * 1000


def _jobs(live: Live, largest: Match, waker: Captain) -> Iterator[tuple[str, Awaitable[object]]]:
    discord = live.discord

    async def pages() -> None:
        for page in _PAGES:
            await _page_ms(live, page)

    async def export() -> None:
        if not (answer := await discord.command(_REGULAR, _HERE, "export", "battle")).files:
            raise CannotMeasure(f"The export brought no file: {answer.body}")

    async def confirm(group: str, name: str, done: str) -> None:
        question = await discord.command(_REGULAR, _HERE, name, group)
        answer = await discord.tap_in_server(_REGULAR, _HERE, _first_button(question.body), question.body)
        if done not in answer.body["content"]:
            raise CannotMeasure(f"/{group} {name} was answered: {answer.body['content']}")

    async def longest_battle() -> None:
        post, user = discord.next_message(channel_id(largest.id)), largest.captains()[0].user
        assert user
        await stock.fall_due(live.database, [largest], datetime.now(UTC), None)
        await waker.open_panel()
        await post
        if len((await discord.command(user, largest.id, "replay")).files) < 2:
            raise CannotMeasure("The longest battle's replay or record is missing.")

    yield "pages", pages()
    yield "export", export()
    yield "record", longest_battle()
    yield "season", confirm("battle", "season", "is closed")
    yield "forget", confirm("airship", "forget", "")


async def _slowest_tap(job: Awaitable[object], captain: Captain) -> float:
    """Have a captain of another server tap until the job is done."""
    task, taps = asyncio.ensure_future(job), list[float]()
    while not task.done():
        taps.append(await captain.change_order(len(taps)))
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.shield(task), 10 * _BETWEEN_TAPS)
    await task
    return max(taps)


def _first_button(message: Json) -> str:
    return str(message["components"][0]["components"][0]["custom_id"])


def _add_history(database: Path, pattern: Match, size: int) -> None:
    """Store so many rated duels, as copies of one. There is one person for every two, besides the regular."""
    rng, people = random.Random(0), range(_USER + 1, _USER + 1 + size // 2)
    guild, channel, (one, other) = guild_id(0), channel_id(_HERE), (seat.user for seat in pattern.seats)
    assert one and other
    with closing(sqlite3.connect(database)) as db, db:
        [(state,)] = db.execute("SELECT state FROM matches WHERE id = ?", (pattern.id,))
        state = state.replace('"conceded":[]', '"conceded":["B"]')
        for number in range(_FIRST, _FIRST + size):
            users = rng.sample(people, 2)
            if number % _REGULAR_EVERY == 0:
                users[rng.randrange(2)] = _REGULAR
            own = state.replace(str(one), str(users[0])).replace(str(other), str(users[1]))
            db.execute(
                "INSERT INTO matches (id, guild, channel, maker, language, status, round, saved_at, state)"
                " VALUES (?, ?, ?, ?, 'en', 'finished', 3, ?1, ?)",
                (number, guild, channel, users[0], own),
            )
            for user, team, result, place in zip(users, "AB", ("won", "lost"), (1, 2), strict=True):
                db.execute("INSERT INTO captains VALUES (?, ?, 0)", (number, user))
                db.execute("INSERT INTO entrants VALUES (?, ?)", (user, number))
                db.execute(
                    "INSERT INTO results VALUES"
                    " (?1, ?, ?, ?, 20, 9, 9.5, 15, 15, 1, ?1, ?, ?, 1100, 20, ?1, 1, 0, NULL)",
                    (number, user, guild, result, team, place),
                )
        for user in (_REGULAR, *people):
            db.execute("INSERT INTO members VALUES (?, ?, ?)", (user, guild, name_of(user)))
            values = guild, user, name_of(user), rng.gauss(25, 5), rng.uniform(3, 8)
            db.execute("INSERT INTO ratings VALUES (?, ?, ?, ?, ?, 4)", values)
        db.execute(
            "INSERT INTO careers SELECT user, guild, ai_level, sum(won), sum(lost), sum(drawn), sum(shots),"
            " sum(hits), sum(expected_hits), sum(rounds), sum(rounds_taken_part)"
            " FROM career_steps GROUP BY 1, 2, 3"
        )
        db.execute(
            "INSERT INTO rivalries SELECT user, guild, rival, sum(won), sum(lost), sum(drawn)"
            " FROM meetings GROUP BY 1, 2, 3"
        )
