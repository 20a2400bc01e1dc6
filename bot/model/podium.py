"""A closed season's podium that is still to be posted."""

from bot.model.match import Stored
from bot.text.catalogue import Language


class PodiumNotice(Stored):
    guild: int
    season: int
    language: Language
