"""Scenario files as people save and mistype them."""

import codecs
import json
import random
import re

import pytest

from bot.engine.goals import Beacon
from bot.engine.position import Board, HouseRules
from bot.scenarios import (
    MAX_BYTES,
    SHIPPED,
    BadScenario,
    Scenario,
    differences,
    parse_scenario,
    read_attachment,
    read_scenario,
    shipped,
    shipped_key,
    template,
)
from bot.scenarios.shape import File, HarbourSection, MeleeSection, MissionSection
from bot.scenarios.stars import Stars
from bot.store.migrations.scenario_text import scenario_from_text
from bot.text.catalogue import LANGUAGES, words

EN, PL = words("en"), words("pl")
CLEAN = '''\
name.en = "Strait"
name.pl = "Cieśnina"
blurb = "It's tight, so mind the “rocks”."

[rules]
damage = "full"
long_shot = true
round_limit = 20

[board]
width = 10
height = 8
rocks = """
..........
....#.....
....##....
..........
..........
..........
.........#
..........
"""

[starts]
2 = [
  [0, 3, "E"],
  [9, 4, "W"],
]

[beacon]
area = [[4, 3], [5, 4]]
goal = 8

[ruleset.ship]
crew = 7

[ruleset.classes.galleon]
crew = 9

[ruleset.weather.fog]
copies = 3

[opening.A]
class = "galleon"
cards = { helm = -1, furnace = 2 }
'''


def refusal(text, t=EN):
    with pytest.raises(BadScenario) as caught:
        read_scenario(text if isinstance(text, bytes) else text.encode())
    return caught.value.explain(t)


def test_a_file_gives_its_values():
    scenario = parse_scenario(CLEAN)
    assert (scenario.name(EN), scenario.name(PL)) == ("Strait", "Cieśnina")
    assert scenario.blurb(PL) == "It's tight, so mind the “rocks”."
    assert scenario.rules == HouseRules(damage="full", long_shot=True, round_limit=20)
    assert scenario.board == Board(10, 8, frozenset({(4, 1), (4, 2), (5, 2), (9, 6)}))
    assert scenario.reefs == 0
    assert scenario.starts == {2: (((0, 3), "E"), ((9, 4), "W"))}
    assert scenario.beacon == Beacon(area=((4, 3), (5, 4)), goal=8)
    assert list(scenario.classes) == ["frigate", "cutter", "ironclad", "galleon"]
    assert [scenario.ruleset.numbers(key).crew for key in ("frigate", "galleon")] == [7, 9]
    assert scenario.ruleset.deck.count("fog") == 3
    assert scenario.opening.ships["A"].cards == {"helm": -1, "furnace": 2}


SAME = {
    "mark": codecs.BOM_UTF8 + CLEAN.encode(),
    "UTF-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 without a mark": CLEAN.encode("utf-16-be"),
    "CR": CLEAN.replace("\n", "\r"),
    "capitals": CLEAN[: CLEAN.index("[rules]")] + CLEAN[CLEAN.index("[rules]") :].upper(),
    "small letters": CLEAN.replace('"E"', '"e"').replace("opening.A", "Opening.a"),
    "one table in two spellings": CLEAN.replace("name.pl", "Name.PL"),
    "a name in curly quotes": CLEAN.replace('name.en = "Strait"', "Name.en = ‘Strait’  # it's “mine"),
    "hyphens": CLEAN.replace("round_limit", "round-limit"),
    "decimal comma": CLEAN.replace("goal = 8", "goal = 8,0").replace("furnace = 2", "furnace = 2,00"),
    "leading zeros": CLEAN.replace("goal = 8", "goal = 08").replace("[0, 3,", "[00,03,"),
    "decimal point": CLEAN.replace("[0, 3,", "[0.0, 3.0,"),
    "smart quotes": re.sub(r'"([^"\n]+)"', r"“\1”", CLEAN).replace('"""', "“””"),
    "Polish quotes": re.sub(r'"([^"\n]+)"', r"„\1”", CLEAN),
    "hard spaces": CLEAN.replace(" = ", "\u00a0=\u00a0"),
    "minus sign": CLEAN.replace("-1", "−1"),
    "short rows": CLEAN.replace("....#.....", "....#"),
    "long rows": CLEAN.replace("....#.....", "....#.......  "),
    "indented rows": CLEAN.replace("\n.", "\n    ."),
    "an ellipsis": CLEAN.replace("....##", "….##"),
    "no size": CLEAN.replace("width = 10\nheight = 8\n", ""),
}


@pytest.mark.parametrize("how", SAME)
def test_a_file_as_people_save_it_reads_the_same(how):
    data = SAME[how] if isinstance(SAME[how], bytes) else SAME[how].encode()
    scenario = read_scenario(data)
    assert data != CLEAN.encode()
    assert scenario == parse_scenario(CLEAN)
    # Databases of format 2 hold such texts, so none of these forms may be dropped.
    assert Scenario.model_validate_json(json.dumps(scenario_from_text(scenario.source))) == scenario


def test_an_inline_table_may_span_lines_as_in_toml_1_1():
    assert parse_scenario('name = "A"\nrules = {\n  round_limit = 20,\n}\n').rules.round_limit == 20


def test_nothing_inside_a_text_is_respelled():
    assert parse_scenario("name = “TRUE = 08,0 # – it's”").name(EN) == "TRUE = 08,0 # – it's"


@pytest.mark.parametrize("scenario", [parse_scenario(CLEAN), *map(shipped, SHIPPED)], ids=lambda s: s.name.en)
def test_a_scenario_is_stored_as_data(scenario):
    stored = Scenario.model_validate_json(scenario.model_dump_json())
    assert stored == scenario != scenario.model_copy(update={"reefs": 40})
    assert (stored.source, list(stored.classes)) == (scenario.source, list(scenario.classes))


def test_a_stored_scenario_is_not_parsed_or_held_to_a_files_limits_again():
    data = scenario_from_text(CLEAN.replace("[9, 4,", "[9, 6,"))  # The start is now on a rock.
    stored = Scenario.model_validate(data | {"name": {"en": "a" * 99}, "reefs": 99, "source": "not TOML"})
    assert (stored.starts[2][1], stored.name(EN), stored.reefs) == (((9, 6), "W"), "a" * 99, 99)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("goal = 8", "goal = 8,5", "beacon.goal: must be a whole number without quotes, not 8.5"),
        ("goal = 8", "goal = 1,000", "must be a whole number without quotes, not 1.000"),
        ("goal = 8", "goal = 8,05", "not 8.05"),
        ("goal = 8", "goal = 1e999999999999999999", "beacon.goal: must be a whole number"),
        ("goal = 8", "goal = nan", "beacon.goal: must be a whole number"),
        ("goal = 8", "goal = 51", "beacon.goal: must be at most 50, not 51"),
        ("goal = 8", "goal = " + "9" * 5000, "is too long"),
        ("goal = 8", "", "beacon.goal: this key is missing"),
        ("goal = 8", "gaol = 8", "beacon.gaol: unknown key; did you mean goal?"),
        ("goal = 8", "goal = 8\nxyz = 1", "beacon.xyz: unknown key; the file that"),
        ("goal = 8", "goal = 8\nGoal = 9", "beacon.goal: this key is set twice"),
        ("goal = 8", "goal = 8\ngoal = 9", "line 33: this is not valid TOML (Cannot overwrite"),
        ("goal = 8", "goal: 8", "line 32: this is not valid TOML (Expected '='"),
        ("goal = 8", "goal = 8\ncrew = 5", "beacon.crew: this key belongs under [ruleset.ship]"),
        ("goal = 8", 'goal = 8\nblurb = ""', "beacon.blurb: this key belongs at the top of the file"),
        ("[beacon]", "[becon]", "did you mean beacon?"),
        ("[5, 4]]", "[5, 4]", "line 32: this is not valid TOML (Unclosed array): goal = 8"),
        ("[5, 4]]", "[5, 8]]", "area, entry 2: [5, 8] is off the board, which runs from [0, 0] to [9, 7]"),
        ("[[4, 3], [5, 4]]", "[[4, 1], [4, 2]]", "no way into this area"),
        ("[[4, 3], [5, 4]]", "[" * 5000, "nested too deep"),
        ("goal = 8", "goal = [{" + "a." * 990 + "a = 1}]", "beacon.goal: must be a whole number"),
        ('"full"', "full", "line 6: this is not valid TOML (Invalid value): damage = full"),
        ('"full"', "“full", "line 6: this is not valid TOML"),
        ('"full"', '"double"', 'rules.damage: must be one of "half", "full", not "double"'),
        ('"Strait"', f'"{"a" * 33}"', "name.en: is too long: the limit is 32 characters"),
        ("....##....", "....##....#", "row 3: this row's length is 11, but the board's width is 10"),
        ("....##....", "    ##", "row 3: this row's length is 2"),
        ("....##....", "....XX....", "not with 'X'"),
        ("....##....\n", "", "number of rows is 7"),
        ("width = 10", "width = 101", "board.width: must be at most 100"),
        ("width = 10", "width = 10\nreefs = 1", "board.reefs: no room for rocks by lot"),
        ("[9, 4,", "[9, 6,", "starts.2, entry 2: a ship would start on the rock at [9, 6]"),
        ("[9, 4,", "[0, 3,", "two ships would start on [0, 3]"),
        ("[9, 4,", "[10, 4,", "off the board"),
        ('4, "W"', "4", "starts.2, entry 2: something is missing from [9, 4]"),
        ("2 = [", "3 = [", "a start for each ship: 3, not 2"),
        ("2 = [", "7 = [", 'starts.7: must be one of "2", "3", "4", "5", "6"'),
        ("..........\n" * 3, "........##\n........#.\n........##\n", "no way between the starts"),
        ("crew = 9", "crew = 10", "ruleset.classes.galleon.crew: must be at most 9"),
        ("crew = 9", "crwe = 9", "ruleset.classes.galleon.crwe: unknown key; did you mean crew?"),
        ("crew = 7", "crew = 3", "ruleset.ship.crew: must be at least 4"),
        ("crew = 7", "damage = [1, 2]", "too few entries: 2 instead of 6"),
        ("crew = 7", "fire_on = [2, 2]", "at most once"),
        ("crew = 9", "disabled_at = 7", "galleon: disabled_at (7) must not exceed durability (6)"),
        ('"galleon"', '"galeon"', '"galleon", not "galeon"'),
        ("furnace = 2", "furnace = 4", "from 0 to 3, not 4"),
        ("cards = { helm = -1,", "crew = { helm = 1,", "is 9, not 3"),
        ("opening.A", "opening.C", "no start for ship C"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_gets_its_place_and_cause_in_either_language(old, new, cause):
    text = CLEAN.replace(old, new)
    assert cause in refusal(text)
    assert refusal(text).split(": ", 1)[-1] not in refusal(text, PL)


def test_a_ragged_map_without_a_width_names_the_odd_row():
    text = CLEAN.replace("width = 10", "").replace("....##....", "....##.....")
    assert refusal(text) == "board.rocks, row 3: this row's length is 11, but the other rows' is 10"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "needs a name"),
        (CLEAN.encode("cp1250"), "line 2: the text is not in UTF-8"),
        (CLEAN.encode("utf-16")[:-1], "the text is not in UTF-8"),
        (b"#" * (MAX_BYTES + 1), "larger than the limit of 64 KB"),
        (b'```toml\nname = "A"\n```', "line 1: this is not valid TOML (Invalid statement): ```toml"),
        (b'name = "A"\n[board]\nwidth = 20', "board: a board of 20 by 30 needs its own [starts]"),
        (b'name = "A"\n' + b"".join(b"[ruleset.classes.c%d]\n" % n for n in range(10)), "c9: too many"),
        (
            b'name = "A"\n[ruleset.weather]\n'
            b"fair.copies = 6\ncalm.copies = 6\nfog.copies = 6\ngale.copies = 6",
            "ruleset: the weather deck must hold 3 to 24 cards, not 29",
        ),
        (b'name = "A"\n[opening]\nweather = "fog"\nforecast = "fog"', "opening.forecast: the deck"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_file_that_is_no_scenario_is_refused(data, cause):
    assert cause in refusal(data)


def test_any_slip_of_the_hand_is_read_or_refused():
    rng = random.Random(1)
    slips = [*"[]{}\"'\n,.=0", "", "-9", "[]", "{}", "true", "1979-05-27"]
    refused = 0
    for _ in range(400):
        start = rng.randrange(len(CLEAN))
        try:
            parse_scenario(CLEAN[:start] + rng.choice(slips) + CLEAN[start + rng.randrange(4) :])
        except BadScenario as error:
            refused += 1
            assert error.explain(PL) != error.explain(EN)
    assert refused > 200


def test_texts_lose_control_characters_and_keep_the_rest():
    scenario = parse_scenario('name = "{0} <b>\\u202e\\u001b@all"\nblurb = """one\ntwo"""')
    assert (scenario.name(EN), scenario.blurb(EN)) == ("{0} <b>@all", "one two")


def test_a_match_cannot_fix_what_its_dice_must_show():
    data = b'name = "A"\n[opening]\nwind = "E"'
    assert read_scenario(data).opening.wind == "E"
    with pytest.raises(BadScenario, match="opening: in a match the dice give"):
        read_attachment(data)
    assert read_attachment(CLEAN.encode()) == parse_scenario(CLEAN)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_template_is_the_classic_game_and_its_examples_work(language):
    assert differences(EN, parse_scenario(template(language))) == []
    examples = re.sub(r"(?m)^# (?=\[|(?!rocks)\w+ = )", "", template(language))

    def without(*sections):
        return parse_scenario(re.sub(rf"(?ms)^\[({'|'.join(sections)})\].*?\n\n", "", examples))

    beacon = without("sides", "melee", "mission", "stars")
    assert beacon.beacon and beacon.ship_counts == (2, 3) and "galleon" in beacon.classes
    melee = without("sides", "beacon", "mission", "stars")
    assert melee.melee and melee.opening.loaded
    mission = without("starts", "beacon", "melee")
    assert mission.mission.harbour and mission.open_ships == ("A", "B") and mission.stars.feats == 2


def test_both_templates_show_every_key():
    sections = (File, MeleeSection, MissionSection, HarbourSection)
    keys = [*(key for section in sections for key in section.model_fields), *vars(Stars()), "loaded"]
    for text in map(template, LANGUAGES):
        assert [key for key in keys if not re.search(rf"\b{key}( =|\]|\.)", text)] == []


@pytest.mark.parametrize("key", SHIPPED)
def test_a_shipped_scenario_speaks_both_languages_within_a_menus_limits(key):
    scenario = shipped(key)
    assert shipped_key(key.upper()) == shipped_key(scenario.name(PL)) == key
    for thing in (scenario, *scenario.classes.values()):
        assert thing.name.en and thing.name.pl
        assert 0 < len(thing.blurb.en) <= 100 and 0 < len(thing.blurb.pl) <= 100
    assert bool(differences(PL, scenario)) == (key != "classic")


def test_differences_name_each_change_once():
    assert differences(EN, parse_scenario(CLEAN + "[ruleset.classes.cutter]\nmax_fire = 1")) == [
        "A beacon scores a point a round for each team in its area, and 8 points win.",
        "The board is 10 by 8 squares.",
        "The map has 4 fixed rocks.",
        "Ships start on other squares.",
        "Number of ships: 2.",
        "All ships: crew 7.",
        "Cutter: fire grows to 1.",
        "A new class, Galleon: crew 9.",
        "Fog: 3 in the deck.",
        "Ships take the starts in order, not by lot.",
        "Under way at the start: A.",
        "The scenario sets how these ships start: A.",
        "House rules: a hit does the d6's full damage; long shots can hit; at most 20 rounds.",
    ]
