"""Records what became of a tournament's letters."""

from bot.matches.services import Services
from bot.matches.unit_of_work import transaction
from bot.model.tournament import TournamentHeader, TournamentNotice
from bot.store import outbox, tournaments
from bot.store.outbox import Destination, Letter


async def posted(services: Services, letter: Letter, number: int, message: int) -> None:
    """Strike off a letter that became the tournament's post."""
    async with services.db.write() as tx:
        await outbox.remove(tx, letter.id)
        await tournaments.save_post(tx, number, message)


async def mention_instead(services: Services, letter: Letter, notice: TournamentNotice, channel: int) -> None:
    """Replace a DM that was refused with a mention in the tournament's channel."""
    async with services.db.write() as tx:
        await outbox.remove(tx, letter.id)
        await outbox.add_for_tournament(
            tx, notice, Destination("channel", channel), services.now(), letter.actor
        )


async def refresh_post(services: Services, tournament: TournamentHeader) -> None:
    """Bring the post up to date, which also sends it again if it was deleted."""
    async with transaction(services) as tx:
        to = Destination("channel", tournament.channel)
        await outbox.add_for_tournament(
            tx, TournamentNotice(tournament=tournament.id, what="post"), to, services.now()
        )
