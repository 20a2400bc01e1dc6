"""Asks for a match's thread, and records what became of it: it was made, or Discord refused it."""

from bot.matches.services import Services
from bot.matches.unit_of_work import UnitOfWork, unit_of_work
from bot.model.notice import Notice
from bot.store import matches, outbox, posts
from bot.store.outbox import LOBBY, Destination, Letter
from bot.store.posts import Post


async def thread_made(services: Services, letter: Letter, line: Post) -> None:
    """Move a match into the thread on its line. Discord gives such a thread the id of that message."""
    async with unit_of_work(services, letter.match) as work:
        await outbox.remove(work.tx, letter.id)
        await posts.save(work.tx, letter.match, LOBBY, line)
        if work.match.awaits_thread:
            work.match.channel = line.message
            await outbox.readdress(work.tx, letter.match, line.message)


async def thread_refused(services: Services, letter: Letter, line: Post | None) -> None:
    """Play in the channel itself if that is free. If not, pause: resuming tries the thread again."""
    async with unit_of_work(services, letter.match) as work:
        match = work.match
        if line:
            await posts.save(work.tx, match.id, LOBBY, line)
        if not (match.awaits_thread and match.under_way):
            await outbox.remove(work.tx, letter.id)
        elif await matches.live_in_channel(work.tx, letter.to.address):
            await outbox.hold(work.tx, letter)
            if match.status != "paused":
                match.status, match.pause, match.paused_at = "paused", "no_permission", work.now
            await work.announce(Notice(what="no_thread", pause="no_permission"))
            await work.refresh(LOBBY)
        else:
            await outbox.remove(work.tx, letter.id)
            match.home = None
            await work.announce(Notice(what="no_thread"))
            await work.refresh(LOBBY)


async def ask_for_new_thread(work: UnitOfWork, channel: int) -> None:
    """Give a match a new line and thread in this channel, and show its round there again."""
    match = work.match
    match.channel = match.home = channel
    await posts.forget(work.tx, match.id)
    await outbox.drop_for_channel(work.tx, match.id)  # they would go out ahead of the thread
    await outbox.add(work.tx, "thread", match.id, LOBBY, Destination("channel", channel), work.now)
    await work.send("post")
