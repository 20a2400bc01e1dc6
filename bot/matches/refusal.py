"""A request that changes nothing, with the reason to tell the player."""

from collections.abc import Callable

from bot.text.catalogue import Words, words


class Refusal(Exception):
    def __init__(self, reason: Callable[[Words], str], *, orders_for: int | None = None) -> None:
        super().__init__(reason(words("en")))
        self.reason = reason  # put into words later, in the language of whoever asked
        self.orders_for = orders_for  # a match whose current panel is what the player wants
