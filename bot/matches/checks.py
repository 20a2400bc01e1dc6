"""The checks that use cases of a match share: it is under way, its round is open, the player has a ship."""

from collections.abc import Callable

from bot.matches import attendance
from bot.model.match import Match, Seat, UnreadableMatch
from bot.model.request import Player, Refusal
from bot.text.catalogue import Words


def own_seat(match: Match, player: Player) -> Seat:
    """Return the seat whose ship takes this player's orders, or refuse with the reason."""
    seat = match.seat_of(player.id)
    if seat is None:
        raise match_over() if match.over else Refusal(lambda t: t("You are not a captain in this match."))
    check_under_way(match)
    if not match.sky.ship(seat.ship).aloft:
        raise Refusal(lambda t: t("Your ship has fallen, so it takes no more orders."))
    return seat


def seat_to_concede(match: Match, player: Player) -> Seat:
    """Return the seat whose ship this player would give up, or refuse with the reason."""
    seat = own_seat(match, player)
    if match.mode.no_concession:
        raise Refusal(lambda t: t(match.mode.no_concession), orders_for=match.id)
    return seat


def check_round_open(match: Match, round: int) -> None:
    if not round_is_open(match, round):
        raise Refusal(round_over(round))


def round_is_open(match: Match, round: int) -> bool:
    return round == match.round and not attendance.closed_early(match)


def check_under_way(match: Match) -> None:
    if match.over:
        raise match_over()
    if not match.under_way:
        raise _not_started()


def check_started(match: Match) -> None:
    """Refuse a lobby, open or closed. It has no battle, which must not be taken for an unreadable one."""
    if not match.started:
        raise _not_started()


def round_over(round: int) -> Callable[[Words], str]:
    return lambda t: t("Round {round} is over, so that changed nothing.", round=round)


def match_over() -> Refusal:
    return Refusal(lambda t: t("This match is over."))


def _not_started() -> Refusal:
    return Refusal(lambda t: t("This match has not started yet."))


def check_readable(match: Match) -> Match:
    """Stop a request that needs all of a match. Whoever catches UnreadableMatch pauses the match."""
    if match.unreadable:
        raise UnreadableMatch(match.id, "state")
    return match
