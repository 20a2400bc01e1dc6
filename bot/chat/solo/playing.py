"""A self-paced battle's one message: the panel while it goes on, and then how it ended."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

import discord

from bot.chat.daily import battle as daily
from bot.chat.panel.layout import panel_message
from bot.chat.panel.page import USUAL, Framing
from bot.chat.solo import lessons, retries
from bot.chat.ui.answering import Answer
from bot.matches.play.orders import PanelState
from bot.model.match import Match
from bot.model.modes import SoloKind
from bot.outbox.errors import DISCORD_FAILED
from bot.outbox.message import Message, shedding_files, small
from bot.solo import attempts, battles
from bot.solo.battles import Ended, Referee
from bot.solo.daily import tries
from bot.text.catalogue import Words, later


@dataclass(frozen=True)
class SelfPaced:
    """All that one kind of self-paced battle does in its own way."""

    referee: Referee
    framing: Callable[[Words, PanelState], Framing]
    last_message: Callable[[Answer, Ended], Awaitable[Message]]
    # These say where its message has gone.
    in_dms: str = later("Your battle is in our DMs: [open it]({link}).")
    here: str = later("I could not DM you, so the battle is here, where only you see it.")


_DAILY = SelfPaced(tries.REFEREE, daily.framing_of, daily.last_message)
KINDS: dict[SoloKind, SelfPaced] = {
    "lesson": SelfPaced(
        attempts.REFEREE,
        lessons.framing_of,
        lambda answer, ended: lessons.verdict_message(answer, attempts.attempt_of(ended)),
        later("Your lesson is in our DMs: [open it]({link})."),
        later("I could not DM you, so the lesson is here, where only you see it."),
    ),
    "retry": SelfPaced(Referee(), retries.framing_of, retries.last_message),
    "daily": _DAILY,
    "daily_again": _DAILY,
}


def framing_of(t: Words, state: PanelState) -> Framing:
    """Return what a match's kind changes on its panel."""
    return _kind(state.match).framing(t, state) if state.match.mode.self_paced else USUAL


async def play_on_message(answer: Answer, match: Match) -> Message:
    """Play a self-paced battle's round if its player is ready, and show how the battle stands."""
    t, kind = answer.t, _kind(match)
    state = await battles.play_on(answer.services, match.id, answer.player, kind.referee)
    if isinstance(state, Ended):
        return await kind.last_message(answer, state)
    return await panel_message(answer.render_pool, "taps", t, state, framing=kind.framing(t, state))


async def show_battle(answer: Answer, match: Match) -> None:
    """Show a self-paced battle in place of the tapped message, or else by DM, or else privately here."""
    await answer.about(match.id)
    t, kind, message = answer.t, _kind(match), await play_on_message(answer, match)
    if answer.in_place:
        await answer.show(message)
        return
    try:
        sent = await shedding_files(message, partial(_send_by_dm, answer))
    except DISCORD_FAILED:
        await answer.show(message)
        await answer.interaction.followup.send(small(t(kind.here)), ephemeral=True)
        return
    if answer.channel:
        await answer.conclude(t(kind.in_dms, link=sent.jump_url))
    else:
        await answer.interaction.delete_original_response()  # The battle itself is the answer.


async def _send_by_dm(answer: Answer, message: Message) -> discord.Message:
    # A framed message's push has no words, and the player is looking at Discord anyway.
    return await answer.interaction.user.send(view=message.view(), files=message.files(), silent=True)


def _kind(match: Match) -> SelfPaced:
    assert match.solo
    return KINDS[match.solo.kind]
