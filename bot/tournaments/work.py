"""A tournament that is being changed, and the letters that tell of it."""

from dataclasses import dataclass
from datetime import datetime

from bot.matches.refusal import Refusal
from bot.matches.services import Services
from bot.model.tournament import News, Result, Tournament, TournamentNotice
from bot.store import outbox, tournaments
from bot.store.outbox import Destination
from bot.store.tournaments import CorruptTournament
from bot.store.transaction import Transaction


@dataclass(frozen=True)
class TournamentWork:
    """A tournament that is being changed, inside the transaction that will save it."""

    services: Services
    tx: Transaction
    tournament: Tournament
    now: datetime

    def notice(
        self, what: News, *seeds: int, result: Result | None = None, duel: int | None = None
    ) -> TournamentNotice:
        return TournamentNotice(
            tournament=self.tournament.id, what=what, seeds=seeds, result=result, duel=duel
        )

    async def announce(self, notice: TournamentNotice, actor: int | None = None) -> None:
        to = Destination("channel", self.tournament.channel)
        await outbox.add_for_tournament(self.tx, notice, to, self.now, actor)

    async def tell(self, notice: TournamentNotice, *seeds: int, actor: int | None = None) -> None:
        """Send a DM to each of these captains who has not withdrawn."""
        for contestant in map(self.tournament.contestant, seeds):
            if contestant.user and not contestant.withdrawn:
                to = Destination("user", contestant.user)
                await outbox.add_for_tournament(
                    self.tx, notice.for_reader(contestant.seed), to, self.now, actor
                )


async def load(tx: Transaction, number: int) -> Tournament:
    try:
        tournament = await tournaments.load(tx, number)
    except CorruptTournament:
        raise Refusal(
            lambda t: t("I cannot read this tournament's data. A moderator can use `/tournament cancel`.")
        ) from None
    if tournament is None:
        raise no_such_tournament()
    return tournament


def no_such_tournament() -> Refusal:
    return Refusal(lambda t: t("I know of no such tournament here."))
