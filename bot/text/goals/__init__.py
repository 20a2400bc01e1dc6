"""How each goal is told. Other texts ask here, and never which goal it is."""

from bot.engine.goals import Beacon, Goal, Melee, Mission
from bot.engine.position import Sky
from bot.text.catalogue import Words
from bot.text.goals.beacon import BeaconWording, beacon_summary
from bot.text.goals.endings import ending_text
from bot.text.goals.melee import MeleeWording, melee_summary
from bot.text.goals.mission import MissionWording, mission_summary, task_of
from bot.text.goals.wording import Wording
from bot.text.names import Names

__all__ = ["Wording", "ending_text", "goal_summary", "goal_wording", "task_of"]


def goal_wording(t: Words, sky: Sky, names: Names) -> Wording:
    """Return what tells of this sky's goal, in markdown."""
    match sky.goal:
        case Beacon() as beacon:
            return BeaconWording(t, sky, names, beacon)
        case Melee():
            return MeleeWording(t, sky, names)
        case Mission() as mission:
            return MissionWording(t, sky, names, mission)
    return Wording(t, sky, names)


def goal_summary(t: Words, goal: Goal, round_limit: int) -> str:
    """Say in plain text how the battle is won, to someone on no side. It is empty for the classic game."""
    match goal:
        case Beacon():
            return beacon_summary(t, goal)
        case Melee():
            return melee_summary(t, goal, round_limit)
        case Mission():
            return mission_summary(t, goal, round_limit)
    return ""
