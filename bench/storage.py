"""How the store's cost grows with the number of matches, and what a round weighs."""

import random
import time
from collections.abc import Awaitable
from datetime import UTC, datetime
from pathlib import Path
from statistics import median

from bench import CannotMeasure, stock
from bench.battles import battle
from bench.report import Figures
from bot.matches.play import orders
from bot.matches.play.draft_changes import FireWithin
from bot.matches.timing import scheduler
from bot.model.match import Match
from bot.model.request import Player
from bot.runtime.services import Services
from bot.store.database import Database

_TURNS = 500


async def growth(small: Path, large: Path, in_small: list[Match], in_large: list[Match]) -> Figures:
    """In turns on the two databases. Each order is saved in another match, from all over the file."""
    all_services = [
        Services(Database(path), lambda: datetime.now(UTC), lambda: None) for path in (small, large)
    ]
    picked = [random.Random(1).sample(stored, _TURNS) for stored in (in_small, in_large)]
    ticks: tuple[list[float], list[float]] = ([], [])
    clicks: tuple[list[float], list[float]] = ([], [])
    try:
        for services in all_services:
            await services.db.open()
        for turn in range(_TURNS):
            for side, services in enumerate(all_services):
                ticks[side].append(await _milliseconds(scheduler.tick(services)))
                clicks[side].append(await _milliseconds(_save_order(services, picked[side][turn])))
    finally:
        for services in all_services:
            await services.db.close()
    figures: Figures = {}
    for name, (few, many) in (("tick", ticks), ("click", clicks)):
        figures |= {f"{name}_10x": median(many) / median(few), f"{name}_ms": median(many)}
    return figures


async def bytes_a_round(folder: Path) -> Figures:
    """The growth of the file over whole battles, with each match's own rows and every index."""
    figures: Figures = {}
    for name, ships in (("duel", 2), ("six_ship", 6)):
        database = stock.create(folder / name / "airship.sqlite3")
        empty = database.stat().st_size
        records = [battle(ships, number) for number in range(20)]
        plans = [stock.Plan(record, record.rounds[-1].round) for record in records]
        await stock.add(database, plans)
        figures[f"db_bytes_per_{name}_round"] = (database.stat().st_size - empty) / sum(
            p.round for p in plans
        )
    return figures


async def _save_order(services: Services, match: Match) -> None:
    seat = match.humans_aloft()[0]
    assert seat.user
    tap = orders.Tap(match.id, match.round, seat.ship, Player(seat.user, seat.captain, match.language))
    edit = await orders.edit_draft(services, tap, FireWithin(1))
    if edit.before == edit.state.draft:
        raise CannotMeasure("An order changed nothing.")


async def _milliseconds(work: Awaitable[object]) -> float:
    start = time.perf_counter()
    await work
    return (time.perf_counter() - start) * 1000
