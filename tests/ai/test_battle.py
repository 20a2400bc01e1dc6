import pytest

from bot.ai import play_battle
from bot.engine.audit import first_difference
from bot.engine.formats import dump_record, load_record
from bot.engine.placement import default_crew
from bot.engine.position import HouseRules
from bot.engine.record import falls
from bot.engine.sheet import Sheet
from bot.scenarios import SHIPPED, parse_scenario, shipped
from tests.scenarios.files import ESCORT

RULES = HouseRules()


def duels(level, rival, count):
    """Each record with the seat that `level` held."""
    for seed in range(count):
        seat = seed % 2
        yield play_battle([rival, level] if seat else [level, rival], "auto", RULES, seed), "AB"[seat]


@pytest.mark.parametrize(
    ("levels", "teams", "rules"),
    [
        (["hard", "normal"], "auto", HouseRules(clock="turn", damage="full", long_shot=True)),
        (["easy", "normal", "random"], "auto", HouseRules(doused_fire="holds")),
        (["normal", "easy"] * 3, "three", HouseRules(round_limit=5)),
    ],
)
def test_a_battle_is_played_out_and_its_record_verifies(levels, teams, rules):
    record = load_record(dump_record(play_battle(levels, teams, rules, 1)))
    assert record.last_sky().outcome
    assert record.setup.rules == rules
    assert len(bytes.fromhex(record.seed)) == 32
    assert first_difference(record) is None


@pytest.mark.parametrize("key", SHIPPED)
def test_a_scenario_is_played_with_classes_and_uneven_teams(key):
    classes = ["cutter", "ironclad", "frigate"]
    record = play_battle(
        ["hard", "normal", "easy"], ["x", "y", "y"], HouseRules(round_limit=5), 1, shipped(key), classes
    )
    assert [(s.team, s.ship_class) for s in record.setup.ships] == [
        ("x", "cutter"),
        ("y", "ironclad"),
        ("y", None),
    ]
    assert first_difference(load_record(dump_record(record))) is None


def test_a_seat_may_have_a_captain_of_the_callers_own():
    record = play_battle([lambda position, ship_id, rng: Sheet(within=7), "normal"], "auto", RULES, 1)
    assert {played.orders["A"].within for played in record.rounds[1:]} == {7}
    assert record.last_sky().outcome.winner == "B"


def test_only_the_captains_must_be_given():
    assert play_battle(["easy", "random"]) == play_battle(["easy", "random"], "auto", RULES, 0)


def test_sides_may_be_given_by_their_sizes():
    record = play_battle(["random"] * 5, "2v3", HouseRules(round_limit=5))
    assert [ship.team for ship in record.setup.ships] == ["sun"] * 2 + ["moon"] * 3


def test_a_scenario_may_be_a_name_or_a_file_and_brings_its_rules_and_its_ai(tmp_path):
    file = tmp_path / "escort.toml"
    file.write_text(ESCORT)
    record = play_battle(["random", "easy"], scenario=file)
    assert record == play_battle(["random", "normal", "easy", "easy"], scenario=parse_scenario(ESCORT))
    assert record.setup.rules.round_limit == 6
    assert play_battle(["random"] * 2, rules=HouseRules(round_limit=5), scenario="Beacon").setup.beacon


def test_in_a_mission_the_crews_stay_as_the_scenario_places_them():
    scenario = parse_scenario(ESCORT + "[opening.C]\nclass = 'frigate'\ncrew = { helm = 6 }")
    a, b, c, d = play_battle(["random"] * 4, scenario=scenario).rounds[0].position.ships
    assert [ship.crew for ship in (a, b, d)] == [default_crew(ship.numbers) for ship in (a, b, d)]
    assert c.crew["helm"] == 6


@pytest.mark.parametrize(
    ("levels", "options", "cause"),
    [
        ("hard", {}, "levels must list"),
        (["easy", "nromal"], {}, "some of random, easy, normal, hard"),
        (["easy"], {}, "2 to 6 ships, not 1"),
        (["easy"] * 3, {"teams": "two"}, "give sizes, such as 2v3"),
        (["easy"] * 3, {"teams": "2v3"}, "need 5 captains, not 3"),
        (["easy"] * 3, {"teams": "four"}, "'four' is not auto"),
        (["easy"] * 2, {"scenario": "reeef"}, "no such file"),
        (["easy"] * 3, {"scenario": parse_scenario(ESCORT)}, r"open seat \(A, C\), or for all 4 ships"),
    ],
)
def test_a_bad_argument_is_refused_with_its_cause(levels, options, cause):
    with pytest.raises(ValueError, match=cause):
        play_battle(levels, **options)


def test_the_seed_decides_sky_and_dice_whoever_plays():
    one, same, other = (
        play_battle([level, "easy"], "auto", RULES, seed)
        for level, seed in [("easy", 1), ("random", 1), ("easy", -1)]
    )
    assert (one.seed, one.setup) == (same.seed, same.setup)
    assert one.seed != other.seed


# Short runs, which catch a broken captain; docs/ai.md has the long ones.
@pytest.mark.parametrize(
    ("level", "rival", "games", "least"),
    [("normal", "random", 40, 0.95), ("normal", "easy", 60, 0.65), ("hard", "normal", 12, 0.6)],
)
def test_each_level_beats_the_one_below(level, rival, games, least):
    wins = sum(record.last_sky().outcome.winner == seat for record, seat in duels(level, rival, games))
    assert wins >= least * games


def test_easy_does_not_wreck_itself():
    causes = [fell.cause for record, _ in duels("easy", "easy", 40) for _, fell in falls(record).values()]
    assert len(causes) >= 30
    assert sum(cause in ("rock", "collision") for cause in causes) <= len(causes) / 10
