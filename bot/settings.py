"""The host's settings."""

from pathlib import Path
from typing import Literal

from platformdirs import user_data_path
from pydantic import Field, PositiveInt, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="AIRSHIP_", extra="ignore", populate_by_name=True)

    discord_token: SecretStr | None = Field(None, validation_alias="DISCORD_TOKEN")
    data_dir: Path = Field(default_factory=lambda: user_data_path("airship-battle"))
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"
    shards: PositiveInt | Literal["auto"] = 1

    @property
    def database(self) -> Path:
        return self.data_dir / "airship.sqlite3"


def load_settings() -> Settings:
    return Settings()
