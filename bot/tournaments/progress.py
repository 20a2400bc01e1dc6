"""Moves a tournament on: takes in its duels' results, makes the next pairings, and ends it.

Every change to a tournament goes through `changing`, which does all of that in the same transaction. A
pairing and its match are therefore saved together, and a result that a crash left unread is read next time.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime
from typing import Literal

from bot.model.tournament import Pairing, Result, SeedPair, Tournament
from bot.runtime.services import Services
from bot.store import results, tournaments
from bot.store.outbox import OutboxItem
from bot.store.posts import SentMessage
from bot.store.transaction import Transaction
from bot.tournaments import duels
from bot.tournaments.pairing import knockout, verdicts
from bot.tournaments.work import TournamentNotice, TournamentPost, TournamentWork

Closing = Literal["cancelled", "expired", "lost_place"]


class Decided(TournamentNotice):
    """Tells a captain the result of their pairing."""

    only_by_dm = True
    seeds: SeedPair
    result: Result


class TournamentEnded(TournamentNotice):
    duel: int | None  # The last post shows this match's replay.

    async def arrived(self, tx: Transaction, item: OutboxItem, sent: SentMessage) -> None:
        if item.reader is None:
            await tournaments.save_last_post(tx, self.tournament, sent.message)


class TournamentClosed(TournamentNotice):
    """It has ended before it had a champion."""

    why: Closing


@asynccontextmanager
async def changing(
    services: Services, tx: Transaction, tournament: Tournament
) -> AsyncIterator[TournamentWork]:
    """Let the caller change a tournament that is up to date, then move it on, save it, and edit its post."""
    work = TournamentWork(services, tx, tournament, services.now())
    await _take_in_results(work)
    yield work
    await _take_in_results(work)
    if tournament.status == "running":
        await _pair(work)
    await work.announce(TournamentPost(tournament=tournament.id))
    await tournaments.save(tx, tournament, _due_at(tournament), work.now)


async def close(work: TournamentWork, why: Closing, moderator: int | None = None) -> None:
    """End a tournament with no champion, and call off its duels."""
    tournament, notice = work.tournament, TournamentClosed(tournament=work.tournament.id, why=why)
    if tournament.over:
        return
    told = [seed for seed in tournament.seeds if not verdicts.is_out(tournament, seed)]
    tournament.status = "cancelled"
    await work.announce(notice, moderator)
    await work.tell(notice, *told, actor=moderator)
    for pairing in tournament.pairings:
        if pairing.open_duel:
            await duels.call_off(work, pairing.open_duel, moderator)


async def _take_in_results(work: TournamentWork) -> None:
    tournament = work.tournament
    if tournament.status == "sign_up":
        tournament.contestants = [x for x in tournament.contestants if not x.withdrawn]
    for pairing in tournament.open_pairings():
        if pairing.open_duel and (result := await duels.follow(work, pairing.open_duel)):
            await _decide(work, pairing, result)
    # Otherwise the top seed would become champion of a tournament in which nobody can play.
    if any(map(duels.unplayable, tournament.open_pairings())):
        await close(work, "lost_place")


async def _pair(work: TournamentWork) -> None:
    """Give every pairing that can be made its duel or its result. One result may lead to more pairings."""
    tournament = work.tournament
    while True:
        tournament.pairings += [Pairing(seeds=seeds) for seeds in verdicts.next_pairings(tournament)]
        idle = [pairing for pairing in tournament.open_pairings() if pairing.open_duel is None]
        if not idle:
            break
        for pairing in idle:
            if result := verdicts.without_duel(tournament, pairing):
                await _decide(work, pairing, result)
            else:
                await duels.begin(work, pairing)
    if not tournament.open_pairings():
        await _finish(work)


async def _decide(work: TournamentWork, pairing: Pairing, result: Result) -> None:
    pairing.result = result
    if result.how != "battle":
        told: tuple[int, ...] = pairing.seeds
    else:  # The match has told both captains its result, but not who goes on.
        told = (result.winner,) if result.winner and work.tournament.format == "knockout" else ()
    await work.tell(Decided(tournament=work.tournament.id, seeds=pairing.seeds, result=result), *told)


async def _finish(work: TournamentWork) -> None:
    """Name the champion. After a correction the channel is told again, and the captains if it is news."""
    tournament, champion = work.tournament, verdicts.champion(work.tournament)
    news = tournament.finished_at is None or champion != tournament.champion
    tournament.status, tournament.champion = "finished", champion
    tournament.finished_at = tournament.finished_at or work.now
    notice = TournamentEnded(tournament=tournament.id, duel=await _crowning_battle(work))
    await work.announce(notice)
    if news:
        await work.tell(notice, *tournament.seeds)


async def _crowning_battle(work: TournamentWork) -> int | None:
    """Return the final, or in a league the champion's last win, but only one that they won in battle."""
    tournament = work.tournament
    if tournament.champion is None:
        return None
    pairings = tournament.pairings
    if tournament.format == "knockout":
        pairings = [tie.pairing for tie in knockout.bracket(tournament)[-1] if tie.pairing]
    won = Result(how="battle", winner=tournament.champion)
    return await results.last_counted(work.tx, [x.duels[-1].match for x in pairings if x.result == won])


def _due_at(tournament: Tournament) -> datetime | None:
    if tournament.status == "sign_up":
        return tournament.closes_at
    waits = [pairing.open_duel.resumes_at for pairing in tournament.pairings if pairing.open_duel]
    return min(filter(None, waits), default=None)
