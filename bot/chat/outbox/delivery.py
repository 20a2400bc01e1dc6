"""Getting one letter to Discord exactly once."""

import hashlib
from dataclasses import dataclass
from datetime import timedelta

import discord

from bot.chat.outbox.compose import compose
from bot.chat.outbox.direct import dm_channel, refuses_dms
from bot.chat.outbox.uploads import kept_uploads, post_of
from bot.matches.people import preferences
from bot.matches.play import viewing
from bot.matches.sending import letters
from bot.matches.sending.dms import dms_closed, note_closed
from bot.matches.services import Services
from bot.matches.timing import auto_pause
from bot.runtime.render_pool import RenderPool
from bot.store.outbox import LOBBY, Letter
from bot.store.posts import Post
from bot.text.catalogue import Language

_UNKNOWN_MEMBER, _UNKNOWN_MESSAGE, _INVALID_FORM = 10007, 10008, 50035
_CLOCK_SKEW = timedelta(minutes=5)  # between this machine and Discord
_LATE = timedelta(seconds=10)
_SEARCHED = 2000  # messages from when the letter was written: a busy channel may have no end of them


@dataclass(frozen=True)
class Delivery:
    client: discord.Client
    services: Services
    render_pool: RenderPool
    letter: Letter
    maybe_sent: bool  # an earlier try may have arrived without being recorded

    async def run(self) -> None:
        """Deliver the letter and strike it off. Discord's errors are the courier's to judge."""
        letter, post = self.letter, None
        if letter.kind == "roll_call":
            await self._call_roll()
        elif letter.to.place == "user":
            post = await self._to_person()
        else:
            post = await self._to(self.client.get_partial_messageable(letter.to.address), None)
        if post and letter.kind == "post" and self.services.now() - letter.written_at > _LATE:
            await auto_pause.post_came_late(self.services, letter)
        await letters.strike_off(self.services, letter, post)

    async def _to_person(self) -> Post | None:
        services, letter, user = self.services, self.letter, self.letter.to.address
        person = await preferences.of(services, user)
        if not dms_closed(services, person):
            try:
                channel = await dm_channel(self.client, services, user, person)
                return await self._to(channel, person.language or person.discord_language)
            except discord.HTTPException as error:
                if not refuses_dms(error):
                    raise
                await note_closed(services, user)
        if letter.kind == "reminder":
            await letters.mention_instead(services, letter)
        return None

    async def _to(self, channel: discord.PartialMessageable, language: Language | None) -> Post | None:
        letter = self.letter
        if letter.kind != "refresh":
            return await self._send(channel, language)
        post = await letters.post_to_edit(self.services, letter)
        match = await viewing.header(self.services, letter.match)
        if post is None or match is None:
            return None
        if post.channel == channel.id:
            try:
                return await self._edit(channel.get_partial_message(post.message), post, language)
            except discord.NotFound as error:
                if error.code != _UNKNOWN_MESSAGE:
                    raise
        # Deleted, or left behind in another channel.
        current = match.under_way and match.round == letter.round
        needed = match.status == "lobby" if letter.round == LOBBY else current
        return await self._send(channel, language) if needed else None

    async def _edit(
        self, message: discord.PartialMessage, post: Post, language: Language | None
    ) -> Post | None:
        """Returns the post if it has new uploads."""
        nobody = discord.AllowedMentions.none()
        composed = await compose(self.services, self.render_pool, self.letter, language, post)
        assert composed
        try:
            await message.edit(view=composed.view(), attachments=kept_uploads(post), allowed_mentions=nobody)
            return None
        except discord.HTTPException as error:
            if error.code != _INVALID_FORM:
                raise
        composed = await compose(
            self.services, self.render_pool, self.letter, language
        )  # its files are lost: draw anew
        assert composed
        return post_of(
            await message.edit(view=composed.view(), attachments=composed.files(), allowed_mentions=nobody)
        )

    async def _send(self, channel: discord.PartialMessageable, language: Language | None) -> Post | None:
        letter = self.letter
        mark = 1000 + letter.id % 2_000_000_000  # clear of the small ids that Discord gives out itself
        message = await self._find(channel, mark) if self.maybe_sent else None
        if message is None:
            composed = await compose(self.services, self.render_pool, letter, language)
            if composed is None:
                return None
            pinged = [discord.Object(composed.ping)] if composed.ping else []
            message = await channel.send(
                view=composed.view(mark),
                files=composed.files(),
                nonce=_nonce(letter),
                allowed_mentions=discord.AllowedMentions(everyone=False, roles=False, users=pinged),
            )
        return post_of(message)

    async def _find(self, channel: discord.PartialMessageable, mark: int) -> discord.Message | None:
        """A nonce guards for a few minutes only, and the history does not show it."""
        async for message in channel.history(limit=_SEARCHED, after=self.letter.written_at - _CLOCK_SKEW):
            if message.author == self.client.user and any(
                getattr(part, "id", 0) == mark for part in message.components
            ):
                return message
        return None

    async def _call_roll(self) -> None:
        """Without a privileged intent, Discord does not say when a member leaves."""
        letter = self.letter
        match = await viewing.header(self.services, letter.match)
        guild = self.client.get_guild(match.guild) if match and match.guild else None
        if guild is None:
            return
        try:
            await guild.fetch_member(letter.to.address)
        except (discord.NotFound, discord.Forbidden) as error:
            if error.code == _UNKNOWN_MEMBER:
                await auto_pause.captain_left(self.services, letter.match, letter.to.address)


def _nonce(letter: Letter) -> str:
    """The same for every try, but not in another channel, nor for a restored database's reuse of the id."""
    return hashlib.sha256(f"{letter.id} {letter.written_at} {letter.to.address}".encode()).hexdigest()[:25]
