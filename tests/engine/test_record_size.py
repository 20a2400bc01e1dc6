"""Every record that the bot writes can be sent on Discord and read by `verify`."""

import json
import random
from dataclasses import replace
from functools import cache

import pytest

from bot.engine import events
from bot.engine.audit import first_difference
from bot.engine.formats import _MOST_REPEATED, BadRecord, dump_record, load_record
from bot.engine.layout import SHIP_IDS
from bot.engine.parts import GUNS, PARTS
from bot.engine.position import MAX_ROUND_LIMIT, MAX_SHIPS
from bot.engine.record import play_round
from bot.engine.ruleset import MAX_DECK
from bot.engine.sheet import Sheet
from bot.scenarios import SHIPPED, lay_out, shipped
from bot.shell.records import MAX_RECORD
from tests.engine.largest import SEED, largest_record

UPLOAD_LIMIT = 10 * 2**20
PART = max(PARTS, key=len)


@cache
def short_match():
    return largest_record(round_limit=11)


def fullest_round(played):
    """The round with more in it than the rules can give: every job, shot, crash and fire, on every ship."""
    jobs, moves, ticks = 9, 3, 3
    hit = events.Hit(8, PART, 6, 6, False)
    of_a_ship = [
        *[events.CardTurned("A", PART, -2)] * jobs,
        *[events.CrewMoved("A", PART, PART)] * moves,
        events.Sailed("A", (99, 99), (99, 99), "NW", "NW", 10, "edge"),
        *[events.Collided("A", "B", PART, 10, False)] * 2,
        *[events.Shot("A", PART, "B", 25, 20, None, hit)] * len(GUNS),
        *[events.Disabled("A", PART)] * len(PARTS),
        *[events.FireBurned("A", PART, 9)] * len(PARTS) * ticks,
        events.Fell("A", "collision", PART, "B"),
        events.Scored("moon", 200, 50),
        *[events.InitiativeRolled(tuple((ship, 6) for ship in SHIP_IDS), False)] * 2,
    ]
    weather = [events.WeatherDrawn("forecast", "clouds", MAX_DECK, MAX_DECK)] * 4 * ticks
    full = dict.fromkeys(PARTS, 1)
    sheet = Sheet(set=full, douse=(PART,) * jobs, moves=((PART, PART),) * moves, target="B")
    ships = [ship.changed(crew=full, cards=full, damage=full, fire=full) for ship in played.position.ships]
    return replace(
        played,
        orders=dict.fromkeys(SHIP_IDS, sheet),
        events=(*of_a_ship * MAX_SHIPS, *weather),
        position=played.position.with_ships(ships),
    )


def test_no_legal_match_has_a_record_too_large_to_send_or_verify():
    record = short_match()
    longest = replace(record, rounds=(fullest_round(record.rounds[-1]),) * (MAX_ROUND_LIMIT + 1))
    # A smaller board may be repeated in every round, as versions 1 and 2 have it.
    assert len(dump_record(longest).encode()) + _MOST_REPEATED < min(UPLOAD_LIMIT, MAX_RECORD)


def test_a_large_board_is_written_once_and_the_record_is_true():
    text = dump_record(short_match())
    assert (json.loads(text)["version"], text.count('"rocks"'), text.count('"ruleset"')) == (3, 1, 1)
    assert load_record(text) == short_match()
    assert first_difference(load_record(text)) is None


@pytest.mark.parametrize("key", ["board", "ruleset"])
def test_a_round_of_version_3_cannot_bring_its_own_board_or_ruleset(key):
    data = json.loads(dump_record(short_match()))
    data["rounds"][2]["position"][key] = {}
    with pytest.raises(BadRecord, match=f"round 2, position, {key}: unknown key"):
        load_record(json.dumps(data))


@pytest.mark.parametrize("key", [key for key in SHIPPED if not shipped(key).melee])
def test_the_longest_match_of_a_scenario_that_version_2_knew_needs_no_version_3(key):
    scenario, classes = shipped(key), [*shipped(key).classes] * 2
    ships = max(scenario.ship_counts)
    setup = lay_out(scenario, SHIP_IDS[:ships], classes[:ships], None, random.Random(0))
    rounds = (play_round(setup, SEED),) * (MAX_ROUND_LIMIT + 1)
    assert '"version": 2' in dump_record(replace(short_match(), setup=setup, rounds=rounds))
