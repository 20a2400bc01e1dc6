"""Lets functions and classes take the released names of their arguments and attributes."""

import inspect
from collections.abc import Callable, Mapping
from functools import cache, reduce, wraps
from types import UnionType
from typing import Any, get_args

from bot.compat.table import ARGUMENTS


@cache
def with_released_arguments(function: Callable[..., Any]) -> Callable[..., Any]:
    """Wrap a function so that it takes each renamed argument under either name."""
    signature = inspect.signature(function)
    parameters = signature.parameters.values()
    old_names = {p.name: old for p in parameters if (old := ARGUMENTS.get(_type_name(p.annotation)))}
    if not old_names:
        return function
    new_names = {old: new for new, old in old_names.items()}

    def call(*args: Any, **kwargs: Any) -> Any:
        # Released names last, so that they win when dataclasses.replace passes both.
        named = sorted(kwargs.items(), key=lambda item: item[0] in new_names)
        return function(*args, **{new_names.get(name, name): value for name, value in named})

    async def call_async(*args: Any, **kwargs: Any) -> Any:
        return await call(*args, **kwargs)

    wrapper: Any = wraps(function)(call_async if inspect.iscoroutinefunction(function) else call)
    wrapper.__signature__ = signature.replace(
        parameters=[p.replace(name=old_names.get(p.name, p.name)) for p in parameters]
    )
    return wrapper  # type: ignore[no-any-return]


def add_released_attributes(cls: Any, aliases: Mapping[str, str]) -> None:
    """Give a class its released attribute names, and its methods the released argument names."""
    for name, member in list(vars(cls).items()):
        if inspect.isfunction(member):
            setattr(cls, name, with_released_arguments(member))
    for old, path in aliases.items():
        setattr(cls, old, _alias(*path.split(".")))


def _alias(*path: str) -> property:
    def put(self: object, value: object) -> None:
        setattr(reduce(getattr, path[:-1], self), path[-1], value)

    return property(lambda self: reduce(getattr, path, self), put)


def _type_name(annotation: object) -> str:
    annotation = get_args(annotation)[0] if isinstance(annotation, UnionType) else annotation
    return f"{annotation.__module__}.{annotation.__name__}" if isinstance(annotation, type) else ""
