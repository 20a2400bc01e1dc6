"""The bot in a process of its own, and captains who tap its panels through the stand-in."""

import asyncio
import os
import re
import sys
from array import array
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from bench import CannotMeasure
from bench.payloads import Json
from bench.standin import StandIn
from bench.stock import MATCHES_A_SERVER, dm_id
from bot.chat.ui.controls import Control
from bot.model.match import Match, Seat

_LONGEST_RUN = 3600  # seconds
_GREY = 2  # the style of a setting that is not the chosen one


@dataclass(frozen=True)
class Live:
    discord: StandIn
    database: Path
    pid: int

    def memory_mb(self, field: str) -> float:
        """VmRSS is the present, and VmHWM the peak."""
        found = re.search(rf"{field}:\s*(\d+) kB", Path(f"/proc/{self.pid}/status").read_text())
        assert found
        return int(found[1]) * 1024 / 1e6

    def lags_ms(self, start: float, end: float) -> list[float]:
        """Once the bot has stopped."""
        readings = array("d", self.database.with_name("lags").read_bytes())
        return [
            late * 1000 for at, late in zip(readings[::2], readings[1::2], strict=True) if start <= at <= end
        ]


@dataclass(frozen=True)
class Captain:
    discord: StandIn
    match: Match
    seat: Seat

    @property
    def dm(self) -> int:
        return dm_id(self.seat.user or 0)

    async def open_panel(self) -> None:
        await self._tap(Control("page", self.match.id, self.match.round, self.seat.ship, value="course"))

    async def change_order(self, choice: int) -> float:
        """Returns the milliseconds until the panel shows it, with its new picture."""
        others = [b for b in self._buttons("set") if b["style"] == _GREY and not b.get("disabled")]
        control = Control.parse(others[choice % len(others)]["custom_id"])
        assert control
        return await self._tap(control)

    async def ready(self, round: int) -> None:
        await self._tap(Control("ready", self.match.id, round, self.seat.ship))

    async def _tap(self, control: Control) -> float:
        locale = "pl" if self.match.language == "pl" else "en-US"
        return (await self.discord.tap(self.seat.user or 0, locale, control.custom_id))[0]

    def _buttons(self, action: str) -> Iterator[Json]:
        [frame] = self.discord.panels[self.dm]["components"]
        for row in frame["components"]:
            yield from (b for b in row.get("components", []) if b["custom_id"].startswith(f"ab:{action}:"))


def captains(live: Live, match: Match) -> list[Captain]:
    return [Captain(live.discord, match, seat) for seat in match.humans_aloft()]


@asynccontextmanager
async def running(database: Path, stored: int, pictures: float = 1) -> AsyncIterator[Live]:
    """A warning or an error in the bot's log ends the run."""
    discord, folder = StandIn(stored // MATCHES_A_SERVER + 1), database.parent
    # It starts in the data folder, with none of the host's settings, so that no real token is found.
    environment = {"PYTHONPATH": str(Path(__file__).parents[1]), "PATH": os.defpath}
    environment |= {"DISCORD_TOKEN": "bench", "AIRSHIP_DATA_DIR": str(folder)}
    async with discord.listening():
        arguments = ("-m", "bench.subject", discord.url, str(folder / "lags"), str(pictures))
        bot = await asyncio.create_subprocess_exec(
            sys.executable, *arguments, cwd=folder, env=environment, stderr=asyncio.subprocess.PIPE
        )
        assert bot.stderr
        connected = asyncio.Event()
        try:
            async with asyncio.timeout(_LONGEST_RUN), asyncio.TaskGroup() as tasks:
                watch = tasks.create_task(_watch(bot.stderr, connected))
                await connected.wait()
                yield Live(discord, database, bot.pid)
                watch.cancel()
        finally:
            if bot.returncode is None:
                bot.terminate()
            await bot.communicate()


async def _watch(log: asyncio.StreamReader, connected: asyncio.Event) -> None:
    async for line in log:
        if b" INFO " not in line:
            with suppress(TimeoutError):
                line += await asyncio.wait_for(log.read(2**16), 1)  # the rest of a traceback
            raise CannotMeasure(f"The bot logged:\n{line.decode(errors='replace')}")
        if b"Connected as" in line:
            connected.set()
    raise CannotMeasure("The bot stopped.")
