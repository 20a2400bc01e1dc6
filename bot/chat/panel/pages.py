"""The order panel's further pages. The engine says which controls are legal, and why not."""

from collections.abc import Callable
from dataclasses import replace

from bot.chat.panel.controls import arranging_row, extend_button, name_ship_button, ticked
from bot.chat.panel.page import Page
from bot.chat.panel.report import crew_lines, odds_lines, warning_lines, whole_report
from bot.chat.panel.values import NONE, moves_value
from bot.chat.ui.controls import MENU_LINES, Control, button, menu, row, rules_button
from bot.engine.choices import FIRST_WITHIN, legal_moves
from bot.engine.gunnery import hit_chance
from bot.engine.parts import GUNS, PARTS, Part
from bot.engine.ruleset import LONGEST_RANGE
from bot.matches.play.draft_changes import Douse, Repair, can_order
from bot.text.names import called
from bot.text.terms import capital, move_name, part_name

_CLOSE_RANGE = 10
_ROW_BUTTONS = 5  # Discord allows so many in a row.


def _crew(page: Page) -> None:
    t, moves, numbers = page.t, page.sheet.moves, page.ship.numbers
    _tell_of_the_crew(page)
    page.hints += [
        t.plural(
            "After the work, {n} hand may move to a neighbouring part.",
            "After the work, up to {n} hands may move to neighbouring parts.",
            numbers.crew_moves,
        )
        + " "
        + t("One who did no job can walk to a loaded gun and fire it."),
        t("Setting the sails takes {n} crew there.", n=numbers.crew_to_set_sails),
    ]
    for slot in range(min(len(moves) + 1, numbers.crew_moves)):
        before, after = moves[:slot], moves[slot + 1 :]
        others = replace(page.sheet, moves=before + after)
        options = [
            (capital(move_name(t, move)), moves_value((*before, move, *after)))
            for move in legal_moves(page.position, page.ship, others)
        ]
        if slot < len(moves):
            options.insert(0, (t("Take this move back"), moves_value(others.moves)))
        placeholder = t("Move another crew member…") if slot else t("Move a crew member…")
        # A crew that stands in every part has more moves than one menu holds.
        for first in range(0, len(options), MENU_LINES):
            control = page.here.to("moves", f"{slot}+" if first else slot)
            lines = options[first : first + MENU_LINES]
            page.rows.append(
                menu(t("More moves…") if first else placeholder, control, lines, moves_value(moves))
            )


def _guns(page: Page) -> None:
    t, ship, sheet, here = page.t, page.ship, page.sheet, page.here
    page.lines += [
        *odds_lines(page),
        *warning_lines(page, [c for c in page.cautions if c.kind == "gun_silent"]),
    ]
    page.hints.append(
        t(
            "Loaded guns fire by themselves after the ships move, at an enemy abeam and within the range "
            "that you set. A near shot hits more often, and a gun that waits stays loaded."
        )
    )
    furthest = max(n for n in range(LONGEST_RANGE + 1) if hit_chance(n, page.position.rules))
    ranges = {_CLOSE_RANGE: t("Within {n}", n=_CLOSE_RANGE)} | {n: str(n) for n in (FIRST_WITHIN, furthest)}
    page.rows += [
        row(*(ticked(label, here.to("within", n), chosen=n == sheet.within) for n, label in ranges.items())),
        row(
            ticked(t("Hold fire"), here.to("within", 0), chosen=not sheet.within),
            button(t("More gun orders"), here.to("page", "loading")),
        ),
    ]
    if len(enemies := page.position.enemies(ship)) > 1 or sheet.target:
        targets = [(t("Target: the nearest enemy"), NONE)]
        targets += [(t("Target: {ship}", ship=called(t, page.names, e.id)), e.id) for e in enemies]
        page.rows.append(menu(t("Target…"), here.to("target"), targets, sheet.target or NONE))


def _loading(page: Page) -> None:
    t, ship, sheet = page.t, page.ship, page.sheet
    buttons = []
    for gun in GUNS:
        kept, turned = ship.cards[gun], sheet.setting(ship, gun) != ship.cards[gun]
        name = part_name(t, gun)
        if turned:
            label = t("Unloading: {gun}", gun=name) if kept else t("Loading: {gun}", gun=name)
        else:
            label = t("Unload: {gun}", gun=name) if kept else t("Load: {gun}", gun=name)
        buttons.append(page.setting(gun, kept if turned else 1 - kept, label, chosen=turned))
    if any(gun in sheet.set for gun in GUNS):
        page.hints.append(t("Tap a ticked job to call it off."))
    ranges = [(_range_label(page, n), str(n)) for n in range(1, LONGEST_RANGE + 1)]
    within = menu(t("Fire within…"), page.here.to("within"), ranges, str(sheet.within))
    page.rows += [row(*buttons[:2]), row(*buttons[2:]), within]


def _range_label(page: Page, squares: int) -> str:
    t, reach = page.t, page.outlook.before_moving.conditions.gun_range
    if squares > reach:
        return t("Fire within {n} (range is {range} now)", n=squares, range=reach)
    chance = round(100 * hit_chance(squares, page.position.rules))
    return t("Fire within {n} ({chance}% that far)", n=squares, chance=chance)


def _damage(page: Page) -> None:
    t, ship = page.t, page.ship
    if not ship.is_hurt():  # Only a panel of the first release leads here.
        page.hints.append(t("Nothing is burning or damaged."))
        return
    _tell_of_the_crew(page)
    page.hints.append(
        t(
            "For each marker, dousing takes {douse} crew and a repair {repair}, who must already stand in "
            "that part. They leave its other jobs undone if need be.",
            douse=ship.numbers.crew_to_douse,
            repair=ship.numbers.crew_to_repair,
        )
    )
    _job_rows(page, Douse)
    if short := ", ".join(part_name(t, part) for part in _job_rows(page, Repair)):
        page.hints.append(t("Too few crew to repair: {parts}.", parts=short))
    if page.sheet.douse or page.sheet.repair:
        page.hints.append(t("Tap a ticked job to call it off."))


def _job_rows(page: Page, job: type[Douse | Repair]) -> list[Part]:
    """Add a button for each dousing or repair that can be ordered. Returns the parts with too few crew."""
    t, ship, sheet = page.t, page.ship, page.sheet
    action, markers, ordered = (
        ("douse", ship.fire, sheet.douse) if job is Douse else ("repair", ship.damage, sheet.repair)
    )
    buttons, short = [], []
    for part in PARTS:
        counts = range(1, markers[part] + 1)
        legal = [n for n in counts if can_order(ship, sheet, job(part, n))]
        if counts and not legal:
            short.append(part)
        for n in legal:
            name, chosen = part_name(t, part) + (f" ×{n}" if len(legal) > 1 else ""), ordered.count(part) == n
            if job is Douse:
                label = t("Dousing: {part}", part=name) if chosen else t("Douse: {part}", part=name)
            else:
                label = t("Repairing: {part}", part=name) if chosen else t("Repair: {part}", part=name)
            buttons.append(ticked(label, page.here.to(action, f"{part}={0 if chosen else n}"), chosen=chosen))
    page.rows += [
        row(*buttons[first : first + _ROW_BUTTONS]) for first in range(0, len(buttons), _ROW_BUTTONS)
    ]
    return short


def _more(page: Page) -> None:
    t, here = page.t, page.here
    page.lines += whole_report(page)
    page.hints.append(t("At anchor the ship stays put, and can turn on the spot."))
    page.rows.append(page.card("bow"))
    if page.state.match.mode.self_paced:  # It has no deadline, and nobody to arrange anything with.
        page.rows.append(row(rules_button(t, here.match)))
        return
    page.hints.insert(
        0, t("Every change is saved, and hidden from the enemy. At the deadline these orders are played.")
    )
    note = [button(t("Note to the team"), here.to("note", t.language))] if page.state.mates else []
    page.rows += [
        row(*note, extend_button(t, page.state, here, page.hints), name_ship_button(t, here)),
        row(button(t("Replay"), Control("replay", here.match)), rules_button(t, here.match)),
        arranging_row(t, page.state.match),
    ]


def _tell_of_the_crew(page: Page) -> None:
    page.lines += crew_lines(page)
    if page.ongoing:
        page.hints.append(page.t("A change here calls off the crew's orders."))


PAGES: dict[str, Callable[[Page], None]] = {
    "crew": _crew,
    "guns": _guns,
    "loading": _loading,
    "damage": _damage,
    "more": _more,
}
