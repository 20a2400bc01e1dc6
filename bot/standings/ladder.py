"""Each server's ladder and its seasons, and a person's record."""

import math
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from bot.model.request import Refusal
from bot.runtime.services import Services
from bot.store import careers, ladders, outbox, results, seasons
from bot.store.careers import AiRecord, Career, Rivalry
from bot.store.ladders import Place
from bot.store.outbox import Content, Destination
from bot.store.results import Entry
from bot.store.transaction import Transaction
from bot.text.catalogue import Language

PAGE = 10  # A page has so many places.
PODIUM = 20  # Ties can put many on the podium, which shows at most so many.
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
    """One page of a ladder."""

    season: int
    page: int  # Pages count from 0.
    last_page: int
    places: list[Place]  # The best comes first.
    own: Place | None  # This is the reader's line, on whichever page.
    closed_at: datetime | None  # It is None for the season that is being played.

    @property
    def podium(self) -> list[Place]:
        return [line for line in self.places if line.place <= _MEDALS]

    @property
    def stamp(self) -> str:
        """Tells one podium from another, so that a season is not closed on one that nobody was shown."""
        return str(zlib.crc32(repr(sorted((line.place, line.user) for line in self.podium)).encode()))


async def seeding(tx: Transaction, guild: int, users: Sequence[int]) -> list[int]:
    """Return these people by the ladder, and then by last season's. Equals stay in the order given."""
    last = await seasons.current(tx, guild) - 1
    counted, places = (None, last) if last else (None,), {}
    for user in users:
        lines = [await ladders.place_of(tx, guild, season, user) for season in counted]
        places[user] = [line.place if line else math.inf for line in lines]
    return sorted(users, key=places.__getitem__)


async def of_season(
    services: Services,
    guild: int,
    season: int | None = None,
    *,
    page: int | None = 0,
    reader: int = 0,
    length: int = PAGE,
) -> Ladder:
    """Return a page of a ladder as a season ended, or by default as it stands. None is the reader's page."""
    async with services.db.read() as tx:
        return await _page(tx, guild, season, page, reader, length)


async def _page(
    tx: Transaction, guild: int, season: int | None, page: int | None, reader: int, length: int
) -> Ladder:
    current = await seasons.current(tx, guild)
    season = current if season is None else season
    closed_at = await seasons.closed_at(tx, guild, season)
    if season != current and not closed_at:
        raise no_such_season(season, current)
    closed = season if closed_at else None
    own = await ladders.place_of(tx, guild, closed, reader)
    if page is None:
        page = await ladders.lines_above(tx, guild, closed, own) // length if own else 0
    last = max(0, await ladders.size(tx, guild, closed) - 1) // length
    page = min(page, last)  # The ladder may have shrunk since a button was made.
    places = await ladders.places(tx, guild, closed, length, page * length)
    return Ladder(season, page, last, places, own, closed_at)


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
) -> None:
    """Keep the ladder as this season's, queue its podium, and start the next with an empty ladder."""
    guild, season = podium.guild, podium.season
    async with services.transaction() as tx:
        ladder, now = await _page(tx, guild, None, 0, 0, PODIUM), services.now()
        if ladder.season != season:
            raise Refusal(lambda t: t("Season {season} is already closed.", season=season))
        check_closable(ladder)
        if stamp and stamp != ladder.stamp:
            raise Refusal(
                lambda t: t(
                    "The podium has changed meanwhile, so the season stays open. Use `/battle season` again."
                )
            )
        await seasons.close(tx, guild, season, now)
        await ladders.keep_and_clear(tx, guild, season)
        await outbox.add(tx, podium, Destination("channel", channel), now, actor=moderator)


@dataclass(frozen=True)
class Stats:
    career: Career
    ladder: Ladder | None  # This is the server's first page, with the person's own line.
    latest: list[Entry]  # The newest comes first.
    rivals: list[Rivalry]
    against_ai: list[AiRecord]
    own: bool  # The person asks for themselves.


async def stats(services: Services, user: int, guild: int | None, asker: int | None = None) -> Stats:
    """Return a record in one server, or with None everywhere. Among its rivals, `asker` comes first.

    Only the person sees their duels against the AI in practice and in other servers.
    """
    own = asker in (None, user)
    async with services.db.read() as tx:
        return Stats(
            await careers.career(tx, user, guild),
            await _page(tx, guild, None, 0, user, PAGE) if guild else None,
            await results.latest(tx, user, guild, _LATEST),
            await careers.rivalries(tx, user, guild, _RIVALS, asker) if guild else [],
            await careers.against_ai(tx, user, None if own else guild),
            own,
        )
