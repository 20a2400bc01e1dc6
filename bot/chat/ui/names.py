"""Names a match and its captains, so that each message says what it is about."""

from dataclasses import replace

from bot.model.match import Match, Seat, Stint
from bot.text.catalogue import Words
from bot.text.names import Name, Names, plain
from bot.text.terms import level_name

_RIVAL = 16  # A rival's name is cut to so many characters.


def place_line(t: Words, match: Match) -> str:
    # A match that awaits its thread is about to leave its channel.
    if not match.venue.channel or (match.venue.awaits_thread and match.under_way):
        return match.title(t)
    return t("Match {match} in {channel}", match=match.id, channel=f"<#{match.venue.channel}>")


def against(t: Words, match: Match, seat: Seat) -> str:
    """Return " vs Ola" in a duel with a person, so that one duel can be told from another."""
    others = [other for other in match.seats if other.ship != seat.ship]
    return f" {t('vs')} {plain(others[0].captain, _RIVAL)}" if len(others) == 1 and others[0].user else ""


def linked_name(t: Words, match: Match) -> str:
    """Return the match's name as a link to its channel."""
    name = match.title(t)
    return (
        f"[{name}](https://discord.com/channels/{match.venue.guild}/{match.venue.channel})"
        if match.venue.channel
        else name
    )


def names_in(t: Words, match: Match) -> Names:
    """Return the names of a match's ships and captains, with those who flew each ship before."""
    stints = match.battle.stints if match.battle else []
    return {
        seat.ship: replace(
            _name(t, seat),
            earlier=tuple(
                (_name(t, _seat_then(match, seat, x)), x.until) for x in stints if x.ship == seat.ship
            ),
        )
        for seat in match.seats
    }


def _name(t: Words, seat: Seat) -> Name:
    captain = t("AI, {level}", level=level_name(t, seat.ai)) if seat.ai else captain_name(t, seat)
    return Name(seat.ship_name, captain, human=seat.user is not None, moved_on=seat.moved_on)


def _seat_then(match: Match, now: Seat, stint: Stint) -> Seat:
    """Return a seat as an earlier captain had it. The ship has its name only if they chose that."""
    if stint.entrant is None:
        return Seat(ai=stint.ai)
    entrant = match.scoring.entrants[stint.entrant]
    ship_name = now.ship_name if entrant.user and now.named_by == entrant.user else ""
    return Seat(user=entrant.user, captain=entrant.captain, ship_name=ship_name)


def captain_name(t: Words, seat: Seat) -> str:
    """Return the name of a seat's human captain, who may have been forgotten."""
    return seat.captain if seat.user else t("Former captain")
