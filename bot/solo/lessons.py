"""The five lessons. A scenario file gives each its start, title and goal; here are its test and its hints."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from importlib import resources
from typing import Literal

from bot.engine.events import Fell, Shot
from bot.engine.parts import GUNS
from bot.engine.position import Position
from bot.engine.standing_orders import CrewOrder
from bot.matches.history import Scene
from bot.model.match import Match
from bot.scenarios import Scenario, parse_scenario
from bot.store.drafts import Draft
from bot.text.catalogue import later

LEARNER, OTHER = "A", "B"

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

    @cached_property
    def scenario(self) -> Scenario:
        file = resources.files("bot.scenarios") / "lessons" / f"{self.number}-{self.file}.toml"
        return parse_scenario(file.read_text("utf-8"))

    def verdict(self, scene: Scene) -> Verdict | None:
        """Judge the lesson by the round that was played last. None while it goes on."""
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
    if not (draft.sheet.moves or any(position.ship(LEARNER).crew[gun] for gun in GUNS)):
        return later(
            "One hit will do, but nobody is at your guns. Give the crew an order, or ask the **First mate**."
        )
    return later("Pick a helm line where you can hit, or ask the **First mate**. Then tap **Ready**.")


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
    )
}


def lesson_of(match: Match) -> Lesson | None:
    return LESSONS[match.solo.number] if match.solo and match.solo.kind == "lesson" else None
