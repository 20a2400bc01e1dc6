"""What a tap on a lobby's post, or on Rematch, does."""

import discord

from bot.chat.outbox.direct import greet
from bot.chat.posts.notices import names_in, place_line
from bot.chat.ui.answering import Answer, Handler
from bot.chat.ui.controls import Control, give_orders
from bot.chat.ui.message import Plain, small
from bot.chat.ui.permissions import check_channel
from bot.matches.lobby import lobbies
from bot.model.match import AI_LEVELS, Match
from bot.text.names import ship_label


async def announce_practice(answer: Answer, match: Match) -> None:
    await answer.about(match.id)
    t = answer.t
    await answer.say(
        t("Your practice duel is in our DMs. If they are closed, play with this button and `/airship board`.")
        if answer.channel
        else t("Your practice duel starts below."),
        give_orders(t, match.id),
    )


async def _join(answer: Answer, control: Control) -> None:
    t = answer.t
    match, seat = await lobbies.join(answer.services, control.match, answer.player)
    aboard = t("Welcome aboard {ship}.", ship=ship_label(t, names_in(t, match), seat.ship))
    hello = Plain(
        f"{aboard} {t('Each round I will send your order panel here.')}\n{small(place_line(t, match))}"
    )
    if await greet(answer, hello):
        await answer.say(f"{aboard} {t('Your order panels will come by DM.')}")
    else:
        closed = t("Your DMs are closed, which is fine: use **Give orders** under each round's post.")
        await answer.say(f"{aboard} {closed}")


async def _leave(answer: Answer, control: Control) -> None:
    await lobbies.leave(answer.services, control.match, answer.player)
    await answer.say(answer.t("You have left the lobby."))


async def _add_ai(answer: Answer, control: Control) -> None:
    await lobbies.add_ai(answer.services, control.match, answer.player, int(control.value))
    await answer.say(answer.t("An AI captain has joined. The lobby's menu sets how well it plays."))


async def _change_ai(answer: Answer, control: Control) -> None:
    seen, index, name = control.value.split(".")
    level = next((level for level in AI_LEVELS if level == name), None)
    await lobbies.change_ai(answer.services, control.match, answer.player, int(seen), int(index), level)
    await answer.say(answer.t("Done."))


async def _start(answer: Answer, control: Control) -> None:
    await lobbies.start(answer.services, control.match, answer.player)
    await answer.say(answer.t("The match has started."))


async def _rematch(answer: Answer, control: Control) -> None:
    if answer.channel:
        check_channel(answer.interaction)
    channel = answer.channel or await _old_channel(answer)
    match = await lobbies.rematch(answer.services, control.match, answer.player, channel)
    await answer.about(match.id)
    if match.practice:
        await announce_practice(answer, match)
    elif match.seat_of(answer.player.id):
        await answer.say(
            answer.t("The lobby is open, and you are aboard. Tap **Start** once all have joined.")
        )
    else:
        await answer.say(answer.t("The lobby is open. Tap **Join** to play."))


async def _old_channel(answer: Answer) -> int | None:
    """Return the channel of the match that a DM is about, if the person can still write there."""
    match = answer.match
    guild = answer.interaction.client.get_guild(match.guild) if match and match.guild else None
    if not (guild and match and match.channel):
        return None
    try:
        member = await guild.fetch_member(answer.player.id)
        channel = guild.get_channel_or_thread(match.channel) or await guild.fetch_channel(match.channel)
    except (discord.NotFound, discord.Forbidden):
        return None
    may = channel.permissions_for(member)
    writes = may.send_messages_in_threads if isinstance(channel, discord.Thread) else may.send_messages
    return channel.id if writes else None


LOBBY_TAPS: dict[str, Handler] = {
    "join": _join,
    "leave": _leave,
    "add_ai": _add_ai,
    "change_ai": _change_ai,
    "start": _start,
    "rematch": _rematch,
}
