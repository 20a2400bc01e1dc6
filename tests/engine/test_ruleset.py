"""Rulesets as values. Rulings are in tests/ruleset-cases.jsonl."""

import pickle
import random
from dataclasses import asdict, astuple, replace
from itertools import product

import pytest
from pydantic import BaseModel, ValidationError

from bot.engine import (
    CLASSIC,
    Beacon,
    HouseRules,
    ImpossiblePosition,
    Position,
    ShipNumbers,
    Sky,
    default_crew,
    dump_position,
    dump_record,
    first_difference,
    lay_out,
    load_position,
    load_record,
    load_ruleset,
)
from bot.engine.formats import explain
from bot.engine.movement import move_ships
from bot.engine.parts import per_part
from bot.engine.placement import crew_presets, is_full_crew
from tests.engine.skies import any_ruleset, any_sheet, played_out, position, ship

CUTTERS = {"ship": {"crew_to_repair": 2}, "classes": {"cutter": {"durability": 4}}}


def test_the_classic_numbers_never_change():
    """Stored matches and version 1 records name no numbers: they mean these."""
    assert asdict(CLASSIC.ship) == {
        "crew": 6,
        "durability": 6,
        "disabled_at": 3,
        "max_fire": 3,
        "crew_to_douse": 2,
        "crew_to_repair": 3,
        "crew_to_set_sails": 2,
        "crew_moves": 2,
        "top_furnace": 3,
        "top_helm": 2,
        "sails": ((2, 2, 1, 0, 0), (3, 3, 2, 1, 0), (4, 4, 3, 2, 0)),
        "damage": (1, 1, 2, 2, 3, 3),
        "fire_on": (2, 4, 6),
    }
    assert [(card, *astuple(numbers)) for card, numbers in CLASSIC.weather.items()] == [
        ("fair", 4, 25, 2, False, False),
        ("calm", 1, 25, 0, False, False),
        ("clouds", 2, 15, 2, False, False),
        ("rain", 2, 12, 1, False, True),
        ("fog", 1, 6, 1, False, False),
        ("gale", 1, 18, 3, True, False),
        ("storm", 1, 9, 3, True, True),
    ]
    assert (CLASSIC.name, CLASSIC.classes) == ("", {})


def test_a_ruleset_is_a_value():
    ruleset = load_ruleset(CUTTERS)
    assert (
        len({ruleset, load_ruleset(CUTTERS), pickle.loads(pickle.dumps(ruleset)), CLASSIC, load_ruleset({})})
        == 2
    )
    with pytest.raises(TypeError):
        ruleset.classes["kite"] = ruleset.ship


def test_a_ship_s_numbers_follow_its_sky():
    class Document(BaseModel):
        start: Position | Sky | None

    sky = position(ship("A", (5, 5), **{"class": "cutter"}), ruleset=CUTTERS)
    stored = Document.model_validate_json(Document(start=sky).model_dump_json()).start
    for each in (
        stored,
        pickle.loads(pickle.dumps(sky)),
        sky.with_ships([replace(sky.ship("A"), at=(1, 1))]),
    ):
        assert [(one.numbers.durability, one.numbers.crew_to_repair) for one in each.ships] == [
            (4, 2),
            (6, 2),
        ]
    assert replace(sky, ruleset=CLASSIC).ship("B").numbers == CLASSIC.ship


@pytest.mark.parametrize(
    ("ruleset", "refusal"),
    [
        ({"name": ""}, "name: String should have at least 1"),
        ({"stated": True}, "stated: unknown key"),
        ({"ship": {"crew": True}}, "ship, crew: Input should be a valid integer (found true)"),
        ({"ship": {"durability": 2}}, "ship, durability: Input should be greater than or equal to 3"),
        ({"ship": {"disabled_at": 7}}, "ship: disabled_at must be at most the durability, 6, not 7"),
        ({"ship": {"fire_on": [2, 2]}}, "ship, fire_on: must name each face of the d6 at most once"),
        ({"ship": {"damage": [1] * 5}}, "ship, damage: Tuple should have at least 6"),
        ({"ship": {"sails": [[1] * 5] * 4}}, "ship, sails: Tuple should have at most 3"),
        ({"ship": {"sails": [[7] * 5] * 3}}, "ship, sails, entry 1, entry 1: Input should be less"),
        ({"classes": {"kite": 3}}, "classes, kite: Input should be a dictionary"),
        ({"classes": {"": {}}}, "classes, : String should have at least 1"),
        ({"classes": []}, "classes: Input should be a valid"),
        ({"classes": {str(n): {} for n in range(13)}}, "classes: Dictionary should have at most 12"),
        ({"weather": {"snow": {}}}, "weather, snow: Input should be 'fair'"),
        ({"weather": {"fog": {"wet": 1}}}, "weather, fog, wet: Input should be a valid boolean"),
        ({"weather": {card: {"copies": 4} for card in CLASSIC.weather}}, "3 to 24 cards, not 28"),
        ({"weather": {card: {"copies": 0} for card in CLASSIC.weather if card != "rain"}}, "cards, not 2"),
    ],
)
def test_a_bad_ruleset_is_refused_by_name(ruleset, refusal):
    with pytest.raises(ValidationError) as error:
        load_ruleset(ruleset)
    assert refusal in explain(error.value, ruleset)


@pytest.mark.parametrize("key", ["numbers", "ship_class"])
def test_a_ship_has_no_keys_but_the_format_s(key):
    with pytest.raises(ValidationError, match=key):
        position(ship("A", (5, 5), **{key: "cutter"}), ruleset=CUTTERS)


def test_only_a_ruleset_limits_the_copies_on_the_table():
    foggy = dump_position(position(ship("A", (5, 5)), active="fog"))
    assert load_position(foggy).weather.next == "fog"
    with pytest.raises(ImpossiblePosition, match="2 of fog"):
        load_position(foggy | {"ruleset": {}})


@pytest.mark.parametrize("speed", range(5, 11))
def test_every_speed_goes_its_whole_way(speed):
    ruleset = {"ship": {"top_furnace": 4, "sails": [[speed - 4] * 5] * 3}}
    sky = position(ship("A", (5, 5), cards={"furnace": 4, "sails": 2}), ruleset=ruleset)
    assert move_ships(sky, []).ship("A").at == (5 + speed, 5)


def test_presets_fit_any_crew():
    for crew, sails in product(range(4, 10), range(1, 4)):
        numbers = ShipNumbers(crew=crew, crew_to_set_sails=sails)
        presets = crew_presets(numbers)
        assert all(is_full_crew(preset, numbers) and preset["helm"] for preset in presets.values())
        assert presets["under_sail"]["sails"] == sails
    assert default_crew(ShipNumbers(crew=4)) == per_part(
        {"helm": 1, "furnace": 1, "port_fore": 1, "starboard_fore": 1}
    )
    assert default_crew(ShipNumbers(crew=9)) == dict.fromkeys(per_part(), 1) | {"sails": 2}


@pytest.mark.parametrize("seed", range(12))
def test_a_battle_under_any_ruleset_makes_a_true_version_2_record(seed):
    rng, key = random.Random(seed), bytes([seed] * 32)
    ruleset = load_ruleset(any_ruleset(rng))
    start = lay_out(rng.randint(2, 4), "auto", HouseRules(round_limit=12), rng)
    classes = [rng.choice([None, *ruleset.classes]) for _ in start.ships]
    ships = tuple(
        replace(each, ship_class=name, crew=default_crew(ruleset.numbers(name)))
        for each, name in zip(start.ships, classes, strict=True)
    )
    setup = replace(start, ships=ships, ruleset=ruleset, beacon=Beacon(area=((7, 0), (32, 29)), goal=4))
    crews = {"A": crew_presets(setup.ships[0].numbers)["port"]}
    record = played_out(setup, key, lambda sky, own, rng: any_sheet(rng, sky, sky.ship(own)), rng, crews)
    assert (record.version, load_record(dump_record(record))) == (2, record)
    assert first_difference(record) is None
