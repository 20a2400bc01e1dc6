"""What the card's buttons and menus do. Each calls what the command of the same purpose calls."""

from dataclasses import replace

import discord

from bot.chat.home.card import send_card
from bot.chat.listing import send_list
from bot.chat.lobby.starting import start_match
from bot.chat.solo.taps import open_lesson, start_practice
from bot.chat.standings.stats import stats_message
from bot.chat.ui.answering import Answer, Handler
from bot.chat.ui.controls import Control
from bot.chat.ui.renames import note_member
from bot.matches import lookup
from bot.model.request import Refusal
from bot.standings import ladder


async def send_record(answer: Answer, player: discord.abc.User | None = None) -> None:
    """Show someone's record, by default the reader's."""
    guild = answer.interaction.guild_id
    # Outside a server the record spans every server, which is nobody else's business.
    who = player if player and guild else answer.interaction.user
    await note_member(answer.services, answer.interaction.client, who)
    stats = await ladder.stats(answer.services, who.id, guild, answer.player.id)
    await answer.show(stats_message(answer.t, who.display_name, stats))


def then_card(act: Handler) -> Handler:
    """Redraw the card after an answer that was given on it, also after one that came too late."""

    async def handle(answer: Answer, control: Control) -> None:
        on_card = replace(answer)  # The card keeps its own language, whatever this one match speaks.
        on_card.speak(*await lookup.person_and_match(answer.services, answer.player.id, answer.channel))
        try:
            await act(answer, control)
        except Refusal as refusal:
            await answer.refuse(refusal)
        await send_card(on_card)

    return handle


def _from_menu(act: Handler) -> Handler:
    """Redraw the card first. A menu would keep its pick, and Discord does not send the same pick twice."""

    async def handle(answer: Answer, control: Control) -> None:
        await send_card(answer)
        await act(answer, control)

    return handle


CARD_TAPS: dict[str, Handler] = {
    "home": lambda answer, _: send_card(answer),
    "challenge": _from_menu(lambda answer, pick: start_match(answer, discord.Object(pick.value))),
    "practice": _from_menu(lambda answer, pick: start_practice(answer, *pick.value.split(".", 1))),
}
FROM_CARD: dict[str, Handler] = {
    "open_lobby": lambda answer, _: start_match(answer),
    "lessons": lambda answer, _: open_lesson(answer, None),
    "list": lambda answer, _: send_list(answer),
    "record": lambda answer, _: send_record(answer),
}
