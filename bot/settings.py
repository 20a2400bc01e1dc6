"""The host's settings, from the environment and from `.env` in the working folder."""

import io
import os
import re
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Literal

from dotenv.parser import parse_stream
from platformdirs import user_data_path
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    NonNegativeInt,
    PositiveInt,
    SecretStr,
    ValidationError,
    field_validator,
)

from bot.files import NOT_UTF8, as_text

ENV_FILE = Path(".env")

_PREFIX = "AIRSHIP_"


class SettingsError(ValueError):
    """One line for the host. It never holds a value, since a token can be pasted anywhere by mistake."""


class Settings(BaseModel):
    """Each description finishes the sentence "NAME must be ..."."""

    model_config = ConfigDict(extra="forbid", hide_input_in_errors=True)

    discord_token: SecretStr | None = Field(
        default=None, description="the bot's token alone, with no spaces or stray quotes in it"
    )
    data_dir: Path = Field(
        default_factory=lambda: user_data_path("airship-battle"),
        description="a folder's path, in which any ~ or $NAME exists; put no double quotes round backslashes",
    )
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = Field(
        default="INFO", description="DEBUG, INFO, WARNING or ERROR"
    )
    shards: PositiveInt | Literal["auto"] = Field(default=1, description="a whole number from 1, or auto")
    backups: NonNegativeInt = Field(default=7, description="how many daily backups to keep, or 0 for none")
    contact: str | None = Field(
        default=None, pattern=r"^.{1,200}$", description="one line of at most 200 characters"
    )

    @property
    def database(self) -> Path:
        return self.data_dir / "airship.sqlite3"

    @field_validator("discord_token")
    @classmethod
    def _one_word(cls, token: SecretStr | None) -> SecretStr | None:
        if token and re.search(r"""[^!-~]|["']""", token.get_secret_value()):
            raise ValueError("not one word")
        return token

    @field_validator("data_dir", mode="before")
    @classmethod
    def _expanded(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        # A ~ or $NAME that is not expanded would quietly start a new database in a folder of that name.
        path = os.path.expanduser(os.path.expandvars(value))  # noqa: PTH111
        if re.search(r"^[~$“”„‘’]|\$\{|[\x00-\x1f]", path):
            raise ValueError("not a path")
        return Path(path).absolute()

    @field_validator("log_level", mode="before")
    @classmethod
    def _upper(cls, value: object) -> object:
        return value.upper() if isinstance(value, str) else value

    @field_validator("shards", mode="before")
    @classmethod
    def _lower(cls, value: object) -> object:
        return value.lower() if isinstance(value, str) else value


FIELDS = {
    field.upper() if field == "discord_token" else _PREFIX + field.upper(): field
    for field in Settings.model_fields
}


def load_settings() -> Settings:
    """The environment wins over `.env`, and an empty value counts as none. Raises SettingsError."""
    values: dict[str, str] = {}
    origins: dict[str, str] = {}
    for origin, name, value in (*_from_file(), *_from_environment()):
        if value := value.strip():
            values[FIELDS[name]] = value
            origins[FIELDS[name]] = f"{origin}: {name}"
    try:
        return Settings.model_validate(values)
    except ValidationError as error:
        field = str(error.errors()[0]["loc"][0])
    # This is raised outside `except`, because pydantic's error would be chained to it with the value.
    raise SettingsError(f"{origins[field]} must be {Settings.model_fields[field].description}")


def _from_file() -> Iterator[tuple[str, str, str]]:
    if not os.path.lexists(ENV_FILE) or ENV_FILE.is_dir():  # A virtual environment may be called .env.
        return
    try:
        with ENV_FILE.open("rb") as stream:
            # Comments and other programs' values may be in any encoding.
            text = as_text(stream, errors="replace").read()
    except OSError as error:
        raise SettingsError(f"cannot read {ENV_FILE}: {error.strerror}") from None
    if "\0" in text:  # PowerShell's >> appends UTF-16 to a file in any encoding.
        raise SettingsError(f"{ENV_FILE} mixes UTF-16 with other text; save all of it as UTF-8")
    for key, value, (source, line), broken in parse_stream(io.StringIO(text.replace("\ufeff", ""))):
        blank_lines = source[: len(source) - len(source.lstrip())].count("\n")
        origin = f"{ENV_FILE}, line {line + blank_lines}"
        if key is None and not broken:
            continue
        if key is None or value is None or not re.fullmatch(r"[\w.-]+", key):
            raise SettingsError(f"{origin}: must read NAME=value, with any quote closed, or start with #")
        name = key.upper()
        if name in FIELDS:
            if "\N{REPLACEMENT CHARACTER}" in value:
                raise SettingsError(f"{origin}: {NOT_UTF8}")
            yield origin, name, value
        elif name.startswith(_PREFIX) or _resembles_setting(name):
            raise _unknown(origin, name)


def _from_environment() -> Iterator[tuple[str, str, str]]:
    origin = "the environment"
    for key, value in sorted(os.environ.items(), reverse=True):  # Names in capitals come last, and so win.
        name = key.upper()
        if name in FIELDS:
            # Docker's --env-file and Windows' `set` keep the quotes.
            yield origin, name, re.sub(r"""^(["'])(.*)\1$""", r"\2", value.strip())
        elif _resembles_setting(name):  # Other AIRSHIP_ names pass, as Kubernetes sets AIRSHIP_PORT.
            raise _unknown(origin, name)


def _resembles_setting(name: str) -> bool:
    ours = [known for known in FIELDS if known.startswith(_PREFIX)]
    return bool(get_close_matches(name, ours, cutoff=0.86))


def _unknown(origin: str, name: str) -> SettingsError:
    # A long name is not shown, because a missing = sign may have joined the token to it.
    shown = name if len(name) <= 32 else "this name"
    return SettingsError(f"{origin}: {shown} is not a setting; the settings are {', '.join(FIELDS)}")
