"""`airship scenario new`, `airship scenario check` and `airship print`."""

import os
import re

import pytest
from PIL import Image
from pypdf import PdfReader

from bot.render.pictures.scenario_texts import changed_texts
from bot.scenarios import SHIPPED, shipped
from bot.text.catalogue import LANGUAGES, words
from tests.scenarios.files import ESCORT
from tests.shell.command import airship, start

SMALL = (
    'name = "Small"\nboard = { width = 8, height = 8, reefs = 0 }\nstarts.2 = [[0, 0, "E"], [7, 7, "W"]]\n'
)


@pytest.fixture(autouse=True)
def english_in_an_empty_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("LC_ALL", raising=False)
    monkeypatch.delenv("LC_MESSAGES", raising=False)
    monkeypatch.setenv("LANG", "en_GB.UTF-8")


def test_a_new_file_passes_its_check_and_is_drawn():
    assert airship("scenario", "new", "mine.toml")[0] == 0
    status, out, _ = airship("scenario", "check", "mine.toml", "--picture", "start.PNG")
    assert status == 0 and "My scenario: ready to play." in out and "same as the classic game" in out
    with Image.open("start.PNG") as picture:
        assert picture.format == "PNG"


@pytest.mark.parametrize(
    ("locale", "side", "advice"),
    [
        ("en_GB", "- Team Moon: D (easy AI).", "Advice: One ram"),
        ("pl_PL", "- Drużyna Księżyca: D", "Rada: Jedno"),
    ],
)
def test_a_mission_is_described_with_advice_and_still_passes(tmp_path, monkeypatch, locale, side, advice):
    monkeypatch.setenv("LANG", locale)
    (tmp_path / "a.toml").write_text(ESCORT)
    status, out, _ = airship("scenario", "check", "a.toml")
    assert status == 0 and side in out and out.splitlines()[-1].startswith(advice)


def test_a_closed_pipe_does_not_read_as_a_refusal(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    with start("scenario", "check", "classic", "--picture", tmp_path / "start.png", stdout=writer) as process:
        os.close(writer)
        assert process.stderr.read() == b""
    assert process.returncode == 0 and (tmp_path / "start.png").exists()


def test_new_never_overwrites(tmp_path):
    (tmp_path / "mine.toml").write_text("my work")
    status, _, err = airship("scenario", "new", "mine.toml")
    assert status == 2 and "exists already" in err
    assert (tmp_path / "mine.toml").read_text() == "my work"


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({}, "board.widht: unknown key; did you mean width?"),
        ({"LANG": "pl_PL.UTF-8"}, "board.widht: nieznany klucz; czy chodziło o width?"),
        ({"LC_ALL": "pl_PL"}, "board.widht: nieznany klucz; czy chodziło o width?"),
        ({"LANG": "pl_PL", "LC_ALL": "C"}, "board.widht: unknown key; did you mean width?"),
    ],
)
def test_a_mistake_is_told_in_the_locales_language(tmp_path, monkeypatch, settings, message):
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    (tmp_path / "a.toml").write_text(SMALL.replace("width", "widht"))
    assert airship("scenario", "check", "a.toml") == (1, "", f"airship: a.toml: {message}\n")


def test_print_writes_a_scenarios_kit(tmp_path):
    (tmp_path / "a.toml").write_text(SMALL)
    options = ["--scenario", "a.toml", "--language", "pl", "--paper", "Letter", "--ships", "Kuter frigate"]
    assert airship("print", "--out", "kit.pdf", *options)[0] == 0
    kit = PdfReader("kit.pdf")
    assert kit.pages[0].mediabox.width == 612
    assert [entry.title for entry in kit.outline][1:4] == [
        "Plansza: rząd 1, kolumna 1",
        "Planszetka statku: Kuter",
        "Planszetka statku: Fregata",
    ]


JAPANESE = SMALL.replace('"Small"', '"霧の海峡"') + (
    'blurb = "第2の海"\n'
    'ruleset.classes."筏" = {}\n'
    'ruleset.classes.junk.name = { en = "ジャンク", pl = "Dżonka" }\n'
)


@pytest.mark.parametrize(
    "arguments",
    [
        "print --out kit.pdf --scenario a.toml --ships 筏,junk",
        "scenario check a.toml --picture a.png",
        "simulate --scenario a.toml --chart a.png --games 1 --jobs 1 --captains random,random",
    ],
)
def test_a_text_that_the_font_lacks_is_named_with_what_stands_for_it(tmp_path, arguments):
    (tmp_path / "a.toml").write_text(JAPANESE, encoding="utf-8")
    status, _, err = airship(*arguments.split())
    assert status == 0
    assert [re.findall("“(.*?)”", line) for line in err.splitlines()] == [
        ["霧の海峡", "Scenario"],
        ["第2の海"],
        ["筏", "Class 4"],
        ["ジャンク", "Dżonka"],
    ]
    if "print" in arguments:
        kit = PdfReader("kit.pdf")
        printed = " ".join(page.extract_text() for page in kit.pages)
        assert all(each in printed for each in ("Scenario", "Ship mat: Class 4", "Ship mat: Dżonka"))
        assert kit.metadata.title == "Airship Battle: 霧の海峡"


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_font_has_all_of_the_shipped_scenarios(language):
    assert [changed_texts(words(language), shipped(key)) for key in SHIPPED] == [{}] * len(SHIPPED)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("scenario new gone/a.toml", "there is no folder gone"),
        ("scenario check a.toml", "there is no such file"),
        ("scenario check .", "it is a folder"),
        ("scenario check classic --picture a.toml", "must end in .png"),
        ("print --out a.toml", "must end in .pdf"),
        ("print --scenario reeef", "classic, skirmish, reef, beacon"),
        ("review none.json --chart nowhere/a.png", "there is no folder nowhere"),
        ("print --ships raft", "frigate, cutter, ironclad"),
    ],
)
def test_a_wrong_argument_is_named_and_nothing_is_written(tmp_path, arguments, cause):
    status, _, err = airship(*arguments.split())
    assert status == 2 and cause in err
    assert list(tmp_path.iterdir()) == []
