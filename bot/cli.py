"""The `airship` command. Each command imports its modules only when it runs, so that it starts quickly."""

import io
import sys
from pathlib import Path
from typing import Annotated, Any, Literal

import typer
from typer.core import TyperGroup

from bot.shell import fail, say


class _Commands(TyperGroup):
    """Adds `simulate` only when it is wanted, since merely declaring its options needs the AI."""

    def list_commands(self, ctx: Any) -> list[str]:
        return [*super().list_commands(ctx), "simulate"]

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name != "simulate":
            return super().get_command(ctx, cmd_name)
        from bot.shell.simulate import simulate

        alone = typer.Typer(add_completion=False)
        alone.command()(simulate)
        return typer.main.get_command(alone)


app = typer.Typer(
    cls=_Commands,
    help="Airship Battle: a Discord game master, and tools for hosts and table players.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # They can print local variables, which hold the token and seeds.
    context_settings={"help_option_names": ["-h", "--help"]},
)

_RecordFile = Annotated[
    Path, typer.Argument(metavar="FILE", help="The record attached to a match's last post.")
]


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"airship-battle {version('airship-battle')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    pass


@app.command()
def run(
    or_demo: Annotated[bool, typer.Option("--or-demo", help="Without a token, start the demo.")] = False,
) -> None:
    """Run the bot until it is stopped. Settings come from the environment and .env."""
    from bot.shell import hosting

    if or_demo and not hosting.has_token():
        say("DISCORD_TOKEN is not set (see .env.example), so this starts the demo, which needs no Discord.")
        demo()
    else:
        hosting.run()


@app.command()
def demo(
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="On loopback.", show_default="any free port")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = True,
) -> None:
    """Play in a simulated Discord, in the browser. Needs no token."""
    from bot.shell import hosting

    hosting.prepare_demo()

    import bot.demo

    bot.demo.main(port, browser)


@app.command()
def doctor() -> None:
    """Check that this machine can run the bot, and say how to fix what is wrong."""
    from bot.shell.doctor import doctor

    raise typer.Exit(doctor())


@app.command()
def backup(file: Annotated[Path, typer.Argument(metavar="FILE", help="Must not exist yet.")]) -> None:
    """Copy the database to FILE, and check the copy. Safe while the bot runs."""
    from bot.shell import hosting

    hosting.backup(file)


@app.command()
def restore(file: Annotated[Path, typer.Argument(metavar="FILE", help="A backup.")]) -> None:
    """Put a backup in the database's place, and keep the old one. Stop the bot first."""
    from bot.shell import hosting

    hosting.restore(file)


@app.command()
def forget(
    user: Annotated[
        int, typer.Argument(metavar="USER_ID", min=1, max=2**63 - 1, help="The person's Discord id.")
    ],
) -> None:
    """Remove all that is stored about a person, for good. Safe while the bot runs."""
    from bot.shell import hosting

    hosting.forget(user)


@app.command()
def status(as_json: Annotated[bool, typer.Option("--json", help="As one JSON object.")] = False) -> None:
    """Show whether the bot is at work. Exits with 1 if it is down or stuck."""
    from bot.shell import hosting

    raise typer.Exit(hosting.status(as_json))


@app.command()
def referee(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="One JSON request, or JSON Lines; - for standard input.")
    ],
    seed: Annotated[
        int | None, typer.Option(help="Makes the referee's own dice and the AI's orders repeatable.")
    ] = None,
) -> None:
    """Resolve rounds given as JSON. Exits with 1 if a request is refused, 2 if FILE cannot be read."""
    from bot.shell.referee import referee

    raise typer.Exit(referee(file, seed))


@app.command()
def verify(file: _RecordFile) -> None:
    """Check every roll and round of a record. Exits with 1 if one differs, 2 if FILE cannot be read."""
    from bot.shell import records

    raise typer.Exit(records.verify(file))


@app.command()
def replay(
    file: _RecordFile,
    out: Annotated[Path, typer.Option(writable=True, help="A .gif or .webp file.")] = Path("battle.gif"),
    language: Annotated[Literal["en", "pl"], typer.Option(help="Of the words in the picture.")] = "en",
) -> None:
    """Draw a record as an animation."""
    from bot.shell import records

    records.replay(file, out, language)


@app.command()
def review(
    file: _RecordFile,
    as_json: Annotated[bool, typer.Option("--json", help="As one JSON object.")] = False,
    chart: Annotated[
        Path | None, typer.Option(metavar="FILE", writable=True, help="Draw it to a .png or .webp file.")
    ] = None,
) -> None:
    """Show where a battle was won or lost, and how much of that was luck."""
    from bot.shell.review import review_record

    review_record(file, as_json, chart)


scenario_app = typer.Typer(help="Write and check scenarios of your own.", no_args_is_help=True)
app.add_typer(scenario_app, name="scenario")


@scenario_app.command("new")
def scenario_new(file: Annotated[Path, typer.Argument(metavar="FILE", help="Must not exist yet.")]) -> None:
    """Write a commented copy of the classic scenario, to edit."""
    from bot.shell import scenario

    scenario.new(file)


@scenario_app.command("check")
def scenario_check(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A scenario's TOML file, or a shipped one's name.")
    ],
    picture: Annotated[
        Path | None,
        typer.Option(metavar="OUT", writable=True, help="Draw the start to a .png, .webp or .jpg file."),
    ] = None,
) -> None:
    """Check a scenario. Exits with 1 if it is refused, 2 if there is no such file."""
    from bot.shell import scenario

    scenario.check(file, picture)


@app.command("print")
def print_kit(
    out: Annotated[Path, typer.Option(writable=True, help="A .pdf file.")] = Path("kit.pdf"),
    scenario: Annotated[
        str, typer.Option(metavar="NAME_OR_FILE", help="A shipped scenario, or a file.")
    ] = "classic",
    ships: Annotated[
        str | None,
        typer.Option(help="A class for each mat, such as cutter,ironclad.", show_default="those it can use"),
    ] = None,
    language: Annotated[
        Literal["en", "pl"] | None, typer.Option(case_sensitive=False, show_default="the locale's")
    ] = None,
    paper: Annotated[Literal["a4", "letter"], typer.Option(case_sensitive=False)] = "a4",
) -> None:
    """Make a PDF of the board, pieces and rules, to play at a table."""
    from bot.shell.print_kit import print_kit

    print_kit(out, scenario, ships, language, paper)


def main() -> None:
    # Letters that the console cannot show are escaped, instead of raising an error.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="airship")
    except OSError as error:  # Standard output may be a file on a full disk.
        fail(str(error), 2)
