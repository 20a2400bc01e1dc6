"""Retired names of bot.matches and bot.store."""

import asyncio
import secrets
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from typing import Any

from bot.engine.dice import SEED_BYTES
from bot.matches.services import Services
from bot.matches.timing.uptime import Uptime
from bot.model.match import Pause, Status
from bot.store import matches
from bot.store.database import Database
from bot.store.transaction import Transaction


class Hall(Services):
    """Services, built from the outage state that now lives in its Uptime."""

    def __init__(
        self,
        db: Database,
        now: Callable[[], datetime],
        wake: Callable[[], None],
        new_seed: Callable[[], bytes] = lambda: secrets.token_bytes(SEED_BYTES),
        online: bool = True,
        last_pulse: datetime | None = None,
        failed_at: datetime | None = None,
        answers: set[asyncio.Task[Any]] | None = None,
        ai_thread: ThreadPoolExecutor | None = None,
        **newer: Any,
    ) -> None:
        newer.setdefault("uptime", Uptime(online, last_pulse, failed_at))
        super().__init__(db, now, wake, new_seed, **newer)
        self.answers = self.answers if answers is None else answers
        self.ai_thread = ai_thread or self.ai_thread


async def stop(tx: Transaction, match_id: int, status: Status, pause: Pause | None) -> None:
    """Write a match's status without reading its state."""
    if header := await matches.header(tx, match_id):
        await matches.save(tx, header.model_copy(update={"status": status, "pause": pause}), None, None)
