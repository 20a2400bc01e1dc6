"""`airship simulate`: its options and its report."""

import json
import os
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal

import typer
from rich.console import Console
from rich.progress import track
from rich.table import Column, Table

from bot.ai import LEVELS, Level
from bot.engine.formats import dump_record
from bot.engine.layout import Teams
from bot.engine.position import MAX_ROUND_LIMIT, MAX_SHIPS, MIN_ROUND_LIMIT, MIN_SHIPS, HouseRules
from bot.shell.simulate.batch import Share, Simulation, Summary, share, summarise

MAX_GAMES = 1_000_000
MAX_JOBS = 256

_USUAL = HouseRules()
_RULES = "House rules"
_ENDINGS = {
    "guns": "gunfire",
    "fire": "fire",
    "rock": "a rock",
    "collision": "a collision",
    "most_ships": "round limit: most ships",
    "least_damage": "round limit: least damage",
    "level": "round limit: level",
}


def simulate(
    captains: Annotated[
        str, typer.Option(help=f"One for each ship, team-mates together: {', '.join(LEVELS)}.")
    ] = "normal,normal",
    games: Annotated[int, typer.Option(min=1, max=MAX_GAMES, help="How many battles to play.")] = 100,
    seed: Annotated[int, typer.Option(help="The same seed gives the same battles.")] = 0,
    teams: Annotated[Teams, typer.Option(help="With auto, four or six ships play as two teams.")] = "auto",
    clock: Annotated[
        Literal["round", "turn"], typer.Option(help="When fire and weather advance.", rich_help_panel=_RULES)
    ] = _USUAL.clock,
    damage: Annotated[
        Literal["half", "full"], typer.Option(help="How much of the d6 a hit does.", rich_help_panel=_RULES)
    ] = _USUAL.damage,
    doused_fire: Annotated[
        Literal["grows", "holds"],
        typer.Option(help="What a fire does in the round it is doused.", rich_help_panel=_RULES),
    ] = _USUAL.doused_fire,
    long_shot: Annotated[
        bool, typer.Option("--long-shot", help="A 20 at long range adds a d6.", rich_help_panel=_RULES)
    ] = _USUAL.long_shot,
    round_limit: Annotated[
        int,
        typer.Option(
            min=MIN_ROUND_LIMIT, max=MAX_ROUND_LIMIT, help="The last round.", rich_help_panel=_RULES
        ),
    ] = _USUAL.round_limit,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=MAX_JOBS, help="How many processes.", show_default="all cores")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the results as JSON.")] = False,
    record: Annotated[
        Path | None, typer.Option(metavar="FILE", dir_okay=False, help="Save the first battle's record.")
    ] = None,
) -> None:
    """Let AI captains fight many battles, changing seats, and report who won and how."""
    rules = HouseRules(clock, damage, doused_fire, long_shot, round_limit)
    simulation = Simulation(_levels(captains), teams, rules, seed)
    try:
        simulation.sides()
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--teams") from None
    if record:  # first, so that a bad path does not cost a long run
        _save(record, dump_record(simulation.record(0)))
    stderr = Console(stderr=True)
    played = track(
        simulation.run(games, jobs or os.cpu_count() or 1),
        description="Battles",
        total=games,
        console=stderr,
        transient=True,
        disable=not stderr.is_terminal,
    )
    summary = summarise(simulation, list(played))
    if as_json:
        typer.echo(json.dumps(asdict(summary), indent=2))
    else:
        _report(summary)


def _levels(captains: str) -> tuple[Level, ...]:
    known: dict[str, Level] = {level: level for level in LEVELS}
    names = captains.lower().replace(",", " ").split()
    for name in names:
        if name not in known:
            message = f"there is no captain {name!r}; choose from {', '.join(LEVELS)}"
            raise typer.BadParameter(message, param_hint="--captains")
    if not MIN_SHIPS <= len(names) <= MAX_SHIPS:
        message = f"name {MIN_SHIPS} to {MAX_SHIPS} captains, such as hard,normal (got {len(names)})"
        raise typer.BadParameter(message, param_hint="--captains")
    return tuple(known[name] for name in names)


def _save(file: Path, text: str) -> None:
    try:
        file.write_text(text, encoding="utf-8")
    except OSError as error:
        raise typer.BadParameter(f"cannot write {file}: {error.strerror}", param_hint="--record") from None


def _report(summary: Summary) -> None:
    console = Console(highlight=False)
    length = summary.rounds
    console.print(f"{summary.games} {'battle' if summary.games == 1 else 'battles'}, seed {summary.seed}")
    console.print(
        f"Rounds: median {length.median:g}, mean {length.mean:.1f}, 8 in 10 from {length.p10} to {length.p90}"
    )
    captains = {f"{n}. {captain.level}": captain.wins for n, captain in enumerate(summary.captains, 1)}
    seats = {s.ship if s.team == s.ship else f"{s.ship} ({s.team})": s.wins for s in summary.seats}
    endings = {_ENDINGS[ending]: share(count, summary.games) for ending, count in summary.endings.items()}
    for table in (
        _table("Captain", "Wins", {**captains, "drawn": summary.draws}),
        _table("Seat", "Wins", seats),
        _table("Ended by", "Battles", endings),
    ):
        console.print()
        console.print(table)


def _table(what: str, counted: str, rows: dict[str, Share]) -> Table:
    figures = (Column(title, justify="right", min_width=7) for title in (counted, "Share", "95% interval"))
    table = Table(Column(what, min_width=25), *figures, box=None, pad_edge=False)
    for name, row in rows.items():
        low, high = row.interval
        table.add_row(name, str(row.count), f"{row.share:.1%}", f"{low:.1%} to {high:.1%}")
    return table
