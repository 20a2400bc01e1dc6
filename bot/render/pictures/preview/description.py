"""The preview's alt text. What matters least comes last, since a long text is cut short."""

from collections.abc import Iterator

from bot.engine.outlook import Outlook
from bot.engine.parts import GUNS, PARTS, PerPart
from bot.engine.position import Ship
from bot.render.pictures import alt_text
from bot.render.pictures.preview.forecast import Forecast
from bot.text.catalogue import Words
from bot.text.names import Names, called
from bot.text.terms import at_part, direction_name, guns_name, listed, part_name, setting_name


def describe(t: Words, forecast: Forecast, names: Names) -> str:
    return " ".join(_sentences(t, forecast, names))


def _sentences(t: Words, forecast: Forecast, names: Names) -> Iterator[str]:
    outlook, foe = forecast.outlook, forecast.foe
    (x, y), heading = outlook.course.end, direction_name(t, outlook.course.heading)
    yield t.within(
        "alt", "Preview of your orders: you land at {x}, {y}, heading {heading}.", x=x, y=y, heading=heading
    )
    if foe:
        yield alt_text.whereabouts(t, foe, names)
        squares = forecast.distance_to(foe.at)
        yield t.plural(
            "That is {n} square from your landing.", "That is {n} squares from your landing.", squares
        )
        yield t.within("alt", "This is the enemy’s deck.")
        yield from _deck(t, foe)
    yield t.within("alt", "This is your deck after these orders.")
    yield from _deck(t, forecast.deck)
    yield from alt_text.goal(t, forecast.position, names)
    if foe and (targets := _targets(t, outlook, names)):
        yield t.within("alt", "If they hold course, you fire at {ships}.", ships=targets)
    rock = t.within("picture", "collision")
    landings = (
        f"{setting_name(t, 'helm', helm)}: {landing.end[0]}, {landing.end[1]}"
        + (f" ({rock})" if landing.halt == "rock" else "")
        for helm, landing in outlook.landings.items()
    )
    yield t.within("alt", "Landings by helm: {landings}.", landings="; ".join(landings))
    for plan in forecast.plans:
        mate, (x, y) = called(t, names, plan.ship.id), plan.course.end
        yield t.within("alt", "{ship} plans to land at {x}, {y}.", ship=mate, x=x, y=y)
        if targets := _targets(t, plan, names):
            yield t.within("alt", "{ship} aims at {ships}.", ship=mate, ships=targets)
    yield from (alt_text.whereabouts(t, ship, names) for ship in forecast.others if foe and ship != foe)


def _targets(t: Words, outlook: Outlook, names: Names) -> str:
    targets = dict.fromkeys(gun.target for gun in outlook.guns.values() if gun.target)
    return listed(t, [called(t, names, target) for target in targets]) if targets else ""


def _deck(t: Words, ship: Ship) -> Iterator[str]:
    """Tell a deck's crew, loaded guns, fire and damage."""

    def places(counts: PerPart) -> str:
        told = {part: f"{counts[part]} {at_part(t, part)}" for part in PARTS if counts[part]}
        least, *_, most = sorted(counts[gun] for gun in GUNS)
        if 0 < least == most:
            rest = [place for part, place in told.items() if part not in GUNS]
            return listed(t, [t.within("alt", "{n} at each gun", n=most), *rest])
        return listed(t, told.values())

    if any(ship.crew.values()):
        yield t.within("alt", "The crew stand as follows: {places}.", places=places(ship.crew))
    loaded = ship.loaded_guns()
    if len(loaded) == len(GUNS):
        yield t.within("alt", "All guns are loaded.")
    elif loaded:
        guns = guns_name(t, loaded)
        yield t.plural("Only the {guns} is loaded.", "Only the {guns} are loaded.", len(loaded), guns=guns)
    else:
        yield t.within("alt", "No working gun is loaded.")
    if any(ship.fire.values()):
        yield t.within("alt", "Fire burns with a strength of {places}.", places=places(ship.fire))
    if any(ship.damage.values()):
        yield t.within("alt", "The damage is {places}.", places=places(ship.damage))
    else:
        yield t.within("alt", "Nothing is damaged.")
    if disabled := [part_name(t, part) for part in PARTS if ship.disabled(part)]:
        yield t.within("alt", "That has disabled the {parts}.", parts=listed(t, disabled))
