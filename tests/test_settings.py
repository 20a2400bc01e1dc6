import os
import re
import traceback
from pathlib import Path

import pytest

from bot.settings import FIELDS, Settings, SettingsError, load_settings

TOKEN = "first.Second-part.third_Part"
CLEAN = (
    f"DISCORD_TOKEN={TOKEN}\nAIRSHIP_DATA_DIR=żagle i ster\nAIRSHIP_LOG_LEVEL=DEBUG\nAIRSHIP_SHARDS=auto\n"
)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    for name in list(os.environ):
        if name.upper().startswith(("AIRSHIP_", "DISCORD_")):
            monkeypatch.delenv(name)


def load(content):
    Path(".env").write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_settings()


def each_line(pattern):
    return re.sub(r"(?m)^(\w+)=(.*)$", pattern, CLEAN)


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.encode("utf-16-le"),
        each_line(r'\1="\2"'),
        each_line(r"\1='\2'  # why"),
        each_line(r"\n \t\1 = \2  \n"),
        each_line(r"export \1=\2"),
        each_line(lambda line: f"{line[1].lower()}={line[2]}"),
        CLEAN.replace("DEBUG", "debug").replace("auto", "Auto"),
        f'# ours\nDATABASE_URL=a=b\nLOG_LEVEL=5\nKEY="two\nlines"\nDISCORD_GUILD=1\n{CLEAN}',
        "# żagle\nOTHER=ż\n".encode("cp1250") + CLEAN.encode(),
        f"DISCORD_TOKEN=old\n{CLEAN}DISCORD_TOKEN=\n",
    ],
    ids=range(13),
)
def test_a_file_as_people_save_it_reads_as_a_clean_one(content, tmp_path):
    expected = Settings(
        discord_token=TOKEN, data_dir=tmp_path / "żagle i ster", log_level="DEBUG", shards="auto"
    )
    assert load(content) == expected


def test_without_a_file_or_with_empty_values_the_defaults_hold(monkeypatch):
    assert load_settings() == Settings()
    assert Settings().discord_token is None
    monkeypatch.setenv("AIRSHIP_SHARDS", "")
    assert load('DISCORD_TOKEN= # paste it here\nAIRSHIP_DATA_DIR=""\nAIRSHIP_LOG_LEVEL=\n') == Settings()


def test_a_virtual_environment_called_env_is_passed_over():
    Path(".env").mkdir()
    assert load_settings() == Settings()


def test_the_environment_wins(monkeypatch):
    monkeypatch.setenv("AIRSHIP_SHARDS", "4")
    monkeypatch.setenv("discord_token", '"another"\r')
    monkeypatch.setenv("AIRSHIP_PORT", "tcp://a-kubernetes-service")
    settings = load(CLEAN)
    assert (settings.shards, settings.log_level) == (4, "DEBUG")
    assert settings.discord_token.get_secret_value() == "another"


@pytest.mark.parametrize("home", ["~", "$HOME", "${HOME}"])
def test_the_data_folder_may_start_at_home(home, tmp_path):
    assert load(f"AIRSHIP_DATA_DIR={home}/ships").database == tmp_path / "home/ships/airship.sqlite3"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (f"A=1\n\n\nDISCORD_TOKEN {TOKEN}", ".env, line 4: must read NAME=value"),
        (f"DISCORD_TOKEN: {TOKEN}", ".env, line 1: must read NAME=value"),
        (f'DISCORD_TOKEN="{TOKEN}', ".env, line 1: must read NAME=value"),
        (f'"DISCORD_TOKEN={TOKEN}"', ".env, line 1: must read NAME=value"),
        (TOKEN, ".env, line 1: must read NAME=value"),
        (f"DISCORD_TOKEN=Bot {TOKEN}", ".env, line 1: DISCORD_TOKEN must be the bot's token alone"),
        (f"DISCORD_TOKEN=“{TOKEN}”", ".env, line 1: DISCORD_TOKEN must be the bot's token alone"),
        (f"AIRSHIP_TOKEN={TOKEN}", "AIRSHIP_TOKEN is not a setting; the settings are DISCORD_TOKEN, "),
        (f"AIRSHIP_{TOKEN}=", "this name is not a setting"),
        ("AIRSHP_DATA_DIR=x", "AIRSHP_DATA_DIR is not a setting"),
        (f"AIRSHIP_LOG_LEVEL={TOKEN}", "AIRSHIP_LOG_LEVEL must be DEBUG, INFO, WARNING or ERROR"),
        ("AIRSHIP_SHARDS=0", "AIRSHIP_SHARDS must be a whole number from 1, or auto"),
        (r'AIRSHIP_DATA_DIR="C:\new\airship"', "no double quotes round backslashes"),
        ("AIRSHIP_DATA_DIR=$NO_SUCH_NAME/ships", "AIRSHIP_DATA_DIR must be a folder's path"),
        ("AIRSHIP_DATA_DIR=żagle".encode("cp1250"), ".env, line 1: the text is not in UTF-8"),
        (b"A=1\n" + CLEAN.encode("utf-16-le"), ".env mixes UTF-16 with other text"),
    ],
    ids=range(16),
)
def test_a_mistake_gets_one_line_that_never_holds_the_token(content, message):
    with pytest.raises(SettingsError, match=re.escape(message)) as refusal:
        load(content)
    assert "\n" not in str(refusal.value)
    assert TOKEN.lower() not in "".join(traceback.format_exception(refusal.value)).lower()


def test_a_misspelt_name_in_the_environment_is_caught(monkeypatch):
    monkeypatch.setenv("AIRSHIP_DATADIR", "ships")
    with pytest.raises(SettingsError, match="the environment: AIRSHIP_DATADIR is not a setting"):
        load_settings()


def test_printing_the_settings_does_not_show_the_token():
    assert TOKEN not in repr(load(CLEAN))


def test_the_example_and_the_manual_show_every_setting():
    root = Path(__file__).parents[1]
    example = (root / ".env.example").read_text(encoding="utf-8")
    assert load(example) == Settings()
    assert re.findall(r"(?m)^(\w+)=", example) == list(FIELDS)
    assert all(f"| `{name}` |" in (root / "docs/hosting.md").read_text(encoding="utf-8") for name in FIELDS)
