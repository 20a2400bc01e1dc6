"""Each server's ladder and its seasons, and a person's record."""

import math
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from bot.model.request import Refusal
from bot.runtime.services import Services
from bot.standings.points import points
from bot.store import outbox, results, seasons
from bot.store.outbox import Content, Destination
from bot.store.results import AiRecord, Career, Entry, Rating, Rivalry
from bot.store.seasons import Place
from bot.store.transaction import Transaction
from bot.text.catalogue import Language

_LATEST = 5
_RIVALS = 3
_MEDALS = 3


class Podium(Content):
    """The post that closes a season."""

    guild: int
    season: int
    language: Language


@dataclass(frozen=True)
class Ladder:
    season: int
    places: list[Place]  # The best comes first.
    closed_at: datetime | None = None  # It is None for the season that is being played.

    @property
    def stamp(self) -> str:
        """Tells one podium from another, so that a season is not closed on one that nobody was shown."""
        podium = sorted((line.place, line.user) for line in self.places if line.place <= _MEDALS)
        return str(zlib.crc32(repr(podium).encode()))

    def place_of(self, user: int) -> Place | None:
        return next((place for place in self.places if place.user == user), None)


def ranked(ratings: Iterable[Rating]) -> list[Place]:
    """Return ratings as places, best first. Equal points share a place, and are listed by name."""
    places: list[Place] = []
    ordered = sorted(ratings, key=lambda rating: (-points(rating), rating.name.casefold(), rating.user))
    for number, rating in enumerate(ordered, 1):
        level = places and places[-1].points == points(rating)
        place = places[-1].place if level else number
        places.append(Place(place, rating.user, rating.name, points(rating), rating.matches))
    return places


async def seeding(tx: Transaction, guild: int, users: Sequence[int]) -> list[int]:
    """Return these people by the ladder, and then by last season's. Equals stay in the order given."""
    current = await _current(tx, guild)
    ladders = current.places, await seasons.places(tx, guild, current.season - 1)
    places = [{line.user: line.place for line in ladder} for ladder in ladders]
    return sorted(users, key=lambda user: [each.get(user, math.inf) for each in places])


async def of_season(services: Services, guild: int, season: int | None = None) -> Ladder:
    """Return a server's ladder as a season ended, or by default as it stands."""
    async with services.db.read() as tx:
        current = await seasons.current(tx, guild)
        if season is None or season == current:
            return await _current(tx, guild)
        if closed_at := await seasons.closed_at(tx, guild, season):
            return Ladder(season, await seasons.places(tx, guild, season), closed_at)
    raise no_such_season(season, current)


def no_such_season(season: int, current: int) -> Refusal:
    return Refusal(
        lambda t: t(
            "There is no season {season} yet: this server is in season {now}.", season=season, now=current
        )
    )


def check_closable(ladder: Ladder) -> None:
    """Refuse to close a season in which nobody was rated."""
    if not ladder.places:
        raise Refusal(
            lambda t: t("Season {season} has no rated match yet, so it stays open.", season=ladder.season)
        )


async def close_season(
    services: Services, podium: Podium, channel: int, moderator: int, stamp: str = ""
) -> Ladder:
    """Keep the ladder as this season's, queue its podium, and start the next with an empty ladder."""
    guild, season = podium.guild, podium.season
    async with services.transaction() as tx:
        ladder, now = await _current(tx, guild), services.now()
        if ladder.season != season:
            raise Refusal(lambda t: t("Season {season} is already closed.", season=season))
        check_closable(ladder)
        if stamp and stamp != ladder.stamp:
            raise Refusal(
                lambda t: t(
                    "The podium has changed meanwhile, so the season stays open. Use `/battle season` again."
                )
            )
        await seasons.close(tx, guild, season, ladder.places, now)
        await results.clear_ratings(tx, guild)
        await outbox.add(tx, podium, Destination("channel", channel), now, actor=moderator)
    return Ladder(season, ladder.places, now)


async def _current(tx: Transaction, guild: int) -> Ladder:
    return Ladder(await seasons.current(tx, guild), ranked(await results.ratings(tx, guild)))


@dataclass(frozen=True)
class Stats:
    career: Career
    ladder: list[Rating]  # The best comes first.
    latest: list[Entry] = field(default_factory=list)  # The newest comes first.
    rivals: list[Rivalry] = field(default_factory=list)
    against_ai: list[AiRecord] = field(default_factory=list)
    own: bool = True  # The person asks for themselves.


async def stats(services: Services, user: int, guild: int | None, asker: int | None = None) -> Stats:
    """Return a record in one server, or with None everywhere. Among its rivals, `asker` comes first.

    Only the person sees their duels against the AI in practice and in other servers.
    """
    own = asker in (None, user)
    async with services.db.read() as tx:
        ladder = await results.ratings(tx, guild) if guild else []
        rivals = await results.rivalries(tx, user, guild) if guild else []
        return Stats(
            await results.career(tx, user, guild),
            sorted(ladder, key=points, reverse=True),
            await results.latest(tx, user, guild, _LATEST),
            sorted(rivals, key=lambda rival: rival.user != asker)[:_RIVALS],
            await results.against_ai(tx, user, None if own else guild),
            own,
        )
