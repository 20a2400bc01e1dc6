"""Who takes part, who is waited for, and when a round closes."""

from datetime import datetime

from bot.model.match import Match, Seat
from bot.model.request import Refusal
from bot.scenarios import AiLevel

MISSES_UNTIL_AWAY = 2
SILENT_ROUNDS_UNTIL_PAUSE = 3
STAND_IN: AiLevel = "normal"  # This AI flies for an absent captain.
REQUESTS_A_ROUND = 5


def away_by_choice(match: Match) -> list[Seat]:
    """Return the seats whose captains have used /airship away, as against just missing rounds."""
    return [seat for seat in match.humans_aloft() if seat.absence.until]


def others_aloft(match: Match, seat: Seat) -> list[Seat]:
    return [other for other in match.humans_aloft() if other is not seat]


def check_request(seat: Seat) -> None:
    """Count an offer or a hand-over, and refuse it if the ship has had its share."""
    seat.this_round.requests += 1
    if seat.this_round.requests > REQUESTS_A_ROUND:
        raise Refusal(
            lambda t: t("A ship can make only so many offers in one round ({limit}).", limit=REQUESTS_A_ROUND)
        )


def awaited(match: Match) -> list[Seat]:
    """Return the seats whose Ready a round needs in order to close early."""
    return [seat for seat in match.humans_aloft() if not seat.absence.away]


def closed_early(match: Match) -> bool:
    """Whether the round closes now. If every captain is away, it waits for its deadline."""
    seats = awaited(match)
    return match.status == "running" and (
        match.timing.forced or (bool(seats) and all(seat.this_round.ready for seat in seats))
    )


def closes_at(match: Match) -> datetime:
    return (
        match.timing.deadline if match.humans_aloft() and not closed_early(match) else match.timing.opened_at
    )


def open_deadline(match: Match) -> datetime | None:
    """Return the deadline to show, or None if none runs: in a pause, or when nobody has orders to give."""
    runs = match.status == "running" and match.humans_aloft() and not closed_early(match)
    return match.timing.deadline if runs else None


def to_remind(match: Match) -> list[Seat]:
    return [seat for seat in awaited(match) if not seat.this_round.ready]


def waited_for(match: Match) -> list[Seat]:
    """Return the seats that hold the match up just now: yet to accept in a lobby, or yet to be Ready."""
    if match.status == "lobby":
        return [seat for seat in match.seats if seat.invited]
    return to_remind(match) if match.status == "running" else []


def pause_ends_at(match: Match) -> datetime | None:
    """Return when a pause ends by itself: at the agreed time, or once there is nobody left to wait for."""
    if match.pause not in ("silence", "agreed", "away"):
        return None
    if not (away_by_choice(match) if match.pause == "away" else match.humans_aloft()):
        return match.timing.opened_at
    return match.timing.paused_until if match.pause == "agreed" else None


def due_at(match: Match) -> datetime | None:
    """Return when the scheduler next has something to do for this match."""
    if match.mode.self_paced:
        return match.timing.deadline if match.under_way else None
    if match.over and not match.started:
        return None
    # In an ended match too, since a captain who is away is told the result on their return.
    moments = [seat.absence.until for seat in match.captains()]
    if match.status == "lobby":
        moments.append(match.timing.deadline)
    elif match.status == "paused":
        moments.append(pause_ends_at(match))
    elif match.status == "running":
        moments += [closes_at(match), *(seat.this_round.remind_at for seat in to_remind(match))]
    return min(filter(None, moments), default=None)


def count_attendance(match: Match) -> list[Seat]:
    """Count the round that is closing. Returns the seats that missed it."""
    humans = match.humans_aloft()
    present = [seat for seat in humans if seat.this_round.took_part]
    for seat in present:
        seat.absence.missed, match.timing.silent_rounds = 0, 0
    if match.timing.forced:  # A round that a moderator cuts short is held against nobody.
        return []
    missing = [seat for seat in humans if not (seat.this_round.took_part or seat.absence.until)]
    for seat in missing:
        seat.absence.missed += 1
    if humans and not present:
        match.timing.silent_rounds += 1
    return missing
