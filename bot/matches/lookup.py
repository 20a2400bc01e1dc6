"""Which match a command is about."""

from bot.matches.refusal import Refusal
from bot.matches.services import Services
from bot.model.match import Header
from bot.store import matches


async def for_captain(services: Services, user: int, channel: int | None) -> list[Header]:
    """The person's match in this channel, or else all that they are playing."""
    async with services.db.read() as tx:
        live = await matches.live_of(tx, user)
    playing = [match for match in live if match.under_way]
    found = [match for match in live if channel and match.channel == channel] or playing or live[:1]
    if not found:
        raise Refusal(
            lambda t: t("You are not in a match. Join one, or try `/airship practice` against the AI.")
        )
    return found


async def for_onlooker(services: Services, user: int, channel: int | None) -> list[Header]:
    """This channel's match; else those that the person is playing; else the last that they finished."""
    async with services.db.read() as tx:
        if channel and (here := await matches.last_in_channel(tx, channel)):
            return [here]
        if playing := [match for match in await matches.live_of(tx, user) if match.under_way]:
            return playing
        last = await matches.last_finished_of(tx, user)
        return [last] if last else []


async def for_moderator(services: Services, guild: int, channel: int, number: int | None = None) -> Header:
    """The match with this number, if one is given, or else this channel's."""
    async with services.db.read() as tx:
        match = await (matches.header(tx, number) if number else matches.live_in_channel(tx, channel))
    if match and match.guild == guild:
        return match
    if number:
        raise Refusal(
            lambda t: t("This server has no match {match}. `/battle list` shows them all.", match=number)
        )
    raise Refusal(lambda t: t("No match is open in this channel. `/battle list` shows where the others are."))


async def to_resume(services: Services, guild: int, channel: int, number: int | None) -> Header:
    """As for any moderator's command; but in a free channel, the one match that has lost its own."""
    live = await in_server(services, guild)
    homeless = [match for match in live if match.pause not in (None, "moderator", "silence", "fault")]
    if number is None and len(homeless) == 1 and all(match.channel != channel for match in live):
        return homeless[0]
    return await for_moderator(services, guild, channel, number)


async def in_server(services: Services, guild: int) -> list[Header]:
    async with services.db.read() as tx:
        return await matches.live_in_guild(tx, guild)


async def for_rules(services: Services, user: int, channel: int | None) -> Header | None:
    """This channel's match, lobby included, or else the person's only one."""
    async with services.db.read() as tx:
        here = await matches.live_in_channel(tx, channel) if channel else None
        own = await matches.live_of(tx, user)
    return here or (own[0] if len(own) == 1 else None)
