"""The weather and its forecast, in sentences."""

from bot.engine.choices import FIRST_WITHIN
from bot.engine.damage import ticks_a_round
from bot.engine.position import Position
from bot.engine.ruleset import Conditions
from bot.text.catalogue import Words
from bot.text.terms import direction_name, weather_name


def weather_line(t: Words, position: Position) -> str:
    """Tell the wind, the guns' range, and how long the weather lasts."""
    now = position.conditions
    way = direction_name(t, position.wind)
    wind = t("The wind blows {way} at strength {n}.", way=way, n=now.wind_strength)
    told = [wind if now.wind_strength else t("There is no wind."), _reach(t, now), _forecast(t, position)]
    return " ".join(told)


def weather_news(t: Words, position: Position, when_firing: Position, nearest: int, *, forecast: bool) -> str:
    """Tell the weather if it shortens the guns' reach near an enemy, or `forecast` a change at hand."""
    weather, now = position.weather, when_firing.conditions
    soon = forecast and weather.die <= ticks_a_round(position.rules) and weather.next != weather.active
    short = now.gun_range < FIRST_WITHIN and nearest <= FIRST_WITHIN
    told = [_reach(t, now)] * short + [_forecast(t, position)] * soon
    return " ".join(told)


def _reach(t: Words, weather: Conditions) -> str:
    return t.plural(
        "In this weather guns reach {n} square.", "In this weather guns reach {n} squares.", weather.gun_range
    )


def _forecast(t: Words, position: Position) -> str:
    weather = position.weather
    cards = {"active": weather_name(t, weather.active), "next": weather_name(t, weather.next)}
    if weather.next == weather.active and position.forecast.shifts_wind:
        cards["next"] = t("a new wind")
    if cards["next"] == cards["active"]:
        return t("The forecast is {active}, with no change.", **cards)
    if position.rules.clock == "round":
        return t.plural(
            "The forecast for the next round is {next}.",
            "The forecast is {active} for {n} more rounds, then {next}.",
            weather.die,
            **cards,
        )
    if weather.die >= (turns := ticks_a_round(position.rules)):
        return t.plural(
            "The forecast is {active} for {n} more turn ({turns} a round), then {next}.",
            "The forecast is {active} for {n} more turns ({turns} a round), then {next}.",
            weather.die,
            turns=turns,
            **cards,
        )
    return t(
        "Before the ships move the weather turns to {next}, with wind strength {strength} and gun "
        "range {range}.",
        strength=position.forecast.wind_strength,
        range=position.forecast.gun_range,
        **cards,
    )
