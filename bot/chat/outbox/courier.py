"""Works through the outbox: in order for each destination, and with none holding up another."""

import asyncio
import logging
from datetime import datetime, timedelta

import discord

from bot.chat.outbox.delivery import Delivery
from bot.chat.outbox.direct import PASSING_CODES
from bot.chat.ui.answering import DISCORD_FAILED
from bot.matches.sending import letters
from bot.matches.services import Services
from bot.matches.timing.auto_pause import halt
from bot.matches.timing.downtime import noting_failure
from bot.model.match import Pause
from bot.runtime.render_pool import RenderPool
from bot.runtime.worker import RETRY
from bot.store.errors import StoreError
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
    def __init__(self, client: discord.Client, services: Services, render_pool: RenderPool) -> None:
        self._client, self._services, self._render_pool = client, services, render_pool
        self._under_way: dict[Letter, asyncio.Task[None]] = {}
        self._inherited = 0  # the last letter that an earlier run may have sent
        self._unrecorded: dict[int, datetime] = {}  # tried without the database's note; when to try again

    async def take_over(self) -> None:
        self._inherited = await letters.last_id(self._services)

    async def dispatch(self) -> datetime | None:
        """Start every delivery that can start. Returns when a waiting letter is next due."""
        # Noted before the query: a delivery that ends meanwhile would otherwise be started again.
        busy = list(self._under_way)
        if len(busy) >= _AT_ONCE or not self._services.uptime.can_save:  # what cannot be recorded is not sent
            return None
        waits = []
        for letter in await letters.first_in_line(self._services, _AT_ONCE + 1 + len(self._unrecorded)):
            due = max(letter.not_before, self._unrecorded.get(letter.id, letter.not_before))
            # By id too, since a match that moves takes its letters along.
            free = all(letter.to != other.to and letter.id != other.id for other in busy)
            if due > self._services.now():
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

    async def _carry(self, letter: Letter) -> None:
        try:
            with noting_failure(self._services):
                await self._try(letter)
            self._unrecorded.pop(letter.id, None)
        except Exception as error:
            log.warning("The courier cannot record its work, and will try again: %s", error)
            self._unrecorded[letter.id] = self._services.now() + RETRY
        finally:
            del self._under_way[letter]
        self._services.wake()

    async def _try(self, letter: Letter) -> None:
        maybe_sent = bool(letter.attempts) or letter.id <= self._inherited or letter.id in self._unrecorded
        try:
            # Longer each time, as a large upload on a slow line looks like a hang.
            async with asyncio.timeout(min(_PATIENCE * (letter.attempts + 1), _LONGEST_WAIT)):
                await Delivery(self._client, self._services, self._render_pool, letter, maybe_sent).run()
        except StoreError:
            raise
        except Exception as error:
            await self._failed(letter, error)

    async def _failed(self, letter: Letter, error: Exception) -> None:
        services, why = self._services, _blocked(error)
        if _passing(error):
            wait = timedelta(seconds=min(2 ** min(letter.attempts + 1, 16), _LONGEST_WAIT))
            cause = str(error) or type(error).__name__
            log.warning("Match %d: a %s will be sent again in %s: %s", letter.match, letter.kind, wait, cause)
            await letters.postpone(services, letter, wait)
            return
        if letter.kind == "refresh" and isinstance(error, discord.HTTPException) and why != "channel_gone":
            # An archived thread and an often edited post refuse edits, but may well take the next post.
            log.warning("Match %d: a post could not be brought up to date: %s", letter.match, error)
            await letters.strike_off(services, letter)
            return
        if why:
            log.warning("Match %d cannot reach its channel: %s", letter.match, error)
        else:
            log.error("Match %d: a %s could not be sent", letter.match, letter.kind, exc_info=error)
        await halt(services, letter.match, why or "fault", letter)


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
