"""The results of `airship simulate` as tables, and as the rows of its chart."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rich.console import Console
from rich.table import Column, Table

from bot.shell.simulate.batch import CaptainResult, Share, Summary, share
from bot.shell.simulate.figures import STALL, Habits

_ENDINGS = {
    "guns": "gunfire",
    "fire": "fire",
    "rock": "a rock",
    "collision": "a collision",
    "beacon": "the beacon",
    "most_points": "round limit: most points",
    "most_ships": "round limit: most ships",
    "least_damage": "round limit: least damage",
    "level": "round limit: level",
}
_AT_THE_LIMIT = ("most_points", "most_ships", "least_damage", "level")
_NOTHING = "-"


class Figure(NamedTuple):
    label: str
    value: float | None
    unit: str = ""

    def __str__(self) -> str:
        return _NOTHING if self.value is None else f"{round(self.value, 1):g}{self.unit}"


def figure_rows(summary: Summary) -> list[Figure]:
    """How the battles go, for the table and the chart."""
    if not (figures := summary.figures):
        return []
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
    """Each captain's wins, and the draws."""
    return {**{name: captain.wins for name, captain in _captains(summary).items()}, "drawn": summary.draws}


def print_report(summary: Summary) -> None:
    """One scenario's results in full."""
    console, length = _console(), summary.rounds
    console.print(f"{_heading(summary)}, {summary.scenario}")
    console.print(
        f"Rounds: median {length.median:g}, mean {length.mean:.1f}, 8 in 10 from {length.p10} to {length.p90}"
    )
    habits = {name: _habit_cells(each.habits) for name, each in _captains(summary).items() if each.habits}
    for table in (
        _shares("Captain", "Wins", wins(summary)),
        _shares("Seat", "Wins", _seats(summary)),
        _shares("Ended by", "Battles", _endings(summary)),
        _table("How the battles go", [""], {row.label: [str(row)] for row in figure_rows(summary)}),
        _table("How they fight", ["Speed", "Fires from", "Sails", "Douses", "Repairs"], habits),
    ):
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
        "Captain's wins (95% interval)": [_with_intervals(wins(summary)) for summary in summaries],
        "Seat's wins": [_with_intervals(_seats(summary)) for summary in summaries],
        "Ended by": [{name: f"{row.share:.1%}" for name, row in _endings(s).items()} for s in summaries],
        "How the battles go": [
            {row.label: str(row) for row in figure_rows(summary)} for summary in summaries
        ],
    }
    table = _table("", names, {})
    for title, columns in sections.items():
        table.add_row(title, style="bold")
        for label in dict.fromkeys(label for column in columns for label in column):
            table.add_row(f"  {label}", *(column.get(label, _NOTHING) for column in columns))
    console.print()
    console.print(table)


def _console() -> Console:
    return Console(highlight=False, markup=False, emoji=False)  # A scenario's name is plain text.


def _heading(summary: Summary) -> str:
    return f"{summary.games} {'battle' if summary.games == 1 else 'battles'}, seed {summary.seed}"


def _captains(summary: Summary) -> dict[str, CaptainResult]:
    return {
        f"{n}. {captain.level}" + (f", {captain.ship_class}" if captain.ship_class else ""): captain
        for n, captain in enumerate(summary.captains, 1)
    }


def _seats(summary: Summary) -> dict[str, Share]:
    return {s.ship if s.team == s.ship else f"{s.ship} ({s.team})": s.wins for s in summary.seats}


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
