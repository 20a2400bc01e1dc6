"""Who takes part, who is waited for, and when a round closes."""

from datetime import datetime, timedelta

from bot.matches.refusal import Refusal
from bot.model.match import AiLevel, Match, Seat

MISSES_UNTIL_AWAY = 2
SILENT_ROUNDS_UNTIL_PAUSE = 3
STAND_IN: AiLevel = "normal"  # the AI that flies for an absent captain
AI_ROUND = timedelta(seconds=15)  # once only AI captains are aloft
REQUESTS_A_ROUND = 10


def take_part(seat: Seat) -> None:
    """Note that the captain took part in this round: they opened the panel or touched it."""
    seat.took_part = True


def stand_in_for(seat: Seat, until: datetime | None = None) -> None:
    """Let the AI fly for a captain, until they are back. Every kind of absence comes through here."""
    seat.away, seat.back_at = True, until


def flown_for(match: Match) -> list[Seat]:
    """Return the seats that the AI flies this round for a captain. Orders made Ready before leaving stand."""
    return [seat for seat in match.humans_aloft() if seat.away and not seat.ready]


def away_by_choice(match: Match) -> list[Seat]:
    """Return the seats whose captains have used /airship away, as against just missing rounds."""
    return [seat for seat in match.humans_aloft() if seat.away_until]


def count_request(seat: Seat) -> bool:
    """Count something that reaches other people's DMs. False if the captain has had their share."""
    seat.requests += 1
    return seat.requests <= REQUESTS_A_ROUND


def check_request(seat: Seat) -> None:
    if not count_request(seat):
        raise Refusal(
            lambda t: t("A ship can make only so many offers in one round ({limit}).", limit=REQUESTS_A_ROUND)
        )


def offer_basis(match: Match) -> object:
    """Return what an offer was made on. When any of it changes, the offer lapses."""
    seats = match.humans_aloft() if match.under_way else []
    return match.round, match.status, [(seat.ship, seat.user, bool(seat.away_until)) for seat in seats]


def awaited(match: Match) -> list[Seat]:
    """Return the seats whose Ready a round needs in order to close early."""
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
        return match.opened_at
    return match.paused_until if match.pause == "agreed" else None


def due_at(match: Match) -> datetime | None:
    """Return when the scheduler next has something to do for this match."""
    if match.over and match.start is None:
        return None
    moments = [seat.away_until for seat in match.captains()]  # of an ended match too: its result waits
    if match.status == "lobby":
        moments.append(match.deadline)
    elif match.status == "paused":
        moments.append(pause_ends_at(match))
    elif match.status == "running":
        moments += [closes_at(match), *(seat.remind_at for seat in to_remind(match))]
    return min(filter(None, moments), default=None)


def call_roll(match: Match) -> list[Seat]:
    """Count the round that is closing. Returns the seats that missed it."""
    humans = match.humans_aloft()
    present = [seat for seat in humans if seat.took_part]
    for seat in present:
        seat.missed, match.silent_rounds = 0, 0
    if match.forced:  # a round that a moderator cuts short is held against nobody
        return []
    missing = [seat for seat in humans if not (seat.took_part or seat.away_until)]
    for seat in missing:
        seat.missed += 1
    if humans and not present:
        match.silent_rounds += 1
    return missing
