"""The beacon, in words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.engine.compass import Square
from bot.engine.events import Event, Scored
from bot.engine.goals import Beacon
from bot.engine.position import Ship
from bot.text.catalogue import Words
from bot.text.goals.wording import Wording, sentences
from bot.text.terms import listed


def beacon_summary(t: Words, beacon: Beacon) -> str:
    return t.plural(
        "A beacon scores a point a round for each team in its area, and {n} point wins.",
        "A beacon scores a point a round for each team in its area, and {n} points win.",
        beacon.goal,
    )


@dataclass(frozen=True)
class BeaconWording(Wording):
    beacon: Beacon

    def introduction(self, ship: Ship, *, first_time: bool) -> str:
        t = self.t
        return t("You command this airship. Hold the beacon, or shoot the enemy down.") if first_time else ""

    def task(self, ship: Ship, landing: Square) -> str:
        t, points = self.t, self.sky.points
        rival = max((enemy.team for enemy in self.sky.enemies(ship)), key=points)
        return sentences(
            t.plural(
                "It takes {n} point at the beacon to win.",
                "It takes {n} points at the beacon to win.",
                self.beacon.goal,
            ),
            t(
                "You have {yours}, and {who} has {theirs}.",
                yours=points(ship.team),
                who=self.side(rival),
                theirs=points(rival),
            )
            if points(ship.team) or points(rival)
            else t("Nobody has scored yet."),
            self.course_end(ship, landing),
        )

    def course_end(self, ship: Ship, landing: Square) -> str:
        if gap := self.gap(ship, landing):
            return self.t.plural(
                "This course ends {n} square from the beacon.",
                "This course ends {n} squares from the beacon.",
                gap,
            )
        return self.t("This course ends at the beacon.")

    def helm_note(self, ship: Ship, landing: Square) -> str:
        return self.t("at the beacon") if self.beacon.holds(landing) else ""

    def helm_sentence(self, ship: Ship, landing: Square) -> str:
        return self.course_end(ship, landing)

    def team_note(self, team: str) -> str:
        return f"🚩 {self.sky.points(team)}/{self.beacon.goal}"

    def news(self, events: Sequence[Event]) -> Iterator[str]:
        t = self.t
        if teams := [self.side(event.team) for event in events if isinstance(event, Scored)]:
            yield sentences(
                "🚩",
                t.plural(
                    "{teams} scores at the beacon.",
                    "{teams} score at the beacon.",
                    len(teams),
                    teams=listed(t, teams),
                ),
                # The verdict gives a final score.
                "" if self.sky.outcome else t("The score is {score}.", score=self.score(self.sky.teams())),
            )

    def final_standing(self, events: Sequence[Event]) -> Iterator[str]:
        t, sky = self.t, self.sky
        winner = sky.outcome.winner if sky.outcome else None
        fallen = set(self.sky.teams()) - {ship.team for ship in sky.aloft()}
        outscored = winner and any(sky.points(team) >= max(sky.points(winner), 1) for team in fallen)
        yield sentences(
            "🚩",
            t("The final score is {score}.", score=self.score(self.sky.teams())),
            t("Only a side that is still aloft can win, whatever its points.") if outscored else "",
        )

    def guide_lines(self, durability: int) -> Iterator[str]:
        (left, top), (right, bottom) = self.beacon.corners
        yield self.first_round_tip()
        yield self.t(
            "The **beacon** is the marked area of {width} × {height} squares. A side with a ship in it "
            "scores a point a round, and wins by leading with {goal} or more.",
            width=right - left + 1,
            height=bottom - top + 1,
            goal=self.beacon.goal,
        )
        yield self.t(
            "The last side aloft wins too. After round {limit}: most points, most ships aloft, least damage.",
            limit=self.limit,
        )
