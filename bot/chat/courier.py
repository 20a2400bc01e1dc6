"""Works through the outbox: in order for each destination, and with none holding up another."""

import asyncio
import logging
from datetime import datetime, timedelta

import discord

from bot.chat.answering import DISCORD_FAILED
from bot.chat.delivery import Delivery
from bot.chat.studio import Studio
from bot.chat.worker import RETRY
from bot.matches.hall import Hall
from bot.matches.trouble import halt
from bot.store import outbox
from bot.store.errors import StoreError
from bot.store.models import Pause
from bot.store.outbox import Destination, Letter

log = logging.getLogger(__name__)

_AT_ONCE = 12
_LONGEST_WAIT = 300  # seconds between tries
_GRACE = 5  # seconds that a stop waits for letters on their way
_DMS_OPENED_TOO_FAST = 40003
_BLOCKED: dict[int, Pause] = {
    10003: "channel_gone",
    10004: "bot_removed",
    50001: "no_permission",
    50013: "no_permission",
    50083: "thread_locked",
    160005: "thread_locked",
}


class Courier:
    def __init__(self, client: discord.Client, hall: Hall, studio: Studio) -> None:
        self._client, self._hall, self._studio = client, hall, studio
        self._under_way: dict[Destination, asyncio.Task[None]] = {}
        self._inherited = 0  # the last letter that an earlier run may have sent
        self._unrecorded: set[int] = set()  # tried, but the database took no note of it
        self._rest_until: datetime | None = None

    async def take_over(self) -> None:
        async with self._hall.db.read() as tx:
            self._inherited = await outbox.last_id(tx)

    async def dispatch(self) -> datetime | None:
        """Start every delivery that can start. Returns when a waiting letter is next due."""
        now = self._hall.now()
        if self._rest_until and now < self._rest_until:
            return self._rest_until
        # Noted before the query: a delivery that ends meanwhile would otherwise be started again.
        busy = set(self._under_way)
        if len(busy) >= _AT_ONCE:
            return None
        async with self._hall.db.read() as tx:
            letters = await outbox.first_letters(tx, _AT_ONCE + 1)
        for letter in letters:
            if letter.not_before > now:
                return letter.not_before
            if letter.to not in busy and len(self._under_way) < _AT_ONCE:
                self._under_way[letter.to] = asyncio.create_task(self._carry(letter))
        return None

    async def stop(self) -> None:
        if tasks := list(self._under_way.values()):
            await asyncio.wait(tasks, timeout=_GRACE)
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    async def _carry(self, letter: Letter) -> None:
        maybe_sent = bool(letter.attempts) or letter.id <= self._inherited or letter.id in self._unrecorded
        try:
            try:
                await Delivery(self._client, self._hall, self._studio, letter, maybe_sent).run()
            except StoreError:
                raise
            except Exception as error:
                await self._failed(letter, error)
            self._unrecorded.discard(letter.id)
        except Exception as error:
            log.warning("The courier cannot record its work, and will try again: %s", error)
            self._unrecorded.add(letter.id)
            self._rest_until = self._hall.now() + RETRY
        finally:
            del self._under_way[letter.to]
        self._hall.wake()

    async def _failed(self, letter: Letter, error: Exception) -> None:
        hall = self._hall
        if _passing(error):
            wait = timedelta(seconds=min(2 ** min(letter.attempts + 1, 16), _LONGEST_WAIT))
            log.warning("Match %d: a %s will be sent again in %s: %s", letter.match, letter.kind, wait, error)
            async with hall.db.write() as tx:
                await outbox.postpone(tx, letter, hall.now() + wait)
            return
        why = _blocked(error)
        if letter.kind == "refresh" and isinstance(error, discord.HTTPException) and why != "channel_gone":
            # An archived thread and an often edited post refuse edits, but may well take the next post.
            log.warning("Match %d: a post could not be brought up to date: %s", letter.match, error)
            async with hall.db.write() as tx:
                await outbox.remove(tx, letter)
            return
        if why:
            log.warning("Match %d cannot reach its channel: %s", letter.match, error)
        else:
            log.error("Match %d: a %s could not be sent", letter.match, letter.kind, exc_info=error)
        await halt(hall, letter.match, why or "fault", letter)


def _passing(error: Exception) -> bool:
    if isinstance(error, discord.HTTPException):
        return error.status in (401, 408, 429) or error.status >= 500 or error.code == _DMS_OPENED_TOO_FAST
    return isinstance(error, (*DISCORD_FAILED, discord.RateLimited))


def _blocked(error: Exception) -> Pause | None:
    if not isinstance(error, discord.HTTPException):
        return None
    return _BLOCKED.get(error.code, "no_permission" if error.status == 403 else None)
