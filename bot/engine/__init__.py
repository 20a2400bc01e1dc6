"""The rules of the game: pure and synchronous, with no time of day, user or sentence in them.

`__all__` is what is offered to other programs. Other names are internal.
"""

from bot.engine.audit import first_difference
from bot.engine.choices import (
    legal_douses,
    legal_moves,
    legal_repairs,
    legal_settings,
    opening_sheet,
    reach,
)
from bot.engine.compass import DIRECTIONS, Direction, Square, distance
from bot.engine.dice import Dice, RandomDice, ScriptedDice, SeededDice, WrongDice, commitment
from bot.engine.ending import leader
from bot.engine.events import Event
from bot.engine.exchange import Exchange, exchanges
from bot.engine.formats import (
    BadRecord,
    ImpossiblePosition,
    dump_events,
    dump_position,
    dump_record,
    load_position,
    load_record,
    load_ruleset,
)
from bot.engine.goals import Beacon, Goal, Harbour, Melee, Mission
from bot.engine.gunnery import broadside, hit_chance, in_cover
from bot.engine.layout import lay_out
from bot.engine.outlook import Outlook, look_ahead
from bot.engine.parts import GUNS, NEIGHBOURS, PARTS, Part
from bot.engine.placement import default_crew
from bot.engine.position import Board, HouseRules, Outcome, Position, Ship, Sky, Weather
from bot.engine.record import PlayedRound, Record, places, play_round
from bot.engine.round import BattleOver, resolve
from bot.engine.ruleset import CLASSIC, Conditions, Ruleset, ShipNumbers
from bot.engine.setup import begin
from bot.engine.sheet import Fault, IllegalSheet, Sheet, find_fault

__all__ = [
    "CLASSIC",
    "DIRECTIONS",
    "GUNS",
    "NEIGHBOURS",
    "PARTS",
    "BadRecord",
    "BattleOver",
    "Beacon",
    "Board",
    "Conditions",
    "Dice",
    "Direction",
    "Event",
    "Exchange",
    "Fault",
    "Goal",
    "Harbour",
    "HouseRules",
    "IllegalSheet",
    "ImpossiblePosition",
    "Melee",
    "Mission",
    "Outcome",
    "Outlook",
    "Part",
    "PlayedRound",
    "Position",
    "RandomDice",
    "Record",
    "Ruleset",
    "ScriptedDice",
    "SeededDice",
    "Sheet",
    "Ship",
    "ShipNumbers",
    "Sky",
    "Square",
    "Weather",
    "WrongDice",
    "begin",
    "broadside",
    "commitment",
    "default_crew",
    "distance",
    "dump_events",
    "dump_position",
    "dump_record",
    "exchanges",
    "find_fault",
    "first_difference",
    "hit_chance",
    "in_cover",
    "lay_out",
    "leader",
    "legal_douses",
    "legal_moves",
    "legal_repairs",
    "legal_settings",
    "load_position",
    "load_record",
    "load_ruleset",
    "look_ahead",
    "opening_sheet",
    "places",
    "play_round",
    "reach",
    "resolve",
]
