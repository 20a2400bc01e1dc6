"""The weather cards, their deck and their die."""

from dataclasses import replace
from typing import Literal

from bot.engine.compass import DIRECTIONS, Direction
from bot.engine.dice import Dice
from bot.engine.events import Event, WeatherChanged, WeatherDieRolled, WeatherDrawn, WindRolled
from bot.engine.position import Position, Weather
from bot.engine.ruleset import Ruleset, WeatherCard


class SteadyDice:
    """Dice for looking ahead, which assume that the wind holds and that new weather lasts."""

    def __init__(self, position: Position) -> None:
        self._wind = DIRECTIONS.index(position.wind) + 1

    def roll(self, sides: int) -> int:
        return self._wind if sides == 8 else sides


def first_weather(dice: Dice, log: list[Event], ruleset: Ruleset) -> Weather:
    active, deck = _draw(ruleset.deck, "active", dice, log)
    forecast, deck = _draw(deck, "forecast", dice, log)
    return Weather(active=active, die=_roll_die(dice, log), next=forecast, deck=deck)


def roll_wind(dice: Dice, log: list[Event]) -> Direction:
    d8 = dice.roll(8)
    log.append(WindRolled(d8, DIRECTIONS[d8 - 1]))
    return DIRECTIONS[d8 - 1]


def move_weather_on(position: Position, dice: Dice, log: list[Event]) -> Position:
    """Turn the weather die down by one; at zero, make the forecast active and draw a new one."""
    weather = position.weather
    if weather.die > 1:
        return replace(position, weather=replace(weather, die=weather.die - 1))
    active = weather.next
    log.append(WeatherChanged(active))
    die = _roll_die(dice, log)
    whole = position.ruleset.deck
    deck = weather.deck or _without(whole, whole.index(active))
    forecast, deck = _draw(deck, "forecast", dice, log)
    wind = roll_wind(dice, log) if position.forecast.shifts_wind else position.wind
    return replace(position, wind=wind, weather=Weather(active=active, die=die, next=forecast, deck=deck))


def _roll_die(dice: Dice, log: list[Event]) -> int:
    d6 = dice.roll(6)
    log.append(WeatherDieRolled(d6))
    return d6


def _draw(
    deck: tuple[WeatherCard, ...], place: Literal["active", "forecast"], dice: Dice, log: list[Event]
) -> tuple[WeatherCard, tuple[WeatherCard, ...]]:
    roll = dice.roll(len(deck)) if len(deck) > 1 else None
    index = (roll or 1) - 1
    log.append(WeatherDrawn(place, deck[index], len(deck), roll))
    return deck[index], _without(deck, index)


def _without(deck: tuple[WeatherCard, ...], index: int) -> tuple[WeatherCard, ...]:
    return deck[:index] + deck[index + 1 :]
