"""A moderator's page of the server's shelf."""

from bot.chat.lobby.menus import scenario_lines
from bot.chat.ui.answering import Answer, Handler
from bot.chat.ui.controls import Control, described_menu
from bot.matches.lobby import menu, shelving
from bot.matches.lobby.shelving import SHELF_HOLDS
from bot.outbox.message import Message, small
from bot.scenarios import Scenario
from bot.text.names import plain


async def show_shelf(answer: Answer, new: Scenario | None = None) -> None:
    """Show the shelf, after saving a scenario on it if one is given."""
    t, message = answer.t, Message()
    if new:
        name = plain(new.name(t))
        replaced = await shelving.save(answer.services, answer.guild, answer.player.id, new)
        told = (
            t("**{name}** has replaced the scenario of that name.", name=name)
            if replaced
            else t("**{name}** is on the shelf.", name=name)
        )
        message.text(f"✅ {told}")
    await _show(answer, message)


async def _remove(answer: Answer, pick: Control) -> None:
    t, message = answer.t, Message()
    if removed := await shelving.remove(answer.services, answer.guild, pick.value):
        told = t(
            "**{name}** is off the shelf, but matches that have it go on. Here is its file.",
            name=plain(removed.name(t)),
        )
        message.text(told).file("scenario.toml", removed.source.encode())
    await _show(answer, message)


async def _show(answer: Answer, message: Message) -> None:
    t, held = answer.t, menu.on_shelf(await menu.menu_of_server(answer.services, answer.guild))
    message.text(
        "## " + t("The shelf: {n} of {limit}", n=len(held), limit=SHELF_HOLDS),
        t("Every member can pick these scenarios for an unrated match, or for practice.") if held else None,
        *(f"- {plain(label.name(t))}" for label in held.values()),
        small(
            t("To add a scenario, use `/battle shelf` with its file. `/battle settings` sets the default.")
        ),
    )
    if held:
        message.add(described_menu(t("Remove a scenario"), Control("shelf_remove"), scenario_lines(t, held)))
    await answer.show(message)


SHELF_TAPS: dict[str, Handler] = {"shelf_remove": _remove}
