"""AI captains. Each sees the public position and its own generator, and nothing else.

`__all__` is what is offered to other programs. Other names are internal.
"""

from bot.ai.battle import play_battle
from bot.ai.captains import CAPTAINS, LEVELS, Captain, Level, place_crew
from bot.ai.captains.first_mate import Advice, advise

__all__ = ["CAPTAINS", "LEVELS", "Advice", "Captain", "Level", "advise", "place_crew", "play_battle"]
