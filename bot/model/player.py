"""The person who taps a control or runs a command."""

from dataclasses import dataclass

from bot.text.catalogue import Language


@dataclass(frozen=True)
class Player:
    id: int
    name: str
    language: Language = "en"  # of their Discord
    moderator: bool = False
