"""The person who taps a control or runs a command, and the refusal that they may get."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.text.catalogue import Language, Words, words


@dataclass(frozen=True)
class Player:
    id: int
    name: str
    language: Language = "en"  # The language of their Discord.
    moderator: bool = False


class Refusal(Exception):
    """A request changed nothing. `reason` words why, in the language of whoever asked."""

    def __init__(self, reason: Callable[[Words], str], *, orders_for: int | None = None) -> None:
        super().__init__(reason(words("en")))
        self.reason = reason
        self.orders_for = orders_for  # The answer offers this match's current panel.
