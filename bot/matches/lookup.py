"""Which match a command is about."""

from bot.matches.refusal import Refusal
from bot.matches.services import Services
from bot.model.match import CUT_OFF, Header, Match
from bot.store import matches, people
from bot.store.people import Person
from bot.store.transaction import Transaction


async def person_and_match(
    services: Services, user: int, match_id: int = 0, channel: int | None = None
) -> tuple[Person, Header | None]:
    """Return a person's settings, and the match with this number, or else the one open in this channel."""
    async with services.db.read() as tx:
        person = await people.load(tx, user)
        if match_id:
            return person, await matches.header(tx, match_id)
        return person, await matches.live_in_channel(tx, channel) if channel else None


async def for_captain(
    services: Services, user: int, channel: int | None, *, with_practice: bool = False
) -> list[Header]:
    """Return the match in this channel in which the person has a ship aloft, or else all such matches.

    A practice duel has no channel of its own, so `with_practice` offers it beside the channel's match.
    """
    async with services.db.read() as tx:
        live = await matches.live_of(tx, user)
        flying = [match for match in live if match.under_way and await _flies(tx, match, user)]
        lessons = await matches.open_lessons_of(tx, user)
    if here := [match for match in flying if channel and match.channel == channel]:
        return here + [match for match in flying if with_practice and match.practice]
    # With no ship aloft, the nearest match can at least say why it takes no orders.
    found = flying or sorted(live, key=lambda match: match.channel != channel)[:1] or lessons[-1:]
    if not found:
        raise Refusal(
            lambda t: t("You are not in a match. Join one, or try `/airship practice` against the AI.")
        )
    return found


async def count_in_play(tx: Transaction, user: int) -> int:
    """Count the person's lobbies and ships aloft, which is what their limit of matches applies to."""
    live = await matches.live_of(tx, user)
    return sum([not match.under_way or await _flies(tx, match, user) for match in live])


async def _open_here(tx: Transaction, channel: int) -> Header | None:
    """Return the match that holds this channel, or else the only one there that awaits its thread."""
    waiting = await matches.awaiting_thread_in(tx, channel)
    return await matches.live_in_channel(tx, channel) or (waiting[0] if len(waiting) == 1 else None)


async def _flies(tx: Transaction, header: Header, user: int) -> bool:
    match = await matches.whole_or_header(tx, header)
    return not isinstance(match, Match) or any(seat.user == user for seat in match.humans_aloft())


async def for_onlooker(
    services: Services, user: int, channel: int | None, guild: int | None = None
) -> list[Header]:
    """Return the matches that someone may mean by "the board": one if that is clear, else all to offer."""
    async with services.db.read() as tx:
        here = await matches.last_in_channel(tx, channel) if channel else None
        playing = [match for match in await matches.live_of(tx, user) if match.under_way]
        lessons = [] if channel else await matches.open_lessons_of(tx, user)
        last = lessons[-1] if lessons else await matches.last_finished_of(tx, user)
        own_here = here is not None and user in await matches.captains(tx, here.id)
    if here and here.under_way:
        return [here] if own_here else [here, *(match for match in playing if match.practice)]
    if playing:
        return [here, *playing] if here and own_here else playing
    around = await in_server(services, guild) if guild else []
    if in_threads := [match for match in around if match.home == channel and match.under_way]:
        return [*in_threads, last] if last else in_threads
    if here and last and not own_here:
        return [last] if last.practice and last.id > here.id else [here, last]
    found = here or last
    return [found] if found else []


async def by_number(services: Services, user: int, number: int) -> tuple[Header | None, bool]:
    """Return the match with this number, and whether the person made it or is one of its captains."""
    async with services.db.read() as tx:
        match = await matches.header(tx, number)
        return match, match is not None and user in (match.maker, *await matches.captains(tx, number))


async def for_moderator(services: Services, guild: int, channel: int, number: int | None = None) -> Header:
    """The match with this number, if one is given, or else this channel's."""
    async with services.db.read() as tx:
        match = await (matches.header(tx, number) if number else _open_here(tx, channel))
    if match and match.guild == guild:
        return match
    if number:
        raise Refusal(
            lambda t: t("This server has no match {match}. `/battle list` shows them all.", match=number)
        )
    raise Refusal(lambda t: t("No match is open in this channel. `/battle list` shows where the others are."))


async def to_resume(services: Services, guild: int, channel: int, number: int | None) -> Header:
    """Return the match to resume: as `for_moderator`, or in a free channel one that has lost its own."""
    live = await in_server(services, guild)
    cut_off = [match for match in live if match.pause in CUT_OFF]
    if number is None and len(cut_off) == 1 and all(match.channel != channel for match in live):
        return cut_off[0]
    return await for_moderator(services, guild, channel, number)


async def in_server(services: Services, guild: int) -> list[Header]:
    async with services.db.read() as tx:
        return await matches.live_in_guild(tx, guild)


async def for_rules(services: Services, user: int, channel: int | None) -> Header | None:
    """This channel's match, lobby included, or else the person's only one."""
    async with services.db.read() as tx:
        here = await _open_here(tx, channel) if channel else None
        own = await matches.live_of(tx, user)
    return here or (own[0] if len(own) == 1 else None)
