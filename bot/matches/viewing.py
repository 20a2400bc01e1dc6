"""Reads a match for showing: its state, its scenes and its record."""

from dataclasses import dataclass

from bot.engine.record import Record
from bot.matches import history
from bot.matches.checks import check_started
from bot.matches.history import Scene
from bot.matches.unit_of_work import load
from bot.model.match import Match
from bot.runtime.services import Services
from bot.store import battles, matches, posts
from bot.store.errors import if_readable
from bot.store.posts import SentMessage


@dataclass(frozen=True)
class Ending:
    record: Record
    last_round: Scene | None  # It is None if the match was called off.


async def match(services: Services, match_id: int) -> Match:
    async with services.db.read() as tx:
        return await load(tx, match_id)


async def find(services: Services, match_id: int) -> Match | None:
    """Return a match if it exists, even one that cannot be read: word of that must still get out."""
    async with services.db.read() as tx:
        return await matches.find(tx, match_id)


async def scene_before(services: Services, match_id: int, round: int) -> Scene:
    async with services.db.read() as tx:
        return await history.scene_before(tx, match_id, round)


async def board(services: Services, match_id: int, round: int | None) -> tuple[Match, Scene]:
    """Return a match and its scene after a past round, or with None as it stands now."""
    async with services.db.read() as tx:
        found = await load(tx, match_id)
        check_started(found)
        return found, await history.scene_after(tx, found, round)


async def record_so_far(services: Services, match_id: int) -> tuple[Match, Record]:
    async with services.db.read() as tx:
        found = await load(tx, match_id)
        check_started(found)
        stored = await battles.stored_record(tx, match_id)
    return found, await history.public_record(found, stored)


async def ending(services: Services, ended: Match) -> Ending | None:
    """Return what a last post shows, or None if the record cannot be read."""

    async def read() -> Ending:
        finished = ended.status == "finished"
        async with services.db.read() as tx:
            last = await history.scene_before(tx, ended.id, ended.round + 1) if finished else None
            stored = await battles.stored_record(tx, ended.id)
        return Ending(await history.public_record(ended, stored), last)

    return await if_readable(read())


async def revealed_seed(services: Services, ended: Match) -> str | None:
    """Return the dice's seed in hex, if the match is over and the seed can be read."""
    async with services.db.read() as tx:
        seeds = await if_readable(battles.seeds(tx, ended.id)) if ended.over else None
    return seeds.dice.hex() if seeds else None


async def sent_post(services: Services, match_id: int, round: int) -> SentMessage | None:
    async with services.db.read() as tx:
        return await posts.load(tx, match_id, round)
