"""What moderators can do to a tournament: rule on a pairing, or cancel it. Both are announced."""

from contextlib import suppress

from bot.matches.moderation import cancel_in
from bot.model.request import Refusal
from bot.model.tournament import Pairing, Result, SeedPair, Tournament
from bot.runtime.services import Services
from bot.store import tournaments
from bot.store.tournaments import CorruptTournament
from bot.tournaments import duels, progress
from bot.tournaments.entering import check_open, entered, while_open
from bot.tournaments.pairing import knockout
from bot.tournaments.work import TournamentNotice, no_such_tournament


class Ruled(TournamentNotice):
    seeds: SeedPair
    result: Result


def pairing_to_rule(tournament: Tournament, winner: int, loser: int | None, match: int | None) -> Pairing:
    """Return these two people's pairing. With no `loser`: that of `match`, or the winner's only open one."""
    check_open(tournament)
    if tournament.status == "sign_up":
        raise Refusal(lambda t: t("This tournament has not started yet."))
    seed = entered(tournament, winner).seed
    if loser:
        if pairing := tournament.pairing(seed, entered(tournament, loser).seed):
            return pairing
        raise Refusal(lambda t: t("Those two captains have not been paired."))
    here = [x for x in tournament.pairings if seed in x.seeds and any(y.match == match for y in x.duels)]
    candidates = here or tournament.open_pairings(seed)
    if len(candidates) != 1:
        raise Refusal(lambda t: t("Name the loser too, so that I know which duel you mean."))
    return candidates[0]


def check_ruling(tournament: Tournament, pairing: Pairing, winner: int | None) -> None:
    """Refuse a ruling that cannot stand. A `winner` of None is a draw."""
    if winner is None and tournament.format == "knockout":
        raise Refusal(lambda t: t("In a knockout someone must go on, so a ruling cannot be a draw."))
    if winner and tournament.contestant(winner).withdrawn:
        raise Refusal(lambda t: t("A captain who has withdrawn cannot be given a win."))
    if pairing.result and (pairing.result.winner, pairing.result.drawn) == (winner, winner is None):
        raise Refusal(lambda t: t("That is the result already."))
    if tournament.format == "knockout":
        ruled = tournament.model_copy(deep=True)
        ruled.pairings[tournament.pairings.index(pairing)].result = Result(how="ruling", winner=winner)
        if sum(bool(tie.pairing) for stage in knockout.bracket(ruled) for tie in stage) < len(ruled.pairings):
            raise Refusal(
                lambda t: t("The next duel has been paired on that result, so it can no longer be changed.")
            )


async def rule(
    services: Services, number: int, moderator: int, seeds: tuple[int, int], *, drawn: bool, stamp: str
) -> None:
    """Give a pairing to the first of `seeds`, or call it a draw. `stamp` is how the moderator saw it."""
    async with while_open(services, number) as work:
        pairing, winner = work.tournament.pairing(*seeds), None if drawn else seeds[0]
        if pairing is None or pairing.stamp != stamp:
            raise Refusal(lambda t: t("That duel's result has changed meanwhile, so that changed nothing."))
        check_ruling(work.tournament, pairing, winner)
        pairing.result = Result(how="ruling", winner=winner, drawn=drawn)
        notice = Ruled(tournament=number, seeds=pairing.seeds, result=pairing.result)
        if duel := pairing.open_duel:
            await duels.end_by_ruling(work, duel, winner, moderator)
        await work.announce(notice, moderator)
        await work.tell(notice, *pairing.seeds, actor=moderator)


async def cancel_in_lost_channel(services: Services, channel: int) -> None:
    """Cancel the tournament of a deleted channel, which took its post and its threads along."""
    async with services.db.read() as tx:
        header = await tournaments.latest_in_channel(tx, channel)
    if header and not header.over:
        with suppress(Refusal):  # It has ended meanwhile.
            await cancel(services, header.id, None)


async def cancel(services: Services, number: int, moderator: int | None) -> None:
    """End a tournament and its duels, even if it cannot be read. With no moderator, its channel is gone."""
    async with services.transaction() as tx:
        header = await tournaments.header(tx, number)
        if header is None:
            raise no_such_tournament()
        check_open(header)
        try:
            tournament = await tournaments.load(tx, number)
        except CorruptTournament:
            for match in await tournaments.abandon(tx, number):
                await cancel_in(services, tx, match, moderator)
            return
        assert tournament
        async with progress.changing(services, tx, tournament) as work:
            await progress.close(work, "cancelled" if moderator else "lost_place", moderator)
