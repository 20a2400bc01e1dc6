"""What a tap on the order panel does."""

import asyncio
from weakref import WeakValueDictionary

from discord import ui

from bot.chat.answering import Answer
from bot.chat.controls import Control
from bot.chat.panel import panel_card
from bot.chat.values import CHANGES, read_change
from bot.matches import orders
from bot.matches.changes import Douse, Repair
from bot.matches.orders import Desk, Tap
from bot.matches.refusal import Refusal
from bot.text.advice import reason_line
from bot.text.catalogue import Words
from bot.text.names import MAX_NAME

PANEL_ACTIONS = (*CHANGES, "page", "ready", "mate", "extend", "named")

# One person's taps are answered in turn, or a slow picture could leave an older draft on show.
_turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


def unknown_control() -> Refusal:
    return Refusal(lambda t: t("That control no longer works. `/airship orders` opens your panel."))


def name_form(t: Words, control: Control) -> ui.Modal:
    form = ui.Modal(title=t("Name the ship"), custom_id=control.to("named").custom_id, timeout=None)
    field: ui.TextInput[ui.Modal] = ui.TextInput(custom_id="name", max_length=MAX_NAME, required=False)
    form.add_item(ui.Label(text=t("Name (leave empty for the default)"), component=field))
    form.stop()  # its answer is routed by id, and so survives a restart
    return form


async def tap_panel(answer: Answer, control: Control) -> None:
    async with _turns.setdefault(answer.player.id, asyncio.Lock()):
        desk, note = await _carry_out(answer, control)
        page = control.value if control.action == "page" else control.page
        await answer.show(await panel_card(answer.studio, "taps", answer.t, desk, page, note))


async def _carry_out(answer: Answer, control: Control) -> tuple[Desk, str | None]:
    hall, t = answer.hall, answer.t
    tap = Tap(control.match, control.round, control.ship, answer.player)
    match control.action:
        case "page":
            return await orders.touch(hall, tap), None
        case "ready":
            return await orders.ready(hall, tap), None
        case "extend":
            return await orders.extend(hall, tap), None
        case "named":
            return await orders.name_ship(hall, tap, control.value), None
        case "mate":
            advice, desk = await orders.ask_first_mate(hall, tap)
            return desk, "🧭 " + t("First mate: {reason}", reason=reason_line(t, advice.reason))
    change = read_change(control.action, control.value)
    if change is None:
        raise unknown_control()
    before, desk = await orders.change_draft(hall, tap, change)
    old, new = before.sheet, desk.draft.sheet
    if before == desk.draft:
        return desk, t("*Your orders already say so.*")
    if isinstance(change, Douse | Repair) and (
        old.set != new.set or (old.douse != new.douse and old.repair != new.repair)
    ):
        return desk, t("*Another job in that part had to give way.*")
    return desk, None
