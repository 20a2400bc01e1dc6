"""One page of the order panel while it is built: its heading, and what the engine foresees for the draft."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from discord.utils import format_dt

from bot.chat.panel.controls import ticked
from bot.chat.ui.controls import Button, Control, row
from bot.chat.ui.names import against, linked_name, names_in
from bot.engine.cautions import Caution, cautions, near_misses
from bot.engine.choices import card_choices, turn_card
from bot.engine.exchange import Exchange, HelmChoice, helm_choices
from bot.engine.outlook import Outlook, look_ahead
from bot.engine.parts import Part
from bot.engine.position import Position, Ship
from bot.engine.sheet import Sheet, job_fault
from bot.engine.standing_orders import CrewOrder, Plan, possible_orders
from bot.matches.attendance import open_deadline
from bot.matches.play.draft_changes import plan_if_ordered
from bot.matches.play.orders import PanelState
from bot.outbox.message import Item, small
from bot.text.catalogue import Words
from bot.text.goals import Wording, goal_wording
from bot.text.illegal_orders import greyed_line
from bot.text.names import Names, called, plain, ship_name, who
from bot.text.terms import capital, setting_name


@dataclass(frozen=True)
class Framing:
    """What a kind of battle changes on the panel. The defaults change nothing."""

    head: tuple[str, ...] = ()  # These lines replace the round, the match and the deadline.
    hint: str = ""  # It replaces a newcomer's introduction.
    staged: bool = False  # Its head states the goal, and its furnace may be left cold on purpose.
    guns: bool = True  # The panel tells of enemies and shots.
    restart: Button | None = None  # It replaces Reset.


USUAL = Framing()


def here_of(state: PanelState, page: str = "") -> Control:
    """Return the control from which those of one page are made."""
    return Control("", state.match.id, state.match.round, state.seat.ship, page)


@dataclass
class Page:
    t: Words
    state: PanelState
    position: Position
    here: Control
    framing: Framing = USUAL
    rows: list[Item] = field(default_factory=list)
    hints: list[str] = field(default_factory=list)  # They say how the page works, and why a control is grey.
    lines: list[str] = field(default_factory=list)  # They say what the draft means for this page's subject.

    @property
    def ship(self) -> Ship:
        return self.position.ship(self.state.seat.ship)

    @property
    def sheet(self) -> Sheet:
        return self.state.draft.sheet

    @cached_property
    def names(self) -> Names:
        return names_in(self.t, self.state.match)

    def name(self, ship_id: str) -> str:
        return who(self.t, self.names, ship_id)

    @cached_property
    def goal(self) -> Wording:
        return goal_wording(self.t, self.position, self.names)

    @cached_property
    def outlook(self) -> Outlook:
        return look_ahead(self.position, self.ship.id, self.sheet, self.state.mate_sheets)

    @cached_property
    def cautions(self) -> list[Caution]:
        return [
            *cautions(self.position, self.sheet, self.outlook),
            *near_misses(self.outlook, self.exchanges),
        ]

    @property
    def grave_cautions(self) -> list[Caution]:
        """The warnings of harm this round, which every page shows."""
        crashes = ("rock", "rock_fells", "ship_ahead", "ship_fells")
        return [c for c in self.cautions if c.kind in crashes or (c.kind, c.amount) == ("fire_fells", 1)]

    @cached_property
    def helm_choices(self) -> dict[int, HelmChoice]:
        return helm_choices(self.position, self.ship.id, self.sheet)

    @property
    def exchanges(self) -> tuple[Exchange, ...]:
        return self.helm_choices[self.sheet.setting(self.ship, "helm")].exchanges

    @cached_property
    def plans(self) -> dict[CrewOrder, Plan]:
        """How each order that the crew could be given would go."""
        draft = self.state.draft
        orders = dict.fromkeys([*possible_orders(self.ship), *draft.crew_orders[:1]])
        return {order: plan_if_ordered(self.position, self.ship, draft, order) for order in orders}

    @property
    def ongoing(self) -> Plan | None:
        """The plan of the order that the crew are carrying out."""
        orders = self.state.draft.crew_orders
        return self.plans[orders[0]] if orders else None

    async def look_ahead_in_steps(self) -> None:
        """Work out the costly forecasts one at a time: together they would hold up the event loop."""
        for forecast in ("helm_choices", "cautions", "plans"):
            getattr(self, forecast)
            await asyncio.sleep(0)

    def can_turn(self, part: Part) -> bool:
        return len(card_choices(self.ship, self.sheet, part)) > 1

    def setting(self, part: Part, setting: int, label: str, *, chosen: bool | None = None) -> Button:
        """Return a button that turns a card. If that is illegal it is grey, and a hint says why."""
        fault = job_fault(self.ship, turn_card(self.ship, self.sheet, part, setting))
        if fault and (reason := greyed_line(self.t, fault)) not in self.hints:
            self.hints.append(reason)
        if chosen is None:
            chosen = setting == self.sheet.setting(self.ship, part)
        return ticked(label, self.here.to("set", f"{part}={setting}"), chosen=chosen, legal=not fault)

    def card(self, part: Part, labels: Sequence[str] = ()) -> Item:
        """Return a row with a button for each setting of a card."""
        settings = self.ship.numbers.settings(part)
        labels = labels or [capital(setting_name(self.t, part, setting)) for setting in settings]
        return row(*map(self.setting, [part] * len(labels), settings, labels))


def head_lines(t: Words, state: PanelState, framing: Framing = USUAL) -> list[str]:
    """Return the title, and under it the match, linked to its post, and the deadline."""
    match = state.match
    if framing.head:
        return list(framing.head)
    deadline = open_deadline(match)
    due = t("due {due}", due=format_dt(deadline, "R")) if deadline else t("paused") if match.pause else ""
    what = t("Round {round}", round=match.round) if match.round else t("Place your crew")
    which = match_link(t, state) + ("" if match.round else against(t, match, state.seat))
    return [panel_title(t, state, what), small(" · ".join(filter(None, [which, due])))]


def panel_title(t: Words, state: PanelState, what: str) -> str:
    """Name the rival in a round of a duel, and otherwise the captain's own ship."""
    match, ship_id = state.match, state.seat.ship
    if match.round and len(rivals := [seat.ship for seat in match.seats if seat.ship != ship_id]) == 1:
        return "### " + t(
            "{round} against {who}", round=what, who=plain(called(t, names_in(t, match), rivals[0]))
        )
    return f"### {what} · {ship_id} {plain(ship_name(t, match.names, ship_id))}"


def match_link(t: Words, state: PanelState) -> str:
    """Link the match's name to the post that opened this round, or to its channel until that is sent."""
    match, post, name = state.match, state.post, state.match.title(t)
    server = f"https://discord.com/channels/{match.venue.guild or '@me'}"
    if post:
        return f"[{name}]({server}/{post.channel}/{post.message})"
    return linked_name(t, match)
