"""Puts a scenario or a round's time into a match's options, and tells which ship a seat then gets."""

from dataclasses import fields, replace
from datetime import timedelta

from bot.engine.ruleset import ShipNumbers
from bot.model.match import Match, Options, Seat
from bot.scenarios import DEFAULT_CLASS, Scenario, shipped


def with_scenario(options: Options, scenario: Scenario, *, attached: bool = False) -> Options:
    """Return the options with another scenario. Its house rules apply, but for those that were chosen."""
    before = options.scenario.rules
    rules = {field.name: getattr(options.rules, field.name) for field in fields(before)}
    chosen = {name: value for name, value in rules.items() if value != getattr(before, name)}
    changes = {
        "scenario_source": "" if scenario == shipped() else scenario.source,
        "scenario_attached": attached,
        "unrated": options.unrated or attached,
        "rules": replace(scenario.rules, **chosen),
    }
    return options.model_copy(update=changes)


def with_time(options: Options, round_time: timedelta) -> Options:
    """Return the options with another time per round. Rounds of less than a day can keep no fixed hour."""
    hour = options.deadline_hour if round_time >= timedelta(days=1) else None
    return options.model_copy(update={"round_time": round_time, "deadline_hour": hour})


def class_of(match: Match, seat: Seat) -> str:
    """Return the class of ship that a seat of a lobby would start with."""
    scenario = match.options.scenario
    fixed = scenario.opening.ships.get(seat.ship)
    picked = seat.ship_class if match.options.ship_choice and seat.ship_class in scenario.classes else None
    return (fixed and fixed.ship_class) or picked or DEFAULT_CLASS


def numbers_of(match: Match, seat: Seat) -> ShipNumbers:
    return match.options.scenario.ruleset.numbers(class_of(match, seat))
