"""The page of the settings on which a person blocks and unblocks others."""

import asyncio
from contextlib import suppress

from discord import ui

from bot.chat.home.settings import blocked_line
from bot.chat.ui.answering import Answer, Handler
from bot.chat.ui.controls import MENU_LINES, Control, button, member_menu, menu, row
from bot.matches import asking, personal
from bot.outbox.errors import DISCORD_FAILED
from bot.outbox.message import Message, small


async def _show_blocks(answer: Answer, control: Control) -> None:
    """Show the page. First, if the control's page says so, block or unblock whoever was picked."""
    services, user = answer.services, answer.player.id
    block, unblock = (int(control.value) if control.page == page else None for page in ("block", "unblock"))
    answer.speak(await personal.settings_of(services, user), None)
    t, blocked = answer.t, await asking.change_blocks(services, user, block, unblock)
    message = Message().text(
        "## " + t("Blocks"),
        t("Someone whom you block can send you no challenge, ship or offer, and is not told of the block."),
        blocked_line(t, blocked),
    )
    if answer.channel:
        message.add(ui.ActionRow(member_menu(t("Block someone"), Control("blocks", page="block"))))
    else:
        message.text(small(t("To block someone, use `/airship play` in a server that you share.")))
    lines = await asyncio.gather(*(_menu_line(answer, other) for other in blocked))
    for first in range(0, len(lines), MENU_LINES):
        # The round only keeps the ids of several menus apart.
        pick = Control("blocks", round=first, page="unblock")
        message.add(menu(t("Unblock someone"), pick, lines[first:][:MENU_LINES]))
    await answer.show(message.add(row(button(t.within("page", "Back"), Control("settings")))))


async def _menu_line(answer: Answer, user: int) -> tuple[str, str]:
    """Name someone by their user name, since a menu cannot hold a mention; or failing that by their id."""
    names = answer.services.user_names
    if user not in names:
        with suppress(*DISCORD_FAILED):
            names[user] = (await answer.interaction.client.fetch_user(user)).name
    return names.get(user, str(user)), str(user)


BLOCKS_TAPS: dict[str, Handler] = {"blocks": _show_blocks}
