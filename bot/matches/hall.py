"""What every use case is given."""

import asyncio
import secrets
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, TypeVar

from bot.engine.dice import SEED_BYTES
from bot.store.database import Database
from bot.text.catalogue import Language

_T = TypeVar("_T")


@dataclass(frozen=True)
class Player:
    id: int
    name: str
    language: Language = "en"  # of their Discord
    moderator: bool = False


@dataclass
class Hall:
    db: Database
    now: Callable[[], datetime]
    wake: Callable[[], None]  # there may be something to resolve or to send
    new_seed: Callable[[], bytes] = lambda: secrets.token_bytes(SEED_BYTES)
    online: bool = True  # whether captains can reach the bot
    last_pulse: datetime | None = None
    failed_at: datetime | None = None  # since when the database has been refusing changes
    answers: set[asyncio.Task[Any]] = field(default_factory=set)  # under way; a stop waits for them
    # One thread: more would only take turns at the interpreter, and lag the event loop.
    ai_thread: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(1, "ai"))

    async def think(self, work: Callable[[], _T]) -> _T:
        return await asyncio.get_running_loop().run_in_executor(self.ai_thread, work)
