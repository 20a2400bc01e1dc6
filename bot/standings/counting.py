"""Counts a finished match: each captain's result, and the points that they have earned."""

from datetime import datetime

from bot.engine import places
from bot.engine.record import Record, luck
from bot.model.match import Entrant, Match
from bot.standings.points import UNKNOWN, Strength, after_match, points_of
from bot.standings.rated import rule_at_end, why_unrated
from bot.store import battles, results
from bot.store.results import Finish, Rating, Result, Tally
from bot.store.transaction import Transaction


async def count_match(tx: Transaction, match: Match, now: datetime) -> None:
    """Store the results and move the ladder. It runs in the transaction that ends the match, so only once."""
    if match.status == "finished":
        record = await battles.record(tx, match.id)
        rule_at_end(match, record)
        if match.venue.guild and why_unrated(match) is None:
            await _rate(tx, match, match.venue.guild, record)
        await _store_results(tx, match, record, now)
    for entrant in match.scoring.entrants:
        entrant.strength = None


async def _rate(tx: Transaction, match: Match, guild: int, record: Record) -> None:
    ranks = places(record)
    agreed_draw = any(played.agreed_draw for played in record.rounds)
    # All are read before any is saved: each captain is rated against the others as they were.
    old = {x.user: await results.rating(tx, guild, x.user) for x in match.scoring.entrants if x.user}

    def strength(entrant: Entrant) -> Strength:
        rating = old[entrant.user] if entrant.user else None
        return (rating.mu, rating.sigma) if rating else entrant.strength or UNKNOWN

    # A ship is as strong as its first captain, so that handing it on changes nothing for the others.
    ships = {entrant.first_ship: strength(entrant) for entrant in reversed(match.scoring.entrants)}
    for entrant in match.scoring.entrants:
        if entrant.user is None:
            continue
        if not _took_part(entrant):
            entrant.withheld = "never_played"
            continue
        before, teams = strength(entrant), _line_up(match, ships, entrant.first_ship, strength(entrant))
        after = after_match(teams, ranks, match.sky.ship(entrant.first_ship).team, agreed_draw=agreed_draw)
        if not _may_gain(entrant) and (after[0] > before[0] or points_of(after) > points_of(before)):
            entrant.withheld = "too_few_rounds"
            continue
        entrant.points, entrant.change = points_of(after), points_of(after) - points_of(before)
        played = rating.matches if (rating := old[entrant.user]) else 0
        await results.save_rating(tx, guild, Rating(entrant.user, entrant.captain, *after, played + 1))


def _line_up(
    match: Match, ships: dict[str, Strength], own_ship: str, own: Strength
) -> dict[str, list[Strength]]:
    """Return each team's strengths, with `own` in the place of that ship's and first in its team."""
    teams = {match.sky.ship(own_ship).team: [own]}
    for ship in match.sky.ships:
        if ship.id != own_ship:
            teams.setdefault(ship.team, []).append(ships.get(ship.id, UNKNOWN))
    return teams


def _took_part(entrant: Entrant) -> bool:
    """Whether the match counts for them. For a starting captain it does, even if they stayed away."""
    return entrant.starter or entrant.rounds_played > 0


def _may_gain(entrant: Entrant) -> bool:
    return entrant.rounds_played > 0 and 2 * entrant.rounds_played >= entrant.rounds


async def _store_results(tx: Transaction, match: Match, record: Record, now: datetime) -> None:
    ranks = places(record)
    shared = [*ranks.values()].count(0) > 1
    for entrant in match.scoring.entrants:
        if entrant.user and _took_part(entrant):
            team = match.sky.ship(entrant.first_ship).team
            result: Result = "lost" if ranks[team] else "drawn" if shared else "won"
            guns = luck(record, entrant.first_ship)
            tally = Tally(
                guns.shots, guns.hits, guns.expected_hits, entrant.rounds, entrant.rounds_taken_part
            )
            finish = Finish(now, team, ranks[team] + 1, entrant.points, entrant.change)
            await results.add(tx, match.id, entrant.user, match.venue.guild, result, tally, finish)
