"""Which match a command is about."""

from bot.matches.limits import flies_in
from bot.model.match import CUT_OFF, Match
from bot.model.request import Refusal
from bot.runtime.services import Services
from bot.store import matches, people
from bot.store.people import Person
from bot.store.transaction import Transaction


async def person_and_match(
    services: Services, user: int, match_id: int = 0, channel: int | None = None
) -> tuple[Person, Match | None]:
    """Return a person's settings, and the match with this number, or else the one open in this channel."""
    async with services.db.read() as tx:
        person = await people.load(tx, user)
        if match_id:
            return person, await matches.find(tx, match_id)
        return person, await matches.live_in_channel(tx, channel) if channel else None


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
    if here := [match for match in flying if channel and match.venue.channel == channel]:
        return here + [match for match in flying if with_solo and not match.venue.channel]
    # With no ship aloft, the nearest match can at least say why it takes no orders.
    found = flying or sorted(live, key=lambda match: match.venue.channel != channel)[:1] or self_paced[-1:]
    if not found:
        raise Refusal(
            lambda t: t("You are not in a match. Join one, or try `/airship practice` against the AI.")
        )
    return found


async def _open_here(tx: Transaction, channel: int) -> Match | None:
    """Return the match that holds this channel, or else the only one there that awaits its thread."""
    waiting = [match for match in await matches.live_in_threads_of(tx, channel) if match.venue.awaits_thread]
    return await matches.live_in_channel(tx, channel) or (waiting[0] if len(waiting) == 1 else None)


async def for_onlooker(services: Services, user: int, channel: int | None) -> list[Match]:
    """Return the matches that someone may mean by "the board": one if that is clear, else all to offer."""
    async with services.db.read() as tx:
        here = await matches.last_in_channel(tx, channel) if channel else None
        playing = [match for match in await matches.live_of(tx, user) if match.under_way]
        self_paced = [] if channel else await matches.self_paced_of(tx, user)
        last = self_paced[-1] if self_paced else await matches.last_finished_of(tx, user)
        own_here = here is not None and user in await matches.captains(tx, here.id)
    if here and here.under_way:
        return [here] if own_here else [here, *(match for match in playing if not match.venue.channel)]
    if playing:
        return [here, *playing] if here and own_here else playing
    async with services.db.read() as tx:
        around = await matches.live_in_threads_of(tx, channel) if channel else []
    if in_threads := [match for match in around if match.under_way]:
        return [*in_threads, last] if last else in_threads
    if here and last and not own_here:
        return [last] if not last.venue.channel and last.id > here.id else [here, last]
    found = here or last
    return [found] if found else []


async def by_number(services: Services, user: int, number: int) -> tuple[Match | None, bool]:
    """Return the match with this number, and whether the person made it or is one of its captains."""
    async with services.db.read() as tx:
        match = await matches.find(tx, number)
        return match, match is not None and user in (match.maker, *await matches.captains(tx, number))


async def for_moderator(services: Services, guild: int, channel: int, number: int | None = None) -> Match:
    """Return the match with this number, if one is given, or else this channel's."""
    async with services.db.read() as tx:
        match = await (matches.find(tx, number) if number else _open_here(tx, channel))
    if match and match.venue.guild == guild:
        return match
    if number:
        raise Refusal(
            lambda t: t("This server has no match {match}. `/battle list` shows them all.", match=number)
        )
    raise Refusal(lambda t: t("No match is open in this channel. `/battle list` shows where the others are."))


async def to_resume(services: Services, guild: int, channel: int, number: int | None) -> Match:
    """Return the match to resume: as `for_moderator`, or in a free channel one that has lost its own."""
    async with services.db.read() as tx:
        live = await matches.list_live(tx, guild)
        cut_off = [match for match in await matches.paused_in_guild(tx, guild) if match.pause in CUT_OFF]
    if number is None and len(cut_off) == 1 and all(listed.channel != channel for listed in live):
        return cut_off[0]
    return await for_moderator(services, guild, channel, number)


async def for_rules(services: Services, user: int, channel: int | None) -> Match | None:
    """Return this channel's match, lobby included, or else the person's only one."""
    async with services.db.read() as tx:
        here = await _open_here(tx, channel) if channel else None
        own = await matches.live_of(tx, user)
    return here or (own[0] if len(own) == 1 else None)
