"""What a tap on the order panel does."""

import asyncio
from weakref import WeakValueDictionary

from discord import ui

from bot.chat.panel.layout import panel_message
from bot.chat.panel.values import CHANGES, read_change
from bot.chat.ui.answering import Answer
from bot.chat.ui.controls import Control
from bot.matches.play import orders
from bot.matches.play.draft_changes import Douse, Repair
from bot.matches.play.orders import PanelState, Tap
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
        state, note = await _carry_out(answer, control)
        page = control.value if control.action == "page" else control.page
        await answer.show(await panel_message(answer.render_pool, "taps", answer.t, state, page, note))


async def _carry_out(answer: Answer, control: Control) -> tuple[PanelState, str | None]:
    services, t = answer.services, answer.t
    tap = Tap(control.match, control.round, control.ship, answer.player)
    match control.action:
        case "page":
            return await orders.touch(services, tap), None
        case "ready":
            return await orders.ready(services, tap), None
        case "extend":
            return await orders.extend(services, tap), None
        case "named":
            return await orders.name_ship(services, tap, control.value), None
        case "mate":
            advice, state = await orders.ask_first_mate(services, tap)
            return state, "🧭 " + t("First mate: {reason}", reason=reason_line(t, advice.reason))
    change = read_change(control.action, control.value)
    if change is None:
        raise unknown_control()
    before, state = await orders.change_draft(services, tap, change)
    old, new = before.sheet, state.draft.sheet
    if before == state.draft:
        return state, t("*Your orders already say so.*")
    if isinstance(change, Douse | Repair) and (
        old.set != new.set or (old.douse != new.douse and old.repair != new.repair)
    ):
        return state, t("*Another job in that part had to give way.*")
    return state, None
