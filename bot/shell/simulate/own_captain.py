"""A captain of your own, named on the command line as FILE.py:FUNCTION. Nothing else may load one."""

import importlib.util
import random
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from functools import cache
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType

from pydantic import ValidationError

from bot.ai import Captain
from bot.engine.formats import adapter
from bot.engine.position import Position
from bot.engine.sheet import IllegalSheet, Sheet, find_fault
from bot.scenarios.errors import cut_short
from bot.shell.referee import sheet_refusal


class CaptainFailed(Exception):
    """The captain could not be loaded, or gave no legal sheet. The message says why."""


@dataclass(frozen=True)
class OwnCaptain:
    """It holds only a name, so that it can be sent to a worker process, which loads the file for itself."""

    name: str  # This is FILE.py:FUNCTION, as it was typed.

    def __str__(self) -> str:
        return self.name

    @property
    def file(self) -> Path:
        return Path(self.name.rpartition(":")[0]).expanduser()  # A Windows path has a colon of its own.

    def load(self) -> Captain:
        """Import the file, once in each process, and return the function."""
        file, function = self.file, self.name.rpartition(":")[2]
        if not file.is_file():
            raise CaptainFailed(f"there is no file {file}")
        with _running(file, f"cannot import {file}"):
            module = _imported(file.resolve())
        captain: Captain | None = getattr(module, function, None)
        if not callable(captain):
            own = [
                name
                for name, value in vars(module).items()
                if callable(value) and getattr(value, "__module__", None) == module.__name__
            ]
            raise CaptainFailed(f"{file} has no function {function}; it has {', '.join(own) or 'none'}")
        return captain

    def __call__(self, position: Position, ship_id: str, rng: random.Random) -> Sheet:
        captain, who = self.load(), f"round {position.round}: {self}"
        with _running(self.file, f"{who} failed"):
            # It gets copies of the ships, so that a slip of its own cannot change the battle.
            given: object = captain(position.with_ships(deepcopy(position.ships)), ship_id, rng)
        if not isinstance(given, Sheet):
            raise CaptainFailed(f"{who} must return a bot.engine.Sheet, not {cut_short(repr(given))}")
        try:
            sheet = adapter(Sheet).validate_python(vars(given))
        except ValidationError as error:
            problem = error.errors()[0]
            cause = f"{problem['loc'][0]}: {problem['msg']} (found {cut_short(repr(problem['input']))})"
            raise CaptainFailed(f"{who} gave a wrong sheet: {cause}") from None
        if fault := find_fault(position, ship_id, sheet):
            raise CaptainFailed(f"{who} gave an illegal sheet: {sheet_refusal(IllegalSheet(ship_id, fault))}")
        return sheet


@cache
def _imported(file: Path) -> ModuleType:
    # The module gets a name of ours, since the file may be called bot.py or random.py.
    name = f"own_captain_{_imported.cache_info().currsize}"
    spec = importlib.util.spec_from_loader(name, SourceFileLoader(name, str(file)))
    assert spec and spec.loader
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@contextmanager
def _running(file: Path, blame: str) -> Iterator[None]:
    """Let the file's code import its neighbours and print without spoiling the report, and word its error."""
    file, path = file.resolve(), list(sys.path)
    sys.path.append(str(file.parent))
    try:
        with redirect_stdout(sys.stderr):
            yield
    except (Exception, SystemExit) as error:  # An exit would end a worker, and leave the rest waiting.
        lines = [
            frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(file)
        ]
        where = f" at line {lines[-1]}" if lines else ""
        raise CaptainFailed(f"{blame}{where}: {type(error).__name__}: {error}".removesuffix(": ")) from None
    finally:
        # Workers inherit the path, and a neighbour called bot.py would hide this package from them.
        sys.path[:] = path
