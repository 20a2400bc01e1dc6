"""What can be said of every goal. The words here are the classic game's, and other goals override some."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from bot.engine.compass import Square, distance
from bot.engine.ending import leader
from bot.engine.events import Event
from bot.engine.position import Ship, Sky, round_number, rounds_left
from bot.text.catalogue import Words
from bot.text.names import Names, side, who
from bot.text.terms import number_text

NEAR_THE_LIMIT = 5  # With this many rounds left, the panel starts to say who leads.


@dataclass(frozen=True)
class Wording:
    """Tells of one sky's goal. A method with nothing to say returns an empty text, or yields nothing."""

    t: Words
    sky: Sky
    names: Names

    # These stand on the panel of `ship`, whose course ends on `landing`.

    def introduction(self, ship: Ship, *, first_time: bool) -> str:
        """Say what the battle is for, while the crew is placed."""
        t = self.t
        return t("You command this airship. Bring the enemy down with your guns.") if first_time else ""

    def task(self, ship: Ship, landing: Square) -> str:
        """Say what wins the battle, and how that stands."""
        t = self.t
        return t("The last team aloft wins.") if ship.in_team else t("The last ship aloft wins.")

    def countdown(self, ship: Ship) -> str:
        """Say how many rounds are left and who would win after them, once that is near."""
        if self.rounds_left > NEAR_THE_LIMIT:
            return ""
        t, ahead, rounds = self.t, leader(self.sky), self.rounds_left_text()
        if ahead.winner is None:
            return f"{rounds} {t('Nobody leads.')}"
        why = {"most_points": t("the most points"), "most_ships": t("the most ships")}.get(
            ahead.reason, t("the least damage")
        )
        if ahead.winner == ship.team:
            return f"{rounds} {t('You lead, with {why}.', why=why)}"
        return f"{rounds} {t('{who} leads, with {why}.', who=self.side(ahead.winner), why=why)}"

    def course_end(self, ship: Ship, landing: Square) -> str:
        """Say how far a course ends from the area that the ship is bound for."""
        return ""

    def helm_note(self, ship: Ship, landing: Square) -> str:
        """Return a few words to follow the name of a helm setting."""
        return ""

    def helm_sentence(self, ship: Ship, landing: Square) -> str:
        """Describe a helm setting that leads to no shot and no crash."""
        return ""

    def stakes(self, ship: Ship, in_rounds: int) -> str:
        """Say what follows if the ship falls in so many rounds, counting this one, unless it is just out."""
        return ""

    def own_return(self, ship: Ship, events: Sequence[Event]) -> str:
        """Tell a captain that their ship fell in these events, and is back."""
        return ""

    # These stand on the posts. `events` are those of the round that left the sky as it is.

    def opening(self) -> str:
        """Give the goal on the battle's first post."""
        return ""

    def next_round(self) -> str:
        """Name the round that the sky opens."""
        return self.t("Next: round {round}", round=round_number(self.sky))

    def team_note(self, team: str) -> str:
        """Return a few words for a team's line in the list of captains."""
        return ""

    def ship_note(self, ship: Ship) -> str:
        """Return a few words for a ship's line in the list of captains."""
        return ""

    def fall_cost(self) -> str:
        """Return the sentence that follows the news of a fall."""
        return ""

    def news(self, events: Sequence[Event]) -> Iterator[str]:
        """Tell what a round did toward the goal."""
        yield from ()

    def final_standing(self, events: Sequence[Event]) -> Iterator[str]:
        """Explain the verdict of a battle that is over."""
        yield from ()

    # These are the first and the last lines of the guide's first page.

    def guide_lead(self, durability: int) -> str:
        return self.t(
            "Bring the enemy down: a ship falls when any one part has {durability} damage.",
            durability=durability,
        )

    def guide_lines(self, durability: int) -> Iterator[str]:
        yield self.first_round_tip()
        yield self.t(
            "The last side aloft wins. After round {limit}, most ships aloft wins, then least damage.",
            limit=self.limit,
        )

    # The goals build their sentences from these.

    @property
    def limit(self) -> int:
        return self.sky.rules.round_limit

    @property
    def rounds_left(self) -> int:
        return rounds_left(self.sky)

    def rounds_left_text(self) -> str:
        return self.t.plural("This is the last round.", "There are {n} rounds left.", self.rounds_left)

    def first_round_tip(self) -> str:
        return self.t(
            "**Your first round:** the panel already lights the furnace and loads the crewed guns. "
            "Check the picture for rocks, steer a little to one side of the enemy, and press **Ready**."
        )

    def who(self, ship_id: str) -> str:
        return who(self.t, self.names, ship_id)

    def side(self, team: str) -> str:
        return side(self.t, self.names, self.sky, team)

    def score(self, teams: Iterable[str]) -> str:
        """List these sides with their points, the most first."""
        ranked = sorted(teams, key=self.sky.points, reverse=True)
        return ", ".join(f"{self.side(team)} {number_text(self.sky.points(team))}" for team in ranked)

    def gap(self, ship: Ship, square: Square) -> int | None:
        """How far a square is from the area that the ship is bound for, if there is one."""
        area = self.sky.goal.bound_for(ship)
        return distance(square, area.nearest(square)) if area else None


class FixedLengthWording(Wording):
    """For a battle that is usually fought to its last round, and so counts its rounds from the start."""

    def countdown(self, ship: Ship) -> str:
        return self.rounds_left_text()

    def next_round(self) -> str:
        return self.t("Next: round {round} of {limit}", round=round_number(self.sky), limit=self.limit)


def sentences(*told: str) -> str:
    return " ".join(filter(None, told))
