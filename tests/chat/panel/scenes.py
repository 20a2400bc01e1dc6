"""Panels for chosen positions, made without a database."""

import random
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

from bot.ai import CAPTAINS
from bot.chat.panel.layout import panel_message
from bot.engine.choices import opening_sheet
from bot.engine.layout import team_ids
from bot.engine.position import Position
from bot.engine.record import play_round
from bot.matches.history import Scene
from bot.matches.play.orders import PanelState
from bot.model.match import Battle, Match, Options, Seat, Timing, Venue
from bot.scenarios import lay_out, shipped
from bot.store.drafts import Draft
from bot.text.catalogue import words
from tests.world import draw_nothing

NOW = datetime(2026, 1, 1, tzinfo=UTC)


def match_with(**fields):
    timing = Timing(opened_at=NOW, deadline=NOW + timedelta(minutes=10))
    usual = {"id": 12, "maker": None, "language": "en", "options": Options(), "timing": timing}
    return Match(**usual, venue=Venue(guild=1, channel=2)).model_copy(update=fields)


def state_of(position, sheet=None, *, ship="A", events=None, mates=None, first_time=False):
    """The panel of one ship. Every seat has a human captain, and `mates` are sheets by ship."""
    seats = [
        Seat(ship=one.id, user=n + 1, captain=f"Captain {one.id}") for n, one in enumerate(position.ships)
    ]
    battle = Battle(commitment="", start=position)
    match = match_with(status="running", round=position.round, seats=seats, battle=battle)

    def draft(ship_id, sheet):
        sheet = opening_sheet(position, ship_id) if sheet is None else sheet
        return Draft(crew=position.ship(ship_id).crew, sheet=sheet, opening=sheet)

    return PanelState(
        match,
        next(seat for seat in match.seats if seat.ship == ship),
        draft(ship, sheet),
        first_time,
        None if events is None else Scene(position.round, position, tuple(events)),
        mates={m.id: draft(m.id, (mates or {}).get(m.id)) for m in position.mates(position.ship(ship))},
    )


def battle_states(ships, scenario="classic", classes=None, teams="auto", seed=1, level="easy", rules=None):
    """The panel of every ship aloft, in every round of a battle between AI captains."""
    rng = random.Random(seed)
    dice = rng.randbytes(32)
    sides = shipped(scenario).sides or team_ids(ships, teams)
    played = play_round(lay_out(shipped(scenario), sides, classes, rules, rng), dice)
    while isinstance(position := played.position, Position) and not position.outcome:
        first = position.round == 1
        for one in position.aloft():
            yield state_of(position, ship=one.id, events=None if first else played.events, first_time=first)
        orders = {one.id: CAPTAINS[level](position, one.id, rng) for one in position.aloft()}
        played = play_round(position, dice, orders=orders)


async def undrawn(state, page="", language="en"):
    """The panel's message without its picture."""
    return await panel_message(SimpleNamespace(draw=draw_nothing), "taps", words(language), state, page)


def words_on(message):
    return "\n".join(getattr(item, "content", "") for item in message.items)


def controls_on(message):
    return [control for item in message.items for control in getattr(item, "children", ())]
