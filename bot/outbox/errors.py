"""Sorts Discord's errors: those that pass by themselves, and those that need a moderator."""

from http import HTTPStatus
from typing import Literal

import aiohttp
import discord

Blocked = Literal["channel_gone", "no_permission", "thread_locked", "bot_removed"]
# Either the person takes no DMs, or Discord's spam filter lets the bot open no new ones.
WhyNoDms = Literal["closed", "quarantined"]

DISCORD_FAILED = (discord.HTTPException, aiohttp.ClientError, OSError)
PASSING_CODES = (
    10008,  # The nonce is that of a post that was just deleted.
    40003,  # DMs were opened too fast.
    40004,  # Sending is turned off for now.
    40333,  # Discord's proxy refused it.
)
QUARANTINE_CURE = (
    "Discord's spam filter has quarantined this bot, so it can open no new DM and join no server. "
    "Its owner can appeal at https://dis.gd/app-quarantine"
)
UNKNOWN_MEMBER, UNKNOWN_MESSAGE, INVALID_FORM = 10007, 10008, 50035
_QUARANTINED, _EDITED_TOO_OFTEN = 20026, 30046
_BLOCKED: dict[int, Blocked] = {
    10003: "channel_gone",
    10004: "bot_removed",
    50001: "no_permission",
    50013: "no_permission",
    50083: "thread_locked",
    160005: "thread_locked",
}


def passing(error: BaseException) -> bool:
    """Whether the same request may well succeed later."""
    if not isinstance(error, discord.HTTPException):
        return isinstance(error, (*DISCORD_FAILED, discord.RateLimited))
    if error.code == _EDITED_TOO_OFTEN:  # It may come as a 429, but is not worth making the next post wait.
        return False
    from_proxy = error.status == 403 and not error.code  # Discord itself always names the cause.
    return from_proxy or error.status in (401, 408, 429) or error.status >= 500 or error.code in PASSING_CODES


def blocked(error: BaseException) -> Blocked | None:
    """Return what keeps the bot out of a channel, if that is what the error says."""
    if not isinstance(error, discord.HTTPException):
        return None
    return _BLOCKED.get(error.code, "no_permission" if error.status == 403 else None)


def refuses_dms(error: BaseException) -> WhyNoDms | None:
    """Return why a person gets no DMs, if that is what the error says."""
    if not isinstance(error, discord.HTTPException) or passing(error):
        return None
    if error.code == _QUARANTINED:
        return "quarantined"
    return "closed" if error.status in (403, 404) or error.code in (50007, 50033, 50278) else None


def refuses_files(error: discord.HTTPException) -> bool:
    """Whether the content filter, a file's size or the server's limit on uploads stands in the way."""
    return error.code in (20009, 40005, 400001) or error.status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE
