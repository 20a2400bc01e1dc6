"""The rules on one page, for play at a table, with the scenario's own numbers."""

import re
from collections.abc import Iterator
from xml.sax.saxutils import escape

from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.platypus import Paragraph

from bot.engine.goals import Beacon, Melee, Mission
from bot.engine.gunnery import D20
from bot.engine.layout import CLEAR_OF_ROCKS, SHIP_IDS
from bot.engine.parts import PARTS
from bot.render.pictures.print_kit.booklet import BOLD, HEIGHT, REGULAR, WIDTH, Booklet
from bot.scenarios import Scenario, class_name
from bot.scenarios.scenario import ShipOpening
from bot.text.catalogue import Words
from bot.text.goals import goal_summary
from bot.text.terms import capital, card_name, direction_name, listed, part_name, team_name, weather_name

_GUTTER = 7
_COLUMN = (WIDTH - _GUTTER) / 2
_LARGEST = 11  # The type is at most this many points.

_Section = tuple[str, list[str]]  # A section is a heading, and paragraphs in ReportLab's markup.


def print_rules(t: Words, book: Booklet, scenario: Scenario) -> None:
    """Print the rules in the largest type that fits the page's two columns."""
    sections = [
        ("", [_plain(scenario.blurb(t))]),
        (t.within("kit", "Setting up"), [*_marked(_setting_up(t, scenario)), _plain(_opening(t, scenario))]),
        (t.within("kit", "Sides"), _marked(_sides(t, scenario))),
        (t.within("kit", "A round"), _marked(_round(t))),
        (t.within("kit", "Collisions"), _marked(_collisions(t))),
        (t.within("kit", "Gunnery"), _marked(_gunnery(t, scenario))),
        (t.within("kit", "Damage, fire and weather"), _marked(_clock(t, scenario))),
        (t.within("kit", "Winning"), _marked(_winning(t, scenario))),
        (t.within("kit", "Stars"), _marked(_stars(t, scenario))),
    ]
    size: float = _LARGEST
    while (placed := _in_columns(sections, size)) is None:
        size *= 0.98
    note = t.within("kit", "You need a d6, a d8, a d20, pencils and scissors.")
    with book.page(t.within("kit", "Airship Battle: the rules"), note):
        for paragraph, x, y in placed:
            paragraph.drawOn(book.pdf, x * mm, -y * mm)


def _in_columns(sections: list[_Section], size: float) -> list[tuple[Paragraph, float, float]] | None:
    """Each paragraph with its bottom left corner, or None if they need a third column."""
    body = ParagraphStyle("body", fontName=REGULAR, fontSize=size, leading=size * 1.2)
    title = ParagraphStyle("title", fontName=BOLD, fontSize=size * 1.2, leading=size * 1.45)
    paragraphs = []
    for heading, texts in sections:
        paragraphs += [Paragraph(heading, title)] if heading and texts else []
        paragraphs += [Paragraph(text, body) for text in texts if text]
    heights = [paragraph.wrap(_COLUMN * mm, HEIGHT * mm)[1] / mm for paragraph in paragraphs]
    placed, column, y = [], 0, 0.0
    for index, paragraph in enumerate(paragraphs):
        is_heading = paragraph.style is title
        y += size * 0.2 if is_heading and y else 0
        if y + sum(heights[index : index + 1 + is_heading]) > HEIGHT:  # A heading stays with its text.
            column, y = column + 1, 0
        y += heights[index]
        placed.append((paragraph, column * (_COLUMN + _GUTTER), y))
        y += size * 0.11
    return placed if column < 2 else None


def _plain(text: str) -> str:
    """Escape text from the scenario's file, so that it is not read as markup."""
    return escape(text)


def _marked(texts: Iterator[str]) -> list[str]:
    """Turn our own texts, in which **this** is bold, into ReportLab's markup."""
    return [re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", escape(text)) for text in texts]


def _setting_up(t: Words, scenario: Scenario) -> Iterator[str]:
    if scenario.sides:
        yield t(
            "Each ship takes a mat, and the starting square marked with its letter; it heads along the "
            "arrow. Put a cog on setting 0 in each part, and place your crew on the mat in secret."
        )
    else:
        yield t(
            "Each captain takes a mat, and a starting square marked with the number of ships; the ship heads "
            "along its arrow. Put a cog on setting 0 in each part, and place your crew on the mat in secret."
        )
    if scenario.opening.loaded:
        yield t("Every gun starts loaded.")
    if scenario.has_standard_starts and not scenario.sides:
        yield t(
            "Four or six ships play as two teams, each abreast at a square marked 2, a few squares apart."
        )
    elif {4, 6} & scenario.starts.keys() and not scenario.sides:
        yield t("Four or six ships play as two teams, with team-mates on neighbouring starts.")
    if scenario.reefs:
        yield t(
            "Take turns to place reefs of 1 to 3 rocks, {reefs} in all, each with a twin opposite it across "
            "the centre. No rock may be within {clear} squares of a ship.",
            reefs=scenario.reefs,
            clear=CLEAR_OF_ROCKS,
        )
    yield t(
        "Shuffle the weather cards and draw two: the active card, then the forecast. Roll a d6 and leave it "
        "on the active card. Roll a d8 for the wind."
    )


def _sides(t: Words, scenario: Scenario) -> Iterator[str]:
    for team in dict.fromkeys(scenario.sides):
        ships = [ship for ship, side in zip(SHIP_IDS, scenario.sides, strict=False) if side == team]
        yield f"**{team_name(t, team)}:** {listed(t, ships)}."
    if scenario.ai:
        yield t(
            "The bot's AI flies {ships}. At a table, a player takes its place.",
            ships=listed(t, sorted(scenario.ai)),
        )


def _opening(t: Words, scenario: Scenario) -> str:
    opening = scenario.opening
    fixed = [
        (t.within("kit", "wind toward"), opening.wind and direction_name(t, opening.wind)),
        (t.within("kit", "weather"), opening.weather and weather_name(t, opening.weather)),
        (t.within("kit", "forecast"), opening.forecast and weather_name(t, opening.forecast)),
        (t.within("kit", "weather die"), opening.lasts),
        *((letter, _ship_opening(t, scenario, ship)) for letter, ship in opening.ships.items()),
    ]
    told = "; ".join(f"{label}: {value}" for label, value in fixed if value)
    return t("This scenario fixes the opening. {opening}.", opening=capital(told)) if told else ""


def _ship_opening(t: Words, scenario: Scenario, ship: ShipOpening) -> str:
    pieces = [class_name(t, ship.ship_class, scenario)] if ship.ship_class else []
    pieces += [card_name(t, part, setting) for part, setting in ship.cards.items()]
    for label, table in (
        (t.within("kit", "Crew"), ship.crew or {}),
        (t.within("kit", "Damage"), ship.damage),
        (t.within("kit", "Fire"), ship.fire),
    ):
        if places := [f"{part_name(t, part)} {table[part]}" for part in PARTS if table.get(part)]:
            pieces.append(f"{label.lower()} ({', '.join(places)})")
    return ", ".join(pieces)


def _round(t: Words) -> Iterator[str]:
    yield t(
        "Roll a d6 each for **initiative**, highest first; roll ties again. Write your orders in secret, "
        "then all reveal them. Your mat gives your ship's numbers."
    )
    yield t(
        "**1. Work.** Each hand does at most one job, where they stand: set a card, load a gun, douse or "
        "repair. Dousing and repairs come first. Turn those who worked face down until the round ends; the "
        "rest are **ready**. A card stays as set, crewed or not."
    )
    yield t("**2. Crew move** to a neighbouring part, one step each. Moving is no job.")
    yield t(
        "**3. All ships move at once.** The helm turns the ship, then it flies straight ahead. **Speed** is "
        "the furnace plus the sails on the new heading. At speed 0 a ship does not turn; at anchor it turns "
        "but stays put. Then guns fire, fires burn and the weather moves on."
    )


def _collisions(t: Words) -> Iterator[str]:
    yield t(
        "Where courses meet, move step by step: at speed 4, a ship steps at 1/4, 2/4, 3/4 and 4/4 of the "
        "turn. The board's edge stops a ship, unharmed. A **rock** stops it, and the bow takes damage equal "
        "to its speed."
    )
    yield t(
        "**Ships** that step to one square, swap squares or cross diagonally collide bow to bow. One that "
        "steps into a ship that stays rams it, in the part that faces the rammer: bow, fore gun, sails, aft "
        "gun or helm. Both stop, and both take the sum of their speeds; a ship stopped earlier has speed 0."
    )


def _gunnery(t: Words, scenario: Scenario) -> Iterator[str]:
    yield t(
        "Ships fire in initiative order, guns in the order of their numbers. A gun must be loaded and have "
        "a ready hand. The target must be on that gun's **side**, at least 45° off bow and stern, within "
        "the weather's range and your orders, with no rock on the line between. A gun takes the target that "
        "you named if it can, or else the nearest enemy that it can. Firing empties it."
    )
    yield t(
        "Roll a **d20 above the distance** to hit; a diagonal step counts as one square. Then a **d8** "
        "picks the part, and a **d6** gives the damage and fire on the firing ship's mat. A hit counts at "
        "once."
    )
    if scenario.rules.long_shot:
        yield t("At {far} squares or more, a {far} on the d20 adds a d6.", far=D20)


def _clock(t: Words, scenario: Scenario) -> Iterator[str]:
    ship = scenario.ruleset.ship
    yield t(
        "Unless its mat says otherwise, a part with {disabled} damage is **disabled**: its card counts as 0 "
        "and cannot be set. At {durability} damage in one part the ship **falls**.",
        disabled=ship.disabled_at,
        durability=ship.durability,
    )
    yield t(
        "At the end of a round each **fire** gains a marker, or at the mat's limit does 1 damage instead. A "
        "fire that this round's guns started waits. Fire never spreads or harms crew."
    )
    if scenario.rules.doused_fire == "holds":
        yield t("A fire that was doused this round does nothing more in it.")
    yield t(
        "Then turn the **weather** die down by one. At zero the forecast becomes active: roll the die onto "
        "it, and draw a new forecast. With no card to draw, shuffle all but the active one."
    )
    if scenario.rules.clock == "turn":
        yield t("Fires and weather also advance after the work, and after the crew move.")


def _winning(t: Words, scenario: Scenario) -> Iterator[str]:
    limit, goal = scenario.rules.round_limit, scenario.goal
    if not goal.ships_return:
        yield t("The last side aloft wins. If the last ships fall together, it is a draw.")
    match goal:
        case Beacon():
            yield t(
                "At the end of a round, each side with a ship in the **beacon's** area (the starred squares) "
                "scores a point. A side aloft with at least {goal}, and more than every other side aloft, "
                "wins. After round {limit}, most points wins, then most ships aloft, then least damage.",
                goal=goal.goal,
                limit=limit,
            )
        case Melee():
            yield from _melee(t, goal, limit)
        case Mission():
            yield from _mission(t, goal, limit)
        case _:
            yield t(
                "After round {limit}, the side with most ships aloft wins, then least damage.", limit=limit
            )


def _melee(t: Words, melee: Melee, limit: int) -> Iterator[str]:
    yield t(
        "A hit scores the damage that its d6 deals; fires and collisions score nothing. Any fall costs its "
        "side {cost}, even below zero, and never ends the battle. After round {limit}, most points wins, "
        "then least damage.",
        cost=melee.fall_costs,
        limit=limit,
    )
    yield t(
        "After every round but the last, fallen ships **return** in the order of their letters. Each takes "
        "the free **berth** (an orange sunburst) that is farthest from its nearest enemy, or of equally far "
        "ones the lowest number, and heads along the orange arrow. It has no damage or fire, its guns are "
        "loaded, its other cards are at 0, and its crew stand as its mat says."
    )


def _mission(t: Words, mission: Mission, limit: int) -> Iterator[str]:
    yield f"**{goal_summary(t, mission, limit)}** " + t("If it fails, the other side wins.")
    if mission.protect:
        yield t(
            "The fall of a ship that must be kept aloft ends the battle at once, and comes before all else."
        )
    if mission.harbour:
        yield t(
            "The **harbour** is the squares with an anchor. The ships that are needed must be there at the "
            "end of the same round."
        )


def _stars(t: Words, scenario: Scenario) -> Iterator[str]:
    if scenario.mission:
        yield t("A win earns a star for each of these: {feats}.", feats="; ".join(scenario.stars.describe(t)))
