"""The `airship` command. Each command imports its own modules, so that none waits for another's."""

import io
import sys
from typing import Annotated

import typer

app = typer.Typer(
    help="Airship Battle: a Discord game master, and tools for hosts and table players.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # they can print local variables, and those hold the token and seeds
    context_settings={"help_option_names": ["-h", "--help"]},
)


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


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(
            errors="backslashreplace"
        )  # a console that lacks a letter is no reason to stop
    app(prog_name="airship")
