"""Lists of matches and of their people, and following a match."""

from collections.abc import AsyncGenerator, Sequence
from dataclasses import dataclass

from bot.matches import attendance
from bot.matches.checks import match_over
from bot.matches.lobby.launch import obstacle
from bot.matches.messages import ORDERS, Question, open_questions
from bot.matches.play import offers
from bot.matches.unit_of_work import load
from bot.model.match import Listed, Match, Seat
from bot.model.request import Player
from bot.runtime.services import Services
from bot.store import careers, ladders, matches, people, posts
from bot.store.transaction import Transaction

_BATCH = 100


@dataclass(frozen=True)
class ListEntry:
    match: Match
    followed: bool
    asks: list[Question]  # The match waits for the reader's answer to these.


async def live_of(services: Services, user: int) -> list[Match]:
    async with services.db.read() as tx:
        return await matches.live_of(tx, user)


async def own_numbers(services: Services, user: int) -> tuple[list[int], list[int]]:
    """Return the person's open matches: those that wait for them, most urgent first, and the rest."""
    async with services.db.read() as tx:
        seated = await matches.live_of(tx, user)
        others = [*await matches.live_made_by(tx, user), *await matches.live_asking(tx, user)]
        waiting = [m for m in seated + others if not m.mode.self_paced and await _asks(tx, m, user)]
    waiting.sort(key=lambda match: match.timing.deadline)
    first = list(dict.fromkeys(match.id for match in waiting))
    return first, [match.id for match in seated if match.id not in first]


async def other_matches(
    services: Services, guild: int | None, user: int
) -> AsyncGenerator[list[Listed], None]:
    """Yield a server's lobbies and matches under way, and then its finished ones, a batch at a time.

    In a DM there are only the person's finished ones.
    """
    async with services.db.read() as tx:
        live = await matches.list_live(tx, guild) if guild else []
        finished = await matches.list_finished(tx, guild, user, _BATCH)
    yield sorted(live, key=lambda listed: listed.status != "lobby") + finished
    while len(finished) == _BATCH:
        async with services.db.read() as tx:
            finished = await matches.list_finished(tx, guild, user, _BATCH, finished[-1].id)
        yield finished


async def entries(services: Services, numbers: Sequence[int], user: int) -> list[ListEntry]:
    """Load the matches on one page of a list."""
    async with services.db.read() as tx:
        return [
            ListEntry(
                match, user in await matches.bystanders(tx, number, "follower"), await _asks(tx, match, user)
            )
            for number in numbers
            if (match := await matches.find(tx, number))
        ]


async def _asks(tx: Transaction, match: Match, user: int) -> list[Question]:
    """Return all that a match waits for from this person."""
    seat = match.seat_of(user)
    if match.status == "lobby":
        if seat and seat.invited:
            return [Question("seat", user)]
        may_start = match.maker == user and not match.unreadable and obstacle(match) is None
        return [Question("start")] if may_start else []
    asks = []
    if seat in attendance.waited_for(match) or (match.pause == "silence" and seat in match.humans_aloft()):
        asks.append(ORDERS)
    if match.offer and seat in offers.waiting_for(match, match.offer):
        asks.append(Question("offer", match.offer.number))
    # Only the messages that ask it know whom a ship is offered to.
    sent = {asked.topic for asked in await posts.questions(tx, match.id, user)}
    return asks + sorted(x for x in open_questions(match) if x.about == "ship" and str(x) in sent)


async def possible_heirs(services: Services, match: Match, seat: Seat, most: int) -> dict[int, str]:
    """Name those known to the bot who could take over a ship, the likeliest first.

    They are fallen team-mates, then whom its captain plays or has played on that server, then the ladder.
    """
    guild, sky = match.venue.guild, match.sky
    assert guild and seat.user
    async with services.db.read() as tx:
        own = [other for other in await matches.live_of(tx, seat.user) if other.venue.guild == guild]
        enough = most + len(match.seats)
        rivals = await careers.rivalries(tx, seat.user, guild, enough)
        ladder = await ladders.places(tx, guild, None, enough)
    known = {x.user: x.captain for other in own for x in other.captains() if x.user and not x.invited}
    known |= {x.user: x.name for x in rivals} | {x.user: x.name for x in ladder}
    fallen_mates = {
        mate.user: mate.captain
        for mate in match.captains()
        if mate.user
        and not sky.ship(mate.ship).aloft
        and sky.ship(mate.ship).team == sky.ship(seat.ship).team
    }
    heirs = fallen_mates | {user: name for user, name in known.items() if not match.seat_of(user)}
    return dict(list(heirs.items())[:most])


async def follow(services: Services, match_id: int, player: Player) -> None:
    """Have the person told by DM of each round of a match, and of its result."""
    async with services.transaction() as tx:
        if (await load(tx, match_id)).over:
            raise match_over()
        await matches.add_bystander(tx, match_id, "follower", player.id)
        await people.update(tx, player.id, discord_language=player.language, dms_closed_at=None)


async def unfollow(services: Services, match_id: int, user: int) -> None:
    async with services.transaction() as tx:
        await matches.drop_bystanders(tx, match_id, "follower", user)
