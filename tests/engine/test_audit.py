import json
import random
from dataclasses import asdict, replace
from pathlib import Path

import pytest

from bot.ai import play_battle
from bot.engine.audit import first_difference
from bot.engine.dice import commitment
from bot.engine.formats import BadRecord, dump_record, load_record
from bot.engine.layout import lay_out, team_ids
from bot.engine.position import HouseRules
from bot.engine.record import Record, play_round
from bot.engine.ruleset import CLASSIC

RECORDS = Path(__file__).parents[1] / "fixtures" / "records"
SEED = bytes(32)


def saved(name):
    return json.loads((RECORDS / f"{name}.json").read_text(encoding="utf-8"))


def verdict(data):
    return first_difference(load_record(json.dumps(data)))


def unplayed(setup):
    return Record(seed=SEED.hex(), commitment=commitment(SEED), setup=setup, rounds=(), cancelled=True)


def put(data, path, value):
    *parents, last = path
    for step in parents:
        data = data[step]
    data[last] = value


@pytest.mark.parametrize("file", sorted(RECORDS.iterdir()), ids=lambda file: file.stem)
def test_a_kept_record_is_true_and_is_written_as_it_was(file):
    text = file.read_text(encoding="utf-8")
    assert first_difference(load_record(text)) is None
    assert json.loads(dump_record(load_record(text))) == json.loads(text)


@pytest.mark.parametrize("teams", ["alone", "two", "three"])
@pytest.mark.parametrize("ships", range(2, 7))
def test_every_start_that_is_dealt_today_is_legal(ships, teams):
    teams = teams if team_ids(ships, teams) else "auto"
    for seed in range(20):
        assert first_difference(unplayed(lay_out(ships, teams, HouseRules(), random.Random(seed)))) is None


def test_a_battle_played_today_is_true_after_saving():
    record = play_battle(["random"] * 6, "three", HouseRules(round_limit=6), 1)
    assert load_record(dump_record(record)) == record
    assert first_difference(record) is None


def test_a_battle_conceded_before_the_first_dice_is_true_after_saving():
    setup = lay_out(2, "auto", HouseRules(), random.Random(0))
    record = replace(unplayed(setup), rounds=(play_round(setup, SEED, conceded=["B"]),), cancelled=False)
    assert load_record(dump_record(record)) == record
    assert first_difference(record) is None


def test_a_start_need_not_be_one_that_is_dealt_today():
    data = {**saved("duel"), "rounds": [], "cancelled": True}
    data["setup"]["board"]["rocks"] = []
    data["setup"]["ships"][0].update(at=[20, 0], heading="S")
    data["setup"]["ships"][1].update(at=[19, 29], heading="N")
    assert verdict(data) is None


@pytest.mark.parametrize(
    ("name", "path", "value", "difference"),
    [
        ("duel", ("seed",), "00" * 32, "seed: its SHA-256 is 66687aad"),
        ("duel", ("seed",), "xyz", "seed: must be 64 hexadecimal digits"),
        ("duel", ("names",), {"Z": "Zephyr"}, "names: there is no ship Z"),
        ("duel", ("cancelled",), True, "cancelled: the battle was played to its end"),
        ("duel", ("setup", "board", "width"), 41, "set-up, board: must be 40 by 30"),
        (
            "duel",
            ("setup", "board", "rocks"),
            [[20, 3]],
            "set-up, board, rocks: a duel's rocks are symmetric",
        ),
        (
            "duel",
            ("setup", "board", "rocks"),
            [[9, 14], [30, 15]],
            "set-up, ship A, at: no ship starts within",
        ),
        ("duel", ("setup", "outcome"), {"winner": "A"}, "set-up, outcome"),
        ("duel", ("setup", "ships", 0, "cards"), {"furnace": 3}, "set-up, ship A, cards"),
        ("duel", ("setup", "ships", 1, "damage"), {"bow": 1}, "set-up, ship B, damage"),
        ("duel", ("setup", "ships", 0, "crew"), {"bow": 5}, "set-up, ship A, crew"),
        ("duel", ("setup", "ships", 0, "heading"), "N", "set-up, ship A, heading"),
        ("teams", ("setup", "ships", 0, "aloft"), False, "set-up, ship A, aloft"),
        ("duel", ("rounds", 2, "round"), 3, "round 2: is missing or out of order"),
        ("duel", ("rounds", 0, "crews", "A"), {"bow": 7}, "round 0, ship A, crews"),
        ("duel", ("rounds", 0, "crews", "Z"), {"bow": 6}, "round 0, ship Z: there is no such ship"),
        ("duel", ("rounds", 0, "orders"), {"A": {}}, "round 0, orders"),
        ("duel", ("rounds", 1, "crews"), {"A": {"bow": 6}}, "round 1, crews"),
        ("duel", ("rounds", 1, "orders", "A", "within"), 99, "round 1, ship A, orders, within"),
        ("duel", ("rounds", 1, "orders", "A"), {}, "round 1, event 1 (card_turned, ship B), ship: "),
        ("duel", ("rounds", 1, "events"), [], "round 1, event 1: the record has none, but"),
        ("duel", ("rounds", 2, "position", "ships", 1, "at"), [0, 0], "round 2, position, ship B, at: the"),
        ("duel", ("rounds", 2, "conceded"), ["Z"], "round 2, conceded: no ship Z is aloft"),
        ("conceded", ("rounds", 3, "conceded"), [], "round 3, event 1"),
        ("conceded", ("rounds", 4, "conceded"), ["B"], "round 4, conceded: no ship B is aloft"),
        ("conceded", ("rounds", 4, "conceded"), ["C", "A"], "round 4, conceded: the battle had ended"),
    ],
)
def test_the_first_thing_that_differs_is_named(name, path, value, difference):
    data = saved(name)
    put(data, path, value)
    assert verdict(data).startswith(difference)


def test_a_duel_starts_29_apart_and_team_mates_side_by_side():
    duel = saved("duel")
    duel["setup"]["board"]["rocks"] = []
    duel["setup"]["ships"][0]["at"][0] += 1
    assert verdict(duel) == "set-up, ships: a duel starts 29 squares apart"
    teams = saved("teams")
    for ship in teams["setup"]["ships"]:
        ship["team"] = "sun" if ship["heading"] in ("NE", "SW") else "moon"
    assert verdict(teams) == "set-up, ships: team-mates start side by side"


def test_a_changed_roll_is_named_with_both_values():
    data = saved("duel")
    number, index, shot = next(
        (played["round"], index, event)
        for played in data["rounds"]
        for index, event in enumerate(played["events"], 1)
        if event["kind"] == "shot"
    )
    rolled, shot["d20"] = shot["d20"], shot["d20"] % 20 + 1
    assert verdict(data) == (
        f"round {number}, event {index} (shot, ship {shot['ship']}), d20: "
        f"the record has {shot['d20']}, but the seed and the rules give {rolled}"
    )


def test_another_seed_with_its_own_commitment_fails_at_the_first_roll():
    data = {**saved("duel"), "seed": SEED.hex(), "commitment": commitment(SEED)}
    assert verdict(data).startswith("round 0, event 1 (initiative_rolled), rolls: ")


def test_rounds_may_be_missing_from_the_end_only_if_the_match_was_cancelled():
    data = saved("duel")
    rounds = data["rounds"]
    assert verdict({**data, "rounds": rounds[:3]}).startswith("round 3: is missing, since")
    assert verdict({**data, "rounds": []}).startswith("round 0: is missing, since")
    assert verdict({**data, "rounds": rounds[:3], "cancelled": True}) is None
    assert verdict({**data, "rounds": rounds + rounds[-1:]}).endswith("the battle had already ended")


def paths(value, path=()):
    steps = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for step, inner in steps:
        yield (*path, step), inner
        yield from paths(inner, (*path, step))


def test_no_change_raises_anything_else_and_none_to_a_result_goes_unseen():
    rng = random.Random(0)
    text = json.dumps(saved("conceded"))
    original = load_record(text)
    for path, old in rng.sample(list(paths(json.loads(text))), 400):
        data = json.loads(text)
        near = [old + 1, old - 1] if type(old) is int else ["A", "bow", "N"]
        put(data, path, rng.choice([*near, *near, None, True, -(10**15), "", [], {}, [[]]]))
        try:
            record = load_record(json.dumps(data))
        except BadRecord:
            continue
        difference = first_difference(record)
        if "events" in path or "position" in path:
            assert difference or record == original, path


def test_a_version_2_record_holds_even_the_classic_ruleset_whole():
    assert saved("restored-draw")["setup"]["ruleset"]["ship"] == json.loads(json.dumps(asdict(CLASSIC.ship)))
    assert "ruleset" not in dump_record(load_record(json.dumps(saved("duel"))))


def test_a_record_is_checked_under_its_own_numbers():
    data = saved("beacon")
    data["rounds"][2]["position"]["ruleset"]["ship"]["durability"] = 9
    assert verdict(data).startswith("round 2, position, ruleset, ship, durability: the record has 9")


def test_each_later_seed_is_checked_and_used():
    data = saved("restored-draw")
    [later] = data["later_seeds"]
    assert verdict(data | {"later_seeds": []}).startswith(f"round {later['from_round']}, event ")
    assert verdict(data | {"later_seeds": [later | {"seed": "0" * 64}]}).startswith("later_seeds, entry 1")
    # A second restore may go further back than the first.
    undone = {"from_round": later["from_round"] + 1, "seed": "0" * 64, "commitment": commitment(bytes(32))}
    assert verdict(data | {"later_seeds": [undone, later]}) is None
    public = dump_record(load_record(json.dumps(data)).without_seeds())
    assert (data["seed"] in public, later["seed"] in public, later["commitment"] in public) == (
        False,
        False,
        True,
    )


def test_a_draw_must_be_agreed_and_needs_version_2():
    data = saved("restored-draw")
    with pytest.raises(BadRecord, match="needs 2, not 1"):
        verdict(data | {"version": 1})
    del data["rounds"][-1]["agreed_draw"]
    assert 'the record has "ended"' in verdict(data)
