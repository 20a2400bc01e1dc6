"""The game's words: parts, settings, directions, weather, teams."""

from bot.engine.compass import Direction
from bot.engine.parts import GUNS, Part, Side
from bot.engine.position import WeatherCard
from bot.text.catalogue import Words, later

_PARTS: dict[Part, str] = {
    "bow": later("bow"),
    "port_fore": later("port fore gun"),
    "sails": later("sails"),
    "starboard_fore": later("starboard fore gun"),
    "port_aft": later("port aft gun"),
    "furnace": later("furnace"),
    "starboard_aft": later("starboard aft gun"),
    "helm": later("helm"),
}
_DIRECTIONS: dict[Direction, str] = {
    "N": later("north"),
    "NE": later("north-east"),
    "E": later("east"),
    "SE": later("south-east"),
    "S": later("south"),
    "SW": later("south-west"),
    "W": later("west"),
    "NW": later("north-west"),
}
_WEATHER: dict[WeatherCard, str] = {
    "fair": later("fair"),
    "calm": later("calm"),
    "clouds": later("clouds"),
    "rain": later("rain"),
    "fog": later("fog"),
    "gale": later("gale"),
    "storm": later("storm"),
}
_HELM = (later("90° port"), later("45° port"), later("ahead"), later("45° stbd"), later("90° stbd"))
_SAILS = (later("furled"), later("half"), later("full"))
_TEAMS = {"sun": later("Team Sun"), "moon": later("Team Moon"), "star": later("Team Star")}
_LEVELS = {"random": later("random"), "easy": later("easy"), "normal": later("normal"), "hard": later("hard")}


def capital(text: str) -> str:
    """Unlike str.capitalize, leaves ship letters alone."""
    return text[:1].upper() + text[1:]


def part_name(t: Words, part: Part) -> str:
    return t(_PARTS[part])


def side_name(t: Words, side: Side) -> str:
    return t("port") if side == "port" else t("starboard")


def direction_name(t: Words, direction: Direction) -> str:
    return t(_DIRECTIONS[direction])


def weather_name(t: Words, card: WeatherCard) -> str:
    return t(_WEATHER[card])


def setting_name(t: Words, part: Part, setting: int) -> str:
    if part in GUNS:
        return t("loaded") if setting else t("empty")
    if part == "bow":
        return t("anchor dropped") if setting else t("anchor raised")
    if part == "furnace":
        return str(setting) if setting else t("cold")
    return t(_HELM[setting + 2] if part == "helm" else _SAILS[setting])


def team_name(t: Words, team: str) -> str:
    """A ship that fights alone is its own team, and goes by its letter."""
    return t(_TEAMS[team]) if team in _TEAMS else team


def level_name(t: Words, level: str) -> str:
    return t(_LEVELS[level])


def die_name(t: Words, sides: int) -> str:
    return t("d{sides}", sides=sides)
