"""Works through the outbox: in order for each destination, and with none holding up another."""

import asyncio
import logging
from collections.abc import Callable
from datetime import datetime, timedelta

import discord

from bot.chat.outbox.compose import replay_for
from bot.chat.outbox.delivery import Delivery
from bot.chat.outbox.patience import patience
from bot.chat.standings.delivery import PodiumDelivery
from bot.chat.tournament.delivery import TournamentDelivery
from bot.chat.ui.errors import blocked, passing
from bot.matches.sending import letters
from bot.matches.services import Services
from bot.matches.timing.auto_pause import halt
from bot.matches.timing.downtime import noting_failure
from bot.render import Picture
from bot.runtime.render_pool import RenderPool
from bot.runtime.worker import RETRY
from bot.store.errors import StoreError
from bot.store.outbox import LOBBY, Kind, Letter

log = logging.getLogger(__name__)

GRACE = 5  # seconds that a stop waits for what is on its way
_AT_ONCE = 12
_LONGEST_WAIT = 300  # seconds between tries
_PATIENCE = 60  # seconds that a first try may take
_REPLAY_WAIT = 20  # seconds, after which a last post goes without its replay
_HEAD_START = timedelta(seconds=2)  # how long a panel waits for each earlier letter to its match's channel
_DELIVERIES: dict[Kind, type[Delivery]] = {"tournament": TournamentDelivery, "podium": PodiumDelivery}


class Courier:
    def __init__(
        self,
        client: discord.Client,
        services: Services,
        render_pool: RenderPool,
        wake: Callable[[], None] | None = None,
    ) -> None:
        """`wake` calls `dispatch` again. Without it, every worker is woken after each letter."""
        self._wake = wake or services.wake
        self._client, self._services, self._render_pool = client, services, render_pool
        self._under_way: dict[Letter, asyncio.Task[None]] = {}
        self._awaiting_replay = 0  # of those under way; they take up none of the slots
        self._ahead: dict[Letter, datetime] = {}  # of those under way: until when their panels wait
        self._inherited = 0  # the last letter that an earlier run may have sent
        self._unrecorded: dict[int, datetime] = {}  # tried without the database's note; when to try again

    async def take_over(self) -> None:
        self._inherited = await letters.last_id(self._services)

    async def dispatch(self) -> datetime | None:
        """Start every delivery that can start. Returns when a waiting letter is next due."""
        # Noted before the query: a delivery that ends meanwhile would otherwise be started again.
        busy, ahead = list(self._under_way), dict(self._ahead)
        if not self._has_slot() or not self._services.uptime.can_save:  # what cannot be recorded is not sent
            return None
        waits, enough = [], _AT_ONCE + 1 + self._awaiting_replay + len(self._unrecorded)
        first = await letters.first_in_line(self._services, enough)
        for letter in first:
            due = max(letter.not_before, self._unrecorded.get(letter.id, letter.not_before))
            # By id too, since a match that moves takes its letters along.
            free = all(letter.to != other.to and letter.id != other.id for other in busy)
            # A panel links to its round's post, so it lets that go first, unless there is a backlog.
            if letter.kind == "panel" and len(first) < enough:
                held = [end for other, end in (ahead | self._ahead).items() if other.match == letter.match]
                due = max([due, *held])
            if due > self._services.now():
                waits.append(due)
            elif free and self._has_slot():
                self._start(letter)
        return min(waits, default=None)

    async def stop(self) -> None:
        if tasks := list(self._under_way.values()):
            await asyncio.wait(tasks, timeout=GRACE)
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    def _has_slot(self) -> bool:
        return len(self._under_way) - self._awaiting_replay < _AT_ONCE

    def _start(self, letter: Letter) -> None:
        self._under_way[letter] = asyncio.create_task(self._carry(letter))
        if letter.to.place == "channel" and not letter.attempts:
            self._ahead[letter] = self._services.now() + _HEAD_START

    async def _replay(self, letter: Letter) -> Picture | None:
        """Wait a little for a last post's replay, while other letters use the slot."""
        self._awaiting_replay += 1
        self._wake()
        try:
            async with asyncio.timeout(_REPLAY_WAIT):
                return await replay_for(self._services, self._render_pool, letter)
        except TimeoutError:
            log.warning(
                "Match %d: the last post goes without its replay, which is not drawn yet", letter.match
            )
            return None
        finally:
            self._awaiting_replay -= 1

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
            self._ahead.pop(letter, None)
        self._wake()

    async def _try(self, letter: Letter) -> None:
        maybe_sent = bool(letter.attempts) or letter.id <= self._inherited or letter.id in self._unrecorded
        try:
            replay_picture = await self._replay(letter) if letter.kind == "ending" else None
            delivery = _DELIVERIES.get(letter.kind, Delivery)
            # Longer each time, as a large upload on a slow line looks like a hang.
            with patience(self._client, min(_PATIENCE * (letter.attempts + 1), _LONGEST_WAIT)):
                await delivery(
                    self._client, self._services, self._render_pool, letter, maybe_sent, replay_picture
                ).run()
        except StoreError:
            raise
        except Exception as error:
            await self._failed(letter, error)

    async def _failed(self, letter: Letter, error: Exception) -> None:
        services, why = self._services, blocked(error)
        if passing(error):
            wait = timedelta(seconds=min(2 ** min(letter.attempts + 1, 16), _LONGEST_WAIT))
            if isinstance(error, discord.RateLimited):
                wait = max(wait, timedelta(seconds=error.retry_after))
            cause = str(error) or type(error).__name__
            log.warning("Match %d: a %s will be sent again in %s: %s", letter.match, letter.kind, wait, cause)
            await letters.postpone(services, letter, wait)
            return
        # A match that has moved on does not need the channel in which its line stood.
        lost = why == "channel_gone" and letter.round != LOBBY
        if letter.kind == "refresh" and isinstance(error, discord.HTTPException) and not lost:
            # An archived thread and an often edited post refuse edits, but may well take the next post.
            log.warning("Match %d: a post could not be brought up to date: %s", letter.match, error)
            await letters.strike_off(services, letter)
            return
        if why:
            log.warning("Match %d cannot reach its channel: %s", letter.match, error)
        else:
            log.error("Match %d: a %s could not be sent", letter.match, letter.kind, exc_info=error)
        await halt(services, letter.match, why or "fault", letter)
