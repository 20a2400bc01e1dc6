"""Which match a command is about."""

from bot.matches.limits import flies_in
from bot.model.match import CUT_OFF, Match
from bot.model.request import Refusal
from bot.runtime.services import Services
from bot.store import matches, people, posts
from bot.store.people import Person
from bot.store.transaction import Transaction


async def person_and_match(services: Services, user: int, channel: int | None) -> tuple[Person, Match | None]:
    """Return a person's settings, and the match that is open in this channel."""
    async with services.db.read() as tx:
        return await people.load(tx, user), await matches.live_in_channel(tx, channel) if channel else None


async def by_number(services: Services, user: int, number: int) -> tuple[Match | None, bool]:
    """Return the match with this number, and whether the person made it, plays in it or is asked to."""
    async with services.db.read() as tx:
        match = await matches.find(tx, number)
        plays = match is not None and user in (match.maker, *await matches.captains(tx, number))
        return match, plays or bool(await posts.questions(tx, number, user))


async def is_elsewhere(services: Services, match: Match, channel: int | None, *, acts: bool = False) -> bool:
    """Whether another match may be meant in this channel, so that a command there must ask about this one.

    One that `acts` at once, and does not merely show or ask, needs the place to be this match's alone.
    """
    if channel is None or (channel == match.venue.channel and not match.venue.awaits_thread):
        return False
    async with services.db.read() as tx:
        here, around = await _here(tx, channel), await matches.live_in_threads_of(tx, channel)
    at_home = match.venue.home == channel
    if acts and match.venue.channel:
        lobby_here = any(other.venue.awaits_thread and other.id != match.id for other in around)
        return not at_home or here is not None or lobby_here
    if here:
        return here.id != match.id and not (here.over and at_home)
    return bool(around and match.venue.channel) and not at_home


async def for_captain(
    services: Services, user: int, channel: int | None, *, with_solo: bool = False
) -> list[Match]:
    """Return the match in this channel in which the person has a ship aloft, or else all such matches.

    A solo battle has no channel of its own, so `with_solo` offers it beside the channel's match.
    """
    async with services.db.read() as tx:
        live = await matches.live_of(tx, user)
        flying = [match for match in live if flies_in(match, user)]
        self_paced = await matches.self_paced_of(tx, user)
    here = [match for match in live if channel and match.venue.channel == channel]
    if flying_here := [match for match in here if match in flying]:
        return flying_here + [match for match in flying if with_solo and not match.venue.channel]
    # With no ship aloft, the nearest match can at least say why it takes no orders.
    found = flying or (here or live)[:1] or self_paced[-1:]
    if not found:
        raise Refusal(
            lambda t: t("You are not in a match. Join one, or try `/airship practice` against the AI.")
        )
    return found


async def for_onlooker(services: Services, user: int, channel: int | None) -> list[Match]:
    """Return the matches that someone may mean by "the board": one if that is clear, else all to offer."""
    async with services.db.read() as tx:
        here = await matches.last_in_channel(tx, channel) if channel else None
        playing = [match for match in await matches.live_of(tx, user) if match.under_way]
        around = await matches.live_in_threads_of(tx, channel) if channel else []
        self_paced = [] if channel else await matches.self_paced_of(tx, user)
        last = self_paced[-1] if self_paced else await matches.last_finished_of(tx, user)
    if here and (here.venue.home or (here.under_way and here in playing)):
        return [here]
    if here and here.under_way:  # Someone whose DMs are closed plays a solo battle from a channel.
        return [here, *(match for match in playing if not match.venue.channel)]
    found = [here, *playing] if playing else [here, *(match for match in around if match.under_way), last]
    return list({match.id: match for match in found if match}.values())


async def for_rules(services: Services, user: int, channel: int | None) -> Match | None:
    """Return this channel's match, lobby included, or in a place without one the person's only match."""
    async with services.db.read() as tx:
        here = (await _open_here(tx, channel) if channel else None) or await _here(tx, channel)
        own = await matches.live_of(tx, user)
    if here and (here.venue.home or not here.over):
        return here
    return own[0] if len(own) == 1 and not await is_elsewhere(services, own[0], channel) else None


async def for_moderator(services: Services, guild: int, channel: int, number: int | None = None) -> Match:
    """Return the match with this number, if one is given, or else the one that is open in this channel."""
    async with services.db.read() as tx:
        match = await (matches.find(tx, number) if number else _open_here(tx, channel))
    if match and match.venue.guild == guild:
        return match
    if number:
        raise Refusal(
            lambda t: t("This server has no match {match}. `/battle list` shows them all.", match=number)
        )
    raise Refusal(lambda t: t("No match is open in this channel. `/battle list` shows where the others are."))


async def cut_off(services: Services, guild: int, channel: int) -> list[Match]:
    """Return the matches that have lost their channel, if this one is free to take one of them."""
    async with services.db.read() as tx:
        if any(listed.channel == channel for listed in await matches.list_live(tx, guild)):
            return []
        return [match for match in await matches.paused_in_guild(tx, guild) if match.pause in CUT_OFF]


async def _open_here(tx: Transaction, channel: int) -> Match | None:
    """Return the match that holds this channel, or else the only one there that awaits its thread."""
    waiting = [match for match in await matches.live_in_threads_of(tx, channel) if match.venue.awaits_thread]
    return await matches.live_in_channel(tx, channel) or (waiting[0] if len(waiting) == 1 else None)


async def _here(tx: Transaction, channel: int | None) -> Match | None:
    """Return the match that a channel stands for: the one that is open there, or else the last that was."""
    if channel is None:
        return None
    return await matches.live_in_channel(tx, channel) or await matches.last_in_channel(tx, channel)
