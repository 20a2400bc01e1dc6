"""What holds for every captain, in any position."""

import os
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from dataclasses import replace

import pytest

from bot.ai import CAPTAINS, LEVELS, place_crew, play_battle
from bot.engine.formats import dump_record
from bot.engine.placement import is_full_crew
from bot.engine.position import Board, HouseRules
from bot.engine.sheet import find_fault
from tests.engine.skies import crowded, goal_rounds, position, ship


@pytest.mark.parametrize(
    ("level", "positions"), [("random", 200), ("easy", 200), ("normal", 200), ("hard", 40)]
)
def test_sheets_are_legal_in_crowded_battered_skies_under_any_ruleset(level, positions):
    rng = random.Random(level)
    for number in range(positions):
        sky = crowded(rng, odd=number % 4 > 0)
        untouched = deepcopy(sky)
        ship_id = rng.choice(sky.aloft()).id
        assert find_fault(sky, ship_id, CAPTAINS[level](sky, ship_id, rng)) is None
        assert sky == untouched


@pytest.mark.parametrize(("level", "positions"), [("easy", 100), ("normal", 100), ("hard", 20)])
def test_sheets_are_legal_in_any_melee_or_mission(level, positions):
    for rng, sky, _ in goal_rounds(positions):
        ship_id = rng.choice(sky.aloft()).id
        assert find_fault(sky, ship_id, CAPTAINS[level](sky, ship_id, rng)) is None


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("enemy_at", [(104, 96), (199, 199)])
def test_the_largest_board_may_be_nearly_all_rock(level, enemy_at):
    sky = position(ship("A", (0, 0), cards={"furnace": 3}), ship("B", (1, 1)))
    ships = (replace(sky.ships[0], at=(100, 100)), replace(sky.ships[1], at=enemy_at))
    rocks = frozenset((x, y) for x in range(200) for y in range(200)) - {(100, 100), enemy_at}
    sky = replace(sky, board=Board(200, 200, rocks), ships=ships)
    assert find_fault(sky, "A", CAPTAINS[level](sky, "A", random.Random(0))) is None


@pytest.mark.parametrize("level", LEVELS)
def test_the_whole_crew_is_placed_whatever_its_size(level):
    rng = random.Random(level)
    skies = [crowded(rng, odd=True) for _ in range(30)]
    assert {sky.ship("A").numbers.crew for sky in skies} == set(range(4, 10))
    assert all(is_full_crew(place_crew(level, sky, "A", rng), sky.ship("A").numbers) for sky in skies)


@pytest.mark.parametrize("level", LEVELS)
def test_a_sheet_depends_on_position_and_generator_alone(level):
    skies = [crowded(random.Random(seed)) for seed in range(4)]

    def ask(sky):
        return CAPTAINS[level](sky, "A", random.Random(7))

    first = [ask(sky) for sky in skies]
    kept = deepcopy(first)
    for sheet in first:  # Whatever the caller does with an answer must not reach the next one.
        sheet.set["helm"] = 99
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(ask, reversed(skies))) == kept[::-1]


def test_another_process_plays_the_same_battle():
    script = (
        "from bot.ai import LEVELS, play_battle;"
        "from bot.engine.formats import dump_record;"
        "from bot.engine.position import HouseRules;"
        "print(dump_record(play_battle(LEVELS, 'alone', HouseRules(round_limit=6), 3)), end='')"
    )
    there = subprocess.run(
        [sys.executable, "-c", script],
        env={**os.environ, "PYTHONHASHSEED": "12345"},
        capture_output=True,
        text=True,
        check=True,
    )
    assert there.stdout == dump_record(play_battle(LEVELS, "alone", HouseRules(round_limit=6), 3))


def test_numpy_is_loaded_only_once_hard_plays():
    script = (
        "import sys, bot.app, bot.cli;"
        "from bot.ai import play_battle;"
        "from bot.engine.position import HouseRules;"
        "play = lambda level: play_battle([level, 'easy'], 'alone', HouseRules(round_limit=5), 3);"
        "print([bool(play(level)) and 'numpy' in sys.modules for level in ('normal', 'hard')])"
    )
    there = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert there.stdout == "[False, True]\n"
