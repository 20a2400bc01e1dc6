"""The items that ask Discord about a member: a follower's news, and the roll call of a silent captain."""

from functools import partial

from bot.chat.describe.status import opponents, status_text
from bot.chat.sending import About, about_match, presence_of
from bot.chat.ui.access import CannotTell, has_left
from bot.chat.ui.controls import Control, board_button, button, replay_button
from bot.matches import listing
from bot.matches.messages import Followed, RollCall
from bot.matches.timing import auto_pause
from bot.outbox.delivery import Delivery
from bot.outbox.message import Plain
from bot.store.posts import SentMessage


async def tell_follower(delivery: Delivery, followed: Followed) -> SentMessage | None:
    """Tell a follower of a new round or the result. One who has lost the channel stops following."""
    about, user = await about_match(delivery), delivery.item.to.address
    try:
        there = await presence_of(delivery, about.match.venue, user)
    except CannotTell:
        return None
    if there is None or not there.may.view_channel:
        await listing.unfollow(delivery.services, about.match.id, user)
    if there is None or there.shut_out or delivery.person.is_away(delivery.services.now()):
        return None
    return await delivery.send(partial(_compose_followed, about, followed))


async def call_roll(delivery: Delivery, _: RollCall) -> None:
    """Ask if a silent captain is still a member, and tell the match if not."""
    match, user = (await about_match(delivery)).match, delivery.item.to.address
    guild = delivery.client.get_guild(match.venue.guild or 0)
    if guild and match.seat_of(user) and await has_left(guild, user):
        await auto_pause.captain_left(delivery.services, match.id, user)


async def _compose_followed(about: About, followed: Followed) -> Plain | None:
    t, match = about.t, about.match
    if followed.round != match.round:  # The match has moved on since.
        return None
    text = f"🔭 {match.title(t)} · {status_text(t, match)}\n{opponents(t, match)}"
    if match.over:
        return about.addressed(text, replay_button(t, match.id))
    stop = button(t("Stop following"), Control("unfollow", match.id))
    return about.addressed(text, board_button(t, match.id), stop)
