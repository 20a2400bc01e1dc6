"""The arithmetic of ratings: openskill's Plackett-Luce model, and points as players see them."""

from collections.abc import Mapping, Sequence

from openskill.models import PlackettLuce

Strength = tuple[float, float]  # These are openskill's mu and sigma.

_MODEL = PlackettLuce()
_POINTS_PER_MU = 40
UNKNOWN: Strength = _MODEL.mu, _MODEL.sigma  # Someone who has no rating yet starts with this.


def points_of(strength: Strength) -> int:
    """Return openskill's cautious estimate, scaled so that a newcomer has 1000."""
    return round(1000 + _POINTS_PER_MU * _MODEL.rating(*strength).ordinal())


def with_points(strength: Strength, wanted: int) -> Strength:
    """Return a strength that is as sure as this one, and has these points."""
    return strength[0] + (wanted - points_of(strength)) / _POINTS_PER_MU, strength[1]


def after_match(
    teams: Mapping[str, Sequence[Strength]], places: Mapping[str, int], own: str, *, agreed_draw: bool
) -> Strength:
    """Return the new strength of the first captain of team `own`. Teams may differ in size."""
    rated = _MODEL.rate(
        [[_MODEL.rating(*strength) for strength in team] for team in teams.values()],
        ranks=[float(places[team]) for team in teams],
    )
    before, new = teams[own][0], rated[[*teams].index(own)][0]
    # Points also grow as a rating becomes surer. That must reward neither a defeat nor agreeing to stop.
    after = new.mu, before[1] if agreed_draw else new.sigma
    others = [place for team, place in places.items() if team != own]
    change = points_of(after) - points_of(before)
    last, first = 0 < places[own] >= max(others), places[own] < min(others)
    if (last and change > 0) or (first and change < 0):
        return before
    return after
