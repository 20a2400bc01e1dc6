"""`airship status`: is the bot at work? It reads the data folder, and does not call Discord."""

import json
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from bot.runtime import heartbeat
from bot.runtime.heartbeat import Beat
from bot.shell import printable, write_line
from bot.store import backups
from bot.store.backups import LastBackup
from bot.store.errors import StoreError
from bot.store.maintenance import Census, in_use, take_census

TICK_LIMIT = 6 * heartbeat.INTERVAL
UNSENT_LIMIT = timedelta(minutes=15)  # This is three times the longest wait between two tries to send.


@dataclass(frozen=True)
class Status:
    now: datetime
    running: bool
    beat: Beat
    census: Census | None
    database_error: str | None
    backup: LastBackup | None

    @property
    def connected(self) -> bool:
        return self.running and self.beat.connected_since is not None

    def verdict(self) -> tuple[str, str | None]:
        """Return "ok", "down" or "stuck", and the reason for the last two."""
        since = self.beat.connected_since
        if not self.running:
            return "down", "no bot is running on this data folder"
        if since is None:
            return "down", "the bot is running, but is not connected to Discord"
        if self.database_error:
            return "stuck", self.database_error
        # Waits are counted from the connection at the earliest, because work piles up during an outage.
        if self.now - max(since, self.beat.last_tick or since) > TICK_LIMIT:
            return "stuck", "the scheduler has stopped ticking; see the log"
        oldest = self.census.oldest_unsent if self.census else None
        if oldest and self.now - max(since, oldest) > UNSENT_LIMIT:
            return "stuck", "a message has long been waiting to be sent; see the log"
        return "ok", None


def status(database: Path, as_json: bool) -> int:
    """Print the bot's status, and return the exit status."""
    found = look(database, datetime.now(UTC))
    lines = [json.dumps(_as_data(found), default=datetime.isoformat)] if as_json else _as_lines(found)
    write_line("\n".join(map(printable, lines)))
    return 0 if found.verdict()[0] == "ok" else 1


def look(database: Path, now: datetime) -> Status:
    try:
        counted, error = take_census(database), None
    except StoreError as failure:
        counted, error = None, str(failure)
    return Status(now, in_use(database), heartbeat.read(database), counted, error, backups.last(database))


def _as_data(found: Status) -> dict[str, object]:
    (state, problem), counted = found.verdict(), found.census
    return {
        "state": state,
        "problem": problem,
        "running": found.running,
        "connected": found.connected,
        "last_tick": found.beat.last_tick,
        "matches": counted and counted.matches,
        "unsent": counted and counted.unsent,
        "oldest_unsent": counted and counted.oldest_unsent,
        "held": counted and counted.held,
        "last_backup": found.backup and found.backup.at,
        "last_backup_file": found.backup and found.backup.file,
    }


def _as_lines(found: Status) -> list[str]:
    def when(moment: datetime | None) -> str:
        return (
            f"{moment.astimezone():%Y-%m-%d %H:%M:%S %Z}, {_ago(found.now - moment)}" if moment else "never"
        )

    rows = {
        "Bot": ": ".join(filter(None, found.verdict())),
        "Connected": f"yes, since {when(found.beat.connected_since)}" if found.connected else "no",
        "Last tick": when(found.beat.last_tick),
    }
    if counted := found.census:
        rows["Matches"] = ", ".join(f"{state} {number}" for state, number in counted.matches.items())
        rows["Unsent"] = (
            f"{counted.unsent}, the oldest of {when(counted.oldest_unsent)}" if counted.unsent else "none"
        )
        if counted.held:
            rows["Held"] = f"{counted.held}, until their paused matches are resumed"
    else:
        rows["Matches"] = f"unknown: {found.database_error}"
    rows["Last backup"] = f"{when(found.backup.at)}: {found.backup.file}" if found.backup else "none"
    return [f"{name + ':':13}{value}" for name, value in rows.items()]


def _ago(age: timedelta) -> str:
    for unit, seconds in (("days", 86400), ("h", 3600), ("min", 60)):
        if age.total_seconds() >= 2 * seconds:
            return f"{age.total_seconds() // seconds:.0f} {unit} ago"
    return f"{max(age.total_seconds(), 0):.0f} s ago"
