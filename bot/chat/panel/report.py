"""The panel's account of how things stand, each line in a long wording and shorter ones."""

from collections.abc import Iterator

from bot.chat.panel.fitting import Cut, Line
from bot.chat.panel.head import post_link
from bot.chat.panel.page import Page
from bot.chat.ui.message import small
from bot.engine.outlook import look_ahead
from bot.engine.position import Ship
from bot.matches.play.team_notes import MAX_NOTE
from bot.scenarios.describe import class_name
from bot.text import situation
from bot.text.briefing import weather_brief, weather_line
from bot.text.names import plain, ship_name
from bot.text.prospects import plan_text
from bot.text.terms import team_name


def report(page: Page) -> list[Line]:
    """What happened, how the captain stands, the other ships, the score and the weather."""
    t, position, ship = page.t, page.position, page.ship
    standing = (
        situation.beacon_line(t, position, ship, page.outlook.course.end),
        situation.leader_line(t, position, ship),
    )
    return [
        _last_round(page),
        *_own_ship(page),
        *(_enemy(page, enemy) for enemy in position.enemies(ship)),
        *(_mate(page, mate) for mate in position.mates(ship)),
        *_notes(page),
        *({Cut.NONE: small(line)} for line in standing if line),
        _weather(page),
    ]


def _last_round(page: Page) -> Line:
    t, state, ship_id = page.t, page.state, page.ship.id
    if state.last_round is None:
        return {Cut.NONE: ""}
    events, absences = state.last_round.events, state.last_round.absences
    label = post_link(state, t("Last round"))
    named = situation.last_round_text(t, events, ship_id, lambda other: _name(page, other))
    if ship_id in absences.flown:
        named = f"{t('The AI flew your ship.')} {named}"
    elif ship_id in absences.late:
        named = f"{t('Your saved draft was played.')} {named}"
    return {
        Cut.NONE: f"{label}: {named}",
        Cut.SMALL_PRINT: small(f"{label}: {named}"),
        Cut.SHIP_NAMES: small(f"{label}: {situation.last_round_text(t, events, ship_id)}"),
        Cut.LAST_ROUND: small(f"{label}: {situation.last_round_brief(t, events, ship_id)}"),
    }


def _own_ship(page: Page) -> Iterator[Line]:
    t, ship = page.t, page.ship
    kind = ", ".join(
        filter(None, [_class(page, ship), team_name(t, ship.team) if ship.team != ship.id else ""])
    )
    if kind or page.position.round > 1 or situation.hurt_parts(ship):
        you, state = f"**{t('You')}**", situation.state_text(t, ship)
        line = f"{you} ({kind}): {state}" if kind else f"{you}: {state}"
        yield {Cut.NONE: line, Cut.SMALL_PRINT: small(line), Cut.ORDERS: small(f"{you}: {state}")}


def _enemy(page: Page, enemy: Ship) -> Line:
    t, here = page.t, page.ship.at
    facts = situation.enemy_text(t, enemy, here)
    return {
        Cut.NONE: small(f"{_label(page, enemy)}: {facts}"),
        Cut.SHIP_NAMES: small(f"{_label(page, enemy, named=False)}: {facts}"),
        Cut.ORDERS: small(f"**{enemy.id}**: {situation.enemy_text(t, enemy, here, brief=True)}"),
    }


def _mate(page: Page, mate: Ship) -> Line:
    t, sheets = page.t, page.state.mate_sheets
    if mate.id in sheets:
        seat = next(seat for seat in page.state.match.seats if seat.ship == mate.id)
        outlook = look_ahead(page.position, mate.id, sheets[mate.id])
        plan = plan_text(t, outlook, sheets[mate.id]) + (" ✅" if seat.ready else "")
    else:
        plan = t("flown by the AI")
    facts = [plan, situation.away_text(t, mate.at, page.ship.at), situation.worst_damage(t, mate)]
    told = " · ".join(filter(None, facts))
    return {
        Cut.NONE: small(f"{_label(page, mate)}, {t('team-mate')}: {told}"),
        Cut.SHIP_NAMES: small(f"🤝 {_label(page, mate, named=False)}: {told}"),
        Cut.EXCHANGE: small(f"🤝 **{mate.id}**: {plan}"),
    }


def _notes(page: Page) -> Iterator[Line]:
    t, state = page.t, page.state
    for ship_id, draft in {**state.mates, page.ship.id: state.draft}.items():
        if draft.note:
            own = ship_id == page.ship.id
            who = t("You") if own else ship_id
            if draft.note.round < state.match.round:
                who = t("{who}, last round", who=who)
            line = f"💬 {who}: {plain(draft.note.text, MAX_NOTE)}"
            yield {
                Cut.NONE: line,
                Cut.SMALL_PRINT: small(line),
                Cut.LESSER_WARNINGS: "" if own else small(line),
            }


def _weather(page: Page) -> Line:
    t, position = page.t, page.position
    earlier = ", ".join(position.initiative[: position.initiative.index(page.ship.id)])
    order = t("you fire after {ships}", ships=earlier) if earlier else t("you fire first")
    brief = small(f"{weather_brief(t, position)} · {order}")
    full = small(f"{weather_line(t, position)} · {order}")
    return {Cut.NONE: full, Cut.WEATHER: brief, Cut.ALL: ""}


def _label(page: Page, ship: Ship, *, named: bool = True) -> str:
    label = f"**{ship.id}** {_name(page, ship.id)}" if named else f"**{ship.id}**"
    return f"{label} ({kind})" if (kind := _class(page, ship)) else label


def _name(page: Page, ship_id: str) -> str:
    return plain(ship_name(page.t, page.state.match.names, ship_id))


def _class(page: Page, ship: Ship) -> str:
    """Where every ship is the plain one, naming its class would tell nothing."""
    if not any(other.ship_class for other in page.position.ships):
        return ""
    return plain(class_name(page.t, ship.ship_class))
