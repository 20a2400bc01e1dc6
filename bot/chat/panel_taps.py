"""Carries out a tap on the order panel, and replaces the panel with what follows from it."""

from functools import partial

import discord

from bot.chat.panel import replies
from bot.chat.panel.layout import ALERT, panel_message
from bot.chat.panel.sending import turn_of
from bot.chat.panel.values import CHANGES, UNDO, read_change
from bot.chat.solo.playing import framing_of, play_on_message
from bot.chat.ui.answering import Answer
from bot.chat.ui.controls import Control, unknown_control
from bot.chat.ui.names import names_in
from bot.engine.position import Position
from bot.engine.sheet import Sheet
from bot.engine.standing_orders import CrewOrder
from bot.matches import viewing
from bot.matches.play import orders
from bot.matches.play.draft_changes import Douse, Repair, Reset, Rewrite, SetCard
from bot.matches.play.orders import Edit, PanelClosed, PanelState, Tap
from bot.outbox.message import Message
from bot.store.drafts import Draft
from bot.text.advice import change_line, reason_line
from bot.text.briefing import changes_text, crew_line, sheet_lines
from bot.text.catalogue import LANGUAGES, Words, words
from bot.text.crew_work import order_name
from bot.text.names import plain, who

# This maps a label of today to what the first release's panels say.
_REWORDED = {"**Gaś pożar:**": "**Gaś:**", "° starboard": "° stbd"}

PANEL_ACTIONS = (*CHANGES, "page", "ready", "mate", "extend", "named", "noted")


async def tap_panel(answer: Answer, control: Control) -> None:
    async with turn_of(answer.player.id):
        try:
            with answer.render_pool.answering_tap():
                message = await _carry_out(answer, control)
        except PanelClosed as closed:
            match = await viewing.match(answer.services, control.match)
            if match.mode.self_paced:
                message = await play_on_message(answer, match)
            else:
                message = replies.refused_panel(answer.t, match, closed)
        await answer.show(message)


async def _carry_out(answer: Answer, control: Control) -> Message:
    services, t, page = answer.services, answer.t, control.page
    tap = Tap(control.match, control.round, control.ship, answer.player)
    match control.action:
        case "page":
            return await _panel(answer, await orders.touch(services, tap), control.value)
        case "ready":
            return await _ready(answer, tap, control)
        case "extend" if control.value == "yes":
            state = await orders.extend(services, tap)
            return await _panel(answer, state, page, t("*The deadline is extended.*"))
        case "extend":
            state = await orders.touch(services, tap)
            if state.seat.extended:
                return await _panel(
                    answer, state, page, t("You have already used your one extension in this match.")
                )
            return replies.extension_question(t, state, page)
        case "named":
            state = await orders.name_ship(services, tap, control.value)
            name = plain(state.seat.ship_name)
            told = t("*Your ship is called {name}, here and in your next matches.*", name=name)
            return await _panel(answer, state, page, told if name else t("*Your ship has its usual name.*"))
        case "noted":
            return await _panel(answer, await orders.write_note(services, tap, control.value), page)
        case "mate":
            return await _first_mate(answer, tap, page)
    return await _change(answer, tap, control)


async def _panel(
    answer: Answer, state: PanelState, page: str, *notes: str | None, undo: Draft | None = None
) -> Message:
    note = "\n".join(filter(None, notes))
    return await panel_message(
        answer.render_pool, "taps", answer.t, state, page, note, undo, framing_of(answer.t, state)
    )


async def _ready(answer: Answer, tap: Tap, control: Control) -> Message:
    shown, _, accepted = control.value.partition("+")
    if not shown:
        state = await orders.touch(answer.services, tap)
        shown = state.draft.fingerprint if shows_draft(answer.interaction.message, state) else ""
    panel = answer.interaction.message
    result, state = await orders.confirm(answer.services, tap, shown, accepted, panel.id if panel else None)
    t = answer.t
    if result == "ready":
        self_paced = state.match.mode.self_paced
        return await play_on_message(answer, state.match) if self_paced else replies.receipt(t, state)
    if result != "changed":
        return replies.danger_question(t, state, control.page, result, framing_of(t, state))
    if state.seat.this_round.ready:
        note = t("**That panel was out of date.** These are the orders that you are ready with.")
    else:
        note = t("**Not ready yet:** that panel was out of date. Check these orders, then tap **Ready**.")
    return await _panel(answer, state, "", f"{ALERT} {note}")


async def _first_mate(answer: Answer, tap: Tap, page: str) -> Message:
    t = answer.t
    advice, changes = await orders.first_mate_advice(answer.services, tap)
    edit = await orders.edit_draft(answer.services, tap, Rewrite(advice.sheet))
    state, name = edit.state, partial(who, t, names_in(t, edit.state.match))
    ship = state.match.sky.ship(tap.ship)
    lines = [change_line(t, each, ship, advice.sheet, name) for each in changes]
    if edit.before.crew_orders:
        lines.append(t("That ends the crew's standing order, since I plan one round at a time."))
    first, *rest = lines or [reason_line(t, advice.reason, name), t("*Your orders already say so.*")]
    return await _panel(
        answer,
        state,
        page,
        "🧭 " + t("First mate: {reason}", reason=first),
        *rest,
        _ready_taken_back(t, edit),
        undo=edit.before if lines else None,
    )


async def _change(answer: Answer, tap: Tap, control: Control) -> Message:
    t, change = answer.t, read_change(control.action, control.value)
    if change is None:
        raise unknown_control()
    edit = await orders.edit_draft(answer.services, tap, change)
    old, new, note, undo = edit.before.sheet, edit.state.draft.sheet, None, None
    if edit.before == edit.state.draft:
        note = t("*Your orders already say so.*")
    elif (dropped := _dropped_order(edit)) and not isinstance(change, Rewrite | Reset):
        note = t("*That calls off the order “{order}”.*", order=order_name(t, dropped))
    elif isinstance(change, SetCard | Douse | Repair) and _lost_a_job(old, new, change):
        note = t("*Another job in that part had to give way.*")
    elif isinstance(change, Rewrite) and (changes := _changes(t, edit)):
        note = t("Changed: {changes}.", changes=changes)
        undo = None if control.value.endswith(UNDO) else edit.before
    return await _panel(answer, edit.state, control.page, note, _ready_taken_back(t, edit), undo=undo)


def _dropped_order(edit: Edit) -> CrewOrder | None:
    """Return the order that an edit has ended unfinished. Manning other guns is only a change of order."""
    now = edit.state.draft.crew_orders
    return next(
        (old for old in edit.before.crew_orders if old not in now and (old.is_errand or not now)), None
    )


def _lost_a_job(old: Sheet, new: Sheet, change: SetCard | Douse | Repair) -> bool:
    """Whether the part that a change was for has less of some other kind of job than before."""
    part = change.part
    fewer = {
        SetCard: part in old.set and part not in new.set,
        Douse: new.douse.count(part) < old.douse.count(part),
        Repair: new.repair.count(part) < old.repair.count(part),
    }
    return any(lost for kind, lost in fewer.items() if not isinstance(change, kind))


def _changes(t: Words, edit: Edit) -> str:
    """Name all that an edit has changed, which may include the end of the crew's orders."""
    state, before = edit.state, edit.before
    ship, name = state.match.sky.ship(state.seat.ship), partial(who, t, names_in(t, state.match))
    told = [changes_text(t, ship, before.sheet, state.draft.sheet, name)]
    if before.crew_orders and not state.draft.crew_orders:
        told.append(t("the crew's orders are called off"))
    return "; ".join(filter(None, told))


def _ready_taken_back(t: Words, edit: Edit) -> str | None:
    if edit.was_ready and not edit.state.seat.this_round.ready:
        return f"{ALERT} " + t("That took **Ready** back. Tap it again when you are done.")
    return None


def shows_draft(message: discord.Message | None, state: PanelState) -> bool:
    """Whether a panel of the first release, whose Ready names no draft, spells out the saved one."""
    blocks = [
        f"{part.content}\n"
        for frame in (message.components if message else ())
        for part in getattr(frame, "children", ())
        if isinstance(part, discord.TextDisplay)
    ]
    spellings = tuple(f"{_spelled_out(words(language), state)}\n" for language in LANGUAGES)
    return any(block.startswith(spellings) for block in blocks)


def _spelled_out(t: Words, state: PanelState) -> str:
    sky = state.match.sky
    if isinstance(sky, Position):
        spelling = "\n".join(sheet_lines(t, sky.ship(state.seat.ship), state.draft.sheet))
        for today, then in _REWORDED.items():
            spelling = spelling.replace(today, then)
        return spelling
    return t("**Crew:** {crew}", crew=crew_line(t, state.draft.crew))
