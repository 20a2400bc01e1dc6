"""Rates a match from its scoring alone, so that it can be rated again after a correction."""

from bot.model.match import Entrant, Match
from bot.standings.points import UNKNOWN, Strength, after_match, points_of


def rate(match: Match) -> dict[int, Strength]:
    """Give each entrant their change, or the reason for none. Returns the strengths that have moved."""
    scoring, moved = match.scoring, {}
    for entrant in scoring.entrants:
        if entrant.user is None:
            continue
        entrant.points = entrant.change = entrant.withheld = None
        if not took_part(entrant):
            entrant.withheld = "never_played"
            continue
        before, teams = entrant.strength or UNKNOWN, _line_up(match, entrant)
        if len(teams) == 1:
            entrant.withheld = "unopposed"
            continue
        places = {team: scoring.places[team] for team in teams}
        after = after_match(teams, places, team_of(match, entrant), agreed_draw=scoring.agreed_draw)
        if not may_gain(entrant) and (after[0] > before[0] or points_of(after) > points_of(before)):
            entrant.withheld = "too_few_rounds"
            continue
        entrant.points, entrant.change = points_of(after), points_of(after) - points_of(before)
        moved[entrant.user] = after
    return moved


def took_part(entrant: Entrant) -> bool:
    """Whether the match counts for them. For a starting captain it does, even if they stayed away."""
    return entrant.starter or entrant.rounds_played > 0


def team_of(match: Match, entrant: Entrant) -> str:
    return match.sky.ship(entrant.first_ship).team


def _line_up(match: Match, entrant: Entrant) -> dict[str, list[Strength]]:
    """Return each team's strengths as they count for this entrant, whose own comes first.

    An opponent who never gave an order counts only by finishing ahead, so nobody gains from them.
    """
    scoring, own = match.scoring, team_of(match, entrant)
    # A ship is as strong as its first captain, so that handing it on changes nothing for the others.
    ships = {x.first_ship: x.strength for x in reversed(scoring.entrants)}
    teams = {own: [entrant.strength or UNKNOWN]}
    for ship in match.sky.ships:
        not_ahead = ship.team != own and scoring.places[ship.team] >= scoring.places[own]
        if ship.id != entrant.first_ship and not (not_ahead and ship.id in scoring.idle):
            teams.setdefault(ship.team, []).append(ships.get(ship.id) or UNKNOWN)
    return teams


def may_gain(entrant: Entrant) -> bool:
    return entrant.rounds_played > 0 and 2 * entrant.rounds_played >= entrant.rounds
