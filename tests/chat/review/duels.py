"""Battles that are over, for tests of the review."""

from tests.world import controls


async def fought(world, names=2, rounds=4, **options):
    """Play a skirmish in which everyone only taps Ready, until all but the first concede."""
    captains = await world.battle(names, **(options or {"scenario": "skirmish"}))
    for _ in range(rounds):
        await world.all_ready(captains)
    for captain in captains[1:]:
        await captain.concede()
    return captains


def costly(message, ship):
    """The costly rounds of this ship that a message leads to."""
    return [control.round for control in controls(message, ship=ship)]


async def costly_page(reader, ship, index=0):
    first = await reader.tap("review")
    return await reader.tap("review_page", first, round=costly(first, ship)[index], ship=ship)
