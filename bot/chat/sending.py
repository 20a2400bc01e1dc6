"""What every message about a match shares on its way out: its language, and the care of the reader's DM."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

import discord

from bot.chat.ui.access import CannotTell, Presence, presence
from bot.chat.ui.names import place_line
from bot.matches import personal, viewing
from bot.matches.limits import flies_in
from bot.matches.messages import Panel
from bot.matches.play.away import wants_no_dms
from bot.matches.play.offers import AskedWhileAway
from bot.model.match import Match, UnreadableMatch, Venue
from bot.outbox.delivery import Delivery
from bot.outbox.errors import DISCORD_FAILED, passing
from bot.outbox.message import Composed, Item, Message, Plain, replace_message, small
from bot.runtime.render_pool import RenderPool
from bot.runtime.services import Services
from bot.store.outbox import Content, OutboxItem
from bot.store.posts import SentMessage
from bot.text.catalogue import Language, Words, chat_words

log = logging.getLogger(__name__)

_TRIES_TO_TELL = 3  # More would hold up the same person's DMs about other servers.

_C = TypeVar("_C", bound=Content)
Sender = Callable[[Delivery, _C], Awaitable[SentMessage | None]]


@dataclass(frozen=True)
class About:
    """What a composer works from: the match as it stands when the item goes, and the reader's language."""

    services: Services
    render_pool: RenderPool
    item: OutboxItem
    match: Match
    t: Words

    def addressed(self, text: str, *controls: Item) -> Plain:
        """Return the item's message. In a DM it names the match, and in a channel it mentions any reader."""
        if self.item.to.place == "user":
            place = f"\n{small(place_line(self.t, self.match))}" if self.match.venue.channel else ""
            return Plain(text + place, controls)
        reader = self.item.reader
        return Plain(f"<@{reader}> {text}" if reader else text, controls, reader)


def words_for(delivery: Delivery, posts: Language) -> Words:
    """Return the words for a delivery: the reader's own language in a DM, and else that of the posts."""
    language = delivery.person.language_in(posts) if delivery.item.to.place == "user" else posts
    return chat_words(language, delivery.services.commands)


async def about_match(delivery: Delivery) -> About:
    services, item = delivery.services, delivery.item
    match = await viewing.find(services, item.match or 0)
    if match is None:
        raise UnreadableMatch(item.match or 0, "state")
    return About(services, delivery.render_pool, item, match, words_for(delivery, match.language))


async def presence_of(delivery: Delivery, venue: Venue, user: int) -> Presence | None:
    """Ask how a message's reader stands in a place. After an error that may pass, it is tried again."""
    try:
        return await presence(delivery.client, venue, discord.Object(user))
    except CannotTell as refusal:
        if refusal.__cause__ and passing(refusal.__cause__) and delivery.item.attempts < _TRIES_TO_TELL:
            raise refusal.__cause__ from None
        raise


async def shut_out(delivery: Delivery, venue: Venue, user: int) -> bool:
    """Whether someone is known to have no sight of a place, and so gets no news of it.

    When Discord does not say, the news goes: it may be their turn, or word that the channel is lost.
    """
    with suppress(CannotTell):
        if venue.guild:
            there = await presence_of(delivery, venue, user)
            return there is None or there.shut_out
    return False


def composed_by(
    compose: Callable[[About, _C], Awaitable[Composed]], *, silent_dm: bool = False
) -> Sender[_C]:
    """Return the sender for a kind of message that needs only composing. `silent_dm` gives a DM no push."""

    async def send(delivery: Delivery, content: _C) -> SentMessage | None:
        about, user = await about_match(delivery), delivery.item.person

        async def if_wanted() -> Composed:
            away = user and wants_no_dms(delivery.person, about.match.seat_of(user), about.services.now())
            if away and not isinstance(content, AskedWhileAway):
                return None
            composed = await compose(about, content)
            return (
                None if composed and user and await shut_out(delivery, about.match.venue, user) else composed
            )

        by_dm = delivery.item.to.place == "user"
        sent = await delivery.send(if_wanted, silent=by_dm and silent_dm)
        if by_dm:
            await _close_old_panel(delivery, about, sent)
        return sent

    return send


async def _close_old_panel(delivery: Delivery, about: About, sent: SentMessage | None) -> None:
    """Stop the last panel in this DM from asking for orders, if it is outdated or a new one has come."""
    t, match, user = about.t, about.match, delivery.item.to.address
    channel = sent.channel if sent else delivery.person.dm_channel
    if not (channel and match.id in delivery.person.open_panels):
        return
    round, message = delivery.person.open_panels[match.id]
    new_panel = isinstance(delivery.item.content, Panel)
    if not (sent if new_panel else match.round != round or not flies_in(match, user)):
        return
    stage = t("Round {round}", round=round) if round else t.within("epilogue", "Set-up")
    closed = Message().text(small(f"{match.title(t)} · {stage} · {t.within('panel', 'closed')}"))
    try:
        await replace_message(delivery.message(channel, message), closed)
    except DISCORD_FAILED as error:  # It gets no second try, since a tap on the panel closes it too.
        log.info("Match %d: an old panel stays as it is: %s", match.id, error)
    if not new_panel:  # A new panel takes the old one's place when it is marked as sent.
        await personal.forget_panel(about.services, user, match.id)
