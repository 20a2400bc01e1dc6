"""Works out what each captain must be told of a change to their match, whichever use case made it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from bot.matches.play.attendance import open_deadline
from bot.model.match import Match, Status
from bot.model.notice import Notice


@dataclass(frozen=True)
class NewsState:
    """The parts of a match whose change is news to its captains."""

    status: Status
    channel: int | None  # None while its thread is being made, which is no move to tell of
    flying: dict[int, str]  # each human captain's ship, while it is aloft

    @classmethod
    def of(cls, match: Match) -> Self:
        seats = match.humans_aloft() if match.under_way else []
        channel = None if match.awaits_thread else match.channel
        return cls(match.status, channel, {seat.user: seat.ship for seat in seats if seat.user})


def news(before: NewsState, match: Match) -> Iterator[tuple[int, Notice]]:
    """Yield each person to tell, with what to tell them."""
    if before.status not in ("running", "paused"):
        return
    if match.over:
        # Those who have left the match hear of it too, if it counted for their points.
        ships = {
            x.user: x.first_ship
            for x in match.entrants
            if x.change is not None or x.withheld == "too_few_rounds"
        }
        ships |= {seat.user: seat.ship for seat in match.captains()}
        away = {seat.user for seat in match.captains() if seat.away_until}  # they are told on their return
        for user, ship in ships.items():
            if user and user not in away:
                yield user, Notice(what="result", ship=ship)
        return
    now = NewsState.of(match)
    due = open_deadline(match)
    for user, ship in before.flying.items():
        if now.flying.get(user) != ship:
            fell = not match.sky.ship(ship).aloft
            yield user, Notice(what="you_fell" if fell else "ship_taken", ship=ship)
    for user, ship in now.flying.items():
        if before.flying.get(user) != ship:
            yield user, Notice(what="ship_given", ship=ship, deadline=due)
    if before.channel and now.channel != before.channel:
        for seat in match.captains():
            if seat.user:
                yield seat.user, Notice(what="moved", deadline=due if seat.user in now.flying else None)
    elif (before.status, now.status) == ("paused", "running") and not match.practice:
        yield from ((user, Notice(what="goes_on", deadline=due)) for user in now.flying)
