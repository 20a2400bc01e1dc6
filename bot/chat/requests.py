"""What anyone can ask about a match. A command and a button that do the same share a function here."""

from collections.abc import Sequence
from contextlib import suppress

import discord
from discord import ui

from bot.chat.confirmations import confirm_concession as confirm_concession
from bot.chat.guide import guide_message
from bot.chat.panel.layout import panel_message
from bot.chat.posts.details import send_details
from bot.chat.posts.replays import send_replay
from bot.chat.posts.rounds import draw_scene, round_message
from bot.chat.solo.playing import play_on_message
from bot.chat.ui.answering import Answer, Handler
from bot.chat.ui.controls import Control
from bot.chat.ui.names import place_line
from bot.chat.ui.rights import OutOfSight
from bot.matches import lookup, viewing
from bot.matches.limits import MATCHES_PER_PERSON
from bot.matches.play import orders
from bot.model.match import Match
from bot.model.request import Refusal
from bot.outbox.message import small


async def send_panel(answer: Answer, match_id: int) -> None:
    if answer.match and answer.match.mode.self_paced:
        await answer.show(await play_on_message(answer, answer.match))
        return
    state = await orders.open_panel(answer.services, match_id, answer.player)
    await answer.show(await panel_message(answer.render_pool, "taps", answer.t, state))


async def send_board(answer: Answer, match_id: int, round: int | None = None) -> None:
    """Show the board after a past round, or as it stands."""
    answer.spend("board")
    match, scene = await viewing.board(answer.services, match_id, round)
    pictures = await draw_scene(answer.render_pool, "asked", answer.t, match, scene)
    await answer.show(
        round_message(answer.t, match, scene, pictures).text(small(place_line(answer.t, match)))
    )


async def send_guide(answer: Answer, match_id: int, wanted: str = "") -> None:
    """Show one topic of the guide. Match 0 stands for the standard rules."""
    answer.spend("guide")
    match = await viewing.match(answer.services, match_id) if match_id else None
    await answer.show(await guide_message(answer.render_pool, answer.t, match, answer.player.id, wanted))


REQUESTS: dict[str, Handler] = {
    "orders": lambda answer, tap: send_panel(answer, tap.match),
    "board": lambda answer, tap: send_board(answer, tap.match, int(tap.value) if tap.value else None),
    "details": send_details,
    "replay": lambda answer, tap: send_replay(answer, tap.match),
    "rules": lambda answer, tap: send_guide(answer, tap.match, tap.value),
    "concede": lambda answer, tap: confirm_concession(answer, tap.match),
}


async def which_match(
    answer: Answer, matches: Sequence[Match], action: str, value: str = "", *, acts: bool = False
) -> int | None:
    """Return the number of the match that is meant. If that is in doubt, ask, and return None.

    The question is a menu whose picks do `action`. With `acts`, that changes a match with no other question.
    """
    t = answer.t
    if not matches:
        raise Refusal(
            lambda t: t("No battle has started here, and you are in none. Try `/airship practice`.")
        )
    if len(matches) == 1 and not await lookup.is_elsewhere(
        answer.services, matches[0], answer.channel, acts=acts
    ):
        await answer.about(matches[0].id)
        return matches[0].id
    options = [
        discord.SelectOption(
            label=_menu_label(answer, match)[:100],
            value=Control(action, match.id, value=value).custom_id,
        )
        for match in matches[-MATCHES_PER_PERSON:]  # With fallen ships there can be more than a menu holds.
    ]
    question = (
        t("Which match?")
        if len(matches) > 1
        else t("That does not apply to a match here. Do you mean another one?")
    )
    await answer.say(question, ui.Select(custom_id=Control("pick").custom_id, options=options))
    return None


async def numbered_match(answer: Answer, number: int) -> int:
    """Turn to the match with this number. One that the person may not see is refused as unknown."""
    with suppress(OutOfSight):
        await answer.about(number)
    if answer.match is None:
        raise Refusal(lambda t: t("I know of no match {match} that you can see from here.", match=number))
    return number


def _menu_label(answer: Answer, match: Match) -> str:
    if match.venue.guild is None or match.venue.channel is None:
        return place_line(answer.t, match)
    guild = answer.interaction.client.get_guild(match.venue.guild)
    channel = guild.get_channel_or_thread(match.venue.channel) if guild else None
    where = [f"#{channel.name}" if channel else "", guild.name if guild else ""]
    return " · ".join(filter(None, [answer.t("Match {match}", match=match.id), *where]))
