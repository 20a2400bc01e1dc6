"""What a tournament would come to after a step, so that a question can say so before it is taken."""

from bot.model.tournament import Pairing, Result, Tournament
from bot.tournaments.pairing import verdicts


def after_result(tournament: Tournament, pairing: Pairing, result: Result) -> Tournament:
    after = tournament.model_copy(deep=True)
    after.pairings[tournament.pairings.index(pairing)].result = result
    return _moved_on(after)


def after_call_off(tournament: Tournament, pairing: Pairing) -> Tournament:
    after = tournament.model_copy(deep=True)
    after.pairings[tournament.pairings.index(pairing)].duels[-1].end = "called_off"
    return _moved_on(after)


def after_withdrawal(tournament: Tournament, seed: int) -> Tournament:
    after = tournament.model_copy(deep=True)
    after.contestant(seed).withdrawn = True
    return _moved_on(after)


def _moved_on(tournament: Tournament) -> Tournament:
    """Make the next pairings, and settle all that needs no duel."""
    settled = True
    while settled:
        tournament.pairings += [Pairing(seeds=seeds) for seeds in verdicts.next_pairings(tournament)]
        waiting = tournament.open_pairings()
        for pairing in waiting:
            pairing.result = verdicts.without_duel(tournament, pairing)
        settled = any(pairing.result for pairing in waiting)
    if tournament.open_pairings():
        tournament.status, tournament.champion = "running", None
    else:
        tournament.status, tournament.champion = "finished", verdicts.champion(tournament)
    return tournament
