"""The card that opens everything: what waits for the reader, and then the ways to play."""

from discord import ButtonStyle, ui

from bot.chat.home.away import away_line, come_back_button
from bot.chat.listing import add_waiting
from bot.chat.lobby.menus import scenario_lines
from bot.chat.ui.answering import Answer
from bot.chat.ui.controls import Button, Control, button, described_menu, member_menu, row
from bot.matches import listing, personal
from bot.matches.lobby.menu import Menu, menu_of_server, on_shelf
from bot.outbox.message import Message, small
from bot.solo.daily import tries
from bot.text.catalogue import Words

_MOST_WAITING = 3  # With their buttons, so many matches take nearly half the parts that a message may have.
ON_CARD = "card"  # A tap on a control with this page redraws the card once it is answered.


async def send_card(answer: Answer) -> None:
    t, services, user = answer.t, answer.services, answer.player.id
    waiting, others = await listing.own_numbers(services, user)
    person = await personal.settings_of(services, user)
    new = not (waiting or others or person.lessons_passed or person.knows_panel)
    message = Message().text("## 🎈 " + t("Airship Battle"))
    away_until = person.away_until if person.is_away(services.now()) else None
    if away_until:
        message.text(f"🏝️ {away_line(t, away_until)}").add(row(come_back_button(t, ON_CARD)))
    if waiting:
        message.text("### ⏳ " + t("Waiting for you"))
        await add_waiting(answer, message, waiting[:_MOST_WAITING], ON_CARD)
        if more := len(waiting[_MOST_WAITING:]):
            message.text(
                t.plural(
                    "{n} more waits for you under **Matches**.",
                    "{n} more wait for you under **Matches**.",
                    more,
                )
            )
        message.add(ui.Separator())
    elif others and not away_until:
        message.text(t("None of your matches is waiting for you."))
    elif new:
        message.text(t("New here? Short lessons teach you the game."))
    daily_done = (await tries.standing(services, user, answer.interaction.guild_id)).done
    shelf = on_shelf(await menu_of_server(services, answer.interaction.guild_id))
    _add_ways_to_play(t, message, shelf, in_server=answer.channel is not None, new=new, daily_done=daily_done)
    message.add(
        row(
            button(t("Matches"), Control("list")),
            button(t("Your record"), Control("record")),
            button(t("Settings"), Control("settings")),
        )
    )
    await answer.show(message)


def card_button(label: str, style: ButtonStyle = ButtonStyle.primary) -> Button:
    """Return a button to the card. On a private message, the card takes that message's place."""
    return button(label, Control("home"), style)


def _add_ways_to_play(
    t: Words, message: Message, shelf: Menu, *, in_server: bool, new: bool, daily_done: bool
) -> None:
    levels = [
        (t.within("practice", "Easy"), t("Good for a first duel"), "easy"),
        (t.within("practice", "Normal"), t("Plays as the first mate advises"), "normal"),
        (t.within("practice", "Hard"), t("For seasoned captains"), "hard"),
        *(
            (name, t("This server's scenario, against normal"), f"normal.{key}")
            for name, _, key in scenario_lines(t, shelf)
        ),
    ]
    practise = described_menu(t("Practise against the AI"), Control("practice"), levels)
    learn = button(
        t("Learn to play"), Control("lessons"), ButtonStyle.success if new else ButtonStyle.secondary
    )
    daily = button(t("Daily battle") + (" ✓" if daily_done else ""), Control("daily"))
    missions = button(t("Missions"), Control("missions"))
    if in_server:
        challenge = member_menu(t("Challenge someone"), Control("challenge"))
        lobby = button(t("Open a lobby"), Control("open_lobby"))
        message.add(ui.ActionRow(challenge), practise, row(lobby, learn, daily, missions))
    else:
        elsewhere = t("To challenge someone or open a lobby, use `/airship play` in a server.")
        message.add(practise, row(learn, daily, missions)).text(small(elsewhere))
