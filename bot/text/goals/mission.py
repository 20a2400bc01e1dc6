"""A mission, in words. Polish cannot decline a name, so there each ship is its sentence's subject."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from bot.engine.compass import Square
from bot.engine.events import Ended, Event, Sailed
from bot.engine.goals import Harbour, Mission
from bot.engine.position import Ship
from bot.text.catalogue import Words
from bot.text.goals.wording import FixedLengthWording, sentences
from bot.text.names import Naming
from bot.text.terms import capital, listed, team_name


def mission_summary(t: Words, mission: Mission, round_limit: int, name: Naming = str) -> str:
    task, harbour = _main_task(t, mission, round_limit, name), mission.harbour
    # It goes without saying that a ship must stay aloft if the task cannot be done without it.
    needed = (
        harbour.ships if harbour and harbour.needed == len(harbour.ships) and not mission.holds_out else ()
    )
    if not set(mission.protect) <= set(needed):
        task = t.plural(
            "keep {ships} aloft and {task}",
            "keep {ships} aloft and {task}",
            len(mission.protect),
            ships=listed(t, [name(ship) for ship in mission.protect]),
            task=task,
        )
    return t("{team} must {task}.", team=team_name(t, mission.team), task=task)


def task_of(t: Words, mission: Mission, round_limit: int, sides: Sequence[str]) -> str:
    """Say what wins the mission for the sides that people may fly on."""
    if mission.team in sides:
        return mission_summary(t, mission, round_limit)
    if not mission.protect:
        task = _main_task(t, Mission(team=sides[0], holds_out=not mission.holds_out), round_limit, str)
    elif mission.holds_out:
        task = t("bring down {ships} by round {n}", ships=_some_of(t, 1, mission.protect), n=round_limit)
    else:
        ships = _some_of(t, 1, mission.protect)
        task = t("bring down {ships} or hold out to the end of round {n}", ships=ships, n=round_limit)
    told = t("{team} must {task}.", team=team_name(t, sides[0]), task=task)
    if harbour := mission.harbour:
        return sentences(told, _lost_at(t, harbour, _some_of(t, harbour.needed, harbour.ships)))
    return told


def _lost_at(t: Words, harbour: Harbour, ships: str) -> str:
    return t.plural(
        "You lose if {ships} reaches the harbour.",
        "You lose if {ships} are in the harbour together.",
        harbour.needed,
        ships=ships,
    )


def _main_task(t: Words, mission: Mission, limit: int, name: Naming) -> str:
    harbour = mission.harbour
    if harbour is None and mission.holds_out:
        return t("hold out to the end of round {n}", n=limit)
    if harbour is None:
        return t("bring down every enemy by round {n}", n=limit)
    values = {"ships": _some_of(t, harbour.needed, [name(ship) for ship in harbour.ships]), "round": limit}
    if mission.holds_out:
        return t.plural(
            "bring {ships} into the harbour or hold out to the end of round {round}",
            "bring {ships} into the harbour or hold out to the end of round {round}",
            harbour.needed,
            **values,
        )
    return t.plural(
        "bring {ships} into the harbour by round {round}",
        "bring {ships} into the harbour by round {round}",
        harbour.needed,
        **values,
    )


def _some_of(t: Words, needed: int, ships: Collection[str]) -> str:
    """Name so many of these ships: "A and B", "A or B", or "2 of A, B and C"."""
    *first, last = ships
    if needed == len(ships):
        return listed(t, ships)
    if needed == 1:
        return t.within("ships", "{first} or {last}", first=", ".join(first), last=last)
    return t("{n} of {ships}", n=needed, ships=listed(t, ships))


@dataclass(frozen=True)
class MissionWording(FixedLengthWording):
    mission: Mission

    def introduction(self, ship: Ship, *, first_time: bool) -> str:
        rounds = self.t.plural(
            "The battle lasts at most {n} round.", "The battle lasts at most {n} rounds.", self.limit
        )
        return sentences(self._orders(ship), rounds)

    def task(self, ship: Ship, landing: Square) -> str:
        return sentences(self._orders(ship), self.course_end(ship, landing))

    def course_end(self, ship: Ship, landing: Square) -> str:
        t, gap = self.t, self._to_harbour(ship, landing)
        if not gap:
            return "" if gap is None else t("This course ends in the harbour.")
        return t.plural(
            "This course ends {n} square from the harbour.",
            "This course ends {n} squares from the harbour.",
            gap,
        )

    def helm_note(self, ship: Ship, landing: Square) -> str:
        t, gap = self.t, self._to_harbour(ship, landing)
        if not gap:
            return "" if gap is None else t("in the harbour")
        return t.plural("{n} square from the harbour", "{n} squares from the harbour", gap)

    def stakes(self, ship: Ship, in_rounds: int) -> str:
        return self.t("If you fall, your side loses.") if ship.id in self.mission.protect else ""

    def opening(self) -> str:
        return f"🎯 {self._both_tasks()}"

    def ship_note(self, ship: Ship) -> str:
        notes = ["🛡️ " + self.t("must not fall")] if ship.id in self.mission.protect else []
        if where := self.helm_note(ship, ship.at):
            notes.append(f"⚓ {where}")
        return " · ".join(notes)

    def news(self, events: Sequence[Event]) -> Iterator[str]:
        t, harbour = self.t, self.mission.open_harbour(self.sky)
        if not harbour or self.sky.outcome:
            return
        were_in = {e.ship for e in events if isinstance(e, Sailed) and harbour.holds(e.start)}
        are_in = [ship.id for ship in harbour.arrived(self.sky)]
        if come := [self.who(ship) for ship in are_in if ship not in were_in]:
            yield sentences(
                "⚓",
                t.plural(
                    "{ships} reaches the harbour.",
                    "{ships} reach the harbour.",
                    len(come),
                    ships=listed(t, come),
                ),
                t.plural(
                    "It takes {n} more ship there at the same time.",
                    "It takes {n} more ships there at the same time.",
                    harbour.needed - len(are_in),
                ),
            )
        if gone := [self.who(s.id) for s in harbour.runners(self.sky) if s.id in were_in - set(are_in)]:
            yield "⚓ " + t.plural(
                "{ships} leaves the harbour.", "{ships} leave the harbour.", len(gone), ships=listed(t, gone)
            )

    def final_standing(self, events: Sequence[Event]) -> Iterator[str]:
        if any(isinstance(event, Ended) and event.reason == "protected_fell" for event in events):
            lost = [self.who(ship) for ship in self.mission.protect if not self.sky.ship(ship).aloft]
            yield "🛡️ " + self.t.plural(
                "{ships} had to stay aloft.",
                "{ships} had to stay aloft.",
                len(lost),
                ships=listed(self.t, lost),
            )

    def guide_lead(self, durability: int) -> str:
        return sentences(self.t("This is a **mission**."), self._both_tasks())

    def guide_lines(self, durability: int) -> Iterator[str]:
        t, mission = self.t, self.mission
        yield t(
            "A ship **falls** when any one part has {durability} damage. A side with no ship left loses.",
            durability=durability,
        )
        if mission.harbour:
            yield t.plural(
                "The **harbour** is the marked area. It counts when the ship ends a round in it.",
                "The **harbour** is the marked area. It counts when {n} ships end the same round in it.",
                mission.harbour.needed,
            )

    def _both_tasks(self) -> str:
        t, mission = self.t, self.mission
        task, other = (
            mission_summary(t, mission, self.limit, self.who),
            team_name(t, mission.other_team(self.sky)),
        )
        if not mission.protect:
            return sentences(task, t("{team} must prevent that.", team=other))
        ships = _some_of(t, 1, [self.who(ship) for ship in mission.protect])
        return sentences(
            task, t("{team} must prevent that, and wins at once if {ships} falls.", team=other, ships=ships)
        )

    def _to_harbour(self, ship: Ship, square: Square) -> int | None:
        return self.gap(ship, square) if self.mission.open_harbour(self.sky) else None

    def _orders(self, reader: Ship) -> str:
        """Give a captain their own side's task."""
        own = reader.team == self.mission.team
        return sentences(*map(capital, self._own_orders(reader) if own else self._enemy_orders(reader)))

    def _own_orders(self, reader: Ship) -> Iterator[str]:
        t, mission = self.t, self.mission
        if harbour := self.mission.open_harbour(self.sky):
            yield t.plural(
                "Bring {ships} into the harbour.",
                "Bring {ships} into the harbour together.",
                harbour.needed,
                ships=self._bound(harbour, reader),
            )
            if mission.holds_out:
                yield t("Holding out to the end wins too.")
        else:
            if mission.harbour:
                yield t("Too few ships are left to win at the harbour.")
            yield t("Hold out to the end.") if mission.holds_out else t("Bring down every enemy.")
        if mission.protect:
            yield t("You lose if {ships} falls.", ships=self._named(1, mission.protect, reader))

    def _enemy_orders(self, reader: Ship) -> Iterator[str]:
        t, mission, harbour = self.t, self.mission, self.mission.open_harbour(self.sky)
        if mission.protect:
            yield t("Bring down {ships} to win.", ships=self._named(1, mission.protect, reader))
        elif mission.holds_out:
            yield t("Bring down every enemy.")
        if not (mission.holds_out or mission.protect):
            yield t("Guard the harbour to the end.") if harbour else t("Hold out to the end.")
        if harbour:
            yield _lost_at(t, harbour, self._bound(harbour, reader))
        if mission.protect and not mission.holds_out:
            yield t("You also win when time runs out.")

    def _bound(self, harbour: Harbour, reader: Ship) -> str:
        return self._named(harbour.needed, (ship.id for ship in harbour.runners(self.sky)), reader)

    def _named(self, needed: int, ships: Iterable[str], reader: Ship) -> str:
        """Name so many of these ships to a captain, whose own comes first."""
        own = self.t.within("mission", "your ship")
        in_order = sorted(ships, key=lambda ship: ship != reader.id)
        return _some_of(self.t, needed, [own if ship == reader.id else self.who(ship) for ship in in_order])
