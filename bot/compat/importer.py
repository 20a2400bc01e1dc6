"""An import hook that serves the table's released modules and names from where they live now."""

import sys
from collections.abc import Iterable, Sequence
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from types import FunctionType, ModuleType
from typing import Any, cast

from bot.compat.table import ATTRIBUTES, MODULES, NAMES

_KNOWN = {*MODULES, *(name.rpartition(".")[0] for name in (*NAMES, *ATTRIBUTES))}


def install() -> None:
    if not any(isinstance(finder, _Finder) for finder in sys.meta_path):
        sys.meta_path.insert(0, _Finder())


class _Finder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in _KNOWN:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec is None or spec.loader is None:  # a folder left over from an old checkout has no loader
            return ModuleSpec(name, cast(Any, _MovedLoader()))
        spec.loader = cast(Any, _KeptLoader(spec.loader))
        return spec


class _KeptLoader:
    """Loads a module that still exists, then adds what it and its classes have lost."""

    def __init__(self, loader: Any) -> None:
        self._loader = loader

    def __getattr__(self, name: str) -> Any:
        return getattr(self._loader, name)

    def exec_module(self, module: ModuleType) -> None:
        from bot.compat.arguments import add_released_attributes

        self._loader.exec_module(module)
        vars(module).setdefault("__getattr__", partial(_lost, module))
        for path, aliases in ATTRIBUTES.items():
            home, _, name = path.rpartition(".")
            if home == module.__name__:
                add_released_attributes(getattr(module, name), aliases)


class _MovedLoader:
    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _MovedModule(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        """There is nothing to run: each name is looked up when it is asked for."""


class _MovedModule(ModuleType):
    """Reads and sets each name where it lives now. Deleting one undoes a setting, as `mock.patch` expects."""

    _replaced: dict[str, list[object]]

    def __init__(self, name: str) -> None:
        super().__init__(name)
        vars(self)["_replaced"] = {}

    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            return dir(self)
        return _released(self.__name__, MODULES.get(self.__name__), name)

    def __setattr__(self, name: str, value: object) -> None:
        if place := _place(self.__name__, MODULES.get(self.__name__), name):
            self._replaced.setdefault(name, []).append(getattr(*place))
            setattr(*place, value)
        else:
            super().__setattr__(name, value)

    def __delattr__(self, name: str) -> None:
        place = _place(self.__name__, MODULES.get(self.__name__), name)
        if place and self._replaced.get(name):
            setattr(*place, self._replaced[name].pop())
        else:
            super().__delattr__(name)

    def __dir__(self) -> list[str]:
        moved = dir(import_module(MODULES[self.__name__])) if self.__name__ in MODULES else []
        return _public(self.__name__, moved)


def _public(module: str, present: Iterable[str]) -> list[str]:
    """Return what `from module import *` gives: these names, and those that have left it."""
    renamed = [name for home, _, name in (old.rpartition(".") for old in NAMES) if home == module]
    return sorted({name for name in (*present, *renamed) if not name.startswith("_")})


def _lost(module: ModuleType, name: str) -> Any:
    if name == "__all__":
        return _public(module.__name__, vars(module))
    return _released(module.__name__, None, name)


def _place(module: str, moved_to: str | None, name: str) -> tuple[ModuleType, str] | None:
    """Return the module that holds a released name today, and what it is called there."""
    if path := NAMES.get(f"{module}.{name}"):
        home, _, new_name = path.rpartition(".")
        return import_module(home), new_name
    if moved_to and not name.startswith("__") and hasattr(import_module(moved_to), name):
        return import_module(moved_to), name
    return None


def _released(module: str, moved_to: str | None, name: str) -> Any:
    from bot.compat.arguments import with_released_arguments

    place = _place(module, moved_to, name)
    if place is None:
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    value = getattr(*place)
    return with_released_arguments(value) if isinstance(value, FunctionType) else value
