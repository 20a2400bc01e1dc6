"""Where scenarios come from: the shipped ones, files on disk, and attachments."""

from functools import cache
from importlib import resources
from pathlib import Path

from bot.files import decode
from bot.scenarios.errors import BadScenario
from bot.scenarios.parsing import parse_scenario
from bot.scenarios.scenario import Scenario
from bot.scenarios.toml import fold
from bot.text.catalogue import Language, later

SHIPPED = ("classic", "skirmish", "reef", "beacon", "melee")
# The missions are listed from gentle to hard.
MISSIONS = ("escort", "smuggler", "blockade", "storm", "siege", "dreadnought")
MAX_BYTES = 64_000
_KEYS = (*SHIPPED, *MISSIONS)


@cache
def shipped(key: str = "classic") -> Scenario:
    """One of SHIPPED or MISSIONS. Raises KeyError for any other key."""
    if key not in _KEYS:
        raise KeyError(key)
    return parse_scenario((resources.files("bot.scenarios") / "shipped" / f"{key}.toml").read_text("utf-8"))


def shipped_key(name: str) -> str | None:
    """The key of the shipped scenario that has this key or name, in any letter case and either language."""
    if fold(name) in _KEYS:
        return fold(name)
    return next((k for k in _KEYS if fold(name) in map(fold, (shipped(k).name.en, shipped(k).name.pl))), None)


def mission_key(scenario: Scenario) -> str | None:
    """The key of the shipped mission with this scenario's name. Its numbers may be an older release's."""
    return next((key for key in MISSIONS if shipped(key).name == scenario.name), None)


def template(language: Language) -> str:
    """The classic game as a commented file to edit."""
    return (resources.files("bot.scenarios") / f"template.{language}.toml").read_text("utf-8")


def check_size(size: int) -> None:
    """Raise BadScenario for a file of too many bytes. Call it before downloading an attachment."""
    if size > MAX_BYTES:
        raise BadScenario(later("the file is larger than the limit of {limit} KB"), limit=MAX_BYTES // 1000)


def read_scenario(data: bytes) -> Scenario:
    """Read a file's bytes, however they were saved. Raises BadScenario."""
    check_size(len(data))
    try:
        return parse_scenario(decode(data))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise BadScenario(later("the text is not in UTF-8; save it as UTF-8"), line=line) from None


def read_attachment(data: bytes) -> Scenario:
    """Read a file for a match, whose record verifies only if the dice gave the first wind and weather."""
    scenario = read_scenario(data)
    if scenario.opening.fixes_dice:
        raise BadScenario(
            later(
                "in a match the dice give the first wind and weather; leave out wind, weather, forecast and "
                "lasts"
            ),
            path=("opening",),
        )
    return scenario


def load_scenario(path: Path) -> Scenario:
    """Read a file on disk. Raises BadScenario."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        cause = later("there is no such file, and the shipped scenarios are {names}")
        raise BadScenario(cause, names=", ".join(_KEYS)) from None
    except OSError as error:
        cause = later("it is a folder") if path.is_dir() else later("it cannot be read ({reason})")
        raise BadScenario(cause, reason=error.strerror) from None
    return read_scenario(data)


def find_scenario(name_or_file: str) -> Scenario:
    """A shipped scenario by name, or else a file. Raises BadScenario, which does not repeat the name."""
    key = None if "." in name_or_file else shipped_key(name_or_file)
    return shipped(key) if key else load_scenario(Path(name_or_file))
