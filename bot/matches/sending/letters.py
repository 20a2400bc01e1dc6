"""Takes letters from the outbox, and records what became of each."""

import logging
from datetime import timedelta

from bot.matches.sending.dms import set_panel
from bot.matches.sending.questions import note_asked
from bot.matches.services import Services
from bot.store import matches, outbox, posts
from bot.store.errors import CorruptLetter
from bot.store.outbox import Destination, Letter
from bot.store.posts import Post

log = logging.getLogger(__name__)


async def last_id(services: Services) -> int:
    async with services.db.read() as tx:
        return await outbox.last_id(tx)


async def first_in_line(services: Services, limit: int) -> list[Letter]:
    """Return the first letter to each destination, dropping any that cannot be read."""
    while True:
        try:
            async with services.db.read() as tx:
                return await outbox.first_letters(tx, limit)
        except CorruptLetter as error:
            async with services.db.write() as tx:
                await outbox.remove(tx, error.letter_id)
            log.error("Dropped: %s", error)


async def strike_off(services: Services, letter: Letter, post: Post | None = None) -> None:
    """Remove a letter from the outbox, and remember where its post is if that will be edited."""
    async with services.db.write() as tx:
        await outbox.remove(tx, letter.id)
        if post and letter.kind in ("post", "refresh"):
            await posts.save(tx, letter.match, letter.round, post)
        if post and letter.kind == "panel":
            await set_panel(tx, letter.to.address, letter.match, (letter.round, post.message))
        if post:
            await note_asked(tx, letter, post, services.now())


async def postpone(services: Services, letter: Letter, wait: timedelta) -> None:
    async with services.db.write() as tx:
        await outbox.postpone(tx, letter, services.now() + wait)


async def mention_instead(services: Services, letter: Letter) -> None:
    """Replace a DM that was refused with a mention in the match's channel."""
    async with services.db.write() as tx:
        await outbox.remove(tx, letter.id)
        if (match := await matches.header(tx, letter.match)) and match.channel:
            to = Destination("channel", match.channel)
            await outbox.add(
                tx, letter.kind, match.id, letter.round, to, services.now(), letter.to.address, letter.notice
            )


async def post_to_edit(services: Services, letter: Letter) -> Post | None:
    async with services.db.read() as tx:
        return await posts.load(tx, letter.match, letter.round)


async def oldest_post(services: Services) -> Post | None:
    async with services.db.read() as tx:
        return await posts.oldest(tx)
