"""The largest match that a scenario allows: most ships, rounds, rocks and classes, and the longest texts."""

import random

from bot.engine.choices import plain_sheet
from bot.engine.dice import commitment
from bot.engine.layout import SHIP_IDS
from bot.engine.position import MAX_ROUND_LIMIT, Position
from bot.engine.record import Record, play_round
from bot.scenarios import lay_out, parse_scenario
from bot.scenarios.shape import MAX_BLURB, MAX_SIDE
from bot.text.names import MAX_NAME

SEED = bytes(32)
LETTER = "\U00020000"  # JSON spends twelve bytes on it.


def largest_scenario(round_limit=MAX_ROUND_LIMIT):
    """The file's text. Six ships lie side by side in solid rock, and fire without harm in every round."""
    rows = ["." * len(SHIP_IDS) + "#" * (MAX_SIDE - len(SHIP_IDS)), *["#" * MAX_SIDE] * (MAX_SIDE - 1)]
    keys = {ship: LETTER * (MAX_NAME - 1) + chr(ord(LETTER) + seat) for seat, ship in enumerate(SHIP_IDS)}
    crew = "{ port_fore = 2, port_aft = 2, starboard_fore = 2, starboard_aft = 2, bow = 1 }"
    return "\n".join(
        [
            f'name = "{LETTER * MAX_NAME}"',
            f'blurb = "{LETTER * MAX_BLURB}"',
            f'rules = {{ round_limit = {round_limit}, clock = "turn" }}',
            f"board.rocks = {rows}",
            f"starts.6 = {[[seat, 0, 'S'] for seat in range(len(SHIP_IDS))]}",
            "ruleset.ship = { crew = 9, damage = [0, 0, 0, 0, 0, 0], fire_on = [] }",
            *(f'ruleset.classes."{key}" = {{}}' for key in keys.values()),
            *(f'opening.{ship} = {{ class = "{key}", crew = {crew} }}' for ship, key in keys.items()),
        ]
    )


def play_on(sky, seed, rounds):
    """Play up to so many rounds from this sky, in which the crews only load and fire."""
    for _ in range(rounds):
        if not sky.outcome:
            ships = sky.aloft() if isinstance(sky, Position) else ()
            played = play_round(sky, seed, orders={ship.id: plain_sheet(sky, ship.id) for ship in ships})
            sky = played.position
            yield played


def largest_record(round_limit=MAX_ROUND_LIMIT):
    setup = lay_out(parse_scenario(largest_scenario(round_limit)), SHIP_IDS, None, None, random.Random(0))
    return Record(
        seed=SEED.hex(),
        commitment=commitment(SEED),
        names=dict.fromkeys(SHIP_IDS, LETTER * MAX_NAME),
        setup=setup,
        rounds=tuple(play_on(setup, SEED, round_limit + 1)),
    )
