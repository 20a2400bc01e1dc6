"""The welcome message and its quick starts. In English only, like the page around them."""

from collections.abc import Sequence
from datetime import timedelta
from functools import partial

import discord

from bot.app import AirshipBot
from bot.chat.home.card import card_button
from bot.chat.lobby.channels import channel_for_match
from bot.chat.solo.lessons import learn_button
from bot.chat.ui.answering import Answer, Takes, respond
from bot.chat.ui.controls import Control, button, row
from bot.matches.lobby import invitations, lobbies
from bot.matches.lobby.options import with_scenario
from bot.model.match import Options
from bot.model.request import Player
from bot.outbox.message import Message, small
from bot.scenarios import shipped
from bot.tournaments import entering

ROUND_TIME = timedelta(minutes=10)  # It is short enough to see a reminder and a deadline.

_AGAINST_AI = Control("demo", value="ai")
_CHALLENGE = Control("demo", value="challenge")
_TWO_CAPTAINS = Control("demo", value="captains")
_TOURNAMENT = Control("demo", value="tournament")
_MELEE = Control("demo", value="melee")
# Each of these starts a scenario in the channel, with so many ships of the easy AI.
_BATTLES = {_AGAINST_AI: ("classic", 1), _TWO_CAPTAINS: ("classic", 0), _MELEE: ("melee", 3)}


def welcome_message() -> Message:
    """The channel's first message."""
    message = Message().text(
        "## Welcome aboard",
        "This is the real bot in a simulated Discord. "
        "The bar at the top changes who you are, and opens your **DM**, where your orders are asked for.",
    )
    message.text("**Play** opens the card from which a player does everything, as `/airship play` does.")
    message.add(row(card_button("Play"), learn_button("Learn to play"))).text("Or skip ahead:")
    challenge = button("Challenge a friend", _CHALLENGE)
    against_ai = button("Play against the AI", _AGAINST_AI)
    message.add(row(challenge, against_ai, button("Play both captains", _TWO_CAPTAINS)))
    message.add(
        row(
            button("Try a melee", _MELEE),
            button("Missions", Control("missions")),
            button("Try a tournament", _TOURNAMENT),
        )
    )
    return message.text(
        "Type a command as on a real server, and send it with the arrow. "
        "`/airship rules` explains the game, and the **Moderator** can end a match with `/battle cancel`.",
        small("A red number marks unread messages. **Skip** moves the clock to the next deadline."),
    )


def add_quick_starts(bot: AirshipBot, captains: Sequence[Player]) -> None:
    """Answer the welcome's buttons, and leave all else to the bot."""
    as_usual = bot.on_interaction

    async def begin(answer: Answer, control: Control) -> None:
        others = [other for other in captains if other.id != answer.player.id]
        if control == _CHALLENGE:
            await _challenge(answer, others[0])
        elif control == _TOURNAMENT:
            await _tournament(answer, others[:3])
        else:
            await _start(
                answer, captains[:2] if control == _TWO_CAPTAINS else [answer.player], *_BATTLES[control]
            )
            await answer.interaction.delete_original_response()  # The match's first post is the answer.

    @bot.event
    async def on_interaction(interaction: discord.Interaction) -> None:
        control = Control.parse(str(dict(interaction.data or {}).get("custom_id")))
        if control and control in (*_BATTLES, _CHALLENGE, _TOURNAMENT):
            await respond(
                bot.services,
                bot.render_pool,
                interaction,
                Takes("sight_and_rank"),
                partial(begin, control=control),
            )
        else:
            await as_usual(interaction)


async def _challenge(answer: Answer, friend: Player) -> None:
    where, options = await channel_for_match(answer.interaction), Options(round_time=ROUND_TIME)
    await invitations.challenge(answer.services, where, answer.player, friend, "en", options)
    await answer.say(f"Now become **{friend.name}** in the bar at the top, and tap **Accept**.")


async def _tournament(answer: Answer, rivals: Sequence[Player]) -> None:
    """Start a knockout of the visitor and these rivals."""
    services, where = answer.services, await channel_for_match(answer.interaction)
    options = Options(round_time=ROUND_TIME, first_mate=False)
    cup = await entering.open_tournament(
        services, where, answer.player.id, "Demo Cup", "knockout", "en", options
    )
    for player in (answer.player, *rivals):
        await entering.join(services, cup.id, player)
    await entering.start(services, cup.id, answer.player.id)
    await answer.say(
        "Your duel is in your **DM**. To move things on, become another captain and `/airship concede`, or "
        "become the **Moderator** and use `/tournament result`. Three **Skip**s forfeit whoever gives no "
        "orders."
    )


async def _start(answer: Answer, players: Sequence[Player], scenario: str, ai_ships: int) -> None:
    """Fill a lobby and start it."""
    services, maker, guild = answer.services, answer.player, answer.interaction.guild_id
    assert guild and answer.channel
    options = with_scenario(Options(round_time=ROUND_TIME, teams="alone"), shipped(scenario))
    match = await lobbies.open_lobby(services, guild, answer.channel, maker, "en", options)
    for player in players:
        await lobbies.join(services, match.id, player)
    for seated in range(ai_ships):
        await lobbies.add_ai(services, match.id, maker, seated)
        await lobbies.change_ai(services, match.id, maker, seated + 1, seated, "easy")
    await lobbies.start(services, match.id, maker)
