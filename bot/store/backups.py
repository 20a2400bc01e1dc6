"""The copies in the data folder, and the note of when the last backup of any kind was made."""

import logging
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from pydantic import AwareDatetime, BaseModel, ValidationError

from bot.files import write_file
from bot.store.errors import sqlite_errors
from bot.store.maintenance import Health, back_up
from bot.store.sqlite_file import COMPANIONS, PARTIAL, is_ours

log = logging.getLogger(__name__)

# The patterns are narrow, so that no file of the host's own is deleted.
_DAILY = "airship-[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9].daily.sqlite3"
_WAY_BACK = "airship.v[0-9]*.backup.sqlite3"
_SET_ASIDE = (_WAY_BACK, "airship.replaced-[0-9]*[0-9].sqlite3", "airship.sqlite3-wal.replaced")
_REPLACED_AT = "airship.replaced-%Y%m%d-%H%M%S-%f.sqlite3"
SET_ASIDE_FOR = timedelta(days=30)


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
        health = None if today.exists() else make(database, today, now)
        # One dated in the future was made by a wrong clock, and would otherwise stay for good.
        oldest_first = sorted(folder.glob(_DAILY), key=lambda file: (file <= today, file))
        for old in oldest_first[:-keep]:
            old.unlink()
    return health


def copies(database: Path) -> list[Path]:
    """Return every copy in the data folder: the bot's own, and those that the host has put there."""
    return [file for file in _matching(database, "*") if is_own(file) or _is_hosts_copy(file, database)]


def is_own(copy: Path) -> bool:
    """Whether the bot made a copy: daily, before an upgrade, or at a restore. It deletes no other."""
    return any(copy.match(pattern) for pattern in (_DAILY, *_SET_ASIDE))


def is_way_back(copy: Path) -> bool:
    """Whether a copy is the one made before an upgrade, for the earlier release to run on."""
    return copy.match(_WAY_BACK)


def delete_expired(database: Path, now: datetime) -> None:
    """Delete what an upgrade or a restore set aside long ago, and any copy that a crash cut off."""
    with sqlite_errors(f"cannot use the data folder {database.parent}"):
        for cut_off in _matching(database, *(f"{x}.*{PARTIAL}*" for x in (_DAILY, _WAY_BACK, database.name))):
            cut_off.unlink()
        for copy in _matching(database, *_SET_ASIDE):
            if _set_aside_at(copy) + SET_ASIDE_FOR < now:
                delete(copy)


def delete(copy: Path) -> None:
    for suffix in (*COMPANIONS, ""):
        Path(f"{copy}{suffix}").unlink(missing_ok=True)
    log.info("Deleted the old copy %s", copy.name)


def _is_hosts_copy(file: Path, database: Path) -> bool:
    try:
        return not (file.name.endswith((*COMPANIONS, PARTIAL)) or file.samefile(database)) and is_ours(file)
    except OSError:
        return False


def _set_aside_at(copy: Path) -> datetime:
    # A replaced database keeps the time of its last change, and gets a new one whenever it is cleaned.
    with suppress(ValueError):
        return datetime.strptime(copy.name, _REPLACED_AT).replace(tzinfo=UTC)
    return datetime.fromtimestamp(copy.stat().st_mtime, UTC)


def _matching(database: Path, *patterns: str) -> list[Path]:
    return [file for pattern in patterns for file in sorted(database.parent.glob(pattern)) if file.is_file()]


def _name(day: date) -> str:
    return f"airship-{day.isoformat()}.daily.sqlite3"


def _note(database: Path) -> Path:
    return database.with_suffix(".last-copy")
