"""Share: one line in a channel, with a square for each round and nothing about the duel."""

import discord

from bot.chat.daily.controls import play_button, read_value
from bot.chat.sending import words_for
from bot.chat.standings.ladder import name_of
from bot.chat.ui.access import presence
from bot.chat.ui.answering import Answer
from bot.chat.ui.controls import Control
from bot.chat.ui.permissions import may_write
from bot.matches.lobby.channels import server_settings
from bot.model.match import Venue
from bot.model.request import Refusal
from bot.outbox.delivery import Delivery
from bot.outbox.errors import passing
from bot.outbox.message import Plain
from bot.solo.daily import tables, tries
from bot.solo.daily.tables import DailyShare
from bot.store.daily import Try
from bot.store.posts import SentMessage
from bot.text.catalogue import Words
from bot.text.daily import daily_title, score_text, streak_text


async def share(answer: Answer, control: Control) -> None:
    """Post the tapper's line in the channel that the button names. With none, give them the line."""
    services, t, (day, venue) = answer.services, answer.t, read_value(control)
    scored = await tries.scored_try(services, answer.player.id, day)
    if not (venue.guild and venue.channel):
        how = t("To post this line, use `/airship daily` in a server's channel, and tap **Share** there.")
        await answer.say(f"{_line(t, scored)}\n{how}")
        return
    if not await _both_may_write(answer, venue):
        raise Refusal(
            lambda t: t(
                "One of us cannot write in {channel}. Use `/airship daily` in another channel, and tap "
                "**Share** there.",
                channel=f"<#{venue.channel}>",
            )
        )
    await answer.at(venue, own=True)  # This gives their name on that server.
    language = (await server_settings(services, venue.guild)).language or t.language
    line = DailyShare(guild=venue.guild, day=day, language=language)
    await tables.share(services, answer.player, line, venue.channel)
    await answer.say(t("I am posting your score in {channel}.", channel=f"<#{venue.channel}>"))


async def send_share(delivery: Delivery, line: DailyShare) -> SentMessage | None:
    async def compose() -> Plain | None:
        t = words_for(delivery, line.language)
        found = await tables.shared(delivery.services, line, delivery.item.actor or 0)
        return Plain(_line(t, *found), (play_button(t),)) if found else None

    try:
        return await delivery.send(compose)
    except discord.HTTPException as error:
        if not passing(error):
            await tables.not_shared(delivery.services, line, delivery.item.actor or 0)
        raise


def _line(t: Words, scored: Try, name: str | None = None) -> str:
    """The squares come first, so that a phone never breaks the line between them."""
    parts = (
        score_text(scored.rounds, scored.score or 0),
        None if name is None else f"**{name_of(t, name)}**",
        daily_title(t, scored.day),
        streak_text(t, scored.streak) if scored.streak > 1 else None,
    )
    return " · ".join(filter(None, parts))


async def _both_may_write(answer: Answer, venue: Venue) -> bool:
    client = answer.interaction.client
    guild = client.get_guild(venue.guild or 0)
    if guild is None:
        return False
    theirs, mine = [await presence(client, venue, who) for who in (answer.interaction.user, guild.me)]
    if not (theirs and mine and theirs.channel) or theirs.shut_out:
        return False
    locked = isinstance(theirs.channel, discord.Thread) and theirs.channel.locked
    return not locked and all(may_write(each.channel, each.may) for each in (theirs, mine))
