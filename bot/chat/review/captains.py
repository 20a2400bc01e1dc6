"""Who gave a ship's orders. A ship can change hands, and the AI flies for a captain who is away."""

from itertools import groupby

from bot.chat.ui.names import names_in
from bot.matches.reviewing import Reviewed
from bot.model.match import Match
from bot.outbox.message import small
from bot.text.catalogue import Words
from bot.text.names import in_round, in_turn, who


def own_ship(match: Match, user: int) -> str | None:
    """Return the ship that the person flew last, if they flew one."""
    if seat := match.seat_of(user):
        return seat.ship
    stints = match.battle.stints if match.battle else []
    return next((x.ship for x in reversed(stints) if _user(match, x.entrant) == user), None)


def gave_orders(reviewed: Reviewed, user: int, ship: str, round: int) -> bool:
    """Whether this person commanded the ship in this round."""
    match = reviewed.match
    assert match.battle
    earlier = (_user(match, x.entrant) for x in match.battle.stints if x.ship == ship and round < x.until)
    holder = next(earlier, next(seat.user for seat in match.seats if seat.ship == ship))
    return holder == user and ship not in reviewed.absences[round].flown


def gave_all_orders(reviewed: Reviewed, user: int, ship: str) -> bool:
    return all(gave_orders(reviewed, user, ship, round) for round in _rounds_of(reviewed, ship))


def captain_in(t: Words, match: Match, ship: str, round: int) -> str:
    """Name who held the ship in this round. The AI goes by its ship's name and its level."""
    names = in_round(names_in(t, match), round)
    return who(t, names, ship) + ("" if names[ship].human else f" ({names[ship].captain})")


def captains_of(t: Words, reviewed: Reviewed, ship: str) -> str:
    """Name those who held the ship in the battle's rounds, in turn. Of many, only the first and the last."""
    held = (captain_in(t, reviewed.match, ship, round) for round in _rounds_of(reviewed, ship))
    names = [name for name, _ in groupby(held)]
    return in_turn(t, names if len(names) <= 2 else [names[0], t("others"), names[-1]])


def stand_in_line(t: Words, reviewed: Reviewed, ship: str) -> str | None:
    """Say in how many rounds the AI flew the ship for its captain, if in any."""
    flown = sum(ship in reviewed.absences[round].flown for round in _rounds_of(reviewed, ship))
    told = t.plural(
        "This includes {n} round that the AI flew for the absent captain.",
        "This includes {n} rounds that the AI flew for the absent captain.",
        flown,
    )
    return small(told) if flown else None


def _rounds_of(reviewed: Reviewed, ship: str) -> list[int]:
    """Return the reviewed rounds that the ship began aloft, or the first round if there is none."""
    aloft = {played.round + 1 for played in reviewed.record.rounds if played.position.ship(ship).aloft}
    rounds = [each.round for each in reviewed.review.rounds]
    return [round for round in rounds if round in aloft] or rounds[:1]


def _user(match: Match, entrant: int | None) -> int | None:
    return None if entrant is None else match.scoring.entrants[entrant].user
