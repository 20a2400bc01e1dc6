"""Matches played through the use cases alone, with real SQLite and no Discord."""

import itertools

import pytest

from bot.matches import moderation
from bot.matches.lobby import lobbies
from bot.matches.play import orders
from bot.matches.play.draft_changes import Reset
from bot.matches.play.rounds import ai_drafts, ai_levels, close_round
from bot.matches.unit_of_work import unit_of_work
from bot.model.match import Options
from bot.standings import ladder
from bot.store import ladders
from bot.store.ladders import Rating
from tests.use_cases import UseCases, player


class Club(UseCases):
    """One server. People are numbers, and are called P1, P2 and so on."""

    guild = 1

    def __init__(self, db):
        super().__init__(db)
        self._channels = itertools.count(100)

    async def start(self, *users, ai=(), **options):
        """Return the number of a match in round 0."""
        maker, channel = player(users[0]), next(self._channels)
        match = await lobbies.open_lobby(
            self.services, self.guild, channel, maker, "en", Options(**options), ai
        )
        for user in users:
            await lobbies.join(self.services, match.id, player(user))
        await lobbies.start(self.services, match.id, maker)
        return match.id

    async def battle(self, *users, **options):
        """Return the number of a match in which everyone has played round 1."""
        number = await self.start(*users, **options)
        for _ in range(2):
            await self.round(number, *users)
        return number

    async def round(self, number, *present, forced=False):
        """Close a round in which these captains gave orders, without tapping Ready."""
        match = await self.match(number)
        for user in present:
            tap = orders.Tap(number, match.round, match.seat_of(user).ship, player(user))
            await orders.edit_draft(self.services, tap, Reset())
        async with unit_of_work(self.services, number) as work:
            work.match.timing.forced = forced
            await close_round(work, ai_drafts(work.match.sky, ai_levels(work.match), b"seed"))

    async def concede(self, number, *users):
        for user in users:
            await orders.concede(self.services, number, player(user))
        return await self.match(number)

    async def duel(self, winner, loser):
        return await self.concede(await self.battle(winner, loser), loser)

    async def replace(self, number, ship, user):
        await moderation.replace(self.services, number, 99, ship, user and player(user))

    async def rate(self, user, mu, sigma=3):
        async with self.services.db.write() as tx:
            await ladders.save_rating(tx, self.guild, Rating(user, f"P{user}", mu, sigma, 9))

    async def close_season(self, season):
        podium = ladder.Podium(guild=self.guild, season=season, language="en")
        await ladder.close_season(self.services, podium, channel=100, moderator=99)

    async def points(self):
        return {line.user: line.points for line in (await ladder.of_season(self.services, self.guild)).places}


@pytest.fixture
def club(empty_db):
    return Club(empty_db)
