"""All against all: the order of the pairings, and the table."""

from collections import Counter
from collections.abc import Collection
from itertools import groupby

from bot.model.tournament import Row, SeedPair, Tournament, seeds_of

AT_ONCE = 3  # A captain has at most so many duels at once.
WIN, DRAW = 2, 1  # A win and a draw give so many points.


def schedule(captains: int) -> list[SeedPair]:
    """Return every pairing once, in rounds in which nobody plays twice. The top two seeds meet last."""
    # The circle method. With an odd number, whoever faces the spare seat sits the round out.
    circle = list(range(2, captains + captains % 2 + 1))
    pairings = []
    for _ in circle.copy():
        seats = [1, *circle]
        facing = [seeds_of(seats[at], seats[-1 - at]) for at in range(len(seats) // 2)]
        pairings += [seeds for seeds in facing if seeds[1] <= captains]
        circle.insert(0, circle.pop())
    return pairings


def next_pairings(tournament: Tournament) -> list[SeedPair]:
    """Return the pairings to make now. One with a captain who has withdrawn needs no duel, and no room."""
    busy = Counter(seed for pairing in tournament.open_pairings() for seed in pairing.seeds)
    made = {pairing.seeds for pairing in tournament.pairings}
    unmade = [seeds for seeds in schedule(len(tournament.contestants)) if seeds not in made]
    gone = {contestant.seed for contestant in tournament.contestants if contestant.withdrawn}
    chosen = [seeds for seeds in unmade if gone & {*seeds}]
    for seeds in unmade:
        if seeds not in chosen and all(busy[seed] < AT_ONCE for seed in seeds):
            busy.update(seeds)
            chosen.append(seeds)
    return chosen


def table(tournament: Tournament) -> list[Row]:
    """Return the rows, best first. A captain who has withdrawn keeps the points that they won."""
    rows = {seed: _row(tournament, seed, tournament.seeds) for seed in tournament.seeds}

    def rank(seed: int) -> int:
        return -rows[seed].points

    levels = [list(level) for _, level in groupby(sorted(rows, key=rank), rank)]
    return [rows[seed] for level in levels for seed in _break_tie(tournament, level, rows)]


def winner(tournament: Tournament) -> int | None:
    """Return who heads the table, unless even they have no point."""
    first = table(tournament)[0]
    return first.seed if first.points else None


def _break_tie(tournament: Tournament, level: list[int], rows: dict[int, Row]) -> list[int]:
    """Order by the points won from each other, again among those still level; then by wins, then by seed."""
    among = {seed: -_row(tournament, seed, level).points for seed in level}
    groups = [list(group) for _, group in groupby(sorted(level, key=among.__getitem__), among.__getitem__)]
    if len(groups) == 1:
        return sorted(level, key=lambda seed: (-rows[seed].wins, seed))
    return [seed for group in groups for seed in _break_tie(tournament, group, rows)]


def _row(tournament: Tournament, seed: int, against: Collection[int]) -> Row:
    own = [x for x in tournament.pairings if seed in x.seeds and x.opponent_of(seed) in against]
    results = [pairing.result for pairing in own if pairing.result]
    wins, draws = sum(x.winner == seed for x in results), sum(x.drawn for x in results)
    return Row(seed, wins, draws, len(results) - wins - draws, wins * WIN + draws * DRAW)
