"""Works through the outbox: in order for each destination, and with none holding up another."""

import asyncio
import logging
from datetime import datetime, timedelta

import discord

from bot.chat.answering import DISCORD_FAILED
from bot.chat.delivery import Delivery
from bot.chat.direct import PASSING_CODES
from bot.chat.studio import Studio
from bot.chat.worker import RETRY
from bot.matches.downtime import noting_failure
from bot.matches.hall import Hall
from bot.matches.trouble import halt
from bot.store import outbox
from bot.store.errors import CorruptLetter, StoreError
from bot.store.models import Pause
from bot.store.outbox import Letter

log = logging.getLogger(__name__)

GRACE = 5  # seconds that a stop waits for what is on its way
_AT_ONCE = 12
_LONGEST_WAIT = 300  # seconds between tries
_PATIENCE = 60  # seconds that a first try may take
_EDITED_TOO_OFTEN = 30046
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
        self._under_way: dict[Letter, asyncio.Task[None]] = {}
        self._inherited = 0  # the last letter that an earlier run may have sent
        self._unrecorded: dict[int, datetime] = {}  # tried without the database's note; when to try again

    async def take_over(self) -> None:
        async with self._hall.db.read() as tx:
            self._inherited = await outbox.last_id(tx)

    async def dispatch(self) -> datetime | None:
        """Start every delivery that can start. Returns when a waiting letter is next due."""
        # Noted before the query: a delivery that ends meanwhile would otherwise be started again.
        busy = list(self._under_way)
        if len(busy) >= _AT_ONCE or self._hall.failed_at:  # what cannot be recorded is not sent
            return None
        waits = []
        for letter in await self._first_letters():
            due = max(letter.not_before, self._unrecorded.get(letter.id, letter.not_before))
            # By id too, since a match that moves takes its letters along.
            free = all(letter.to != other.to and letter.id != other.id for other in busy)
            if due > self._hall.now():
                waits.append(due)
            elif free and len(self._under_way) < _AT_ONCE:
                self._under_way[letter] = asyncio.create_task(self._carry(letter))
        return min(waits, default=None)

    async def stop(self) -> None:
        if tasks := list(self._under_way.values()):
            await asyncio.wait(tasks, timeout=GRACE)
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    async def _first_letters(self) -> list[Letter]:
        while True:
            try:
                async with self._hall.db.read() as tx:
                    return await outbox.first_letters(tx, _AT_ONCE + 1 + len(self._unrecorded))
            except CorruptLetter as error:
                async with self._hall.db.write() as tx:
                    await outbox.remove(tx, error.letter_id)
                log.error("Dropped: %s", error)

    async def _carry(self, letter: Letter) -> None:
        try:
            with noting_failure(self._hall):
                await self._try(letter)
            self._unrecorded.pop(letter.id, None)
        except Exception as error:
            log.warning("The courier cannot record its work, and will try again: %s", error)
            self._unrecorded[letter.id] = self._hall.now() + RETRY
        finally:
            del self._under_way[letter]
        self._hall.wake()

    async def _try(self, letter: Letter) -> None:
        maybe_sent = bool(letter.attempts) or letter.id <= self._inherited or letter.id in self._unrecorded
        try:
            # Longer each time, as a large upload on a slow line looks like a hang.
            async with asyncio.timeout(min(_PATIENCE * (letter.attempts + 1), _LONGEST_WAIT)):
                await Delivery(self._client, self._hall, self._studio, letter, maybe_sent).run()
        except StoreError:
            raise
        except Exception as error:
            await self._failed(letter, error)

    async def _failed(self, letter: Letter, error: Exception) -> None:
        hall, why = self._hall, _blocked(error)
        if _passing(error):
            wait = timedelta(seconds=min(2 ** min(letter.attempts + 1, 16), _LONGEST_WAIT))
            cause = str(error) or type(error).__name__
            log.warning("Match %d: a %s will be sent again in %s: %s", letter.match, letter.kind, wait, cause)
            async with hall.db.write() as tx:
                await outbox.postpone(tx, letter, hall.now() + wait)
            return
        if letter.kind == "refresh" and isinstance(error, discord.HTTPException) and why != "channel_gone":
            # An archived thread and an often edited post refuse edits, but may well take the next post.
            log.warning("Match %d: a post could not be brought up to date: %s", letter.match, error)
            async with hall.db.write() as tx:
                await outbox.remove(tx, letter.id)
            return
        if why:
            log.warning("Match %d cannot reach its channel: %s", letter.match, error)
        else:
            log.error("Match %d: a %s could not be sent", letter.match, letter.kind, exc_info=error)
        await halt(hall, letter.match, why or "fault", letter)


def _passing(error: Exception) -> bool:
    if not isinstance(error, discord.HTTPException):
        return isinstance(error, (*DISCORD_FAILED, discord.RateLimited))
    if error.code == _EDITED_TOO_OFTEN:  # may come as a 429, but is not worth making the next post wait
        return False
    return error.status in (401, 408, 429) or error.status >= 500 or error.code in PASSING_CODES


def _blocked(error: Exception) -> Pause | None:
    if not isinstance(error, discord.HTTPException):
        return None
    return _BLOCKED.get(error.code, "no_permission" if error.status == 403 else None)
