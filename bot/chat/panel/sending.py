"""Sends a captain their panel and their reminder, and redraws the panel in their DM."""

import asyncio
from contextlib import suppress
from weakref import WeakValueDictionary

from bot.chat.panel.layout import panel_message
from bot.chat.panel.replies import receipt
from bot.chat.sending import About, about_match, shut_out
from bot.chat.ui.controls import give_orders
from bot.chat.ui.names import against
from bot.matches import attendance
from bot.matches.messages import Panel, Redraw, Reminder
from bot.matches.play import orders
from bot.matches.play.orders import PanelState
from bot.model.match import Match, Seat
from bot.outbox.delivery import Delivery
from bot.outbox.errors import DISCORD_FAILED
from bot.outbox.message import Announced, Plain, replace_message, when
from bot.store.errors import if_readable
from bot.text.catalogue import Words

_turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


async def compose_panel(about: About, panel: Panel) -> Announced | None:
    t, state = about.t, await _waiting(about, panel.round)
    if state is None:
        return None
    push = Plain(_push_line(t, state.match, state.seat), (give_orders(t, state.match.id, panel.round),))
    return Announced(push, await panel_message(about.render_pool, "posts", t, state))


async def redraw_panel(delivery: Delivery, redraw: Redraw) -> None:
    """Bring the panel in a captain's DM up to date, if it is this round's."""
    about, person, user = await about_match(delivery), delivery.person, delivery.item.to.address
    round, message = person.open_panels.get(about.match.id, (None, 0))
    if round != redraw.round or not person.dm_channel or await shut_out(delivery, about.match.venue, user):
        return
    async with turn_of(user):
        state = await if_readable(_waiting(about, round))
        if state is None or (state.seat.this_round.took_part and not redraw.even_in_use):
            return
        if state.seat.this_round.ready and redraw.even_in_use:
            panel = receipt(about.t, state)
        else:
            panel = await panel_message(about.render_pool, "posts", about.t, state)
        with suppress(*DISCORD_FAILED):  # The next tap redraws it too.
            await replace_message(delivery.message(person.dm_channel, message), panel)


def turn_of(user: int) -> asyncio.Lock:
    """Return the lock under which a person's panel is drawn, or a slow picture could show an older draft."""
    return _turns.setdefault(user, asyncio.Lock())


async def compose_reminder(about: About, reminder: Reminder) -> Plain | None:
    """Word a reminder, if it is still true. Its first line is for a lock screen, so it has no markup."""
    t, match = about.t, about.match
    seat = match.seat_of(about.item.reader or 0)
    if not (seat and match.round == reminder.round and seat in attendance.waited_for(match)):
        return None
    due = when(match.timing.deadline)
    if seat.this_round.took_part:
        lead = t("Your orders are saved, but you are not Ready.")
        rest = t("They will be played as they stand at {due}.", due=due)
    else:
        lead, rest = t("Your ship is waiting for orders."), t("Orders are due {due}.", due=due)
    stage = t("Round {round}", round=match.round) if match.round else t("Place your crew")
    text = f"⏰ {lead} {match.title(t)} · {stage}\n{rest}"
    return about.addressed(text, give_orders(t, match.id, match.round))


async def _waiting(about: About, round: int) -> PanelState | None:
    return await orders.waiting_panel(about.services, about.match.id, round, about.item.to.address)


def _push_line(t: Words, match: Match, seat: Seat) -> str:
    """Return what a lock screen shows when a round's panel arrives."""
    name = match.title(t) + against(t, match, seat)
    if seat.this_round.ready and not match.round:
        return "🧭 " + t("{match} begins. Your crew is placed.", match=name)
    if not match.round:
        return "🧭 " + t("{match} begins: place your crew.", match=name)
    return "🧭 " + t("{match}, round {round}: your orders, captain.", match=name, round=match.round)
