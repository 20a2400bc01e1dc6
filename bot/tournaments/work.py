"""A tournament that is being changed, and the ways to queue the messages that tell of it."""

from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar

from bot.model.request import Refusal
from bot.model.tournament import Tournament
from bot.runtime.services import Services
from bot.store import outbox, tournaments
from bot.store.outbox import Content, Destination, OutboxItem
from bot.store.posts import SentMessage
from bot.store.tournaments import CorruptTournament
from bot.store.transaction import Transaction


class TournamentItem(Content):
    tournament: int


class TournamentPost(TournamentItem):
    """Sends the tournament's one post, or brings it up to date."""

    replaces_earlier = True

    async def arrived(self, tx: Transaction, item: OutboxItem, sent: SentMessage) -> None:
        await tournaments.save_post(tx, self.tournament, sent.message)


class TournamentNotice(TournamentItem):
    """A short piece of news about a tournament. It names captains by their seeds."""

    # The channel is not told of such a notice, so a captain whose DMs are closed is mentioned there.
    only_by_dm: ClassVar[bool] = False


@dataclass(frozen=True)
class TournamentWork:
    """A tournament that is being changed, inside the transaction that will save it."""

    services: Services
    tx: Transaction
    tournament: Tournament
    now: datetime

    async def announce(
        self, item: TournamentItem, actor: int | None = None, thread: int | None = None
    ) -> None:
        to = Destination("channel", thread or self.tournament.channel)
        await outbox.add(self.tx, item, to, self.now, actor=actor)

    async def tell(self, notice: TournamentNotice, *seeds: int, actor: int | None = None) -> None:
        """Send a DM to each of these captains who has not withdrawn."""
        fallback = self.tournament.channel if notice.only_by_dm else None
        for contestant in map(self.tournament.contestant, seeds):
            if (user := contestant.user) and not contestant.withdrawn:
                to = Destination("user", user)
                await outbox.add(self.tx, notice, to, self.now, actor=actor, reader=user, fallback=fallback)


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
