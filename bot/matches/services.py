"""What every use case is given: the database, the time, seeds and the AI's thread."""

import asyncio
import secrets
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, TypeVar

from bot.engine.dice import SEED_BYTES
from bot.matches.allowance import Allowance
from bot.matches.standings.name_checks import NameChecks
from bot.matches.timing.uptime import Uptime
from bot.store.database import Database
from bot.text.catalogue import CommandIds

_T = TypeVar("_T")


@dataclass
class Services:
    db: Database
    now: Callable[[], datetime]
    wake: Callable[[], None]  # there may be something to resolve or to send
    new_seed: Callable[[], bytes] = lambda: secrets.token_bytes(SEED_BYTES)
    uptime: Uptime = field(default_factory=Uptime)
    answers: set[asyncio.Task[Any]] = field(default_factory=set)  # under way; a stop waits for them
    # One thread: more would only take turns at the interpreter, and lag the event loop.
    ai_thread: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(1, "ai"))
    commands: CommandIds = ()  # empty until Discord has told them
    allowance: Allowance = field(default_factory=Allowance)
    name_checks: NameChecks = field(default_factory=NameChecks)
    restored_at: datetime | None = None  # when the bot last started on a restored database

    async def think(self, work: Callable[[], _T]) -> _T:
        """Run the AI's work off the event loop."""
        return await asyncio.get_running_loop().run_in_executor(self.ai_thread, work)
