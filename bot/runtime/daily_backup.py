"""The background job that backs the database up once a day."""

import asyncio
import logging
from collections.abc import Callable
from datetime import UTC, datetime, time, timedelta

from bot.settings import Settings
from bot.store import backups
from bot.store.errors import StoreError

log = logging.getLogger(__name__)

_RETRY = timedelta(hours=1)


async def back_up_daily(settings: Settings, now: Callable[[], datetime]) -> datetime | None:
    """Make today's backup if it is missing, and return when to come back. Days are counted in UTC."""
    if not settings.backups:
        return None
    began = now()
    try:
        health = await asyncio.to_thread(backups.make_daily, settings.database, began, settings.backups)
    except StoreError as error:
        log.warning("Today's backup failed, and will be tried again in an hour: %s", error)
        return now() + _RETRY
    if health and health.problems:
        log.warning("Today's backup is made, but not all of it is whole: %s", "; ".join(health.problems))
    return datetime.combine(began.date() + timedelta(days=1), time(), UTC)
