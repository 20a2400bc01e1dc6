"""Counts a match that has ended with a result: each captain's result, and the points that they earned."""

from dataclasses import replace
from datetime import datetime

from bot.engine import places
from bot.engine.record import Record, luck
from bot.model.match import Entrant, Match
from bot.standings.points import UNKNOWN
from bot.standings.rated import rule_at_end, why_unrated
from bot.standings.rating import rate, team_of, took_part
from bot.standings.stars import keep_stars
from bot.store import battles, ladders, results, tournaments
from bot.store.careers import Tally
from bot.store.errors import if_readable
from bot.store.ladders import Rating
from bot.store.results import Finish, Result
from bot.store.transaction import Transaction


async def count_match(tx: Transaction, match: Match, now: datetime) -> None:
    """Store the results and move the ladder. It runs in the transaction that ends the match, so only once."""
    scoring = match.scoring
    if match.status == "finished":
        record = await battles.record(tx, match.id)
        rule_at_end(match, record)
        place_by_battle(match, record)
        flown = {entrant.first_ship for entrant in scoring.entrants if entrant.rounds_played}
        scoring.idle = [ship.id for ship in match.sky.ships if ship.id not in flown]
        if match.venue.guild and why_unrated(match) is None:
            await _move_ladder(tx, match, match.venue.guild)
        await keep_stars(tx, match, record)
        await _store_results(tx, match, record, now)
    elif match.settled_unfought:
        place_by_ruling(match)
        # A ruling is the way out of a duel whose record cannot be read.
        await _store_results(tx, match, await if_readable(battles.record(tx, match.id)), now)
    # The strengths are kept only if a correction may yet need them, since they outlast being forgotten.
    if why_unrated(match) or not await tournaments.any_correctable(tx, match.venue.guild, now):
        for entrant in scoring.entrants:
            entrant.strength = None


def place_by_battle(match: Match, record: Record) -> None:
    match.scoring.places = places(record)
    match.scoring.agreed_draw = any(played.agreed_draw for played in record.rounds)


def place_by_ruling(match: Match) -> None:
    """Place a tournament's duel as a moderator has ruled. With no ruling both have forfeited, and lose."""
    ruling = match.tournament and match.tournament.ruling
    match.scoring.places = {ship.team: int(ruling not in ("draw", ship.id)) for ship in match.sky.ships}
    match.scoring.agreed_draw = ruling == "draw"


def finish_of(match: Match, entrant: Entrant) -> Finish:
    ranks, team = match.scoring.places, team_of(match, entrant)
    result: Result = "lost" if ranks[team] else "drawn" if [*ranks.values()].count(0) > 1 else "won"
    ruled = bool(match.tournament and match.tournament.ruling)
    rated = entrant.change is not None
    return Finish(team, ranks[team] + 1, result, entrant.points, entrant.change, rated, ruled)


async def _move_ladder(tx: Transaction, match: Match, guild: int) -> None:
    entrants = {entrant.user: entrant for entrant in match.scoring.entrants if entrant.user}
    played = {}
    for user, entrant in entrants.items():
        old = await ladders.rating(tx, guild, user)
        entrant.strength, played[user] = ((old.mu, old.sigma), old.matches) if old else (UNKNOWN, 0)
    for user, strength in rate(match).items():
        await ladders.save_rating(
            tx, guild, Rating(user, entrants[user].captain, *strength, played[user] + 1)
        )


async def _store_results(tx: Transaction, match: Match, record: Record | None, now: datetime) -> None:
    rows = {}
    for entrant in match.scoring.entrants:
        if entrant.user and took_part(entrant):
            tally = Tally(0, 0, 0, entrant.rounds, entrant.rounds_taken_part)
            if record:
                guns = luck(record, entrant.first_ship)
                tally = replace(tally, shots=guns.shots, hits=guns.hits, expected_hits=guns.expected_hits)
            rows[entrant.user] = finish_of(match, entrant), tally
    await results.add(tx, match, rows, now)
