"""What holds for every round. The rulings one by one are in tests/cases.jsonl."""

import copy
import json
import random
from collections import Counter
from dataclasses import replace

import pytest

from bot.engine.dice import RandomDice, ScriptedDice
from bot.engine.events import Event, Fell, Sailed
from bot.engine.formats import adapter, dump_events, dump_position, load_position
from bot.engine.movement import move_ships
from bot.engine.parts import PARTS
from bot.engine.round import BattleOver, resolve
from bot.engine.sheet import IllegalSheet, Sheet
from tests.engine.mirror import mirrored, mirrored_sheet, other_side
from tests.engine.skies import crowded_rounds, goal_rounds, position, ship


class NotedDice(RandomDice):
    def __init__(self, rng):
        super().__init__(rng)
        self.rolls = []

    def roll(self, sides):
        self.rolls.append((sides, super().roll(sides)))
        return self.rolls[-1][1]


@pytest.fixture(scope="module")
def rounds():
    """(before, orders, dice rolled, after, events)"""
    played = []
    for rng, before, orders in crowded_rounds(800, odd=True):
        dice = NotedDice(rng)
        played.append((before, orders, dice.rolls, *resolve(before, orders, dice)))
    return played


def test_the_sample_holds_every_kind_of_event(rounds):
    kinds = Counter(event.kind for *_, events in rounds for event in events)
    kinds += Counter(
        event.kind
        for rng, before, orders in goal_rounds(200)
        for event in resolve(before, orders, RandomDice(rng))[1]
        if event.kind in ("tallied", "returned")
    )
    assert kinds.keys() == adapter(list[Event]).json_schema()["items"]["discriminator"]["mapping"].keys()
    assert min(kinds.values()) >= 20


def test_crew_is_always_whole(rounds):
    for *_, after, _ in rounds:
        for each in after.ships:
            assert sum(each.crew.values()) == each.numbers.crew
            assert min(each.crew.values()) >= 0


def test_no_two_ships_share_a_square_and_none_stands_on_a_rock(rounds):
    for *_, after, events in rounds:
        ends = [event.end for event in events if isinstance(event, Sailed)]  # Wrecks are included.
        assert len(set(ends)) == len(ends)
        assert len({each.at for each in after.aloft()}) == len(after.aloft())
        assert all(after.board.holds(end) and end not in after.board.rocks for end in ends)


def test_a_ship_falls_once_and_exactly_when_a_part_has_lost_its_durability(rounds):
    for *_, after, events in rounds:
        wrecks = [each.id for each in after.ships if max(each.damage.values()) == each.numbers.durability]
        assert wrecks == [each.id for each in after.ships if not each.aloft]
        assert wrecks == sorted(event.ship for event in events if isinstance(event, Fell))


def test_the_events_hold_every_roll_in_order(rounds):
    for _, _, rolls, _, events in rounds:
        told = []
        for event in dump_events(events):
            hit = event.get("hit") or {}
            told += [event.get(key) for key in ("d20", "long_shot_d6", "d6", "d8", "roll")]
            told += [hit.get("d8"), hit.get("d6"), *(roll for _, roll in event.get("rolls", ()))]
        assert [roll for roll in told if roll] == [result for _, result in rolls]


def test_a_round_survives_saving_and_loading(rounds):
    def saved(data):
        return json.loads(json.dumps(data, sort_keys=True))

    for before, orders, rolls, after, events in rounds:
        assert load_position(saved(dump_position(after))) == after
        assert adapter(list[Event]).validate_python(saved(dump_events(events))) == events
        sheets = {
            key: adapter(Sheet).validate_python(saved(adapter(Sheet).dump_python(sheet)))
            for key, sheet in orders.items()
        }
        assert resolve(load_position(saved(dump_position(before))), sheets, ScriptedDice(rolls)) == (
            after,
            events,
        )


def test_resolving_changes_neither_the_position_nor_the_orders():
    for rng, before, orders in crowded_rounds(100, odd=True):
        kept = copy.deepcopy((before, orders))
        resolve(before, orders, RandomDice(rng))
        assert (before, orders) == kept


def test_movement_does_not_depend_on_seat_order(rounds):
    rng = random.Random(0)
    for before, *_ in rounds:
        reseated = replace(before, ships=tuple(rng.sample(before.ships, len(before.ships))))
        moved = move_ships(before, [])
        assert all(each == moved.ship(each.id) for each in move_ships(reseated, []).ships)


class LoadedDice:
    """Port guns fire before starboard ones in a mirror too, so every shot must roll the same."""

    def __init__(self, seed, d20, part, d6):
        self.rest = random.Random(seed)
        self.shot = [(20, d20), (8, PARTS.index(part) + 1), (6, d6)]
        self.stage = 0

    def roll(self, sides):
        self.stage = 0 if sides == 20 else self.stage + 1
        if self.stage < len(self.shot) and self.shot[self.stage][0] == sides:
            return self.shot[self.stage][1]
        self.stage = len(self.shot)
        return self.rest.randint(1, sides)


def test_a_mirrored_sky_gives_a_mirrored_result():
    for seed, (rng, sky, orders) in enumerate(crowded_rounds(800, odd=True)):
        sky = replace(sky, weather=replace(sky.weather, die=6))  # A d8 is then never for the wind.
        d20, part, d6 = rng.randint(1, 19), rng.choice(PARTS), rng.randint(1, 6)
        after, _ = resolve(sky, orders, LoadedDice(seed, d20, part, d6))
        image = {key: mirrored_sheet(sheet) for key, sheet in orders.items()}
        image_after, _ = resolve(mirrored(sky), image, LoadedDice(seed, d20, other_side(part), d6))
        assert image_after == mirrored(after)


def test_one_illegal_sheet_refuses_the_round_before_any_roll():
    with pytest.raises(IllegalSheet) as refusal:
        resolve(position(ship("A", (5, 5))), {"A": Sheet(), "B": Sheet(set={"furnace": 1})}, ScriptedDice([]))
    assert (refusal.value.ship, refusal.value.fault.rule) == ("B", "too_few_crew")


def test_a_finished_battle_has_no_next_round():
    after, _ = resolve(position(ship("A", (5, 5)), round=30), {}, ScriptedDice([]))
    with pytest.raises(BattleOver):
        resolve(after, {}, ScriptedDice([]))


def test_a_fall_names_the_ship_that_broke_the_part_it_names():
    sky = position(
        ship("A", (10, 10), damage={"helm": 5, "bow": 5}),
        ship("B", (9, 10), cards={"furnace": 3}),
        ship("C", (11, 10), "W", cards={"furnace": 1}),
    )
    log = []
    move_ships(sky, log)
    assert [event for event in log if isinstance(event, Fell)] == [Fell("A", "collision", "helm", "B")]
