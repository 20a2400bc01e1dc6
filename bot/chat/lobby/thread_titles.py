"""Takes the captains' names out of a thread's title, once one of them is forgotten."""

import logging

import discord

from bot.matches.forgetting import RenameThread
from bot.outbox.delivery import Delivery
from bot.outbox.errors import passing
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
    except discord.NotFound:
        pass  # The title is gone with its thread.
    except discord.HTTPException as error:
        if passing(error):
            raise
        log.warning("Match %d: its thread's title keeps a forgotten captain's name: %s", rename.match, error)
