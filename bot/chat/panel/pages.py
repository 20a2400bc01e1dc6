"""The controls on each page of the order panel. The engine says which are legal, and why not."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from bot.chat.panel.values import NONE, moves_value
from bot.chat.ui.controls import Button, Control, Item, button, choice, menu, row, rules_button
from bot.engine.choices import legal_moves
from bot.engine.gunnery import hit_chance
from bot.engine.parts import CREW_TO_DOUSE, CREW_TO_REPAIR, GUNS, MAX_MOVES, PARTS, SETTINGS, Part
from bot.engine.position import MAX_RANGE, Position, Ship
from bot.engine.sheet import Sheet, job_fault
from bot.matches.play.draft_changes import Douse, Repair, changed
from bot.matches.play.orders import PanelState
from bot.text.catalogue import Words
from bot.text.durations import duration_text
from bot.text.illegal_orders import greyed_line
from bot.text.names import ship_name
from bot.text.terms import capital, card_name, move_name, part_name, setting_name

_RANGES = (6, 10, 15, MAX_RANGE)


@dataclass
class Page:
    t: Words
    state: PanelState
    position: Position
    here: Control
    rows: list[Item] = field(default_factory=list)
    hints: list[str] = field(default_factory=list)  # how the page works, and why a control is grey

    @property
    def ship(self) -> Ship:
        return self.position.ship(self.state.seat.ship)

    @property
    def sheet(self) -> Sheet:
        return self.state.draft.sheet

    def setting(self, part: Part, setting: int, label: str, *, chosen: bool | None = None) -> Button:
        fault = job_fault(self.ship, self.sheet.with_setting(self.ship, part, setting))
        if fault and (reason := greyed_line(self.t, fault)) not in self.hints:
            self.hints.append(reason)
        if chosen is None:
            chosen = setting == self.sheet.setting(self.ship, part)
        return choice(label, self.here.to("set", f"{part}={setting}"), chosen=chosen, legal=not fault)

    def card(self, part: Part, labels: Sequence[str] = ()) -> None:
        labels = labels or [capital(setting_name(self.t, part, setting)) for setting in SETTINGS[part]]
        self.rows.append(row(*map(self.setting, [part] * len(labels), SETTINGS[part], labels)))


def name_ship_button(t: Words, here: Control) -> Button:
    return button(t("Name the ship"), here.to("name", t.language))


def extend_button(t: Words, state: PanelState, here: Control, hints: list[str]) -> Button:
    if state.seat.extended:
        hints.append(t("You have already used your one extension in this match."))
    else:
        time = duration_text(t, state.match.options.round_time)
        hints.append(t("Once a match you may extend the deadline: {time} more.", time=time))
    return button(t("Extend the deadline"), here.to("extend"), disabled=state.seat.extended)


def _course(page: Page) -> None:
    page.card("helm")
    page.card("furnace", [page.t("Furnace 0"), *map(str, SETTINGS["furnace"][1:])])
    sails = [capital(setting_name(page.t, "sails", setting)) for setting in SETTINGS["sails"]]
    page.card("sails", [capital(card_name(page.t, "sails", 0)), *sails[1:]])


def _crew(page: Page) -> None:
    t, moves = page.t, page.sheet.moves
    page.hints.append(
        t("Crew move after the work is done. A hand who did no job can walk to a loaded gun and fire it.")
    )
    for slot in range(min(len(moves) + 1, MAX_MOVES)):
        before, after = moves[:slot], moves[slot + 1 :]
        others = replace(page.sheet, moves=before + after)
        options = [
            (capital(move_name(t, move)), moves_value((*before, move, *after)))
            for move in legal_moves(page.position, page.ship, others)
        ]
        if slot < len(moves):
            options.insert(0, (t("Take this move back"), moves_value(others.moves)))
        placeholder = t("Move a second crew member…") if slot else t("Move a crew member…")
        page.rows.append(menu(placeholder, page.here.to("moves", slot), options, moves_value(moves)))


def _guns(page: Page) -> None:
    t, ship, sheet, here = page.t, page.ship, page.sheet, page.here
    page.hints.append(
        t("Loaded guns fire by themselves after the ships move, at an enemy abeam and within your range.")
    )
    buttons = []
    for gun in GUNS:
        kept, turned = ship.cards[gun], sheet.setting(ship, gun) != ship.cards[gun]
        name = part_name(t, gun)
        label = t("Unload: {gun}", gun=name) if kept else t("Load: {gun}", gun=name)
        buttons.append(page.setting(gun, kept if turned else 1 - kept, label, chosen=turned))
    page.rows += [row(*buttons[:2]), row(*buttons[2:])]
    labels = {0: t("Hold fire"), **{squares: f"≤ {squares}" for squares in _RANGES}}
    page.rows.append(
        row(*(choice(label, here.to("within", n), chosen=n == sheet.within) for n, label in labels.items()))
    )
    ranges = [
        (
            t(
                "Fire within {n} ({chance}% at that distance)",
                n=n,
                chance=round(100 * hit_chance(n, page.position.rules)),
            ),
            str(n),
        )
        for n in range(1, MAX_RANGE + 1)
    ]
    page.rows.append(menu(t("Another range…"), here.to("within"), ranges, str(sheet.within)))
    if len(enemies := page.position.enemies(ship)) > 1 or sheet.target:
        names = page.state.match.names
        targets = [(t("Target: the nearest enemy"), NONE)]
        targets += [(t("Target: {ship}", ship=f"{e.id} {ship_name(t, names, e.id)}"), e.id) for e in enemies]
        page.rows.append(menu(t("Target…"), here.to("target"), targets, sheet.target or NONE))


def _damage(page: Page) -> None:
    t, ship, sheet = page.t, page.ship, page.sheet
    if not any(ship.fire.values()) and not any(ship.damage.values()):
        page.hints.append(t("Nothing is burning or damaged."))
        return
    page.hints.append(
        t(
            "For each marker, dousing takes {douse} crew and a repair {repair}, who must already stand in "
            "that part. They leave its other jobs undone if need be.",
            douse=CREW_TO_DOUSE,
            repair=CREW_TO_REPAIR,
        )
    )
    for action, job, markers, ordered in (
        ("douse", Douse, ship.fire, sheet.douse),
        ("repair", Repair, ship.damage, sheet.repair),
    ):
        buttons, short = [], []
        for part in PARTS:
            legal = [
                n
                for n in range(1, markers[part] + 1)
                if not job_fault(ship, changed(ship, sheet, job(part, n)))
            ]
            if markers[part] and not legal:
                short.append(part_name(t, part))
            for n in legal:
                name = part_name(t, part) + (f" ×{n}" if len(legal) > 1 else "")
                label = t("Douse: {part}", part=name) if job is Douse else t("Repair: {part}", part=name)
                chosen = ordered.count(part) == n
                buttons.append(
                    choice(label, page.here.to(action, f"{part}={0 if chosen else n}"), chosen=chosen)
                )
        if buttons:
            page.rows.append(row(*buttons))
        if parts := ", ".join(short):
            page.hints.append(
                t("Too few crew to douse: {parts}. Send more there, under Crew.", parts=parts)
                if job is Douse
                else t("Too few crew to repair: {parts}.", parts=parts)
            )


def _more(page: Page) -> None:
    t, here = page.t, page.here
    page.hints.append(t("At anchor the ship stays put, and can turn on the spot."))
    page.card("bow")
    page.rows.append(
        row(
            extend_button(t, page.state, here, page.hints),
            name_ship_button(t, here),
            rules_button(t, here.match),
        )
    )


PAGES: dict[str, Callable[[Page], None]] = {
    "course": _course,
    "crew": _crew,
    "guns": _guns,
    "damage": _damage,
    "more": _more,
}
