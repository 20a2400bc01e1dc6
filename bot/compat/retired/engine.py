"""The classic game's numbers as constants. A battle's own are in its position's ruleset."""

from bot.engine.parts import PARTS, Part
from bot.engine.ruleset import CLASSIC

CREW = CLASSIC.ship.crew
DURABILITY = CLASSIC.ship.durability
DISABLED_AT = CLASSIC.ship.disabled_at
MAX_FIRE = CLASSIC.ship.max_fire
CREW_TO_DOUSE = CLASSIC.ship.crew_to_douse
CREW_TO_REPAIR = CLASSIC.ship.crew_to_repair
MAX_MOVES = CLASSIC.ship.crew_moves
CREW_TO_TURN: dict[Part, int] = {part: CLASSIC.ship.crew_to_turn(part) for part in PARTS}
SETTINGS: dict[Part, range] = {part: CLASSIC.ship.settings(part) for part in PARTS}
FULL_SAILS = (CLASSIC.ship.full_sails(0), *CLASSIC.ship.sails)  # by wind strength from 0
WEATHER = dict(CLASSIC.weather)
FULL_DECK = CLASSIC.deck
