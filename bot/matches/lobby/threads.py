"""Asks for a match's thread, and records what became of it: it was made, or Discord refused it."""

from typing import Literal

from bot.matches import state
from bot.matches.deadlines import next_hour
from bot.matches.lobby.channels import grant_threads
from bot.matches.messages import LOBBY, MakeThread, Notice, Post, Refresh
from bot.matches.unit_of_work import unit_of_work
from bot.matches.work import MatchWork
from bot.model.match import Pause
from bot.runtime.services import Services
from bot.store import matches, outbox, posts
from bot.store.outbox import OutboxItem
from bot.store.people import Person
from bot.store.posts import SentMessage
from bot.text.catalogue import Words

WhyNoThread = Literal["no_permission", "too_many", "title", "unknown"]


class NoThread(Notice):
    """The match got no thread. It is played in the channel, or paused if another match holds that."""

    paused: bool
    why: WhyNoThread = "no_permission"


def thread_cure(t: Words, why: WhyNoThread) -> str:
    match why:
        case "no_permission":
            return grant_threads(t)
        case "too_many":
            return t("This server has as many open threads as Discord allows, so some must be closed.")
        case "title":
            return t("AutoMod or Discord's own filter refuses even a plain title. Check AutoMod's rules.")
        case "unknown":
            return t(
                "Discord did not answer as I expect. Tell the bot's host, who will find the cause in the log."
            )


async def thread_made(services: Services, match_id: int, line: SentMessage) -> None:
    """Move a match into the thread on its line. Discord gives such a thread the id of that message."""
    async with unit_of_work(services, match_id) as work:
        await posts.save(work.tx, match_id, LOBBY, line)
        if work.match.venue.awaits_thread:
            work.match.venue.channel = line.message
            at_home = MakeThread(), Post(round=LOBBY), Refresh(round=LOBBY)
            await outbox.move(work.tx, match_id, line.message, but=at_home)
            await work.refresh_line()
            for user in await matches.captains(work.tx, match_id):
                await work.add_to_thread(user)


async def thread_refused(
    services: Services, item: OutboxItem, line: SentMessage | None, why: WhyNoThread
) -> None:
    """Play in the channel itself if that is free. If not, pause: resuming tries the thread again."""
    async with unit_of_work(services, item.match or 0) as work:
        match = work.match
        if line:
            await posts.save(work.tx, match.id, LOBBY, line)
        if not (match.venue.awaits_thread and match.under_way):
            return
        taken = await matches.live_in_channel(work.tx, item.to.address) is not None
        if taken:
            await outbox.hold(work.tx, item, with_later=Post)
            pause: Pause = "no_permission" if why == "no_permission" else "no_thread"
            await state.pause_unannounced(work, match.pause or pause, match.timing.paused_until)
        else:
            match.venue.home = None
        await work.announce(NoThread(paused=taken, why=why))
        await work.refresh(LOBBY)


async def ask_for_new_thread(work: MatchWork, channel: int) -> None:
    """Give a match a new line and thread in this channel, and show its round there again."""
    match = work.match
    if line := await posts.load(work.tx, match.id, LOBBY):
        match.old_threads.append(line.message)
    match.venue.channel = match.venue.home = channel
    await posts.forget(work.tx, match.id)
    await outbox.drop_for_channel(work.tx, match.id)  # They would go out ahead of the thread.
    await work.announce(MakeThread())
    await work.post()


async def wait_out_quiet_hours(services: Services, item: OutboxItem, person: Person) -> None:
    """Keep an item in the outbox until the person's quiet hours end."""
    assert person.quiet_hours
    async with services.db.write() as tx:
        await outbox.postpone(tx, item, next_hour(person.quiet_hours[1], person.time_zone, services.now()))
