"""Gives a date's duel and its seeds, which are the same for everybody on one host."""

import hmac
import logging
from datetime import date

from pydantic import ValidationError

from bot import scenarios
from bot.engine.position import Sky
from bot.engine.record import PlayedRound
from bot.matches.lobby.options import with_scenario
from bot.model import Stored
from bot.model.match import Options
from bot.runtime.services import Services
from bot.store import daily, metadata
from bot.store.battles import Seeds
from bot.store.transaction import Transaction

log = logging.getLogger(__name__)


class Duel(Stored):
    """A date's duel. It is stored whole, so that an upgrade during the day does not change it."""

    options: Options
    setup: Sky
    before: PlayedRound
    ship: str


async def duel_of(services: Services, day: date) -> Duel:
    """Return the date's duel. It is made once, however many ask for it at the same time."""
    if duel := await _stored(services, day):
        return duel
    async with services.making_duel:
        if not (duel := await _stored(services, day)):
            duel = await services.think(lambda: _make(day))
            async with services.transaction() as tx:
                await daily.save_duel(tx, day, duel.model_dump_json())
    return duel


async def seeds_of(services: Services, tx: Transaction, day: date) -> Seeds:
    """Derive the date's seeds from the host's secret, which is made when it is first needed."""
    if not (secret := await metadata.get(tx, "daily_secret")):
        secret = services.new_seed().hex()
        await metadata.put(tx, "daily_secret", secret)
    return Seeds(*(hmac.digest(secret.encode(), f"{use} {day}".encode(), "sha256") for use in ("dice", "ai")))


def _make(day: date) -> Duel:
    # NumPy takes much memory, so it is imported only once somebody wants a duel.
    from bot.ai.daily_duel import daily_duel

    made = daily_duel(day)
    options = with_scenario(Options(first_mate=False), scenarios.shipped(made.scenario))
    return Duel(options=options, setup=made.setup, before=made.before, ship=made.ship)


async def _stored(services: Services, day: date) -> Duel | None:
    async with services.db.read() as tx:
        document = await daily.duel(tx, day)
    try:
        return Duel.model_validate_json(document) if document else None
    except ValidationError:
        log.warning("The daily battle of %s cannot be read, so it is made again", day)
        return None
