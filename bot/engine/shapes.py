"""Annotations that say how the engine's values are read from JSON and written to it."""

from typing import Annotated, Any, NoReturn, TypeVar

from pydantic import ConfigDict, Field, PlainValidator, with_config
from pydantic_core import PydanticKnownError

_Value = TypeVar("_Value")

no_unknown_keys = with_config(ConfigDict(extra="forbid", serialize_by_alias=True))

Name = Annotated[str, Field(min_length=1, max_length=100)]


def omit_if(default: object) -> Any:
    """Leave the key out of JSON while it has this value, so that older formats stay as they are."""
    return Field(exclude_if=lambda value: value == default)


def _refuse(_: object) -> NoReturn:
    raise PydanticKnownError("unexpected_keyword_argument")


# A derived field is worked out from others. It is never written, and is refused as an unknown key if read.
Derived = Annotated[_Value, PlainValidator(_refuse), Field(exclude=True)]
