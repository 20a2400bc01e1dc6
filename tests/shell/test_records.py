import json
import os

import pytest
from PIL import Image

from bot.shell.records import MAX_RECORD
from tests.shell.command import RECORDS, airship, start

DUEL = (RECORDS / "duel.json").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "ending"), [("teams", "round 5 with a win for moon"), ("conceded", "round 4 with a win for A")]
)
def test_a_true_record_is_verified(name, ending):
    file = RECORDS / f"{name}.json"
    status, out, err = airship("verify", file)
    assert (status, err) == (0, "")
    assert out.startswith("Verified")
    assert ending in out
    assert json.loads(file.read_bytes())["commitment"] in out


def test_a_record_may_be_saved_again_in_another_layout(tmp_path):
    text = json.dumps(json.loads(DUEL), indent=4, sort_keys=True, ensure_ascii=False)
    (tmp_path / "record").write_text(text, encoding="utf-16", newline="\r\n")
    assert airship("verify", tmp_path / "record") == airship("verify", RECORDS / "duel.json")


def test_a_cancelled_match_is_told_as_such(tmp_path):
    data = json.loads(DUEL)
    (tmp_path / "record").write_text(json.dumps({**data, "rounds": data["rounds"][:3], "cancelled": True}))
    status, out, _ = airship("verify", tmp_path / "record")
    assert (status, "cancelled in round 3" in out) == (0, True)


def test_a_changed_record_is_neither_verified_nor_drawn(tmp_path):
    (tmp_path / "record").write_text(DUEL.replace('"end": [', '"end": [9', 1))
    status, out, _ = airship("verify", tmp_path / "record")
    assert status == 1
    assert out.startswith("NOT VERIFIED: round 1, event ")
    status, _, err = airship("replay", tmp_path / "record", "--out", tmp_path / "battle.gif")
    assert (status, out.removeprefix("NOT VERIFIED: ") in err) == (1, True)
    assert not (tmp_path / "battle.gif").exists()


def test_names_in_a_record_cannot_steer_the_terminal(tmp_path):
    (tmp_path / "record").write_text(json.dumps({**json.loads(DUEL), "names": {"\x1b[2J\nVerified": ""}}))
    assert (
        airship("verify", tmp_path / "record")[1]
        == "NOT VERIFIED: names: there is no ship \\x1b[2J\\nVerified\n"
    )


@pytest.mark.parametrize("command", ["verify", "replay", "review"])
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (DUEL[:5000], "the record is damaged: not JSON"),
        (DUEL.replace('"version": 1', '"version": 4, "more": 0'), "version 4, and this release reads up to"),
        (DUEL.replace('"d20": ', '"d21": ', 1), "shot, d21: unknown key"),
        (DUEL.replace('"die": ', '"die": 7', 1), "round 0, position, weather, die: Input should be less"),
        (DUEL.replace('"ships": [', '"ships": [' + "{}," * 300_000, 1), "ships: must have at most 6 entries"),
        (DUEL.replace('"events": [', '"events": [' + "0," * 9999, 1), "round 0, events: must have at most"),
        (DUEL + " " * MAX_RECORD, "longer than the limit of 16,000,000 characters"),
        ('{"position": {}}', "not a battle's record"),
        ("[1]", "not a battle's record"),
        ("GIF89a", "not a battle's record"),
        ("", "not a battle's record"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_that_is_no_whole_record_gets_one_clear_line(tmp_path, command, text, cause):
    (tmp_path / "record").write_text(text)
    status, out, err = airship(command, tmp_path / "record")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


@pytest.mark.parametrize(("name", "language"), [("battle.gif", "en"), ("bitwa.WEBP", "pl")])
def test_replay_draws_an_animation(tmp_path, name, language):
    status, _, err = airship(
        "replay", RECORDS / "conceded.json", "--out", tmp_path / name, "--language", language
    )
    assert (status, err) == (0, "")
    with Image.open(tmp_path / name) as picture:
        assert picture.format == name.rpartition(".")[2].upper()
        assert picture.n_frames > 4


@pytest.mark.parametrize(("out", "cause"), [("record.json", ".gif or .webp"), ("no/battle.gif", "no folder")])
def test_replay_refuses_a_bad_target(tmp_path, out, cause):
    (tmp_path / "record.json").write_text(DUEL)
    status, _, err = airship("replay", tmp_path / "record.json", "--out", tmp_path / out)
    assert (status, cause in err) == (2, True)
    assert (tmp_path / "record.json").read_text() == DUEL


@pytest.mark.parametrize(
    ("text", "status"), [(DUEL, 0), (DUEL.replace('"end": [', '"end": [9', 1), 1)], ids=[0, 1]
)
def test_a_closed_pipe_does_not_change_the_verdict(tmp_path, text, status):
    (tmp_path / "record").write_text(text)
    reader, writer = os.pipe()
    os.close(reader)
    with start("verify", tmp_path / "record", stdout=writer) as process:
        os.close(writer)
        assert process.stderr.read() == b""
    assert process.returncode == status
