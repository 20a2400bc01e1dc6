"""The lessons. A scenario file gives each its start, title and goal; here are its test and its hints."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from importlib import resources
from typing import Literal

from bot.engine.events import Fell, Shot
from bot.engine.exchange import Exchange, helm_choices
from bot.engine.outlook import GunOutlook, look_ahead
from bot.engine.parts import GUNS
from bot.engine.position import Position
from bot.engine.sheet import Sheet
from bot.engine.standing_orders import CrewOrder
from bot.matches.history import Scene
from bot.matches.play.draft_changes import plan_if_ordered
from bot.model.match import Match
from bot.scenarios import Scenario, parse_scenario
from bot.store.drafts import Draft
from bot.text.catalogue import later

LEARNER, OTHER = "A", "B"
LAST_BASIC = 5  # The lessons up to this one teach the game, and the later ones teach what wins.
_RUNNING = 3  # A feat that is asked for in every round must be kept up for so many.
_PORT_GUNS = [gun for gun, side in GUNS.items() if side == "port"]

Verdict = Literal["passed", "failed"]


@dataclass(frozen=True)
class Lesson:
    number: int
    file: str
    rounds: int  # The lesson is failed after so many.
    goal_met: Callable[[Scene], bool]
    hint: Callable[[Position, Draft], str]  # Its text is translated where it is shown.
    moral: str  # This is told once the lesson is passed.
    guns: bool = False  # The other ship matters.
    first_mate: bool = False
    fights_back: bool = False  # If it does not, the other ship gets no orders and stays where it is.
    slip: Callable[[Scene], str | None] = lambda _: None  # It says why a round fails the lesson at once.

    @cached_property
    def scenario(self) -> Scenario:
        file = resources.files("bot.scenarios") / "lessons" / f"{self.number}-{self.file}.toml"
        return parse_scenario(file.read_text("utf-8"))

    def verdict(self, scene: Scene) -> Verdict | None:
        """Judge the lesson by the round that was played last. None while it goes on."""
        if scene.told and self.slip(scene):
            return "failed"
        if self.goal_met(scene):
            return "passed"
        return "failed" if scene.sky.outcome or scene.opens > self.rounds else None


def _at_the_beacon(scene: Scene) -> bool:
    return scene.sky.points(LEARNER) > 0


def _scored_a_hit(scene: Scene) -> bool:
    return any(isinstance(event, Shot) and event.ship == LEARNER and event.hit for event in scene.events)


def _fire_is_out(scene: Scene) -> bool:
    ship = scene.sky.ship(LEARNER)
    return ship.aloft and not any(ship.fire.values())


def _shot_down(scene: Scene) -> bool:
    falls = [event for event in scene.events if isinstance(event, Fell)]
    return any(fall.ship == OTHER and fall.cause in ("guns", "fire") for fall in falls)


def _kept_it_up(scene: Scene) -> bool:
    """Whether the last round is over. A slip in any round would have ended the lesson."""
    return scene.told == _RUNNING


def _broke_off_firing(scene: Scene) -> str | None:
    fired = {event.gun for event in scene.events if isinstance(event, Shot) and event.ship == LEARNER}
    return None if fired.issuperset(_PORT_GUNS) else later("**Not this time:** a port gun did not fire.")


def _was_outguessed(scene: Scene) -> str | None:
    fired = {event.ship for event in scene.events if isinstance(event, Shot)}
    if OTHER in fired:
        return later("**Not this time:** the enemy got a shot at you.")
    return None if LEARNER in fired else later("**Not this time:** your guns did not fire.")


def _steering_hint(position: Position, draft: Draft) -> str:
    if position.ship(LEARNER).heading == "E":
        return later("In the **Helm** menu pick **45° starboard** (right), then tap **Ready**.")
    return later("The furnace sets your speed: tap **3**. Keep the beacon ahead, then tap **Ready**.")


def _sailing_hint(position: Position, draft: Draft) -> str:
    ship = position.ship(LEARNER)
    if not ship.working("sails"):
        return later("No ship sails into the wind. Tap **Full**, pick **90° port** (left), then **Ready**.")
    if ship.heading != position.wind:
        return later("Sails pull best with the wind behind you. Turn to head east, then tap **Ready**.")
    return later("You are running before the wind. Keep the beacon ahead, and tap **Ready**.")


def _gunnery_hint(position: Position, draft: Draft) -> str:
    if position.round == 1:
        return later("Your crew load the guns by themselves, which takes a round. Tap **Ready**.")
    return later(
        "Guns fire by themselves, but only to the **sides**. Turn your side to the enemy, then tap **Ready**."
    )


def _fire_hint(position: Position, draft: Draft) -> str:
    if (
        CrewOrder("put_out", "sails") in draft.crew_orders
        or draft.sheet.douse.count("sails") == position.ship(LEARNER).fire["sails"]
    ):
        return later("The crew go on by themselves until the fire is out. Tap **Ready**.")
    return later("Fire grows every round. In the **Crew and guns** menu pick **Put out the fire**.")


def _duel_hint(position: Position, draft: Draft) -> str:
    hands = sum(position.ship(LEARNER).crew[gun] for gun in GUNS)
    # The first mate moves hands for one round only, so the guns can still be short of them in the next.
    if hands < len(GUNS) and not (draft.crew_orders or draft.sheet.moves):
        return later(
            "One hit will do, but your guns need hands. Pick **Man both sides**, or ask the **First mate**."
        )
    if any(exchange.my_shots for exchange in _helm_lines(position, draft).values()):
        return later("Pick the helm line with the best shot, or ask the **First mate**. Then tap **Ready**.")
    return later(
        "No helm line has a shot yet. Steer toward the enemy, or ask the **First mate**. Then **Ready**."
    )


def _reloading_hint(position: Position, draft: Draft) -> str:
    order, guns = CrewOrder("port"), _port_guns(position, draft.sheet)
    if not all(gun.ready for gun in guns):
        ordered = plan_if_ordered(position, position.ship(LEARNER), draft, order).sheet
        if not all(gun.ready for gun in _port_guns(position, ordered)):
            return later("A second hand cannot reach both port guns in time. Tap **Start over**.")
    if not all(gun.ready for gun in guns) or (position.round == 1 and order not in draft.crew_orders):
        return later(
            "A lone hand fires only every other round. In **Crew and guns** pick **Man the port guns**."
        )
    if any(gun.silence for gun in guns):
        return later("Your port guns have no shot. Keep the practice ship on your left, and within range.")
    return later("Both port guns will fire this round. Tap **Ready**.")


def _outguessing_hint(position: Position, draft: Draft) -> str:
    sure = [
        helm
        for helm, exchange in _helm_lines(position, draft).items()
        if all(course.my_guns and not (course.their_guns or course.collision) for course in exchange.courses)
    ]
    if draft.sheet.setting(position.ship(LEARNER), "helm") in sure:
        return later("Whichever speed they pick, you fire and they cannot. Tap **Ready**.")
    if sure:
        return later(
            "Their deck shows nobody at the helm, so they fly straight on. "
            "Pick the helm line where you can hit on **all** courses, and **nobody** can hit you."
        )
    return later("With these orders no helm line is sure. Try another speed, or tap **Start over**.")


def _helm_lines(position: Position, draft: Draft) -> dict[int, Exchange]:
    """The exchange of fire that each line of the helm's menu tells of."""
    return {helm: line.exchanges[0] for helm, line in helm_choices(position, LEARNER, draft.sheet).items()}


def _port_guns(position: Position, sheet: Sheet) -> list[GunOutlook]:
    outlook = look_ahead(position, LEARNER, sheet)
    return [outlook.guns[gun] for gun in _PORT_GUNS]


LESSONS = {
    lesson.number: lesson
    for lesson in (
        Lesson(
            1,
            "under-way",
            4,
            _at_the_beacon,
            _steering_hint,
            later("The helm turns the ship first. Then it flies straight, as fast as the furnace is set."),
        ),
        Lesson(
            2,
            "wind",
            5,
            _at_the_beacon,
            _sailing_hint,
            later("Sails add their speed to the furnace's. It takes two crew to set them."),
        ),
        Lesson(
            3,
            "broadside",
            4,
            _scored_a_hit,
            _gunnery_hint,
            later("A shot hits if a d20 beats the distance, so get close, and side on."),
            guns=True,
        ),
        Lesson(
            4,
            "fire",
            5,
            _fire_is_out,
            _fire_hint,
            later("Two hands only hold a fire that has grown, and four put it out. Give the order early."),
        ),
        Lesson(
            5,
            "duel",
            5,
            _shot_down,
            _duel_hint,
            later("A ship falls when any one part is wrecked. A sound one takes 6 damage there."),
            guns=True,
            first_mate=True,
            fights_back=True,
        ),
        Lesson(
            6,
            "every-round",
            _RUNNING,
            _kept_it_up,
            _reloading_hint,
            later(
                "With two hands at a gun, one loads while the other fires: twice the shots. "
                "The other side is left unmanned, so keep the enemy on this one."
            ),
            guns=True,
            slip=_broke_off_firing,
        ),
        Lesson(
            7,
            "outguess",
            _RUNNING,
            _kept_it_up,
            _outguessing_hint,
            later(
                "Steer for where the enemy can go, not for where they are. "
                "Their deck shows what they can do. "
                "And set your own sails early, as the hard AI does: speed lets you pick your spot."
            ),
            guns=True,
            fights_back=True,
            slip=_was_outguessed,
        ),
    )
}


def lesson_of(match: Match) -> Lesson | None:
    return LESSONS[match.solo.number] if match.solo and match.solo.kind == "lesson" else None
