"""A server's own settings."""

import logging

from pydantic import ValidationError

from bot.model import Stored
from bot.model.match import Options
from bot.store.transaction import Transaction
from bot.text.catalogue import Language

log = logging.getLogger(__name__)


class Server(Stored):
    members_start: bool = True  # Members may start matches.
    members_channel: int | None = None  # If it is set, they may do so only in this channel.
    language: Language | None = None
    options: Options = Options()  # A new match starts from these.


async def load(tx: Transaction, guild: int) -> Server:
    """Return a server's settings, or the usual ones if it has none that can be read."""
    row = await tx.row("SELECT server FROM servers WHERE guild = ?", guild)
    try:
        return Server.model_validate_json(row["server"]) if row else Server()
    except ValidationError:
        log.warning("A server's settings cannot be read, so the usual ones apply")
        return Server()


async def save(tx: Transaction, guild: int, server: Server) -> None:
    document = server.model_dump_json(exclude_defaults=True)
    await tx.run("INSERT OR REPLACE INTO servers VALUES (?, ?)", guild, document)
