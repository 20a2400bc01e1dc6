"""The game's words: parts, settings, directions, weather, teams."""

from collections import Counter
from collections.abc import Collection, Iterable

from bot.engine.compass import Direction
from bot.engine.parts import GUNS, Part
from bot.engine.ruleset import WeatherCard
from bot.engine.sheet import Move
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
# These are whole phrases, since Polish changes both the preposition and the noun.
_AT_PARTS: dict[Part, str] = {
    "bow": later("at the bow"),
    "port_fore": later("at the port fore gun"),
    "sails": later("at the sails"),
    "starboard_fore": later("at the starboard fore gun"),
    "port_aft": later("at the port aft gun"),
    "furnace": later("at the furnace"),
    "starboard_aft": later("at the starboard aft gun"),
    "helm": later("at the helm"),
}
_TO_PARTS: dict[Part, str] = {
    "bow": later("to the bow"),
    "port_fore": later("to the port fore gun"),
    "sails": later("to the sails"),
    "starboard_fore": later("to the starboard fore gun"),
    "port_aft": later("to the port aft gun"),
    "furnace": later("to the furnace"),
    "starboard_aft": later("to the starboard aft gun"),
    "helm": later("to the helm"),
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
_HELM = (later("90° port"), later("45° port"), later("ahead"), later("45° starboard"), later("90° starboard"))
_SAILS = (later("furled"), later("half"), later("full"))
_TEAMS = {"sun": later("Team Sun"), "moon": later("Team Moon"), "star": later("Team Star")}
_LEVELS = {"random": later("random"), "easy": later("easy"), "normal": later("normal"), "hard": later("hard")}
_STAGES = {
    2: later("Final"),
    4: later("Semi-final"),
    8: later("Quarter-final"),
    16: later("Last 16"),
    32: later("Last 32"),
    64: later("Last 64"),
}


def capital(text: str) -> str:
    """Capitalise the first letter. Unlike str.capitalize, this leaves ship letters alone."""
    return text[:1].upper() + text[1:]


def listed(t: Words, items: Collection[str]) -> str:
    """Join words as in "A, B and C"."""
    *first, last = items
    return t.within("list", "{first} and {last}", first=", ".join(first), last=last) if first else last


def counted(items: Iterable[str]) -> str:
    """List parts with their counts, as in "bow ×2, helm"."""
    return ", ".join(f"{item} ×{n}" if n > 1 else item for item, n in Counter(items).items())


def part_name(t: Words, part: Part) -> str:
    return t(_PARTS[part])


def at_part(t: Words, part: Part) -> str:
    return t(_AT_PARTS[part])


def to_part(t: Words, part: Part) -> str:
    return t(_TO_PARTS[part])


def your_parts(t: Words, parts: Iterable[Part]) -> str:
    """List parts of the captain's own ship, each once, as in "your helm and sails"."""
    unique = list(dict.fromkeys(parts))
    names = listed(t, [part_name(t, part) for part in unique])
    # In Polish the first part's gender decides the pronoun.
    if unique[0] in GUNS or unique[0] == "sails":
        return t.within("a gun or the sails first", "your {parts}", parts=names)
    return t("your {parts}", parts=names)


def turn_name(t: Words, points: int) -> str:
    """Name a turn by so many points of the compass, to starboard if positive."""
    degrees = abs(points) * 45
    return t("{n}° to starboard", n=degrees) if points > 0 else t("{n}° to port", n=degrees)


def move_name(t: Words, move: Move) -> str:
    return " → ".join(part_name(t, part) for part in move)


def guns_name(t: Words, guns: Collection[Part]) -> str:
    """Name some of a ship's guns briefly, as in "port guns"."""
    if len(guns) == len(GUNS):
        return t.within("guns", "all guns")
    names = []
    for side, both in (
        ("port", t.within("guns", "port guns")),
        ("starboard", t.within("guns", "starboard guns")),
    ):
        battery = [gun for gun in GUNS if GUNS[gun] == side and gun in guns]
        names += [both] if len(battery) > 1 else [part_name(t, gun) for gun in battery]
    return listed(t, names)


def own_guns(t: Words, guns: Collection[Part]) -> str:
    """`guns_name`, to follow "your"."""
    return t.within("guns", "guns") if len(guns) == len(GUNS) else guns_name(t, guns)


def the_guns(t: Words, guns: Collection[Part]) -> str:
    """`guns_name`, as the object of a sentence."""
    named = guns_name(t, guns)
    return named if len(guns) == len(GUNS) else t.within("guns", "the {guns}", guns=named)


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


def short_setting_name(t: Words, part: Part, setting: int) -> str:
    """Name a setting on a picture, where "starboard" has its sailors' short form."""
    return setting_name(t, part, setting).replace("starboard", "stbd")


def card_name(t: Words, part: Part, setting: int) -> str:
    """A card with its setting, as in "sails full"."""
    name = setting_name(t, part, setting)
    return name if part == "bow" else f"{part_name(t, part)} {name}"


def damage_name(t: Words, amount: int) -> str:
    return t.plural("{n} damage", "{n} damage", amount)


def points_name(t: Words, points: int) -> str:
    return "−" * (points < 0) + t.plural("{n} point", "{n} points", abs(points))


def team_name(t: Words, team: str) -> str:
    """Name a team. A ship that fights alone is its own team, and goes by its letter."""
    return t(_TEAMS[team]) if team in _TEAMS else team


def level_name(t: Words, level: str) -> str:
    return t(_LEVELS[level])


def die_name(t: Words, sides: int) -> str:
    return t("d{sides}", sides=sides)


def stage_name(t: Words, places: int) -> str:
    """Name a knockout's stage by its number of places. It is never called a "round", as a battle's is."""
    return t(_STAGES[places])


def number_text(number: int) -> str:
    """Write a number with a true minus sign, since a hyphen is lost on a phone."""
    return str(number).replace("-", "−")
