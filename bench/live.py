"""The bot in a process of its own, and captains who tap its panels through the stand-in."""

import asyncio
import os
import re
import sys
from array import array
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from bench import CannotMeasure, payloads
from bench.payloads import Json
from bench.standin import StandIn
from bench.stock import FIRST_PANEL, MATCHES_A_SERVER, dm_id
from bot.chat.ui.controls import Control
from bot.model.match import Match, Seat

_LONGEST_RUN = 3600  # In seconds.
_GREY = 2  # A setting that is not the chosen one has this button style.


@dataclass(frozen=True)
class Live:
    discord: StandIn
    database: Path
    pid: int

    def memory_mb(self, measure: str) -> float:
        """Sum over the bot and its worker processes. VmRSS is the present, and VmHWM the peak."""
        statuses = "".join(Path(f"/proc/{pid}/status").read_text() for pid in _group(self.pid))
        return sum(map(int, re.findall(rf"{measure}:\s*(\d+) kB", statuses))) * 1024 / 1e6

    def lags_ms(self, start: float, end: float) -> list[float]:
        """Once the bot has stopped."""
        readings = array("d", self.database.with_name("lags").read_bytes())
        return [
            late * 1000 for at, late in zip(readings[::2], readings[1::2], strict=True) if start <= at <= end
        ]


@dataclass
class Captain:
    discord: StandIn
    match: Match
    seat: Seat
    message: int = FIRST_PANEL
    panel: Json = field(default_factory=dict)  # It is the panel as it stands in that message.

    @property
    def dm(self) -> int:
        return dm_id(self.seat.user or 0)

    async def open_panel(self) -> None:
        control = Control("page", self.match.id, self.match.round, self.seat.ship, value="course")
        await self._tap(control.custom_id)

    async def change_order(self, choice: int) -> float:
        """Returns the milliseconds until the panel shows it, with its new picture."""
        others = [b for b in self._buttons("set") if b["style"] == _GREY and not b.get("disabled")]
        if not others:
            raise CannotMeasure(f"The panel of match {self.match.id} has no order to change.")
        return await self._tap(others[choice % len(others)]["custom_id"])

    async def review(self) -> None:
        """Open the review of the match, which must be over."""
        await self._tap(Control("review", self.match.id).custom_id)

    async def ready(self) -> None:
        """Tap Ready, and once more if the panel asks whether to risk the ship."""
        await self._tap(self._buttons("ready")[0]["custom_id"])
        if again := self._buttons("ready"):
            await self._tap(again[0]["custom_id"])

    async def _tap(self, custom_id: str) -> float:
        locale = "pl" if self.match.language == "pl" else "en-US"
        tapped = payloads.message(self.message, self.dm, self.panel)
        milliseconds, edit = await self.discord.tap(self.seat.user or 0, locale, custom_id, tapped)
        self.panel = edit.body
        return milliseconds

    def _buttons(self, action: str) -> list[Json]:
        [frame] = self.panel["components"]
        controls = [control for row in frame["components"] for control in row.get("components", [])]
        return [c for c in controls if "style" in c and c["custom_id"].startswith(f"ab:{action}:")]


def _group(leader: int) -> Iterator[int]:
    for pid in (int(folder.name) for folder in Path("/proc").glob("[0-9]*")):
        with suppress(ProcessLookupError):  # It has just ended.
            if os.getpgid(pid) == leader:
                yield pid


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
            sys.executable,
            *arguments,
            cwd=folder,
            env=environment,
            stderr=asyncio.subprocess.PIPE,
            process_group=0,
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
                await asyncio.sleep(0.5)  # A traceback comes in pieces.
                line += await asyncio.wait_for(log.read(2**16), 1)
            raise CannotMeasure(f"The bot logged:\n{line.decode(errors='replace')}")
        if b"Connected as" in line:
            connected.set()
    raise CannotMeasure("The bot stopped.")
