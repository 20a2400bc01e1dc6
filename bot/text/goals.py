"""What each goal is called, and how it is told. Other texts ask here, and never which goal it is."""

from collections.abc import Iterator

from bot.engine.goals import Beacon, Goal, Melee, Mission
from bot.text.catalogue import Words
from bot.text.terms import listed, team_name


def goal_summary(t: Words, goal: Goal, round_limit: int) -> str:
    """Say how the battle is won, to someone on no side. It is empty for the classic game."""
    match goal:
        case Beacon():
            return t.plural(
                "A beacon scores a point a round for each team in its area, and {n} point wins.",
                "A beacon scores a point a round for each team in its area, and {n} points win.",
                goal.goal,
            )
        case Melee():
            return t(
                "A hit scores its damage, and a fall costs {cost}. Fallen ships return, and most points "
                "after round {round} win.",
                cost=goal.fall_costs,
                round=round_limit,
            )
        case Mission():
            tasks = listed(t, [*_tasks(t, goal, round_limit)])
            return t("{team} must {tasks}.", team=team_name(t, goal.team), tasks=tasks)
    return ""


def _tasks(t: Words, mission: Mission, round_limit: int) -> Iterator[str]:
    if mission.protect:
        yield t("keep {ships} aloft", ships=listed(t, mission.protect))
    if harbour := mission.harbour:
        ships = listed(t, harbour.ships)
        if harbour.needed < len(harbour.ships):
            ships = t("{n} of {ships}", n=harbour.needed, ships=ships)
        if mission.holds_out:
            yield t(
                "bring {ships} into the harbour or hold out to the end of round {n}",
                ships=ships,
                n=round_limit,
            )
        else:
            yield t("bring {ships} into the harbour by round {n}", ships=ships, n=round_limit)
    elif mission.holds_out:
        yield t("hold out to the end of round {n}", n=round_limit)
    else:
        yield t("bring down every enemy by round {n}", n=round_limit)
