"""How many matches a person and a server may have at once. The limits are well above real use."""

from bot.matches.work import MatchWork
from bot.model.match import Match
from bot.model.request import Player, Refusal
from bot.store import matches, people
from bot.store.transaction import Transaction
from bot.text.names import tidy

MATCHES_PER_SERVER = 200  # Lobbies and paused matches count too.
MATCHES_PER_MODERATOR = 100  # A moderator of one channel must not be able to fill the server.
MATCHES_PER_PERSON = 25  # One menu can offer no more.


def flies_in(match: Match, user: int) -> bool:
    """Whether the person has a ship aloft. In an unreadable match they may have, so that counts too."""
    return match.under_way and (match.unreadable or match.seat_aloft(user) is not None)


async def matches_in_play(tx: Transaction, user: int) -> list[Match]:
    """Return what a person's limit applies to: where they have a seat or a ship aloft, and what they made.

    A match counts for the member who made it until it ends. Those of /battle new are the server's.
    """
    sitting = [m for m in await matches.live_of(tx, user) if m.status == "lobby" or flies_in(m, user)]
    made = await matches.live_made_by(tx, user)
    made = [m for m in made if m.lobby.origin != "moderator" and not m.mode.self_paced]
    return list({match.id: match for match in sitting + made}.values())


async def admit(work: MatchWork, player: Player) -> None:
    """Check that the player can take a seat in this match, and note their name and how to write to them."""
    match = work.match
    await check_person_has_room(work, player.id)
    await people.update(work.tx, player.id, discord_language=player.language, dms_closed_at=None)
    if match.venue.guild:
        await people.add_member(work.tx, match.venue.guild, player.id, tidy(player.name))


async def check_person_has_room(work: MatchWork, user: int) -> None:
    match = work.match
    others = [other for other in await matches_in_play(work.tx, user) if other.id != match.id]
    if len(others) >= MATCHES_PER_PERSON and not match.mode.self_paced:
        raise Refusal(
            lambda t: t(
                "One person can be in only so many matches at once ({limit}). Finish one first.",
                limit=MATCHES_PER_PERSON,
            )
        )


async def check_moderator_has_room(tx: Transaction, guild: int, user: int) -> None:
    if (
        sum(match.venue.guild == guild for match in await matches.live_made_by(tx, user))
        >= MATCHES_PER_MODERATOR
    ):
        raise Refusal(
            lambda t: t(
                "One moderator can have only so many matches open ({limit}). Finish or cancel one first.",
                limit=MATCHES_PER_MODERATOR,
            )
        )


async def check_server_has_room(tx: Transaction, guild: int) -> None:
    if len(await matches.list_live(tx, guild)) >= MATCHES_PER_SERVER:
        raise Refusal(
            lambda t: t(
                "This server is at its limit of matches ({limit}). Finish or cancel one first.",
                limit=MATCHES_PER_SERVER,
            )
        )
