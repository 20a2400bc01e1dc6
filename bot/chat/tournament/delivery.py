"""Gets one of a tournament's letters to Discord exactly once."""

import logging
from contextlib import suppress

import discord

from bot.chat.outbox.delivery import Delivery, replace_message
from bot.chat.outbox.direct import dm_channel
from bot.chat.tournament.notices import compose_notice
from bot.chat.ui.access import has_left
from bot.chat.ui.errors import DISCORD_FAILED, UNKNOWN_MESSAGE, blocked, passing, refuses_dms
from bot.chat.ui.message import Message, Plain
from bot.matches.people import preferences
from bot.matches.refusal import Refusal
from bot.matches.sending.dms import dms_closed, note_closed
from bot.matches.sending.letters import strike_off
from bot.matches.timing.deadlines import in_quiet_hours
from bot.model.tournament import Tournament, TournamentNotice
from bot.store.people import Person
from bot.store.posts import Post
from bot.text.catalogue import chat_words
from bot.tournaments import entering, letters, moderation, viewing

log = logging.getLogger(__name__)

# The channel hears the others anyway, so they are not repeated there for someone whose DMs are closed.
_ONLY_BY_DM = ("bye", "paired", "decided")


class TournamentDelivery(Delivery):
    """Sends as a match's letter is sent, but composes from a tournament, and never pauses anything."""

    @property
    def _notice(self) -> TournamentNotice:
        assert self.letter.tournament_notice
        return self.letter.tournament_notice

    async def run(self) -> None:
        services, letter = self.services, self.letter
        try:
            view = await viewing.view(services, self._notice.tournament)
            if letter.to.place == "user":
                await self._tell(view.tournament)
            else:
                await self._announce_in_channel(view)
        except Refusal as refusal:
            log.warning("Tournament %d: a letter is dropped: %s", self._notice.tournament, refusal)
        except discord.HTTPException as error:
            if passing(error) or not blocked(error):
                raise
            log.warning("Tournament %d cannot reach its channel: %s", self._notice.tournament, error)
            if blocked(error) == "channel_gone":
                await moderation.channel_gone(services, letter.to.address)
        await strike_off(services, letter)

    async def _announce_in_channel(self, view: viewing.View) -> None:
        channel, reader = self.client.get_partial_messageable(self.letter.to.address), self._notice.reader
        if self._notice.what == "post":
            await self._keep_post(channel, view.post)
            return
        user = view.tournament.contestant(reader).user if reader else None
        person = await preferences.of(self.services, user) if user else Person()
        await self._send(channel, in_quiet_hours(person, self.services.now()))

    async def _keep_post(self, channel: discord.PartialMessageable, post: int | None) -> None:
        """Edit the post. If it is gone, or Discord allows it no more edits, send a new one in its place."""
        if post:
            message = await self._compose()
            assert isinstance(message, Message)
            try:
                await replace_message(channel.get_partial_message(post), message)
                return
            except discord.HTTPException as error:
                if error.code != UNKNOWN_MESSAGE and (passing(error) or blocked(error)):
                    raise
            with suppress(*DISCORD_FAILED):
                await channel.get_partial_message(post).delete()
        sent = await self._send(channel, silent=post is not None)
        assert sent
        await letters.posted(self.services, self.letter, self._notice.tournament, sent.message)

    async def _tell(self, tournament: Tournament) -> None:
        services, notice, user = self.services, self._notice, self.letter.to.address
        guild = self.client.get_guild(tournament.guild)
        if notice.what in ("bye", "paired") and guild and await has_left(guild, user):
            with suppress(Refusal):  # out already
                await entering.withdraw(services, tournament.id, user, None)
            return
        person = await preferences.of(services, user)
        if not dms_closed(services, person):
            try:
                channel = await dm_channel(self.client, services, user, person)
                await self._send(channel, in_quiet_hours(person, services.now()))
                return
            except discord.HTTPException as error:
                if not refuses_dms(error):
                    raise
                await note_closed(services, user)
        if notice.what in _ONLY_BY_DM:
            await letters.mention_instead(services, self.letter, notice, tournament.channel)

    async def _compose(self, posted: Post | None = None) -> Message | Plain | None:
        services, letter = self.services, self.letter
        view, by_dm = await viewing.view(services, self._notice.tournament), letter.to.place == "user"
        person = await preferences.of(services, letter.to.address) if by_dm else Person()
        t = chat_words(preferences.language_for(person, view.tournament), services.commands)
        return await compose_notice(
            services, self.render_pool, t, view, self._notice, letter.actor, by_dm=by_dm
        )
