import gzip
import json
import re
import subprocess
import sys

import pytest

from bot.ai import LEVELS
from bot.engine.events import Event
from bot.engine.formats import adapter, load_position
from bot.shell.referee import MAX_REQUEST
from tests.shell.command import ROOT, airship, environment, start

CASES_TEXT = b"".join(
    (ROOT / "tests" / f"{name}.jsonl").read_bytes() for name in ("cases", "ruleset-cases", "goal-cases")
)
CASES = [json.loads(line) for line in CASES_TEXT.splitlines()]

REQUEST = {
    "position": {
        "wind": "E",
        "weather": {"active": "fair", "die": 3, "next": "fog", "deck": ["rain", "fair"]},
        "initiative": ["Żuraw", "A"],
        "ships": [
            {"id": "A", "at": [10, 10], "heading": "E", "crew": {"starboard_aft": 6}},
            {"id": "Żuraw", "at": [12, 16], "heading": "S", "crew": {"sails": 6}},
        ],
    },
    "orders": {"A": {"set": {"starboard_aft": 1}}},
    "dice": [[20, 14], [8, 3], [6, 2], [6, 5], [6, 1]],
}
LINE = json.dumps(REQUEST, ensure_ascii=False)
PRETTY = json.dumps(REQUEST, ensure_ascii=False, indent=2)
UNROLLED = {"position": REQUEST["position"], "orders": REQUEST["orders"]}


@pytest.fixture
def referee(tmp_path):
    def run(content, *options):
        file = tmp_path / "requests.json"
        content = content if isinstance(content, str | bytes) else json.dumps(content)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        status, out, err = airship("referee", file, *options)
        assert bool(err) == (status == 2)
        return status, [json.loads(line) for line in out.splitlines()] or err

    return run


@pytest.fixture(scope="module")
def rulings():
    with start("referee", "-") as process:
        out, err = process.communicate(CASES_TEXT)
    assert (process.returncode, err) == (1, b"")  # Some cases are refusals.
    return dict(zip((case["name"] for case in CASES), map(json.loads, out.splitlines()), strict=True))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case, rulings):
    answer = rulings[case["name"]]
    if case["expect"] == "error":
        assert list(answer) == ["error"]
        assert (
            answer["error"].startswith("ship A, orders, ") or {"ruleset", "beacon"} & case["position"].keys()
        )
    else:
        assert list(answer) == ["position", "events"]
        assert load_position(answer["position"]).ruleset == load_position(case["position"]).ruleset
        assert ("ruleset" in answer["position"]) == ("ruleset" in case["position"])
        assert {key: value for key, value in answer["position"].items() if key != "ruleset"} == with_defaults(
            case["expect"]
        )


def with_defaults(position):
    defaults = {"melee": {"fall_costs": 5, "points": {}}, "mission": {"protect": [], "holds_out": False}}
    return position | {key: defaults[key] | position[key] for key in defaults.keys() & position.keys()}


def typed_by_hand(value, names=()):
    """With every word but `names` in capitals among stray spaces, and every number as text or a decimal."""
    if isinstance(value, dict):
        return {typed_by_hand(key, names): typed_by_hand(item, names) for key, item in value.items()}
    if isinstance(value, list):
        return [typed_by_hand(item, names) for item in value]
    if isinstance(value, str) and value not in names:
        return f" {value.swapcase().replace('_', ' ')}\u00a0"
    if type(value) is int:
        return float(value) if value % 2 else f" {value}"
    return value


def test_the_game_s_names_and_numbers_may_be_typed_loosely(referee):
    names = ("red", "blue", "barge", "ironclad", "kite", *"ABCDEF", *(f"t{n}" for n in range(6)))
    cases = [case for case in CASES if case["expect"] != "error"]
    status, answers = referee("\n".join(json.dumps(typed_by_hand(case, names)) for case in cases))
    assert (status, answers) == (0, referee("\n".join(map(json.dumps, cases)))[1])


def test_people_s_own_names_stay_as_typed(referee):
    status, [answer] = referee(LINE.replace("Żuraw", "10").replace('"A"', '" Port Fore"'))
    assert (status, [ship["id"] for ship in answer["position"]["ships"]]) == (0, [" Port Fore", "10"])


def test_the_manual_shows_a_true_answer_and_every_kind_of_event(referee):
    manual = (ROOT / "docs" / "referee.md").read_text(encoding="utf-8")
    request, events = re.findall(r"```json\n(.*?)```", manual, re.DOTALL)[:2]
    status, [answer] = referee(request)
    assert (status, answer["events"]) == (0, json.loads(events))
    for kind in adapter(list[Event]).json_schema()["items"]["discriminator"]["mapping"]:
        assert f"| `{kind}` |" in manual


@pytest.mark.parametrize("text", [LINE, PRETTY, json.dumps(REQUEST, indent=0), f"\n \n  {PRETTY}\n\n"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_layout_and_encoding_make_no_difference(referee, text, encoding):
    status, answers = referee(text.replace("\n", "\r\n").encode(encoding))
    assert (status, answers) == (0, referee(LINE)[1])


@pytest.mark.parametrize(
    ("old", "new", "refusal"),
    [
        ('"S"', '"south"', "position, ship Żuraw, heading: Input should be 'N', 'NE', "),
        ('"heading": "S"', '"heading": "S", "Heading": "S"', 'the key "heading" stands twice'),
        ('"wind": "E", ', "", "position, wind: Field required"),
        ('"dice"', '"rolls"', "rolls: unknown key"),
        ('"sails": 6', '"sails": 5', "ship Żuraw, crew: a ship has 6 crew, not 5"),
        ('"sails": 6', '"sails": "six"', "position, ship Żuraw, crew, sails: Input should be a valid int"),
        (
            '"sails": 6',
            '"sails": 6.5',
            "position, ship Żuraw, crew, sails: Input should be a valid integer (found 6.5)",
        ),
        ('"sails": 6', '"mast": 6', "position, ship Żuraw, crew, mast: Input should be 'bow', "),
        (
            '"sails": 6}',
            '"sails": 6}, "fire": {"bow": 4}',
            "ship Żuraw, fire: bow must be from 0 to 3, not 4",
        ),
        ('"sails": 6}', '"sails": 6}, "damage": {"bow": 6}', "ship Żuraw, damage: with 6 damage to bow"),
        ('"sails": 6}', '"sails": 6}, "team": "A"', "ships: the battle is already over"),
        ("[12, 16]", "[10, 10]", "ship Żuraw, at: ship A is on the same square"),
        ("[12, 16]", "[12, 30]", "ship Żuraw, at: [12, 30] is off the board"),
        ("[12, 16]", "[12]", "position, ship Żuraw, at, entry 2: Field required"),
        ('"id": "Żuraw"', '"id": "A"', "ship A, id: two ships have this id"),
        (
            '"id": "Żuraw"',
            '"id": 2',
            "position, ships, entry 2, id: Input should be a valid string (found 2)",
        ),
        ('"wind"', '"board": {"rocks": [[10, 10]]}, "wind"', "ship A, at: [10, 10] is a rock"),
        (
            '"wind"',
            '"board": {"width": 201}, "wind"',
            "position, board, width: Input should be less than or equal to 200",
        ),
        ('"wind"', '"round": 31, "wind"', "round: 31 is past the round_limit of 30"),
        ('"wind"', '"outcome": {"winner": "A"}, "wind"', "position, outcome: the battle is already over"),
        ('["Żuraw", "A"]', '["A"]', "initiative: must list each ship aloft once"),
        ('"die": 3', '"die": true', "position, weather, die: Input should be a valid integer (found true)"),
        ('"die": 3', '"die": 1e999', "position, weather, die: Input should be a valid integer"),
        ('"die": 3', '"die": NaN', "position, weather, die: Input should be a valid integer (found NaN)"),
        ('"die": 3', f'"die": {"9" * 5000}', "the number 99999999999999999999... has more than 20 digits"),
        ('"die": 3', '"die": 3, "die": 4', 'the key "die" stands twice'),
        ('"id": "A"', r'"id": "\ud800"', "Invalid JSON: "),
        ('"A": {"set"', '"C": {"set"', "ship C, orders: There is no such ship"),
        ('{"set": {"starboard_aft": 1}}', '{"target": "A"}', "ship A, orders, target: Guns never fire at"),
        ('{"set": {"starboard_aft": 1}}', '{"within": 26}', "ship A, orders, within: Guns can be told"),
        (
            '{"set": {"starboard_aft": 1}}',
            '{"douse": "bow"}',
            "ship A, orders, douse: Input should be a valid array",
        ),
        ('{"set": {"starboard_aft": 1}}', '{"fire": 1}', "ship A, orders, fire: unknown key"),
        ('{"set": {"starboard_aft": 1}}', '"admiral"', "ship A, orders: must be a sheet or an AI level ("),
        ('"A": {"set": {"starboard_aft": 1}}', '"C": "hard"', "ship C, orders: There is no such ship"),
        ('"ships": [', '"ships": [' + "{}, " * 9999, "position, ships: must have at most 6 entries"),
        (", [6, 1]]", "]", "dice: too few dice: roll 5, a d6, is missing"),
        ("[8, 3]", "[6, 3]", "dice: roll 2 must be a d8, not a d6"),
    ],
    ids=lambda value: value[:30],
)
def test_a_refusal_names_the_ship_the_field_and_the_rule(referee, old, new, refusal):
    assert LINE.count(old) == 1
    status, [answer] = referee(LINE.replace(old, new))
    assert (status, list(answer)) == (1, ["error"])
    assert answer["error"].startswith(refusal)


@pytest.mark.parametrize(
    ("bad", "refusal"),
    [
        (b"not json", "not JSON: Expecting value"),
        (b"{", "not JSON"),
        (LINE[:-9].encode(), "not JSON"),
        (b"[]", "must be an object"),
        (b"null", "must be an object"),
        (b"{}", "position: Field required"),
        (b"[" * 900_000, "nested too deep"),
        (b'{"dice": ' + b"[" * 600 + b"]" * 600 + b"}", "nested more than 32 deep"),
        (b'{"name": "' + b"x" * 2 * MAX_REQUEST + b'"}', "the limit is 1,000,000 characters"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_one_bad_line_does_not_stop_the_others(referee, bad, refusal):
    status, answers = referee(b"\n".join([bad, LINE.encode(), b"", bad, LINE.encode("utf-8-sig")]))
    assert status == 1
    assert [refusal in answer.get("error", "") for answer in answers] == [True, False, True, False]
    assert answers[1] == answers[3] == referee(LINE)[1][0]


def test_a_slip_in_a_request_of_many_lines_is_one_refusal_with_its_place(referee):
    status, [answer] = referee("\n" + PRETTY.replace('"wind"', "'wind'"))
    assert status == 1
    assert answer["error"].endswith("in double quotes: line 4, column 5 (found '\\'wind\\': \"E\",')")


def test_an_oversized_request_of_many_lines_is_one_refusal(referee):
    status, [answer] = referee('{"name": [\n' + f'"{"x" * 1000}",\n' * 2000 + "0]}")
    assert (status, "too large" in answer["error"]) == (1, True)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b" \n", "there is no request in it"),
        (gzip.compress(LINE.encode()), "save it as UTF-8"),
        (PRETTY.encode("cp1250"), "save it as UTF-8"),
        (LINE.encode("utf-16")[:-1], "save it as UTF-8"),
    ],
    ids=["empty", "binary", "cp1250", "half of UTF-16"],
)
def test_a_file_that_cannot_be_read_has_status_2(referee, content, cause):
    status, message = referee(content)
    assert status == 2
    assert cause in message


def test_a_missing_file_or_a_folder_has_status_2(tmp_path):
    for path in (tmp_path / "none.json", tmp_path):
        status, out, err = airship("referee", path)
        assert (status, out) == (2, "")
        assert err.startswith(f"airship: cannot read {path}: ")


def test_the_limit_is_on_each_request_not_on_the_file(referee):
    padded = json.dumps({**REQUEST, "name": "x" * 1000}) + "\n"
    status, answers = referee(padded * 2000)
    assert len(padded) * 2000 > MAX_REQUEST
    assert (status, len(answers)) == (0, 2000)


def test_its_own_dice_repeat_with_a_seed_and_only_then(referee):
    many = (json.dumps(UNROLLED) + "\n") * 10
    answers = referee(many, "--seed", 7)[1]
    assert answers == referee(many, "--seed", 7)[1] != referee(many, "--seed", 8)[1]
    assert len({json.dumps(answer) for answer in answers}) > 5
    assert referee(many) != referee(many)


@pytest.mark.parametrize("level", LEVELS)
def test_a_level_may_stand_for_a_sheet_and_the_answer_holds_the_orders(referee, level):
    request = {**UNROLLED, "orders": {"A": {"within": 3}, "Żuraw": level}}
    status, [answer] = referee(request, "--seed", 1)
    assert (status, [answer]) == (0, referee(request, "--seed", 1)[1])
    orders = answer.pop("orders")
    assert (list(orders), orders["A"]["within"]) == (["A", "Żuraw"], 3)
    assert referee({**request, "orders": orders}, "--seed", 1) == (0, [answer])


def test_the_ai_does_not_depend_on_the_dice(referee):
    request = {**REQUEST, "orders": {"A": {"within": 0}, "Żuraw": "random"}}
    one, other = (
        referee({**request, "dice": dice}, "--seed", 3)[1][0] for dice in ([[6, 1], [6, 2]], [[6, 6], [6, 5]])
    )
    assert one["orders"] == other["orders"]
    assert one["position"] != other["position"]


def test_a_program_can_play_a_whole_battle_through_pipes():
    position = {**REQUEST["position"], "rules": {"round_limit": 5}}
    with start("referee", "-", "--seed", 1) as process:
        while not position.get("outcome"):
            request = {"position": position, "orders": dict.fromkeys(position["initiative"], "easy")}
            process.stdin.write(json.dumps(request).encode() + b"\n")
            process.stdin.flush()
            position = json.loads(process.stdout.readline())["position"]
        assert process.communicate() == (b"", b"")
    assert process.returncode == 0


def test_a_closed_pipe_ends_it_quietly(tmp_path):
    (tmp_path / "many").write_text((LINE + "\n") * 2000, encoding="utf-8")
    with start("referee", tmp_path / "many") as process:
        assert b"position" in process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 141


def test_it_starts_without_the_heavy_libraries(tmp_path):
    (tmp_path / "one").write_text(LINE, encoding="utf-8")
    command = [sys.executable, "-X", "importtime", "-m", "bot", "referee", tmp_path / "one"]
    report = subprocess.run(command, env=environment(), capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in report.splitlines()}
    assert "bot.engine.round" in imported
    assert not imported & {"discord", "PIL", "babel", "aiosqlite", "bot.ai"}
