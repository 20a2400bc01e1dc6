"""`airship simulate`: its options, and the files that it writes."""

import json
import os
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated, Any, Literal

import typer
from rich.console import Console
from rich.progress import track

from bot.ai import LEVELS, Level
from bot.engine.formats import dump_record
from bot.engine.layout import Teams
from bot.engine.position import MAX_ROUND_LIMIT, MAX_SHIPS, MIN_ROUND_LIMIT, MIN_SHIPS
from bot.scenarios import SHIPPED, Scenario, shipped
from bot.scenarios.toml import fold
from bot.shell.scenario import open_scenario, save, tell_what_the_font_lacks
from bot.shell.simulate import report
from bot.shell.simulate.batch import Game, Simulation, Summary, summarise
from bot.text.catalogue import words

MAX_GAMES = 1_000_000
MAX_JOBS = 256

_RULES = "House rules (left out, each is as the scenario has it)"
_SCENARIO = "Scenario and ships"


def simulate(
    captains: Annotated[
        str | None,
        typer.Option(
            help=f"One for each ship, team-mates together: {', '.join(LEVELS)}.", show_default="normal,normal"
        ),
    ] = None,
    games: Annotated[int, typer.Option(min=1, max=MAX_GAMES, help="How many battles to play.")] = 100,
    seed: Annotated[int, typer.Option(help="The same seed gives the same battles.")] = 0,
    teams: Annotated[Teams, typer.Option(help="With auto, four or six ships play as two teams.")] = "auto",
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
            help=f"A scenario file, or one of {', '.join(SHIPPED)}.",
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
    """Let AI captains fight many battles, changing seats, and report who won and how."""
    ships_named = min(MAX_SHIPS, max(MIN_SHIPS, len(_class_names(ships or ""))))
    levels = _levels("normal," * ships_named if captains is None else captains)
    flags = {
        "clock": clock,
        "damage": damage,
        "doused_fire": doused_fire,
        "long_shot": long_shot or None,
        "round_limit": round_limit,
    }
    chosen: dict[str, Any] = {rule: value for rule, value in flags.items() if value is not None}
    simulations = [_simulation(scenario, "--scenario", levels, ships, teams, chosen, seed)]
    if against is not None:
        simulations.append(_simulation(against, "--against", levels, ships, teams, chosen, seed))
    # The files are checked first, so that a bad path does not cost a long run.
    if chart:
        _check_chart(chart)
    if record:
        _save_record(record, simulations[0])

    played = [_play(simulation, games, jobs) for simulation in simulations]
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


def _simulation(
    name: str,
    option: str,
    levels: tuple[Level, ...],
    ships: str | None,
    teams: Teams,
    rules: dict[str, Any],
    seed: int,
) -> Simulation:
    scenario = open_scenario(name)
    if len(levels) not in scenario.ship_counts:
        counts = ", ".join(map(str, scenario.ship_counts))
        message = f"{name} has no starts for {len(levels)} ships, only for {counts}; name so many --captains"
        raise typer.BadParameter(message, param_hint=option)
    classes = () if ships is None else _classes(ships, len(levels), scenario, name)
    simulation = Simulation(levels, teams, replace(scenario.rules, **rules), seed, scenario, classes)
    try:
        simulation.sides()
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--teams") from None
    return simulation


def _class_names(ships: str) -> list[str]:
    """Split at commas, or at spaces if there is no comma."""
    return [name.strip() for name in ships.split("," if "," in ships else None) if name.strip()]


def _classes(ships: str, captains: int, scenario: Scenario, name: str) -> tuple[str, ...]:
    """The key of each class, which may be named by its key or in either language."""
    known = {
        fold(spelling): key
        for key, each in scenario.classes.items()
        for spelling in (each.name.en, each.name.pl, key)
        if spelling
    }
    named = _class_names(ships)
    if unknown := [each for each in named if fold(each) not in known]:
        message = f"{name} has no class {unknown[0]!r}; choose from {', '.join(scenario.classes)}"
    elif len(named) != captains:
        message = f"name a class for each of the {captains} captains (got {len(named)})"
    elif any(opening.ship_class or opening.crew for opening in scenario.opening.ships.values()):
        message = f"{name} sets a ship's class or crew itself, in its [opening]"
    else:
        return tuple(known[fold(each)] for each in named)
    raise typer.BadParameter(message, param_hint="--ships")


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


def _play(simulation: Simulation, games: int, jobs: int | None) -> list[Game]:
    stderr = Console(stderr=True)
    played = simulation.run(games, jobs or os.cpu_count() or 1)
    if not stderr.is_terminal:  # With track's `disable`, older Rich still prints a blank line.
        return list(played)
    return list(track(played, "Battles", games, console=stderr, transient=True))


def _save_record(file: Path, simulation: Simulation) -> None:
    if simulation.scenario and simulation.scenario.opening.fixes_dice:
        message = "the scenario fixes the first wind or weather, so its record could not be verified"
        raise typer.BadParameter(message, param_hint="--record")
    try:
        # `write_file` is not used, because it would replace a device such as /dev/stdout with a file.
        file.write_bytes(dump_record(simulation.record(0)).encode())
    except OSError as error:
        raise typer.BadParameter(f"cannot write {file}: {error.strerror}", param_hint="--record") from None


def _check_chart(file: Path) -> None:
    if file.suffix.lower() not in (".png", ".webp"):
        raise typer.BadParameter(f"{file} must end in .png or .webp", param_hint="--chart")
    if not file.parent.is_dir():
        raise typer.BadParameter(
            f"cannot write {file}: there is no folder {file.parent}", param_hint="--chart"
        )


def _draw(
    file: Path, simulations: list[Simulation], summaries: list[Summary], played: list[list[Game]]
) -> None:
    from bot.render.pictures.scenario_texts import printable_scenario
    from bot.render.pictures.simulation_chart import Batch, draw_simulation_chart

    t, scenarios = words("en"), [simulation.scenario or shipped() for simulation in simulations]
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
    save(
        file,
        draw_simulation_chart(words("en"), batches, "png" if file.suffix.lower() == ".png" else "webp").data,
    )
