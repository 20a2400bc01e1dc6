"""Who takes part, who is waited for, and when a round closes."""

from datetime import datetime, timedelta

from bot.model.match import AiLevel, Match, Seat

MISSES_UNTIL_AWAY = 2
SILENT_ROUNDS_UNTIL_PAUSE = 3
STAND_IN: AiLevel = "normal"  # the AI that flies for an absent captain
AI_ROUND = timedelta(seconds=15)  # once only AI captains are aloft


def take_part(seat: Seat) -> None:
    """Note that the captain took part in this round: they opened the panel or touched it."""
    seat.took_part = True


def awaited(match: Match) -> list[Seat]:
    return [seat for seat in match.humans_aloft() if not seat.away]


def closed_early(match: Match) -> bool:
    """Whether the round closes now. If every captain is away, it waits for its deadline."""
    seats = awaited(match)
    return match.status == "running" and (match.forced or (bool(seats) and all(seat.ready for seat in seats)))


def closes_at(match: Match) -> datetime:
    if closed_early(match):
        return match.opened_at
    return match.deadline if match.humans_aloft() else match.opened_at + AI_ROUND


def open_deadline(match: Match) -> datetime | None:
    """Return the deadline to show, or None if none runs: in a pause, or when nobody has orders to give."""
    runs = match.status == "running" and match.humans_aloft() and not closed_early(match)
    return match.deadline if runs else None


def to_remind(match: Match) -> list[Seat]:
    return [seat for seat in awaited(match) if not seat.ready]


def due_at(match: Match) -> datetime | None:
    """When the scheduler next has something to do for this match."""
    if match.status == "lobby":
        return match.deadline
    if match.status != "running":
        return None
    return min([closes_at(match), *(seat.remind_at for seat in to_remind(match) if seat.remind_at)])


def call_roll(match: Match) -> list[Seat]:
    """Count the round that is closing. Returns the seats that missed it."""
    humans = match.humans_aloft()
    # A round that a moderator cuts short is held against nobody.
    missing = [] if match.forced else [seat for seat in humans if not seat.took_part]
    for seat in humans:
        if seat.took_part:
            seat.missed, match.silent_rounds = 0, 0
            seat.rounds += 1
            seat.rounds_taken_part += 1
    for seat in missing:
        seat.missed += 1
        seat.rounds += 1
    if missing and len(missing) == len(humans):
        match.silent_rounds += 1
    return missing
