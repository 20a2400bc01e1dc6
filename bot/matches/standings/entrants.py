"""Keeps the list of everyone who has held a ship in a match, and counts the rounds that they played."""

from contextlib import suppress
from datetime import datetime

from bot.matches.play.attendance import flown_for
from bot.matches.standings.rated import rule_at_start
from bot.model.match import Entrant, Match, Seat
from bot.store import battles, entrants, results
from bot.store.errors import CorruptMatch
from bot.store.transaction import Transaction


async def enrol(tx: Transaction, match: Match, now: datetime) -> None:
    """Enter each captain who is not on the list yet. The first time, settle whether it is rated."""
    if not match.under_way:
        return
    first_time = not match.entrants
    if first_time:
        await rule_at_start(tx, match, now)
    for seat in match.captains():
        assert seat.user
        known = match.entrant(seat.user)
        if known is None:
            entrant = Entrant(user=seat.user, captain=seat.captain, first_ship=seat.ship, starter=first_time)
            if first_time and match.round:
                await _catch_up(tx, match, seat, entrant)
            match.entrants.append(entrant)
            await entrants.add(tx, match.id, seat.user)
        elif not (known.starter or known.rounds_played):
            known.first_ship = seat.ship  # nothing ties them to their earlier ship yet


def count_round(match: Match) -> None:
    """Count the round that is closing for each entrant. Crew placement is not a round.

    A ship's rounds go on counting for a captain who has left it, so that others cannot earn their points.
    """
    if not match.round:
        return
    sky = match.sky
    for entrant in match.entrants:
        ship = sky.ship(entrant.first_ship)
        own = (seat for seat in match.humans_aloft() if seat.user == entrant.user)
        seat = next((seat for seat in own if sky.ship(seat.ship).team == ship.team), None)
        if seat and seat not in flown_for(match):
            played = seat.ready or seat.gave_orders
            entrant.rounds_played += played
            if played or not match.forced:  # a round cut short is held against nobody
                entrant.rounds += 1
                entrant.rounds_taken_part += played or seat.took_part
        elif seat or ship.aloft:
            entrant.rounds += 1


async def forget(tx: Transaction, match: Match, user: int) -> None:
    """Make a person's entry nameless. Until the match ends it keeps their strength, to rate the others by."""
    entrant = match.entrant(user)
    if entrant is None:
        return
    nameless = Entrant(user=None, first_ship=entrant.first_ship, starter=entrant.starter)
    if match.under_way and match.guild and (rating := await results.rating(tx, match.guild, user)):
        nameless.strength = rating.mu, rating.sigma
    match.entrants[match.entrants.index(entrant)] = nameless


async def _catch_up(tx: Transaction, match: Match, seat: Seat, entrant: Entrant) -> None:
    """Take over the counts of a match begun in database format 1, which counted crew placement too."""
    entrant.starter = seat.rounds > 0 or not match.sky.ship(seat.ship).aloft
    entrant.rounds, entrant.rounds_played = seat.rounds, seat.rounds_taken_part
    with suppress(CorruptMatch):
        _, absences = await battles.played_round(tx, match.id, 0)
        placed = seat.ship not in absences.late
        entrant.rounds = max(0, seat.rounds - (placed or not absences.forced))
        entrant.rounds_played = min(entrant.rounds, max(0, seat.rounds_taken_part - placed))
    entrant.rounds_taken_part = entrant.rounds_played
