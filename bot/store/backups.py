"""The daily backups in the data folder, and the note of when the last backup of any kind was made."""

from contextlib import suppress
from datetime import date, datetime
from pathlib import Path

from pydantic import AwareDatetime, BaseModel, ValidationError

from bot.files import write_file
from bot.store.errors import sqlite_errors
from bot.store.maintenance import Health, back_up
from bot.store.sqlite_file import PARTIAL

# The pattern is narrow, so that no file of the host's own is deleted.
_DAILY = "airship-[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9].daily.sqlite3"


class LastBackup(BaseModel):
    at: AwareDatetime
    file: str


def make(database: Path, target: Path, now: datetime) -> Health:
    """Back up to `target`, and note that for `airship status`."""
    health = back_up(database, target)
    with suppress(OSError, ValueError):  # The backup is made, even if it cannot be noted.
        note = LastBackup(at=now, file=str(target.absolute()))
        write_file(_note(database), note.model_dump_json().encode())
    return health


def last(database: Path) -> LastBackup | None:
    try:
        return LastBackup.model_validate_json(_note(database).read_bytes())
    except (OSError, ValidationError):
        return None


def make_daily(database: Path, now: datetime, keep: int) -> Health | None:
    """Make today's backup unless it exists. Only after that are those beyond `keep` deleted."""
    folder = database.parent
    today = folder / _name(now.date())
    with sqlite_errors(f"cannot use the data folder {folder}"):
        for cut_off in folder.glob(f"{_DAILY}.*{PARTIAL}*"):
            cut_off.unlink()
        health = None if today.exists() else make(database, today, now)
        # One dated in the future was made by a wrong clock, and would otherwise stay for good.
        oldest_first = sorted(folder.glob(_DAILY), key=lambda file: (file <= today, file))
        for old in oldest_first[:-keep]:
            old.unlink()
    return health


def _name(day: date) -> str:
    return f"airship-{day.isoformat()}.daily.sqlite3"


def _note(database: Path) -> Path:
    return database.with_suffix(".last-copy")
