"""Why a scenario file is refused, kept in a form that can be told in either language."""

import json
from decimal import Decimal
from itertools import islice

from bot.text.catalogue import Words, words

KeyPath = tuple[str | int, ...]


class BadScenario(ValueError):
    """A scenario that cannot be used. `explain` gives the place and the cause; `str` gives them in English.

    `cause` is a catalogue message and `values` fill it in. They quote the file, so escape them for Discord.
    """

    def __init__(
        self, cause: str, /, *, path: KeyPath = (), line: int | None = None, **values: object
    ) -> None:
        super().__init__(cause)
        self.cause, self.values = cause, values
        self.path, self.line = path, line

    def explain(self, t: Words) -> str:
        place = [t("line {n}", n=self.line)] if self.line else []
        if keys := [step for step in self.path if isinstance(step, str)]:
            place.append(cut_short(".".join(keys)))
        if indexes := [step for step in self.path if isinstance(step, int)]:
            n = indexes[0] + 1
            place.append(t("row {n}", n=n) if keys[-1] == "rocks" else t("entry {n}", n=n))
        cause = t(self.cause, **self.values)
        return f"{', '.join(place)}: {cause}" if place else cause

    def __str__(self) -> str:
        return self.explain(words("en"))


def cut_short(text: str, limit: int = 60) -> str:
    """A piece of the file, short enough to quote."""
    return text if len(text) <= limit else f"{text[: limit - 1]}…"


def quoted(value: object) -> str:
    """A value much as it stood in the file."""
    if isinstance(value, Decimal):
        return cut_short(str(value))
    # Only the start is encoded, because the whole value may be nested too deep to encode.
    pieces = json.JSONEncoder(ensure_ascii=False, default=str).iterencode(value)
    return cut_short("".join(islice(pieces, 100)))
