"""`airship simulate`: its options, and the files that it writes."""

import json
import os
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated, Any, Literal

import typer
from rich.console import Console
from rich.progress import track

from bot.ai import LEVELS
from bot.engine.formats import dump_record
from bot.engine.position import MAX_ROUND_LIMIT, MIN_ROUND_LIMIT
from bot.scenarios import MISSIONS, SHIPPED, Scenario
from bot.shell import fail
from bot.shell.output import format_of, save
from bot.shell.scenario import open_scenario, read_classes, tell_what_the_font_lacks
from bot.shell.simulate import report, seats
from bot.shell.simulate.batch import Game, Simulation, Summary, summarise
from bot.shell.simulate.own_captain import CaptainFailed, OwnCaptain
from bot.text.catalogue import words

MAX_GAMES = 1_000_000
MAX_JOBS = 256

_RULES = "House rules (left out, each is as the scenario has it)"
_SCENARIO = "Scenario and ships"


def simulate(
    captains: Annotated[
        str | None,
        typer.Option(
            help=f"One for each ship, team-mates together: {', '.join(LEVELS)}, or FILE.py:FUNCTION. "
            "If the scenario fixes the sides, one for each open seat, or one for them all.",
            show_default="all normal",
        ),
    ] = None,
    games: Annotated[int, typer.Option(min=1, max=MAX_GAMES, help="How many battles to play.")] = 100,
    seed: Annotated[int, typer.Option(help="The same seed gives the same battles.")] = 0,
    teams: Annotated[
        str,
        typer.Option(
            metavar="[auto|alone|two|three|2v3]",
            help="Equal teams, or each side's size. With auto, four or six ships play as two teams.",
        ),
    ] = "auto",
    clock: Annotated[
        Literal["round", "turn"] | None,
        typer.Option(help="When fire and weather advance.", rich_help_panel=_RULES),
    ] = None,
    damage: Annotated[
        Literal["half", "full"] | None,
        typer.Option(help="How much of the d6 a hit does.", rich_help_panel=_RULES),
    ] = None,
    doused_fire: Annotated[
        Literal["grows", "holds"] | None,
        typer.Option(help="What a fire does in the round it is doused.", rich_help_panel=_RULES),
    ] = None,
    long_shot: Annotated[
        bool, typer.Option("--long-shot", help="A 20 at long range adds a d6.", rich_help_panel=_RULES)
    ] = False,
    round_limit: Annotated[
        int | None,
        typer.Option(
            min=MIN_ROUND_LIMIT, max=MAX_ROUND_LIMIT, help="The last round.", rich_help_panel=_RULES
        ),
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=MAX_JOBS, help="How many processes.", show_default="all cores")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the results as JSON.")] = False,
    record: Annotated[
        Path | None, typer.Option(metavar="FILE", dir_okay=False, help="Save the first battle's record.")
    ] = None,
    scenario: Annotated[
        str,
        typer.Option(
            metavar="NAME_OR_FILE",
            help=f"A scenario file, or one of {', '.join(SHIPPED + MISSIONS)}.",
            rich_help_panel=_SCENARIO,
        ),
    ] = "classic",
    ships: Annotated[
        str | None,
        typer.Option(
            help="A class for each captain, in the same order, such as cutter,ironclad.",
            rich_help_panel=_SCENARIO,
        ),
    ] = None,
    against: Annotated[
        str | None,
        typer.Option(
            metavar="NAME_OR_FILE",
            help="A second scenario, to set beside the first.",
            rich_help_panel=_SCENARIO,
        ),
    ] = None,
    chart: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", dir_okay=False, writable=True, help="Draw the results, as .png or .webp."
        ),
    ] = None,
) -> None:
    """Let AI captains fight many battles, and report who won and how."""
    named = None if captains is None else seats.read_captains(captains)
    classes = None if ships is None else read_classes(ships)
    teams = teams.lower()
    flags = {
        "clock": clock,
        "damage": damage,
        "doused_fire": doused_fire,
        "long_shot": long_shot or None,
        "round_limit": round_limit,
    }
    chosen: dict[str, Any] = {rule: value for rule, value in flags.items() if value is not None}
    names = {"--scenario": scenario} | ({} if against is None else {"--against": against})
    scenarios = {option: open_scenario(name) for option, name in names.items()}
    simulations = []
    for option, each in scenarios.items():
        usual = seats.usual_count(each, list(scenarios.values()), teams, len(classes or ()))
        flyers = seats.captains_of(each, named, teams, usual)
        _check_count(each, names[option], option, len(flyers))
        seats.check_teams(each, names[option], len(flyers), teams)
        keys = () if classes is None else seats.classes_of(each, names[option], classes, len(flyers))
        simulations.append(Simulation(flyers, teams, replace(each.rules, **chosen), seed, each, keys))
    # The files are checked first, so that a bad path does not cost a long run.
    if chart:
        format_of(chart, "--chart", "png", "webp")
    _load_own_captains(named or ())
    try:
        if record:
            _save_record(record, simulations[0])
        played = [_play(simulation, games, jobs) for simulation in simulations]
    except CaptainFailed as error:
        fail(str(error))
    summaries = list(map(summarise, simulations, played))
    if as_json:
        other = {"against": asdict(summaries[1])} if against is not None else {}
        typer.echo(json.dumps(asdict(summaries[0]) | other, indent=2))
    elif against is not None:
        report.print_comparison(summaries)
    else:
        report.print_report(summaries[0])
    if chart:
        _draw(chart, simulations, summaries, played)


def _check_count(scenario: Scenario, name: str, option: str, ships: int) -> None:
    if ships not in scenario.ship_counts:
        counts = ", ".join(map(str, scenario.ship_counts))
        message = f"{name} has no starts for {ships} ships, only for {counts}; name so many --captains"
        raise typer.BadParameter(message, param_hint=option)


def _load_own_captains(captains: Sequence[seats.Flyer]) -> None:
    try:
        for captain in captains:
            if isinstance(captain, OwnCaptain):
                captain.load()
    except CaptainFailed as error:
        fail(str(error), 2)


def _play(simulation: Simulation, games: int, jobs: int | None) -> list[Game]:
    stderr = Console(stderr=True)
    played = simulation.run(games, jobs or os.cpu_count() or 1)
    if not stderr.is_terminal:  # With track's `disable`, older Rich still prints a blank line.
        return list(played)
    return list(track(played, "Battles", games, console=stderr, transient=True))


def _save_record(file: Path, simulation: Simulation) -> None:
    if simulation.scenario.opening.fixes_dice:
        message = "the scenario fixes the first wind or weather, so its record could not be verified"
        raise typer.BadParameter(message, param_hint="--record")
    try:
        # `write_file` is not used, because it would replace a device such as /dev/stdout with a file.
        file.write_bytes(dump_record(simulation.record(0)).encode())
    except OSError as error:
        raise typer.BadParameter(f"cannot write {file}: {error.strerror}", param_hint="--record") from None


def _draw(
    file: Path, simulations: list[Simulation], summaries: list[Summary], played: list[list[Game]]
) -> None:
    from bot.render.pictures.scenario_texts import printable_scenario
    from bot.render.pictures.simulation_chart import Batch, draw_simulation_chart

    t, scenarios = words("en"), [simulation.scenario for simulation in simulations]
    batches = [
        Batch(
            printable_scenario(t, scenario).name(t),
            [game.rounds for game in games],
            [(who, wins.count) for who, wins in report.wins(summary).items()],
            report.figure_rows(summary),
        )
        for scenario, summary, games in zip(scenarios, summaries, played, strict=True)
    ]
    for scenario in scenarios:
        tell_what_the_font_lacks(t, scenario, t)
    save(file, draw_simulation_chart(t, batches, format_of(file, "--chart", "png", "webp")).data)
