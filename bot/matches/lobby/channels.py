"""Where a match may be opened: the server's settings, and whether the match gets a thread."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from bot.model.request import Player, Refusal
from bot.runtime.services import Services
from bot.store import matches, servers
from bot.store.servers import Server
from bot.store.transaction import Transaction
from bot.text.catalogue import Words


@dataclass(frozen=True)
class WritableChannel:
    """A channel in which both the person and the bot may write."""

    guild: int
    channel: int
    # Threads are impossible inside a thread, and in a voice channel's chat.
    threads: Literal["allowed", "forbidden", "impossible"] = "impossible"
    parent: int | None = None  # It is set if the channel is itself a thread.


def grant_threads(t: Words) -> str:
    return t(
        "For each match to have a thread of its own, grant me **Create Public Threads** and "
        "**Send Messages in Threads** in this channel."
    )


async def check_may_start(tx: Transaction, where: WritableChannel, player: Player) -> None:
    """Refuse a member whom the server's settings do not let start a match here."""
    if player.moderator:
        return
    server = await servers.load(tx, where.guild)
    if not server.members_start:
        raise Refusal(
            lambda t: t("On this server only moderators start matches. `/airship practice` is open to all.")
        )
    if server.members_channel not in (None, where.channel, where.parent):
        only = f"<#{server.members_channel}>"
        raise Refusal(lambda t: t("On this server, members start their matches in {channel}.", channel=only))


async def gets_thread(tx: Transaction, where: WritableChannel, *, wanted: bool = True) -> bool:
    """Whether a new match has a thread. Without one it needs the channel, and is refused if that is taken."""
    other = await matches.live_in_channel(tx, where.channel)
    if where.threads == "allowed":
        return wanted or other is not None
    if other is None:
        return False

    def reason(t: Words) -> str:
        taken = t("Match {match} is already open here, and I cannot make a thread.", match=other.id)
        return f"{taken} {grant_threads(t) if where.threads == 'forbidden' else t('Use another channel.')}"

    raise Refusal(reason)


async def check_channel_free(tx: Transaction, channel: int) -> None:
    if other := await matches.live_in_channel(tx, channel):
        raise Refusal(
            lambda t: t(
                "Match {match} is already open here. Use another channel or a thread, or end it with "
                "`/battle cancel`.",
                match=other.id,
            )
        )


async def server_settings(services: Services, guild: int) -> Server:
    async with services.db.read() as tx:
        return await servers.load(tx, guild)


async def change_server_settings(
    services: Services, guild: int, changes: Mapping[str, object], options: Mapping[str, object]
) -> Server:
    """Change some of a server's settings, and of the options that its new matches start from."""
    async with services.transaction() as tx:
        before = await servers.load(tx, guild)
        server = before.model_copy(update={**changes, "options": before.options.model_copy(update=options)})
        if server != before:
            await servers.save(tx, guild, server)
        return server
