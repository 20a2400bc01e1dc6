"""Gives a person or an AI a seat in a lobby, within the limits of both."""

from bot.engine.layout import SHIP_IDS
from bot.matches import lookup
from bot.matches.limits import MATCHES_PER_PERSON
from bot.matches.refusal import Refusal
from bot.matches.unit_of_work import UnitOfWork
from bot.model.match import Match, Seat
from bot.model.player import Player
from bot.store import people
from bot.text.names import tidy


async def welcome(work: UnitOfWork, player: Player) -> None:
    """Check that the player can take a seat, and note how to write to them."""
    kept = work.match.start is None and work.match.seat_of(player.id) is not None  # and so counted already
    if await lookup.count_in_play(work.tx, player.id) - kept >= MATCHES_PER_PERSON:
        raise Refusal(
            lambda t: t(
                "One person can be in only so many matches at once ({limit}). Finish one first.",
                limit=MATCHES_PER_PERSON,
            )
        )
    await people.update(work.tx, player.id, discord_language=player.language, dms_closed_at=None)


async def seat_player(work: UnitOfWork, player: Player) -> Seat:
    """Give the player a seat, or the one that is kept for them."""
    seat = work.match.seat_of(player.id)
    if seat and not seat.invited:
        raise Refusal(lambda t: t("You have already joined."))
    await welcome(work, player)
    seat = seat or add_seat(work.match, Seat(ship="", user=player.id))
    seat.captain, seat.invited = tidy(player.name), False
    return seat


def add_seat(match: Match, seat: Seat) -> Seat:
    if len(match.seats) >= max(match.options.scenario.ship_counts):
        raise Refusal(lambda t: t("The lobby is full."))
    seat.ship = SHIP_IDS[len(match.seats)]
    match.seats.append(seat)
    return seat
