"""Entering a sheet as a player does: by the panel's own labels."""

from dataclasses import replace

from bot.engine.choices import legal_settings
from bot.engine.compass import distance
from bot.engine.outlook import look_ahead
from bot.engine.parts import GUNS, PARTS
from bot.text.catalogue import words
from bot.text.terms import capital, move_name, part_name, setting_name
from tests.world import buttons

t = words("en")


async def open_page(captain, page):
    tabs = buttons(await captain.reopened_panel())
    if page == "Damage control" and page not in tabs and "Course" not in tabs:
        await captain.tap("Crew")
    if page in buttons(captain.panel):
        await captain.tap(page)


async def tap_job(captain, *wordings):
    """Tap the first of these that is on the page."""
    labels = buttons(captain.panel)
    await captain.tap(next(label for label in wordings if label in labels))


async def set_card(captain, ship, part, setting):
    if part in GUNS:
        await open_page(captain, "Guns")
        verb, gun = "Unload" if ship.cards[part] else "Load", part_name(t, part)
        await tap_job(captain, f"{verb}: {gun}", f"✓ {verb}ing: {gun}")
        return
    await open_page(captain, "More" if part == "bow" else "Course")
    await captain.tap(
        "Furnace 0" if (part, setting) == ("furnace", 0) else capital(setting_name(t, part, setting))
    )


async def set_jobs(captain, verb, part, markers, now):
    await open_page(captain, "Damage control")
    job = f"{verb if markers else '✓ ' + verb.removesuffix('e') + 'ing'}: {part_name(t, part)}"
    await tap_job(captain, job, f"{job} ×{markers or now}")


async def enter(world, captain, ship_id, wanted):
    ship = (await world.match()).sky.ship(ship_id)

    async def sheet():
        return (await world.draft(ship_id)).sheet

    for part in PARTS:
        for verb, field in (("Douse", "douse"), ("Repair", "repair")):
            now, markers = getattr(await sheet(), field).count(part), getattr(wanted, field).count(part)
            if now != markers:
                await set_jobs(captain, verb, part, markers, now)
        if (await sheet()).setting(ship, part) != wanted.setting(ship, part):
            await set_card(captain, ship, part, wanted.setting(ship, part))
    for move in wanted.moves:
        await open_page(captain, "Crew")
        await captain.pick(capital(move_name(t, move)))
    if (await sheet()).within != wanted.within:
        await open_page(captain, "Guns")
        await (captain.pick(f"Fire within {wanted.within} ") if wanted.within else captain.tap("Hold fire"))
    if (await sheet()).target != wanted.target:
        await open_page(captain, "Guns")
        await captain.pick(f"Target: {wanted.target or 'the nearest'}")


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
