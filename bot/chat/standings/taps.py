"""Sends the ladder: for its commands and buttons, and as a closed season's podium."""

from functools import partial

from bot.chat.sending import words_for
from bot.chat.standings.ladder import ladder_message, ladder_post, podium_post
from bot.chat.ui.access import check_place
from bot.chat.ui.answering import Answer, Handler
from bot.chat.ui.controls import Control
from bot.chat.ui.permissions import may_write
from bot.chat.ui.renames import look_up_names
from bot.matches.lobby.channels import server_settings
from bot.model.request import Refusal
from bot.outbox.delivery import Delivery
from bot.outbox.message import Message
from bot.standings import ladder
from bot.standings.ladder import PODIUM, Podium
from bot.store.posts import SentMessage
from bot.text.catalogue import Words, chat_words


async def send_ladder(answer: Answer, season: int | None, page: int | None = 0) -> None:
    """Show a page at once, and again if Discord then says that someone on it has a new name."""
    services, guild = answer.services, answer.guild
    read = partial(ladder.of_season, services, guild, season, page=page, reader=answer.player.id)
    found = await read()
    await answer.show(ladder_message(answer.t, found))
    if await look_up_names(services, answer.interaction.client, guild, [line.user for line in found.places]):
        await answer.show(ladder_message(answer.t, await read()))


async def send_podium(delivery: Delivery, closed: Podium) -> SentMessage | None:
    services, guild = delivery.services, closed.guild
    read = partial(ladder.of_season, services, guild, closed.season, length=PODIUM)

    async def compose() -> Message:
        found = await read()
        if await look_up_names(services, delivery.client, guild, [line.user for line in found.podium]):
            found = await read()
        return podium_post(words_for(delivery, closed.language), found, delivery.item.actor)

    return await delivery.send(compose)


async def _post_ladder(answer: Answer, tap: Control) -> None:
    interaction = answer.interaction
    if not may_write(interaction.channel, interaction.permissions):
        raise Refusal(lambda t: t("You cannot write in this channel, so I do not post here for you."))
    await check_place(interaction)
    found = await ladder.of_season(answer.services, answer.guild, tap.round, page=_page(tap))
    await _post(answer, ladder_post(await _public_words(answer), found, answer.player.id))
    await answer.show(Message().text(answer.t("The ladder is posted.")))


async def _close_season(answer: Answer, tap: Control) -> None:
    services, t, guild = answer.services, answer.t, answer.guild
    await check_place(answer.interaction)
    assert answer.interaction.channel_id
    notice = Podium(guild=guild, season=tap.round, language=(await _public_words(answer)).language)
    await ladder.close_season(services, notice, answer.interaction.channel_id, answer.player.id, tap.value)
    await answer.conclude(t("Season {season} is closed.", season=tap.round))


async def _public_words(answer: Answer) -> Words:
    """Return the server's language if it has chosen one, and else the poster's."""
    server = await server_settings(answer.services, answer.guild)
    return chat_words(server.language or answer.t.language, answer.services.commands)


async def _post(answer: Answer, message: Message) -> None:
    interaction = answer.interaction
    assert interaction.channel_id and interaction.message
    channel = interaction.client.get_partial_messageable(interaction.channel_id)
    # With the tapped message as its nonce, Discord makes one post of a double tap.
    await channel.send(view=message.view(), nonce=interaction.message.id)


def _page(tap: Control) -> int:
    return int(tap.value) if tap.value.isdecimal() else 0


async def _turn_to(answer: Answer, tap: Control) -> None:
    await send_ladder(answer, tap.round or None, None if tap.page == "own" else _page(tap))


# In these ids, `round` holds the season.
OPEN_LADDER: dict[str, Handler] = {"ladder": _turn_to}
LADDER_TAPS: dict[str, Handler] = {
    "ladder_page": _turn_to,
    "ladder_post": _post_ladder,
    "close_season": _close_season,
}
