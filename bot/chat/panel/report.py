"""The panel's words: how things stand, and what the draft will do."""

from collections.abc import Iterator, Sequence
from functools import partial

from bot.chat.panel.page import Page
from bot.engine.cautions import Caution
from bot.engine.compass import distance
from bot.engine.crew import work
from bot.engine.outlook import look_ahead
from bot.engine.parts import Part
from bot.engine.position import Ship
from bot.engine.standing_orders import AT_A_PART
from bot.matches.play.orders import PanelState
from bot.matches.play.team_notes import MAX_NOTE
from bot.model.match import Match
from bot.outbox.message import small
from bot.scenarios.describe import class_name
from bot.text import crew_work, prospects, situation, weather
from bot.text.catalogue import Words
from bot.text.names import in_round, plain, who
from bot.text.terms import listed, team_name
from bot.text.warnings import caution_lines, stuck_line

# The other warnings are of the course.
_OF_THE_CREW = ("gun_silent", "helm_abandoned", "douse_holds", "fire_fells")
_STEERED_BY: tuple[Part, ...] = ("helm", "furnace")


def briefing_lines(page: Page) -> list[str]:
    """Tell what stands above the picture: the last round, the team's plans, the goal and the weather."""
    t, position, ship, goal = page.t, page.position, page.ship, page.goal
    if not page.framing.guns:
        return []
    nearest = min(distance(page.outlook.course.end, spot.square) for x in page.exchanges for spot in x.spots)
    standing = [
        "" if page.framing.staged else goal.task(ship, page.outlook.course.end),
        goal.countdown(ship),
        weather.weather_news(
            t, position, page.outlook.before_moving, nearest, forecast=not page.state.first_time
        ),
    ]
    told = [_last_round(page), *_team(page), " ".join(filter(None, standing))]
    back = goal.own_return(ship, page.state.last_round.events) if page.state.last_round else ""
    return [*filter(None, [back]), *(small(line) for line in told if line)]


def course_lines(page: Page) -> list[str]:
    """Tell what stands above the helm: the course, the exchange of fire, and the warnings about them."""
    t, position, outlook = page.t, page.position, page.outlook
    told = [prospects.course_text(t, outlook)]
    if page.framing.guns:
        told += [
            prospects.exchange_text(t, outlook, page.sheet, page.exchanges, page.name),
            situation.firing_order_text(t, position, page.ship, page.name),
        ]
    elif ends := page.goal.course_end(page.ship, outlook.course.end):
        told.append(ends)
    stuck = [f"⚠️ {stuck_line(t, page.ship, part)}" for part in _stuck(page)]
    if outlook.ship.working("bow"):
        told.append(t("The anchor is under **More**."))
    return [
        " ".join(told),
        *warning_lines(page, [c for c in page.cautions if c.kind not in _OF_THE_CREW]),
        *stuck,
    ]


def crew_lines(page: Page) -> list[str]:
    """Tell what stands above the crew's menu: the ship's fires and damage, and what the hands are doing."""
    t, ship, sheet, ongoing = page.t, page.ship, page.sheet, page.ongoing
    fires = {plan.order.part: plan for plan in page.plans.values() if plan.order.job == "put_out"}
    ordered = ongoing.order.part if ongoing and ongoing.order.job == "put_out" else None
    warnings = [c for c in page.cautions if c.kind in _OF_THE_CREW and not _seen_to(page, c)]
    # Reloading is no cause for alarm, and the words on the exchange tell of it if no other gun is ready.
    loading = {c: c.part for c in warnings if c.part and c.reason == "crew_busy" and sheet.set.get(c.part)}
    busy = _work(page)
    if loading and not prospects.only_loading(page.outlook, sheet):
        busy.append(crew_work.loading_text(t, loading.values()))
    harm = " ".join(situation.harm_lines(t, work(ship, sheet, []), told=_stuck(page)))
    return [
        *(f"🔥 {line}" for line in crew_work.fire_lines(t, ship, sheet, fires, ordered)),
        *warning_lines(page, [caution for caution in warnings if caution not in loading]),
        *([f"🔧 {harm}"] if harm else []),
        *(small(line) for line in busy if line),
    ]


def _work(page: Page) -> list[str]:
    """Tell how the crew's order is going, unless a fire's line does, or else the hands' single jobs."""
    plan = page.ongoing
    if plan is None:
        return list(crew_work.by_hand_lines(page.t, page.sheet))
    # To keep clear of a rock, a round may open with the sails as they were.
    put_off = plan.sheet.set != page.sheet.set
    return (
        [] if plan.order.job == "put_out" or put_off else [crew_work.progress_text(page.t, page.ship, plan)]
    )


def whole_report(page: Page) -> list[str]:
    """Tell what the first page leaves to its picture: every ship, the exact odds and the weather."""
    t, position, ship = page.t, page.position, page.ship
    kind = _class(t, page.state.match, ship)
    own = [t("Your ship's class is {kind}.", kind=kind)] * bool(kind)
    own += [t("You fly for {team}.", team=team_name(t, ship.team))] * ship.in_team
    others = [
        situation.ship_text(t, other, ship.at, _with_class(page, other))
        for other in position.aloft()
        if other.id != ship.id
    ]
    told = [" ".join(own), *others, weather.weather_line(t, position)]
    return [*odds_lines(page), *(small(line) for line in told if line)]


def odds_lines(page: Page) -> list[str]:
    t = page.t
    exact = list(prospects.odds_lines(t, page.exchanges, page.name))
    return exact or [prospects.exchange_text(t, page.outlook, page.sheet, page.exchanges, page.name)]


def warning_lines(page: Page, cautions: Sequence[Caution]) -> list[str]:
    stakes = partial(page.goal.stakes, page.ship)
    return [f"⚠️ {line}" for line in caution_lines(page.t, cautions, page.name, stakes)]


def class_and_team(t: Words, state: PanelState) -> str:
    """Name the class and team of the captain's ship; empty in a classic battle without teams."""
    ship = state.match.sky.ship(state.seat.ship)
    team = team_name(t, ship.team) if ship.in_team else ""
    return ", ".join(filter(None, [_class(t, state.match, ship), team]))


def _stuck(page: Page) -> list[Part]:
    """Return which of the helm and the furnace cannot be worked. A lesson may keep its furnace cold."""
    return [part for part in _STEERED_BY[: 1 if page.framing.staged else 2] if not page.can_turn(part)]


def _seen_to(page: Page, caution: Caution) -> bool:
    """Whether a warning is about a fire that the crew's order will put out in time."""
    plan = page.ongoing
    if not (plan and plan.rounds and plan.order.job in AT_A_PART):
        return False
    return caution.kind in ("douse_holds", "fire_fells") and caution.part == plan.order.part


def _last_round(page: Page) -> str:
    t, scene, ship_id = page.t, page.state.last_round, page.ship.id
    if scene is None:
        return ""
    name = partial(who, t, in_round(page.names, page.position.round - 1))
    told = [situation.last_round_text(t, scene.events, ship_id, name)]
    if ship_id in scene.absences.flown:
        told.insert(0, t("The AI flew your ship."))
    elif ship_id in scene.absences.late:
        told.insert(0, t("Your saved draft was played."))
    return " ".join([f"**{t('Last round')}:**", *filter(None, told)]) if any(told) else ""


def _team(page: Page) -> Iterator[str]:
    t, state = page.t, page.state
    by_ai = []
    for mate in page.position.mates(page.ship):
        if sheet := state.mate_sheets.get(mate.id):
            ready = any(seat.this_round.ready for seat in state.match.seats if seat.ship == mate.id)
            plan = prospects.plan_text(t, look_ahead(page.position, mate.id, sheet), sheet, page.name)
            yield f"🤝 {plan}" + (f" {t('They are ready.')}" if ready else "")
        else:
            by_ai.append(page.name(mate.id))
    if by_ai:
        yield "🤝 " + t.plural(
            "{who} is on your side, and is flown by the AI.",
            "{who} are on your side, and are flown by the AI.",
            len(by_ai),
            who=listed(t, by_ai),
        )
    for ship_id, draft in {**state.mates, page.ship.id: state.draft}.items():
        if draft.note:
            writer = t("You") if ship_id == page.ship.id else page.name(ship_id)
            if draft.note.round < state.match.round:
                writer = t("{who}, last round", who=writer)
            yield f"💬 {writer}: {plain(draft.note.text, MAX_NOTE)}"


def _with_class(page: Page, ship: Ship) -> str:
    kind = _class(page.t, page.state.match, ship)
    return f"{page.name(ship.id)} ({kind})" if kind else page.name(ship.id)


def _class(t: Words, match: Match, ship: Ship) -> str:
    """Name a ship's class; empty where every ship is the plain one."""
    if not any(other.ship_class for other in match.sky.ships):
        return ""
    return plain(class_name(t, ship.ship_class, match.options.scenario))
