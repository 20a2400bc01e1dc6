"""Who fights with whom, from a lobby's options and its captains' picks."""

from collections import Counter

from bot.engine.layout import SHIP_IDS, TEAM_IDS, team_ids
from bot.model.match import Match


def sides(match: Match) -> tuple[str, ...]:
    """Return each seat's team as the lobby stands. A ship that fights alone has its letter for a team.

    Whoever has not picked fills up the smallest team, in the order of joining.
    """
    split, picks = match.options.teams, [seat.team for seat in match.seats]
    alone = tuple(SHIP_IDS[: len(picks)])
    if split == "alone":
        return alone
    if split == "auto" and not any(picks):
        return team_ids(len(picks), split) or alone
    teams = TEAM_IDS if split == "three" or TEAM_IDS[-1] in picks else TEAM_IDS[:2]
    sizes, vacancies = Counter(picks), []
    for _ in range(sizes[None]):
        smallest = min(teams, key=sizes.__getitem__)
        sizes[smallest] += 1
        vacancies.append(smallest)
    free = iter(sorted(vacancies, key=teams.index))
    filled = tuple(pick or next(free) for pick in picks)
    return alone if not any(picks) and len(set(filled)) == len(filled) else filled


def teams_on_offer(match: Match) -> tuple[str, ...]:
    """Return the teams that a captain can pick."""
    return {"alone": (), "two": TEAM_IDS[:2]}.get(match.options.teams, TEAM_IDS)
