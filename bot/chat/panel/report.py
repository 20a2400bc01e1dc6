"""The panel's account of how things stand, each line in a long wording and shorter ones."""

from collections.abc import Iterator
from functools import partial

from bot.chat.panel.fitting import NOTE, Cut, Line
from bot.chat.panel.page import Page
from bot.engine.outlook import look_ahead
from bot.engine.position import Ship
from bot.matches.play.orders import PanelState
from bot.matches.play.team_notes import MAX_NOTE
from bot.model.match import Match
from bot.outbox.message import small
from bot.scenarios.describe import class_name
from bot.text import situation
from bot.text.briefing import weather_brief, weather_line
from bot.text.catalogue import Words
from bot.text.names import plain, ship_name
from bot.text.prospects import plan_text
from bot.text.terms import team_name


def report(page: Page, *, whole: bool = False) -> list[Line]:
    """Tell what happened, how the captain and the other ships stand, the score and the weather.

    `whole` adds what the first page never has room for.
    """
    t, position, ship = page.t, page.position, page.ship
    if not (whole or page.framing.guns):
        return list(_own_ship(page))
    return [
        *_last_round(page),
        *_own_ship(page),
        *(_enemy(page, enemy) for enemy in position.enemies(ship)),
        *(_mate(page, mate) for mate in position.mates(ship)),
        *_beacon(page),
        *([{Cut.NONE: line}] if (line := situation.leader_line(t, position, ship)) else []),
        _weather(page, whole=whole),
        *_notes(page),
    ]


def class_and_team(t: Words, state: PanelState) -> str:
    """Name the class and team of the captain's ship; empty in a classic battle without teams."""
    ship = state.match.sky.ship(state.seat.ship)
    team = team_name(t, ship.team) if ship.team != ship.id else ""
    return ", ".join(filter(None, [_class(t, state.match, ship), team]))


def _last_round(page: Page) -> Iterator[Line]:
    t, scene, ship_id = page.t, page.state.last_round, page.ship.id
    if scene is None:
        return
    lead = f"**{t('Last round')}:**"
    if ship_id in scene.absences.flown:
        lead += " " + t("The AI flew your ship.")
    elif ship_id in scene.absences.late:
        lead += " " + t("Your saved draft was played.")
    named = situation.last_round_text(t, scene.events, ship_id, partial(_name, page))
    lettered = situation.last_round_text(t, scene.events, ship_id, lambda other: f"**{other}**")
    brief = min(lettered, situation.last_round_brief(t, scene.events, ship_id), key=len)
    yield {
        Cut.NONE: f"{lead} {named}",
        Cut.SHIP_NAMES: f"{lead} {lettered}",
        Cut.LAST_ROUND: f"{lead} {brief}",
    }


def _own_ship(page: Page) -> Iterator[Line]:
    t, ship = page.t, page.ship
    kind = class_and_team(t, page.state)
    if kind or situation.hurt_parts(ship):
        you = f"**{t('You')}**"
        yield {
            Cut.NONE: f"{you}{f' ({kind})' if kind else ''}: {situation.state_text(t, ship)}",
            Cut.SHIPS: f"{you}: {situation.state_text(t, ship, 'short')}",
            Cut.WORDS: f"{you}: {situation.state_text(t, ship, 'signs')}",
        }


def _enemy(page: Page, enemy: Ship) -> Line:
    t, here = page.t, page.ship.at
    facts = situation.enemy_text(t, enemy, here)
    return {
        Cut.NONE: small(f"{_label(page, enemy)}: {facts}"),
        Cut.SHIP_NAMES: f"{_label(page, enemy, named=False)}: {facts}",
        Cut.SHIPS: f"**{enemy.id}**: {situation.enemy_text(t, enemy, here, brief=True)}",
    }


def _mate(page: Page, mate: Ship) -> Line:
    t, sheets = page.t, page.state.mate_sheets
    if mate.id in sheets:
        ready = any(seat.this_round.ready for seat in page.state.match.seats if seat.ship == mate.id)
        outlook = look_ahead(page.position, mate.id, sheets[mate.id])
        plan, brief = (
            plan_text(t, outlook, sheets[mate.id], brief=brief) + (" ✅" if ready else "")
            for brief in (False, True)
        )
    else:
        plan, brief = t("flown by the AI"), t("AI")
    facts = [plan, situation.away_text(t, mate.at, page.ship.at), situation.worst_damage(t, mate)]
    told = " · ".join(filter(None, facts))
    return {
        Cut.NONE: small(f"{_label(page, mate)}, {t('team-mate')}: {told}"),
        Cut.SHIP_NAMES: f"🤝 {_label(page, mate, named=False)}: {told}",
        Cut.EXCHANGE: f"🤝 **{mate.id}**: {plan}",
        Cut.SHIPS: f"🤝 **{mate.id}**: {brief}",
    }


def _beacon(page: Page) -> Iterator[Line]:
    if page.position.beacon:
        score = partial(situation.beacon_line, page.t, page.position, page.ship)
        # The picture has the score too.
        yield {Cut.NONE: small(score(page.outlook.course.end)), Cut.COURSE: score(), Cut.LINE_BREAKS: ""}


def _notes(page: Page) -> Iterator[Line]:
    t, state = page.t, page.state
    for ship_id, draft in {**state.mates, page.ship.id: state.draft}.items():
        if draft.note:
            own = ship_id == page.ship.id
            who = t("You") if own else ship_id
            if draft.note.round < state.match.round:
                who = t("{who}, last round", who=who)
            line = f"{NOTE} {who}: {plain(draft.note.text, MAX_NOTE)}"
            yield {Cut.NONE: line, Cut.LESSER_WARNINGS: "" if own else line}


def _weather(page: Page, *, whole: bool) -> Line:
    t, position = page.t, page.position
    earlier = ", ".join(position.initiative[: position.initiative.index(page.ship.id)])
    order = t("you fire after {ships}", ships=earlier) if earlier else t("you fire first")
    weather = weather_line(t, position) if whole else weather_brief(t, position)
    return {Cut.NONE: small(f"{weather} · {order}"), Cut.ORDERS: weather, Cut.SHIPS: ""}


def _label(page: Page, ship: Ship, *, named: bool = True) -> str:
    label = f"**{ship.id}** {_name(page, ship.id)}" if named else f"**{ship.id}**"
    return f"{label} ({kind})" if (kind := _class(page.t, page.state.match, ship)) else label


def _name(page: Page, ship_id: str) -> str:
    return plain(ship_name(page.t, page.state.match.names, ship_id))


def _class(t: Words, match: Match, ship: Ship) -> str:
    """Name a ship's class; empty where every ship is the plain one."""
    if not any(other.ship_class for other in match.sky.ships):
        return ""
    return plain(class_name(t, ship.ship_class, match.options.scenario))
