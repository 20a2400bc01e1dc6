"""One pass attends to every tournament that is due. Its first pass is crash recovery."""

import logging
from datetime import datetime

from bot.matches.timing.outages import answered_since
from bot.runtime.services import Services
from bot.store import tournaments
from bot.store.outbox import Destination
from bot.store.tournaments import CorruptTournament
from bot.tournaments import progress
from bot.tournaments.work import TournamentNotice

log = logging.getLogger(__name__)


class TournamentRestored(TournamentNotice):
    """The tournament is back where a backup left it."""


async def tick(services: Services) -> datetime | None:
    """Do what is due, and return when something next is. One tournament's failure holds up no other."""
    if not services.uptime.online:
        return None
    async with services.db.read() as tx:
        due = await tournaments.due(tx, services.now())
    failures = []
    for number in due:
        try:
            await _attend(services, number)
        except Exception as error:
            failures.append(error)
    if failures:
        raise failures[0]
    async with services.db.read() as tx:
        return await tournaments.next_due(tx)


async def _attend(services: Services, number: int) -> None:
    async with services.transaction() as tx:
        try:
            tournament = await tournaments.load(tx, number)
        except CorruptTournament as error:
            log.error("Cancelled, while its open duels play on: %s", error)
            await tournaments.abandon(tx, number)
            return
        assert tournament
        expired = tournament.status == "sign_up" and tournament.closes_at <= services.now()
        place = Destination("channel", tournament.channel)
        if expired and not await answered_since(services, tx, place, tournament.closes_at):
            return
        restored = await tournaments.predates_restore(tx, number)
        async with progress.changing(services, tx, tournament) as work:
            if restored:
                await work.announce(TournamentRestored(tournament=number))
            if expired:
                await progress.close(work, "expired")
