"""Tell in words what a scenario and its classes are, and how they differ from the classic game."""

from collections.abc import Iterator
from dataclasses import fields

from bot.engine.layout import REEFS, SHIP_IDS, STARTS
from bot.engine.parts import Part
from bot.engine.position import Board, HouseRules
from bot.engine.ruleset import CLASSIC, Conditions, ShipNumbers
from bot.scenarios.scenario import DEFAULT_CLASS, Scenario, ShipOpening
from bot.scenarios.sources import shipped
from bot.text.briefing import house_rules_line
from bot.text.catalogue import Words, later
from bot.text.goals import goal_summary
from bot.text.terms import capital, direction_name, level_name, listed, team_name, weather_name

# These are labels rather than sentences, so that no number needs a plural.
_LABELS = {
    "crew": later("crew {value}"),
    "durability": later("durability {value}"),
    "disabled_at": later("a part is disabled at {value} damage"),
    "max_fire": later("fire grows to {value}"),
    "crew_to_douse": later("{value} crew to douse"),
    "crew_to_repair": later("{value} crew to repair"),
    "crew_to_set_sails": later("{value} crew to set sails"),
    "crew_moves": later("crew moves a round: {value}"),
    "top_furnace": later("furnace up to {value}"),
    "top_helm": later("helm up to {value}"),
    "sails": later("speed under sail {value}"),
    "damage": later("damage by the d6: {value}"),
    "fire_on": later("fire on a d6 of {value}"),
    "copies": later("{value} in the deck"),
    "gun_range": later("gun range {value}"),
    "wind_strength": later("wind of strength {value}"),
}
_DRIVES: tuple[Part, ...] = ("furnace", "sails")


def class_name(t: Words, ship_class: str | None, scenario: Scenario | None = None) -> str:
    """What a class is called. None is the frigate, and a class that is not known goes by its key."""
    known = (scenario or shipped()).classes.get(ship_class or DEFAULT_CLASS)
    return known.name(t) if known else capital(ship_class or "")


def class_blurb(t: Words, ship_class: str | None, scenario: Scenario | None = None) -> str:
    """One line on a class: its blurb, or its numbers if it has none."""
    known = (scenario or shipped()).classes.get(ship_class or DEFAULT_CLASS)
    return (known.blurb(t) if known else "") or class_numbers(t, ship_class, scenario)


def class_numbers(t: Words, ship_class: str | None, scenario: Scenario | None = None) -> str:
    """How a class differs from the scenario's plain ship, as in "Durability 5; furnace up to 4"."""
    ruleset = (scenario or shipped()).ruleset
    return capital(changed_numbers(t, ruleset.numbers(ship_class or DEFAULT_CLASS), ruleset.ship))


def changed_numbers(t: Words, numbers: ShipNumbers | Conditions, usual: ShipNumbers | Conditions) -> str:
    """The numbers of a ship or a weather card that are not the usual ones; empty if there are none."""
    changed = [f.name for f in fields(numbers) if getattr(numbers, f.name) != getattr(usual, f.name)]
    return "; ".join(_number(t, numbers, key) for key in changed)


def differences(t: Words, scenario: Scenario) -> list[str]:
    """A sentence for each way in which the scenario is not the classic game.

    They may hold class names from the file, so escape them for Discord.
    """
    rules = [] if scenario.rules == HouseRules() else [house_rules_line(t, scenario.rules)]
    return [*(line for part in (_goal, _sky, _ruleset, _opening) for line in part(t, scenario)), *rules]


def _goal(t: Words, scenario: Scenario) -> Iterator[str]:
    """What is fought for, and by whom."""
    if goal := goal_summary(t, scenario.goal, scenario.rules.round_limit):
        yield goal
    for team in dict.fromkeys(scenario.sides):
        ships = [ship for ship, side in zip(SHIP_IDS, scenario.sides, strict=False) if side == team]
        yield f"{team_name(t, team)}: {listed(t, [_seat(t, scenario, ship) for ship in ships])}."
    if scenario.stars.feats:
        stars = (star[0].lower() + star[1:] for star in scenario.stars.describe(t))
        yield t("Stars: {stars}.", stars="; ".join(stars))


def _seat(t: Words, scenario: Scenario, ship: str) -> str:
    """A ship's letter, with any class but the frigate and any AI captain, as in "D (Cutter, easy AI)"."""
    ship_class = scenario.opening.ships.get(ship, ShipOpening()).ship_class
    notes = [class_name(t, ship_class, scenario)] if ship_class not in (None, DEFAULT_CLASS) else []
    if level := scenario.ai.get(ship):
        notes.append(t("{level} AI", level=level_name(t, level)))
    return f"{ship} ({', '.join(notes)})" if notes else ship


def _sky(t: Words, scenario: Scenario) -> Iterator[str]:
    board = scenario.board
    if Board(board.width, board.height) != Board():
        yield t("The board is {width} by {height} squares.", width=board.width, height=board.height)
    if board.rocks:
        yield t.plural("The map has {n} fixed rock.", "The map has {n} fixed rocks.", len(board.rocks))
    if scenario.reefs and (board.rocks or scenario.reefs != REEFS):
        yield t.plural(
            "{n} pair of reefs is placed by lot.", "{n} pairs of reefs are placed by lot.", scenario.reefs
        )
    if not scenario.reefs and not board.rocks:
        yield t("There are no rocks.")
    if any(spots != STARTS[ships] for ships, spots in scenario.starts.items()):
        yield t("Ships start on other squares.")
    if scenario.starts.keys() != STARTS.keys() and not scenario.sides:
        yield t("Number of ships: {counts}.", counts=", ".join(map(str, scenario.ship_counts)))


def _ruleset(t: Words, scenario: Scenario) -> Iterator[str]:
    ruleset, classic = scenario.ruleset, shipped()
    if changed := changed_numbers(t, ruleset.ship, CLASSIC.ship):
        yield t("All ships: {numbers}.", numbers=changed)
    for key, numbers in ruleset.classes.items():
        name = class_name(t, key, scenario)
        if key not in classic.classes:
            changed = changed_numbers(t, numbers, ruleset.ship) or t("as the frigate")
            yield t("A new class, {name}: {numbers}.", name=name, numbers=changed)
            continue
        # Numbers that the class inherits from [ruleset.ship] are already listed under "All ships".
        usual = classic.ruleset.classes[key]
        own = [
            field.name
            for field in fields(numbers)
            if getattr(numbers, field.name) != _expected(field.name, usual, ruleset.ship)
        ]
        if own:
            yield f"{name}: {'; '.join(_number(t, numbers, number) for number in own)}."
    for card, conditions in ruleset.weather.items():
        if changed := changed_numbers(t, conditions, CLASSIC.weather[card]):
            yield f"{capital(weather_name(t, card))}: {changed}."


def _expected(key: str, standard_class: ShipNumbers, ship: ShipNumbers) -> object:
    """The number that a standard class has if the file does not change that class."""
    own = getattr(standard_class, key)
    return getattr(ship, key) if own == getattr(CLASSIC.ship, key) else own


def _opening(t: Words, scenario: Scenario) -> Iterator[str]:
    opening = scenario.opening
    if opening.ships and not scenario.sides:
        yield t("Ships take the starts in order, not by lot.")
    if opening.loaded:
        yield t("Guns start loaded.")
    moving = [ship for ship, own in opening.ships.items() if any(map(own.cards.get, _DRIVES))]
    if len(moving) == max(scenario.starts):
        yield t("All ships start under way.")
    elif moving:
        yield t("Under way at the start: {ships}.", ships=listed(t, moving))
    if hurt := [
        ship for ship, own in opening.ships.items() if any((*own.damage.values(), *own.fire.values()))
    ]:
        yield t("Damaged or burning at the start: {ships}.", ships=listed(t, hurt))
    # With fixed sides, the classes have been told.
    if others := [
        ship
        for ship, own in opening.ships.items()
        if own.crew or own.cards.keys() - _DRIVES or (own.ship_class and not scenario.sides)
    ]:
        yield t("The scenario sets how these ships start: {ships}.", ships=listed(t, others))
    if opening.wind:
        yield t("At first the wind blows toward the {direction}.", direction=direction_name(t, opening.wind))
    if opening.weather or opening.forecast or opening.lasts:
        yield t("The scenario sets the first weather.")


def _number(t: Words, numbers: ShipNumbers | Conditions, key: str) -> str:
    value = getattr(numbers, key)
    if key == "shifts_wind":
        return t("turns the wind") if value else t("does not turn the wind")
    if key == "wet":
        return t("damps fires") if value else t("does not damp fires")
    if key == "fire_on" and not value:
        return t("hits start no fires")
    if key == "sails" and not any(map(any, value)):
        return t("sails give no speed")
    if key == "top_helm":
        value = f"{45 * value}°"
    elif key == "sails":
        value = ", ".join("/".join(map(str, row)) for row in value)
    elif isinstance(value, tuple):
        value = "/".join(map(str, value))
    return t(_LABELS[key], value=value)
