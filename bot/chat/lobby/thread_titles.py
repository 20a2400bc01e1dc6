"""Takes the captains' names out of a thread's title, once one of them is forgotten."""

import logging
from datetime import timedelta

import discord

from bot.matches.forgetting import RenameThread
from bot.outbox.delivery import Delivery
from bot.outbox.errors import passing
from bot.store import outbox
from bot.store.servers import KEPT_FOR
from bot.text.catalogue import words

log = logging.getLogger(__name__)


async def rename_thread(delivery: Delivery, rename: RenameThread) -> None:
    title = words(rename.language)("Match {match}", match=rename.match)
    try:
        thread = await delivery.client.fetch_channel(rename.thread or delivery.item.to.address)
        if isinstance(thread, discord.Thread) and thread.name != title:
            was_archived = thread.archived  # Discord takes no change to a thread that stays archived.
            await thread.edit(name=title, archived=False)
            if was_archived:
                await thread.edit(archived=True)
    except discord.HTTPException as error:
        if passing(error):
            raise
        await _refused(delivery, rename, error)


async def _refused(delivery: Delivery, rename: RenameThread, error: discord.HTTPException) -> None:
    """Try again tomorrow, unless the title is gone with its thread."""
    item, now = delivery.item, delivery.services.now()
    guild = delivery.client.get_guild(item.to.address)
    out_of_reach = rename.thread and (guild is None or guild.unavailable)
    if isinstance(error, discord.NotFound) and not out_of_reach:
        return
    log.warning("Match %d: its thread's title still has a forgotten captain's name: %s", rename.match, error)
    if rename.thread and now - item.written_at < KEPT_FOR:
        async with delivery.services.transaction() as tx:
            await outbox.send_to_back(tx, item, now + timedelta(days=1))
