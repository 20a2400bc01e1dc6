"""Tournaments run through the use cases alone, with real SQLite and no Discord."""

import pytest

from bot.matches.lobby.channels import WritableChannel
from bot.matches.play import offers, orders
from bot.matches.play.draft_changes import Reset
from bot.matches.play.rounds import ai_levels, close_round
from bot.matches.unit_of_work import unit_of_work
from bot.model.match import Options
from bot.store.outbox import Destination
from bot.tournaments import entering, moderation, scheduler, viewing
from tests.use_cases import UseCases, player

GUILD, CHANNEL, MODERATOR = 1, 500, 999


class Cup(UseCases):
    """One tournament. People are numbers from 1, and with an empty ladder each is their own seed."""

    def __init__(self, db):
        super().__init__(db)
        self.services.uptime.connected()

    async def sign_up(self, format, captains, channel=CHANNEL):
        where = WritableChannel(GUILD, channel, "allowed")
        opened = await entering.open_tournament(
            self.services, where, MODERATOR, "Cup", format, "en", Options()
        )
        self.number = opened.id
        for user in range(1, captains + 1):
            await entering.join(self.services, self.number, player(user))

    async def start(self, format=None, captains=0):
        if format:
            await self.sign_up(format, captains)
        await entering.start(self.services, self.number, MODERATOR)

    async def state(self):
        """The tournament, after its scheduler has had a turn."""
        # Discord is taken to have answered for the channel.
        self.services.answered_at[Destination("channel", CHANNEL)] = self.now
        self.next_due = await scheduler.tick(self.services)
        return (await viewing.view(self.services, self.number)).tournament

    async def wait_until(self, moment):
        """Let time pass with the bot up. Only setting `now` is an outage."""
        self.now = self.services.uptime.last_pulse = moment
        await self.services.note_alive()

    async def open(self):
        return sorted(pairing.seeds for pairing in (await self.state()).open_pairings())

    async def duel(self, one, other):
        """The latest match of these two seeds."""
        return await self.match((await self.state()).pairing(one, other).duels[-1].match)

    async def beat(self, winner, loser):
        await orders.concede(self.services, (await self.duel(winner, loser)).id, player(loser))

    async def play(self, *both):
        """Play round 1 of a duel, which makes it rated."""
        match = await self.duel(*both)
        for round in range(2):
            for user in both:
                tap = orders.Tap(match.id, round, match.seat_of(user).ship, player(user))
                await orders.edit_draft(self.services, tap, Reset())
            async with unit_of_work(self.services, match.id) as work:
                await close_round(work, {})

    async def draw(self, *both):
        match = await self.duel(*both)
        for user in both:
            await offers.propose(self.services, match.id, player(user), "draw")

    async def rounds(self, both, count, present=()):
        """Close rounds of a duel, in which only those present touch their panels."""
        match = await self.duel(*both)
        for round in range(match.round, match.round + count):
            for user in present:
                tap = orders.Tap(match.id, round, match.seat_of(user).ship, player(user))
                await orders.touch(self.services, tap)
            async with unit_of_work(self.services, match.id) as work:
                assert work.match.status == "running" and not ai_levels(work.match)
                await close_round(work, {})
        return await self.match(match.id)

    async def withdraw(self, user):
        await entering.withdraw(self.services, self.number, user, user)

    async def rule(self, winner, loser, drawn=False, stamp=None):
        stamp = stamp or (await self.state()).pairing(winner, loser).stamp
        await moderation.rule(
            self.services, self.number, MODERATOR, (winner, loser), drawn=drawn, stamp=stamp
        )

    async def told(self, address):
        """The kind of each of the tournament's notices for a person or the channel, with any reason."""
        said = "SELECT kind, json_extract(content, '$.why') FROM outbox WHERE match IS NULL AND address = ?"
        return [why or kind for kind, why in await self.sql(said, address) if kind != "TournamentPost"]

    async def check_ended(self, champion):
        """It is over, each pairing was made once, and no match is left over or still open."""
        tournament = await self.state()
        assert (tournament.status, tournament.champion, self.next_due) == ("finished", champion, None)
        assert len({pairing.seeds for pairing in tournament.pairings}) == len(tournament.pairings)
        duels = sorted(duel.match for pairing in tournament.pairings for duel in pairing.duels)
        own = "SELECT id, status FROM matches WHERE json_extract(state, '$.tournament.id') = ? ORDER BY id"
        stored = dict(await self.sql(own, self.number))
        assert list(stored) == duels and set(stored.values()) <= {"finished", "cancelled"}
        assert (await self.told(CHANNEL)).count("TournamentEnded") == 1
        return tournament


@pytest.fixture
def no_lots(monkeypatch):
    """Equals on the ladder are seeded in the order of joining, so that a test knows its duels."""
    monkeypatch.setattr(entering, "draw_lots", lambda _, users: list(users))


@pytest.fixture
def cup(empty_db, no_lots):
    return Cup(empty_db)
