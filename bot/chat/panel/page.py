"""One page of the order panel while it is built, with what the engine foresees for the draft."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from bot.chat.panel.controls import ticked
from bot.chat.ui.controls import Button, Control, Item, row
from bot.engine.cautions import Caution, cautions
from bot.engine.exchange import Exchange, HelmChoice, helm_choices
from bot.engine.firefighting import FireAdvice, fire_advice
from bot.engine.outlook import Outlook, look_ahead
from bot.engine.parts import Part
from bot.engine.position import Position, Ship
from bot.engine.sheet import Sheet, job_fault
from bot.matches.play.orders import PanelState
from bot.text.catalogue import Words
from bot.text.illegal_orders import greyed_line
from bot.text.terms import capital, setting_name


def here_of(state: PanelState, page: str = "") -> Control:
    """Return the control from which those of one page are made."""
    return Control("", state.match.id, state.match.round, state.seat.ship, page)


@dataclass
class Page:
    t: Words
    state: PanelState
    position: Position
    here: Control
    rows: list[Item] = field(default_factory=list)
    hints: list[str] = field(default_factory=list)  # how the page works, and why a control is grey
    lines: list[str] = field(default_factory=list)  # what the draft means for this page's subject

    @property
    def ship(self) -> Ship:
        return self.position.ship(self.state.seat.ship)

    @property
    def sheet(self) -> Sheet:
        return self.state.draft.sheet

    @cached_property
    def outlook(self) -> Outlook:
        return look_ahead(self.position, self.ship.id, self.sheet, self.state.mate_sheets)

    @cached_property
    def cautions(self) -> list[Caution]:
        return cautions(self.position, self.sheet, self.outlook)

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
    def fires(self) -> list[FireAdvice]:
        return fire_advice(self.position, self.ship.id, self.sheet)

    async def look_ahead_in_steps(self) -> None:
        """Work out the costly forecasts one at a time: together they would hold up the event loop."""
        for forecast in ("helm_choices", "cautions", "fires"):
            getattr(self, forecast)
            await asyncio.sleep(0)

    def setting(self, part: Part, setting: int, label: str, *, chosen: bool | None = None) -> Button:
        """Return a button that turns a card. If that is illegal it is grey, and a hint says why."""
        fault = job_fault(self.ship, self.sheet.with_setting(self.ship, part, setting))
        if fault and (reason := greyed_line(self.t, fault)) not in self.hints:
            self.hints.append(reason)
        if chosen is None:
            chosen = setting == self.sheet.setting(self.ship, part)
        return ticked(label, self.here.to("set", f"{part}={setting}"), chosen=chosen, legal=not fault)

    def card(self, part: Part, labels: Sequence[str] = ()) -> None:
        """Add a row with a button for each setting of a card."""
        settings = self.ship.numbers.settings(part)
        labels = labels or [capital(setting_name(self.t, part, setting)) for setting in settings]
        self.rows.append(row(*map(self.setting, [part] * len(labels), settings, labels)))
