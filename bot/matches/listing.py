"""Lists of matches, and following one."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.matches import attendance
from bot.matches.checks import match_over
from bot.matches.unit_of_work import load
from bot.model.match import Listed, Match
from bot.model.request import Player
from bot.runtime.services import Services
from bot.store import matches, people


@dataclass(frozen=True)
class ListEntry:
    match: Match
    followed: bool


async def own_matches(services: Services, user: int) -> list[Match]:
    """Return the person's open matches on every server: first those that wait for them, most urgent first."""
    async with services.db.read() as tx:
        own = await matches.live_of(tx, user)
    waiting = sorted(
        (match for match in own if waits_for(match, user)), key=lambda match: match.timing.deadline
    )
    return [*waiting, *(match for match in own if match not in waiting)]


async def other_matches(services: Services, guild: int | None, user: int) -> list[Listed]:
    """Return a server's lobbies, matches under way and finished ones. In a DM: the person's finished ones."""
    async with services.db.read() as tx:
        live = await matches.list_live(tx, guild) if guild else []
        return sorted(live, key=lambda listed: listed.status != "lobby") + await matches.list_finished(
            tx, guild, user
        )


async def finished_numbers(services: Services, user: int) -> set[int]:
    """Return the numbers of the finished matches in which the person was a captain."""
    async with services.db.read() as tx:
        return {listed.id for listed in await matches.list_finished(tx, None, user)}


async def entries(services: Services, numbers: Sequence[int], user: int) -> list[ListEntry]:
    """Load the matches on one page of a list."""
    async with services.db.read() as tx:
        return [
            ListEntry(match, user in await matches.bystanders(tx, number, "follower"))
            for number in numbers
            if (match := await matches.find(tx, number))
        ]


def waits_for(match: Match, user: int) -> bool:
    """Whether the match needs this person's orders, or their answer to an invitation."""
    return match.seat_of(user) in attendance.waited_for(match)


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
