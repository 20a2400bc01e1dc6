"""What holds in both formats: when a pairing is settled without a winner in battle, and who is champion."""

from bot.model.tournament import Pairing, Result, SeedPair, Tournament
from bot.tournaments.pairing import knockout, league


def next_pairings(tournament: Tournament) -> list[SeedPair]:
    """Return the pairings that can be made now. With none, and none open, the tournament is over."""
    pair = knockout.next_pairings if tournament.format == "knockout" else league.next_pairings
    return pair(tournament)


def without_duel(tournament: Tournament, pairing: Pairing) -> Result | None:
    """Return the result of a pairing that has no open duel, or None if it needs one.

    A duel that was called off is played again once, and in a knockout so is a draw.
    """
    staying = [seed for seed in pairing.seeds if not tournament.contestant(seed).withdrawn]
    if len(staying) < len(pairing.seeds):
        return Result(how="withdrawal", winner=next(iter(staying), None))
    ends = [duel.end for duel in pairing.duels]
    if tournament.format == "league" and "drawn" in ends:
        return Result(how="battle", drawn=True)
    if ends.count("drawn") < 2 and ends.count("called_off") < 2:
        return None
    if tournament.format == "league":
        return Result(how="level", drawn=True)
    return Result(how="level", winner=pairing.seeds[0])


def champion(tournament: Tournament) -> int | None:
    """Return the champion once every pairing has its result.

    A league is won on points, even by someone who then withdrew. A knockout needs them to be still in.
    """
    if tournament.format == "league":
        return league.winner(tournament)
    seed = knockout.winner(tournament)
    return None if seed is None or tournament.contestant(seed).withdrawn else seed


def is_out(tournament: Tournament, seed: int) -> bool:
    knocked_out = tournament.format == "knockout" and not knockout.still_in(tournament, seed)
    return knocked_out or tournament.contestant(seed).withdrawn
