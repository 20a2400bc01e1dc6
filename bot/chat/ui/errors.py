"""Sorts Discord's errors: those that pass by themselves, and those that need a moderator."""

import aiohttp
import discord

from bot.model.match import Pause

DISCORD_FAILED = (discord.HTTPException, aiohttp.ClientError, OSError)
PASSING_CODES = (
    10008,  # unknown message, for the nonce of a post that was just deleted
    40003,  # DMs opened too fast
    40004,  # sending is turned off for now
    40333,  # Discord's proxy
)
UNKNOWN_MEMBER, UNKNOWN_MESSAGE, INVALID_FORM = 10007, 10008, 50035
_EDITED_TOO_OFTEN = 30046
_BLOCKED: dict[int, Pause] = {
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
    if error.code == _EDITED_TOO_OFTEN:  # may come as a 429, but is not worth making the next post wait
        return False
    from_proxy = error.status == 403 and not error.code  # Discord itself always names the cause
    return from_proxy or error.status in (401, 408, 429) or error.status >= 500 or error.code in PASSING_CODES


def blocked(error: BaseException) -> Pause | None:
    """Return what keeps the bot out of a channel, if that is what the error says."""
    if not isinstance(error, discord.HTTPException):
        return None
    return _BLOCKED.get(error.code, "no_permission" if error.status == 403 else None)


def refuses_dms(error: BaseException) -> bool:
    if not isinstance(error, discord.HTTPException) or passing(error):
        return False
    return error.status in (403, 404) or error.code in (50007, 50033, 50278)
