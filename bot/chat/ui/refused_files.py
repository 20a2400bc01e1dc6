"""Sends a message again with fewer files when Discord refuses them. Its words say all that matters."""

import logging
from collections.abc import Awaitable, Callable
from typing import TypeVar

import discord

from bot.chat.ui.message import Message

log = logging.getLogger(__name__)

_T = TypeVar("_T")
# The content filter, a file too large, and uploads limited in this server.
_REFUSED = (20009, 40005, 400001)
_TOO_LARGE = 413


def refuses_files(error: discord.HTTPException) -> bool:
    return error.code in _REFUSED or error.status == _TOO_LARGE


async def shedding_files(message: Message, send: Callable[[Message], Awaitable[_T]]) -> _T:
    """Send the message whole; failing that without its pictures; failing that with no file at all."""
    while True:
        try:
            return await send(message)
        except discord.HTTPException as error:
            if not (message.uploads and refuses_files(error)):
                raise
            log.warning("A message goes with fewer files, as Discord refused them: %s", error)
        message = message.keeping(set(message.uploads) - set(message.pictures) if message.pictures else ())
