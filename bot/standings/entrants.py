"""Keeps the list of everyone who has held a ship in a match, and counts the rounds that they played."""

from datetime import datetime

from bot.model.match import Entrant, Match, Seat
from bot.store import ladders, matches, tournaments
from bot.store.transaction import Transaction


async def enrol(tx: Transaction, match: Match, seat: Seat, *, starter: bool) -> None:
    """Enter a seat's captain on the match's list."""
    assert seat.user
    known = match.scoring.entrant(seat.user)
    if known is None:
        entrant = Entrant(user=seat.user, captain=seat.captain, first_ship=seat.ship, starter=starter)
        match.scoring.entrants.append(entrant)
        await matches.add_entrant(tx, match.id, seat.user)
    elif not (known.starter or known.rounds_played):
        known.first_ship = seat.ship  # Nothing ties them to their earlier ship yet.


def count_round(match: Match) -> None:
    """Count the round that is closing for each entrant. Crew placement is not a round.

    A ship's rounds go on counting for a captain who has left it, so that others cannot earn their points.
    """
    if not match.round:
        return
    sky = match.sky
    for entrant in match.scoring.entrants:
        ship = sky.ship(entrant.first_ship)
        own = (seat for seat in match.humans_aloft() if seat.user == entrant.user)
        seat = next((seat for seat in own if sky.ship(seat.ship).team == ship.team), None)
        if seat and not seat.flown_for:
            played = seat.this_round.ready or seat.this_round.gave_orders
            entrant.rounds_played += played
            if played or not match.timing.forced:  # A round that is cut short is held against nobody.
                entrant.rounds += 1
                entrant.rounds_taken_part += played or seat.this_round.took_part
        elif seat or ship.aloft:
            entrant.rounds += 1


async def forget_entrant(tx: Transaction, match: Match, user: int, now: datetime) -> None:
    """Make a person's entry nameless. It keeps their strength if the others may yet be rated by it."""
    entrant, guild = match.scoring.entrant(user), match.venue.guild
    if entrant is None:
        return
    nameless = Entrant(user=None, first_ship=entrant.first_ship, starter=entrant.starter)
    nameless.rounds_played = entrant.rounds_played
    if match.under_way and guild and (rating := await ladders.rating(tx, guild, user)):
        nameless.strength = rating.mu, rating.sigma
    elif await tournaments.any_correctable(tx, guild, now):
        nameless.strength = entrant.strength
    match.scoring.entrants[match.scoring.entrants.index(entrant)] = nameless
