"""Lists of matches, and following one."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.matches.play import attendance
from bot.matches.play.checks import match_over
from bot.matches.services import Services
from bot.matches.unit_of_work import load, transaction
from bot.model.match import Header, Match
from bot.model.player import Player
from bot.store import bystanders, matches, people


@dataclass(frozen=True)
class Entry:
    match: Header  # the whole Match, unless its state cannot be read
    followed: bool


async def own_matches(services: Services, user: int) -> list[Header]:
    """Return the person's open matches on every server: first those that wait for them, most urgent first."""
    async with services.db.read() as tx:
        own = [await matches.whole_or_header(tx, header) for header in await matches.live_of(tx, user)]
    waiting = [match for match in own if isinstance(match, Match) and waits_for(match, user)]
    return [*sorted(waiting, key=lambda match: match.deadline), *(m for m in own if m not in waiting)]


async def other_matches(services: Services, guild: int | None, user: int) -> list[Header]:
    """Return a server's lobbies, matches under way and finished ones. In a DM: the person's finished ones."""
    async with services.db.read() as tx:
        live = await matches.live_in_guild(tx, guild) if guild else []
        return sorted(live, key=lambda match: match.under_way) + await matches.finished(tx, guild, user)


async def finished_numbers(services: Services, user: int) -> set[int]:
    """Return the numbers of the finished matches in which the person was a captain."""
    async with services.db.read() as tx:
        return {match.id for match in await matches.finished(tx, None, user)}


async def entries(services: Services, headers: Sequence[Header], user: int) -> list[Entry]:
    """Load the details of one page of a list."""
    async with services.db.read() as tx:
        return [
            Entry(
                await matches.whole_or_header(tx, header),
                user in await bystanders.of_match(tx, header.id, "follower"),
            )
            for header in headers
        ]


def waits_for(match: Match, user: int) -> bool:
    """Whether the match needs this person's orders, or their answer to an invitation."""
    return match.seat_of(user) in attendance.waited_for(match)


async def follow(services: Services, match_id: int, player: Player) -> None:
    """Have the person told by DM of each round of a match, and of its result."""
    async with transaction(services) as tx:
        if (await load(tx, match_id)).over:
            raise match_over()
        await bystanders.add(tx, match_id, "follower", player.id)
        await people.update(tx, player.id, discord_language=player.language, dms_closed_at=None)


async def unfollow(services: Services, match_id: int, user: int) -> None:
    async with transaction(services) as tx:
        await bystanders.discard(tx, match_id, "follower", user)
