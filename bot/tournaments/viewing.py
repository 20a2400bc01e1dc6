"""Finds the tournament that a command means, and reads one for showing."""

from contextlib import suppress
from dataclasses import dataclass

from bot.model.match import Listed, Match
from bot.model.request import Refusal
from bot.model.tournament import Pairing, Tournament, TournamentHeader
from bot.runtime.services import Services
from bot.store import matches, tournaments
from bot.store.tournaments import CorruptTournament
from bot.store.transaction import Transaction
from bot.tournaments.pairing import verdicts
from bot.tournaments.work import load, no_such_tournament


@dataclass(frozen=True)
class View:
    tournament: Tournament
    duels: dict[int, Listed]  # These are the open ones, by their matches' numbers.
    post: int | None  # The id of the post's message.


async def view(services: Services, number: int) -> View:
    async with services.db.read() as tx:
        tournament = await load(tx, number)
        numbers = {pairing.open_duel.match for pairing in tournament.pairings if pairing.open_duel}
        duels = {x.id: x for x in await matches.list_live(tx, tournament.guild) if x.id in numbers}
        return View(tournament, duels, await tournaments.post(tx, number))


async def last_post(services: Services, number: int) -> int | None:
    async with services.db.read() as tx:
        return await tournaments.last_post(tx, number)


async def header(services: Services, number: int, guild: int | None) -> TournamentHeader:
    """Return the tournament that a button names. `guild` is where it was tapped, or None in a DM."""
    async with services.db.read() as tx:
        found = await tournaments.header(tx, number)
    if found is None or guild not in (None, found.guild):
        raise no_such_tournament()
    return found


async def meant(services: Services, user: int, guild: int | None, channel: int | None) -> TournamentHeader:
    """Return this channel's latest tournament, or the person's or server's only one, or else the latest."""
    async with services.db.read() as tx:
        own = [x for x in await tournaments.open_of(tx, user) if guild in (None, x.guild)]
        everyones = await tournaments.open_in_guild(tx, guild) if guild else []
        here = await tournaments.latest_in_channel(tx, channel) if channel else None
        latest = await tournaments.latest_of(tx, guild, user)
    candidates = [here] if here else own or everyones
    if len(candidates) > 1:
        raise Refusal(
            lambda t: t("Several tournaments are open. Use this in the channel of the one you mean.")
        )
    if found := next(iter(candidates), latest):
        return found
    raise Refusal(lambda t: t("There is no tournament yet. A moderator can open one with `/tournament new`."))


async def has_entered(services: Services, number: int, user: int) -> bool:
    async with services.db.read() as tx:
        return await tournaments.has_entered(tx, number, user)


async def in_any(services: Services, user: int) -> bool:
    """Whether the person is still in a tournament that is not over."""
    async with services.db.read() as tx:
        for entered in await tournaments.open_of(tx, user):
            tournament = await _if_readable(tx, entered.id)
            own = tournament and tournament.contestant_of(user)
            if tournament and own and not verdicts.is_out(tournament, own.seed):
                return True
    return False


async def open_duel(services: Services, match_id: int) -> tuple[Tournament, Pairing] | None:
    """Return the tournament and the pairing that wait for this match, if any do."""
    async with services.db.read() as tx:
        number = await tournaments.of_open_duel(tx, match_id)
        tournament = await _if_readable(tx, number) if number else None
    for pairing in tournament.pairings if tournament else ():
        if tournament and pairing.open_duel and pairing.open_duel.match == match_id:
            return tournament, pairing
    return None


async def taking_rulings(services: Services, channel: int) -> Tournament | None:
    """Return the channel's tournament that is running, or whose results can still be corrected."""
    async with services.db.read() as tx:
        latest = await tournaments.latest_started_in(tx, channel)
        tournament = await _if_readable(tx, latest.id) if latest else None
    return tournament if tournament and tournament.takes_rulings(services.now()) else None


async def match_in(services: Services, channel: int) -> Match | None:
    """Return the match that is played in a thread, or was."""
    async with services.db.read() as tx:
        return await matches.last_in_channel(tx, channel)


async def _if_readable(tx: Transaction, number: int) -> Tournament | None:
    with suppress(CorruptTournament):
        return await tournaments.load(tx, number)
    return None
