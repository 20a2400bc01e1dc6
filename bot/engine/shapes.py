"""Annotations that say how the engine's values are read from JSON and written to it."""

from collections.abc import Mapping
from typing import Annotated, Any, NoReturn, TypeVar

from pydantic import ConfigDict, Field, PlainSerializer, PlainValidator, StrictInt, with_config
from pydantic_core import PydanticKnownError

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")

no_unknown_keys = with_config(ConfigDict(extra="forbid", serialize_by_alias=True))

Name = Annotated[str, Field(min_length=1, max_length=100)]
WholeSquare = tuple[StrictInt, StrictInt]


def _without_zeros(table: Mapping[_Key, int]) -> dict[_Key, int]:
    return {key: count for key, count in table.items() if count}


NO_ZEROS = PlainSerializer(_without_zeros, return_type=dict[str, int])


def omit_if(default: object) -> Any:
    """Leave the key out of JSON while it has this value, so that older formats stay as they are."""
    return Field(exclude_if=lambda value: value == default)


def _refuse(_: object) -> NoReturn:
    raise PydanticKnownError("unexpected_keyword_argument")


# A derived field is worked out from others. It is never written, and is refused as an unknown key if read.
Derived = Annotated[_Value, PlainValidator(_refuse), Field(exclude=True)]
