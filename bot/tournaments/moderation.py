"""What moderators can do to a tournament: rule on a pairing, or cancel it. Both are announced."""

from contextlib import suppress
from datetime import datetime

from bot.matches.moderation import cancel_in
from bot.model.request import Refusal
from bot.model.tournament import Pairing, Result, SeedPair, Tournament
from bot.runtime.services import Services
from bot.store import tournaments
from bot.store.tournaments import CorruptTournament
from bot.tournaments import duels, progress
from bot.tournaments.entering import check_open, entered
from bot.tournaments.pairing import forecast, knockout
from bot.tournaments.work import TournamentNotice, load, no_such_tournament


class Ruled(TournamentNotice):
    seeds: SeedPair
    result: Result
    ladder_corrected: bool = False


def check_takes_rulings(tournament: Tournament, now: datetime) -> None:
    if tournament.takes_rulings(now):
        return
    if tournament.status == "finished":
        raise Refusal(lambda t: t("This tournament ended over a week ago, so its results are final."))
    check_open(tournament)
    raise Refusal(lambda t: t("This tournament has not started yet."))


def pairing_to_rule(tournament: Tournament, winner: int, loser: int | None, match: int | None) -> Pairing:
    """Return these two people's pairing. With no `loser`: that of `match`, or the winner's only open one."""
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


def ruling(tournament: Tournament, pairing: Pairing, winner: int | None) -> Result:
    """Return a ruling as a result, or refuse one that cannot stand. A `winner` of None is a draw."""
    old, result = pairing.result, Result(how="ruling", winner=winner, drawn=winner is None)
    if result.drawn and tournament.format == "knockout":
        raise Refusal(lambda t: t("In a knockout someone must go on, so a ruling cannot be a draw."))
    played_in_league = tournament.format == "league" and old and old.how != "withdrawal"
    if winner and tournament.contestant(winner).withdrawn and not played_in_league:
        raise Refusal(lambda t: t("A captain who has withdrawn cannot be given a win."))
    if old and (old.winner, old.drawn) == (winner, result.drawn):
        raise Refusal(lambda t: t("That is the result already."))
    if not pairing.duels:
        raise Refusal(lambda t: t("One of them withdrew before their duel, so there is none to rule on."))
    after = forecast.after_result(tournament, pairing, result)
    if tournament.format == "knockout":
        kept = sum(bool(tie.pairing) for stage in knockout.bracket(after) for tie in stage)
        if kept < len(after.pairings):
            raise Refusal(
                lambda t: t("The next duel has been paired on that result, so it can no longer be changed.")
            )
    if tournament.over and not after.over:
        raise Refusal(lambda t: t("That would call for another duel, and this tournament is over."))
    return result


async def rule(
    services: Services, number: int, moderator: int, seeds: tuple[int, int], *, drawn: bool, stamp: str
) -> None:
    """Give a pairing to the first of `seeds`, or call it a draw. `stamp` is how the moderator saw it."""
    async with services.transaction() as tx, progress.changing(services, tx, await load(tx, number)) as work:
        tournament, winner = work.tournament, None if drawn else seeds[0]
        check_takes_rulings(tournament, work.now)
        pairing = tournament.pairing(*seeds)
        if pairing is None or pairing.stamp != stamp:
            raise Refusal(lambda t: t("That duel's result has changed meanwhile, so that changed nothing."))
        pairing.result = ruling(tournament, pairing, winner)
        tournament.status = "running"  # One that had finished now finishes again, on the corrected results.
        had_ended = pairing.open_duel is None
        corrected = await duels.apply_ruling(work, pairing, winner, moderator)
        notice = Ruled(
            tournament=number, seeds=pairing.seeds, result=pairing.result, ladder_corrected=corrected
        )
        await work.announce(notice, moderator)
        await work.tell(notice, *pairing.seeds, actor=moderator)
        if had_ended and (thread := await duels.thread_of(work, pairing.duels[-1])):
            await work.announce(notice, moderator, thread)  # Its last post still gives the old result.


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
