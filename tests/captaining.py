"""Giving orders as a player does, by taps on the panel."""

from dataclasses import replace

from bot.chat.panel.values import NONE, crew_value, moves_value
from bot.engine.choices import legal_settings
from bot.engine.compass import distance
from bot.engine.outlook import look_ahead
from bot.engine.parts import GUNS, PARTS
from bot.engine.placement import crew_presets
from bot.engine.ruleset import CLASSIC
from tests.world import controls

# The value of the button that places the crew by each preset.
PRESET = {name: crew_value(crew) for name, crew in crew_presets(CLASSIC.ship).items()}


async def move_hand(world, captain, source, goal):
    """Move one hand of ship A while the crew is being placed."""
    crew = (await world.draft("A")).crew
    moved = crew | {source: crew[source] - 1, goal: crew[goal] + 1}
    return await captain.tap_each(f"page {source}", f"place {crew_value(moved)}")


async def tap_on_page(captain, page, action, value):
    panel = await captain.open_panel()
    for step in ({"damage": "crew", "loading": "guns"}.get(page, page), page):
        if controls(panel, "page", value=step) and not controls(panel, "ready", page=page):
            panel = await captain.tap("page", value=step)
    await captain.tap(action, value=value)


async def enter(world, captain, ship_id, wanted):
    """Tap until the captain's draft is the wanted sheet."""
    ship = await world.ship(ship_id)

    async def sheet():
        return (await world.draft(ship_id)).sheet

    for part in PARTS:
        for job in ("douse", "repair"):
            markers = getattr(wanted, job).count(part)
            if getattr(await sheet(), job).count(part) != markers:
                await tap_on_page(captain, "damage", job, f"{part}={markers}")
        setting = wanted.setting(ship, part)
        if (await sheet()).setting(ship, part) != setting:
            page = "loading" if part in GUNS else "more" if part == "bow" else "course"
            await tap_on_page(captain, page, "set", f"{part}={setting}")
    for count in range(1, len(wanted.moves) + 1):
        await tap_on_page(captain, "crew", "moves", moves_value(wanted.moves[:count]))
    if (await sheet()).within != wanted.within:
        await tap_on_page(captain, "loading" if wanted.within else "guns", "within", wanted.within)
    if (await sheet()).target != wanted.target:
        await tap_on_page(captain, "guns", "target", wanted.target or NONE)


def close_in_and_fire(position, ship_id, sheet):
    """A plain captain: the helm and furnace that give the best shots, or else get nearest."""
    ship = position.ship(ship_id)

    def worth(sheet):
        outlook = look_ahead(position, ship_id, sheet)
        gap = min(distance(outlook.course.end, enemy.at) for enemy in position.enemies(ship))
        safe = not outlook.course.halt and not outlook.collisions
        return safe, sum(gun.chance for gun in outlook.guns.values()), -abs(gap - 5)

    sheets = [
        replace(sheet, within=10).with_setting(ship, "helm", helm).with_setting(ship, "furnace", furnace)
        for helm in legal_settings(ship, sheet, "helm")
        for furnace in legal_settings(ship, sheet, "furnace")
    ]
    return max(sheets, key=worth)
