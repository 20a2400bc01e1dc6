"""A small file in which the running bot reports its health, for `airship status`.

It is kept outside the database, because the database may be what is stuck. Its times come from the system's
clock, because another process reads them.
"""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from pydantic import AwareDatetime, BaseModel, ValidationError

INTERVAL = timedelta(seconds=30)  # The scheduler ticks at least this often, even with nothing to do.
_WRITE_GAP = timedelta(seconds=5)  # A busy bot ticks after every tap, which is too often to write.


class Beat(BaseModel):
    connected_since: AwareDatetime | None = None
    last_tick: AwareDatetime | None = None


class Heartbeat:
    def __init__(self, database: Path) -> None:
        self._file, self._beat = _file(database), Beat()

    def connection(self, connected: bool) -> None:
        self._beat.connected_since = datetime.now(UTC) if connected else None
        self._write()

    def ticked(self) -> None:
        now, last = datetime.now(UTC), self._beat.last_tick
        if last is None or abs(now - last) >= _WRITE_GAP:
            self._beat.last_tick = now
            self._write()

    def _write(self) -> None:
        """Replace the file without waiting for the disk, since this runs on the event loop."""
        new = Path(f"{self._file}.new")
        with suppress(OSError):  # The old file then ages, and the bot shows as stuck.
            new.write_text(self._beat.model_dump_json())
            new.replace(self._file)


def read(database: Path) -> Beat:
    try:
        return Beat.model_validate_json(_file(database).read_bytes())
    except (OSError, ValidationError):
        return Beat()


def _file(database: Path) -> Path:
    return database.with_suffix(".heartbeat")
