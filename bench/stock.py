"""Fills a database with running matches, each a real battle stopped at some round."""

import random
import sqlite3
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

import aiosqlite

from bench.battles import battle
from bot.engine.record import Record
from bot.matches.attendance import due_at
from bot.matches.unit_of_work import load
from bot.model.match import Battle, Match, Options, Seat, Timing, Venue
from bot.scenarios import AiLevel
from bot.standings.entrants import enrol
from bot.store import battles, drafts, matches, outbox, people, posts
from bot.store.maintenance import migrate
from bot.store.people import set_panel
from bot.store.transaction import Transaction

MATCHES_A_SERVER = 10
_SIZES = (2, 2, 2, 3, 4, 6)
_BATTLES = 20  # There are so many of each size.
_ID = 10**17  # Discord's ids have 18 digits.
FIRST_PANEL = _ID  # Each stored captain's open panel has this id.


@dataclass(frozen=True)
class Plan:
    record: Record
    round: int  # This round is open.
    ai: Sequence[AiLevel] = ()  # They take the last seats.


def guild_id(number: int) -> int:
    return _ID + number


def channel_id(number: int) -> int:
    return 2 * _ID + number


def dm_id(user: int) -> int:
    return user + _ID


def name_of(user: int) -> str:
    return f"Captain {user % _ID}"


def midway(rng: random.Random) -> Plan:
    record = battle(rng.choice(_SIZES), rng.randrange(_BATTLES))
    return Plan(record, rng.randint(1, len(record.rounds) // 2))


def last_round(rng: random.Random) -> Plan:
    record = battle(rng.choice(_SIZES), rng.randrange(_BATTLES))
    return Plan(record, record.rounds[-1].round)


@asynccontextmanager
async def _connected(database: Path) -> AsyncIterator[Transaction]:
    """A connection of our own, since the bot may be running."""
    async with aiosqlite.connect(database) as connection:
        connection.row_factory = sqlite3.Row
        yield Transaction(connection)
        await connection.commit()


def create(database: Path) -> Path:
    database.parent.mkdir()
    migrate(database)
    return database


async def add(database: Path, plans: Iterable[Plan]) -> list[Match]:
    async with _connected(database) as tx:
        return [await _add(tx, plan) for plan in plans]


async def fall_due(
    database: Path, due: Iterable[Match], deadline: datetime, remind_at: datetime | None
) -> None:
    async with _connected(database) as tx:
        for stored in due:
            match = await load(tx, stored.id)
            match.timing.deadline = deadline
            for seat in match.humans_aloft():
                seat.this_round.remind_at = remind_at
            await matches.save(tx, match, due_at(match), None)


async def all_resolved(database: Path) -> bool:
    async with _connected(database) as tx:
        # `matches.due` would leave out the matches that still wait for a probe.
        return not await tx.row("SELECT 1 FROM matches WHERE due_at <= ?", datetime.now(UTC).timestamp())


async def all_sent(database: Path) -> bool:
    async with _connected(database) as tx:
        return not await outbox.first_in_line(tx, 1)


async def still_playing(database: Path, stored: Match) -> bool:
    async with _connected(database) as tx:
        match = await load(tx, stored.id)
    return match.under_way and bool(match.humans_aloft())


async def _add(tx: Transaction, plan: Plan) -> Match:
    record, now, number = plan.record, datetime.now(UTC), await matches.new_id(tx)
    humans = len(record.setup.ships) - len(plan.ai)
    users = [3 * _ID + number * 10 + place for place in range(humans)]
    seats = [Seat(ship="", user=user, captain=name_of(user)) for user in users]
    seats += [Seat(ship="", ai=level) for level in plan.ai]
    for seat, ship in zip(seats, record.setup.ships, strict=True):
        seat.ship = ship.id
    match = Match(
        id=number,
        venue=Venue(guild=guild_id(number // MATCHES_A_SERVER), channel=channel_id(number)),
        maker=users[0],
        language="pl" if number % 4 == 0 else "en",
        status="running",
        round=plan.round,
        options=Options(),
        seats=seats,
        battle=Battle(
            commitment=record.commitment, start=record.rounds[plan.round - 1].position, had_ai=bool(plan.ai)
        ),
        timing=Timing(opened_at=now, deadline=now + timedelta(hours=1, seconds=number)),
    )
    seeds = battles.Seeds(bytes.fromhex(record.seed), random.Random(number).randbytes(32))
    await battles.begin(tx, number, seeds, record.setup)
    for played in record.rounds[: plan.round]:
        await battles.add_round(tx, number, played, battles.Absences())
    for seat in match.captains():
        await enrol(tx, match, seat, starter=True)
    await matches.save(tx, match, due_at(match), now)
    await posts.save(
        tx, number, plan.round, posts.SentMessage(channel=channel_id(number), message=_ID, pictures=[])
    )
    for user in users:
        await people.update(
            tx, user, discord_language=match.language, knows_panel=True, dm_channel=dm_id(user)
        )
    for seat in match.humans_aloft():
        assert seat.user
        sheet, crew = record.rounds[plan.round].orders[seat.ship], match.sky.ship(seat.ship).crew
        await drafts.save(tx, number, seat.ship, drafts.Draft(crew=crew, sheet=sheet, opening=sheet))
        await set_panel(tx, seat.user, number, (plan.round, FIRST_PANEL))
    return match
