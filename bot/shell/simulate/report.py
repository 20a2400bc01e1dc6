"""The results of `airship simulate` as tables, and as the rows of its chart."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rich.console import Console
from rich.table import Column, Table

from bot.shell.simulate.batch import CaptainResult, Share, SideResult, Summary, share
from bot.shell.simulate.figures import STALL, Habits

_ENDINGS = {
    "guns": "gunfire",
    "fire": "fire",
    "rock": "a rock",
    "collision": "a collision",
    "beacon": "the beacon",
    "harbour": "the harbour",
    "protected_fell": "a protected ship's fall",
    "held_out": "round limit: held out",
    "out_of_time": "round limit: out of time",
    "most_points": "round limit: most points",
    "most_ships": "round limit: most ships",
    "least_damage": "round limit: least damage",
    "level": "round limit: level",
}
_AT_THE_LIMIT = ("most_points", "most_ships", "least_damage", "level", "held_out", "out_of_time")
_NOTHING = "-"


class Figure(NamedTuple):
    label: str
    value: float | None
    unit: str = ""

    def __str__(self) -> str:
        return _NOTHING if self.value is None else f"{round(self.value, 1):g}{self.unit}"


def figure_rows(summary: Summary) -> list[Figure]:
    """How the battles go, for the table and the chart."""
    figures = summary.figures
    at_the_limit = sum(summary.endings.get(ending, 0) for ending in _AT_THE_LIMIT)
    return [
        Figure("Round of the first shot, median", figures.first_shot),
        Figure("Rounds with no shot, mean", figures.quiet_rounds),
        Figure("Rounds the first to fall waits, median", figures.first_fallen_waits),
        _percent("Ships that set sails", figures.habits.sails),
        _percent("Ships that douse", figures.habits.dousing),
        _percent("Ships that repair", figures.habits.repairs),
        _percent("Battles decided by the round limit", at_the_limit / summary.games),
        _percent("Battles with no shot", figures.battles_without_a_shot / summary.games),
        _percent(f"Battles that stall for {STALL} rounds", figures.stalls / summary.games),
    ]


def wins(summary: Summary) -> dict[str, Share]:
    """Each side's wins, and the draws."""
    return {**{name: side.wins for name, side in _sides(summary).items()}, "drawn": summary.draws}


def print_report(summary: Summary) -> None:
    """One scenario's results in full."""
    console, length = _console(), summary.rounds
    console.print(f"{_heading(summary)}, {summary.scenario}")
    console.print(
        f"Rounds: median {length.median:g}, mean {length.mean:.1f}, 8 in 10 from {length.p10} to {length.p90}"
    )
    habits = {name: _habit_cells(each.habits) for name, each in _captains(summary).items()}
    for table in (
        _shares(_who([summary]), "Wins", wins(summary)),
        _shares("Seat", "Wins", _seats(summary)),
        _table("In a battle, mean", ["Points", "Falls"], _scores(summary)),
        _shares("Star", "Battles", _stars(summary)),
        _shares("Ended by", "Battles", _endings(summary)),
        _table("How the battles go", [""], {row.label: [str(row)] for row in figure_rows(summary)}),
        _table("How they fight", ["Speed", "Fires from", "Sails", "Douses", "Repairs"], habits),
    ):
        if table.rows:
            console.print()
            console.print(table)


def print_comparison(summaries: Sequence[Summary]) -> None:
    """The results of scenarios side by side."""
    console, names = _console(), [summary.scenario for summary in summaries]
    console.print(f"{_heading(summaries[0])}, in each scenario")
    sections = {
        "Rounds": [
            {"median": f"{r.median:g}", "mean": f"{r.mean:.1f}", "8 in 10": f"{r.p10} to {r.p90}"}
            for r in (summary.rounds for summary in summaries)
        ],
        f"{_who(summaries)}'s wins (95% interval)": [_with_intervals(wins(summary)) for summary in summaries],
        "Seat's wins": [_with_intervals(_seats(summary)) for summary in summaries],
        "Points and falls, mean": [
            {name: ", ".join(cells) for name, cells in _scores(s).items()} for s in summaries
        ],
        "Stars": [_with_intervals(_stars(summary)) for summary in summaries],
        "Ended by": [{name: f"{row.share:.1%}" for name, row in _endings(s).items()} for s in summaries],
        "How the battles go": [
            {row.label: str(row) for row in figure_rows(summary)} for summary in summaries
        ],
    }
    table = _table("", names, {})
    for title, columns in sections.items():
        if any(columns):
            table.add_row(title, style="bold")
        for label in dict.fromkeys(label for column in columns for label in column):
            table.add_row(f"  {label}", *(column.get(label, _NOTHING) for column in columns))
    console.print()
    console.print(table)


def _console() -> Console:
    return Console(highlight=False, markup=False, emoji=False)  # A scenario's name is plain text.


def _heading(summary: Summary) -> str:
    return f"{summary.games} {'battle' if summary.games == 1 else 'battles'}, seed {summary.seed}"


def _who(summaries: Sequence[Summary]) -> str:
    return "Captain" if all(len(each.sides) == len(each.captains) for each in summaries) else "Side"


def _captains(summary: Summary) -> dict[str, CaptainResult]:
    return {f"{each.ship or n}. {_flying(each)}": each for n, each in enumerate(summary.captains, 1)}


def _sides(summary: Summary) -> dict[str, SideResult]:
    """The sides by name, as in "sun (ABC): hard + easy", or "1+2. hard" if they change seats."""
    sides = {}
    for side in summary.sides:
        mates = [summary.captains[n - 1] for n in side.captains]
        ships = "".join(mate.ship or "" for mate in mates)
        label = f"{side.team} ({ships}):" if side.team else f"{'+'.join(map(str, side.captains))}."
        sides[f"{label} {' + '.join(dict.fromkeys(map(_flying, mates)))}"] = side
    return sides


def _flying(captain: CaptainResult) -> str:
    return f"{captain.level}, {captain.ship_class}" if captain.ship_class else captain.level


def _seats(summary: Summary) -> dict[str, Share]:
    """Each seat's wins, unless captains keep their seats, when these are the sides' wins over again."""
    if summary.captains[0].ship:
        return {}
    return {s.ship if s.team == s.ship else f"{s.ship} ({s.team})": s.wins for s in summary.seats}


def _scores(summary: Summary) -> dict[str, list[str]]:
    return {
        name: [str(Figure("", side.points)), str(Figure("", side.falls))]
        for name, side in _sides(summary).items()
        if side.points is not None
    }


def _stars(summary: Summary) -> dict[str, Share]:
    return {star.feat: star.earned for star in summary.stars}


def _endings(summary: Summary) -> dict[str, Share]:
    return {_ENDINGS[ending]: share(count, summary.games) for ending, count in summary.endings.items()}


def _percent(label: str, part: float | None) -> Figure:
    return Figure(label, None if part is None else 100 * part, "%")


def _habit_cells(habits: Habits) -> list[str]:
    means = (Figure("", value) for value in (habits.speed, habits.shot_distance))
    return [
        *map(str, means),
        *(str(_percent("", part)) for part in (habits.sails, habits.dousing, habits.repairs)),
    ]


def _with_intervals(rows: dict[str, Share]) -> dict[str, str]:
    return {
        name: f"{row.share:.1%} ({100 * row.interval[0]:.0f} to {100 * row.interval[1]:.0f})"
        for name, row in rows.items()
    }


def _shares(what: str, counted: str, rows: dict[str, Share]) -> Table:
    cells = {
        name: [str(row.count), f"{row.share:.1%}", f"{row.interval[0]:.1%} to {row.interval[1]:.1%}"]
        for name, row in rows.items()
    }
    return _table(what, [counted, "Share", "95% interval"], cells)


def _table(what: str, titles: Iterable[str], rows: dict[str, list[str]]) -> Table:
    figures = (Column(title, justify="right", min_width=7) for title in titles)
    table = Table(Column(what, min_width=25), *figures, box=None, pad_edge=False)
    for name, cells in rows.items():
        table.add_row(name, *cells)
    return table
