"""What a battle is fought for. Ask `sky.goal`, which is never None."""

from bot.engine.goals.area import Area
from bot.engine.goals.beacon import Beacon
from bot.engine.goals.goal import LAST_ALOFT, Goal
from bot.engine.goals.melee import Melee
from bot.engine.goals.mission import Harbour, Mission

# A position or a scenario holds its goal under one of these keys.
GOAL_KEYS = (Beacon.key, Melee.key, Mission.key)

__all__ = ["GOAL_KEYS", "LAST_ALOFT", "Area", "Beacon", "Goal", "Harbour", "Melee", "Mission"]
