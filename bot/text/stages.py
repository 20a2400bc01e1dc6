"""What the stages of a knockout are called. None is a "round", which is a round of a battle."""

from bot.text.catalogue import Words, later

_STAGES = {
    2: later("Final"),
    4: later("Semi-final"),
    8: later("Quarter-final"),
    16: later("Last 16"),
    32: later("Last 32"),
    64: later("Last 64"),
}


def stage_name(t: Words, places: int) -> str:
    """Name the stage that has this many places, or one duel of it."""
    return t(_STAGES[places])
