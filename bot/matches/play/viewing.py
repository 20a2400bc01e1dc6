"""Reads a match for showing: its state, its scenes and its record."""

import logging
from contextlib import suppress
from dataclasses import dataclass

from bot.engine.record import Record
from bot.matches.play import history
from bot.matches.play.checks import check_started
from bot.matches.play.history import Scene
from bot.matches.services import Services
from bot.matches.unit_of_work import load
from bot.model.match import Header, Match
from bot.store import battles, matches
from bot.store.errors import CorruptMatch

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Ending:
    record: Record
    last_round: Scene | None  # None if the match was called off


async def match(services: Services, match_id: int) -> Match:
    async with services.db.read() as tx:
        return await load(tx, match_id)


async def header(services: Services, match_id: int) -> Header | None:
    async with services.db.read() as tx:
        return await matches.header(tx, match_id)


async def as_much_as_readable(services: Services, match_id: int) -> Header:
    """Return the whole match, or only its header if its state is corrupt: word of that must still get out."""
    async with services.db.read() as tx:
        with suppress(CorruptMatch):
            if whole := await matches.load(tx, match_id):
                return whole
        if found := await matches.header(tx, match_id):
            return found
    raise CorruptMatch(match_id, "state")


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
        return found, await history.public_record(tx, found)


async def ending(services: Services, ended: Header) -> Ending | None:
    """Return what a last post shows, or None if the record cannot be read."""
    async with services.db.read() as tx:
        try:
            record = await history.public_record(tx, ended)
            finished = ended.status == "finished"
            last = await history.scene_before(tx, ended.id, ended.round + 1) if finished else None
        except CorruptMatch as error:
            log.warning("A last post goes without its record: %s", error)
            return None
    return Ending(record, last)


async def revealed_seed(services: Services, ended: Header) -> str | None:
    """Return the dice's seed in hex, if the match is over and the seed can be read."""
    if ended.over:
        async with services.db.read() as tx:
            with suppress(CorruptMatch):
                return (await battles.seeds(tx, ended.id)).dice.hex()
    return None
