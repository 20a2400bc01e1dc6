"""The melee, in words."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.engine.compass import Square
from bot.engine.ending import as_judged
from bot.engine.events import Event, Returned, Tallied
from bot.engine.goals import Goal
from bot.engine.position import Ship
from bot.text.catalogue import Words
from bot.text.goals.wording import NEAR_THE_LIMIT, FixedLengthWording, sentences
from bot.text.terms import listed, number_text, points_name


def melee_summary(t: Words, melee: Goal, round_limit: int) -> str:
    return t(
        "A hit scores its damage, and a fall costs {cost}. Fallen ships return, and most points "
        "after round {round} win.",
        cost=points_name(t, melee.fall_costs),
        round=round_limit,
    )


class MeleeWording(FixedLengthWording):
    def introduction(self, ship: Ship, *, first_time: bool) -> str:
        return melee_summary(self.t, self.sky.goal, self.limit)

    def task(self, ship: Ship, landing: Square) -> str:
        rule = self.t("Hits score, and the most points win.")
        return sentences(rule, self._standing(ship))

    def stakes(self, ship: Ship, in_rounds: int) -> str:
        if in_rounds < self.rounds_left:
            return self.t("A fall costs {cost}, and you return in the round after.", cost=self._cost)
        return self.t("A fall costs {cost}.", cost=self._cost)

    def own_return(self, ship: Ship, events: Sequence[Event]) -> str:
        if not any(isinstance(event, Returned) and event.ship == ship.id for event in events):
            return ""
        told = self.t("Your ship fell, which cost {cost}. It is back, repaired and loaded.", cost=self._cost)
        return f"🔄 {told}"

    def opening(self) -> str:
        return f"🎯 {melee_summary(self.t, self.sky.goal, self.limit)}"

    def team_note(self, team: str) -> str:
        return f"🎯 {points_name(self.t, self.sky.points(team))}"

    def fall_cost(self) -> str:
        return self.t("That costs {cost}.", cost=self._cost) if self.sky.goal.fall_costs else ""

    def news(self, events: Sequence[Event]) -> Iterator[str]:
        t, tallies = self.t, [event for event in events if isinstance(event, Tallied)]
        told = self._gains(tallies)
        if tallies and not self.sky.outcome:  # The verdict gives a final score.
            told = sentences(
                told, t("The score is {score}.", score=self.score(self.sky.goal.ranks(self.sky)))
            )
        if told:
            yield f"🎯 {told}"
        if back := [self.who(event.ship) for event in events if isinstance(event, Returned)]:
            yield "🔄 " + t.plural(
                "{ships} is back in the battle, as good as new.",
                "{ships} are back in the battle, as good as new.",
                len(back),
                ships=listed(t, back),
            )

    def final_standing(self, events: Sequence[Event]) -> Iterator[str]:
        t, ranks = self.t, self.sky.goal.ranks(as_judged(self.sky, events))
        told = ["🎯"]
        if len(ranks) > 1:
            by_place = sorted(ranks, key=ranks.__getitem__, reverse=True)
            told.append(t("The final score is {score}.", score=self.score(by_place)))
            if gone := [self.side(team) for team in self.sky.teams() if team not in ranks]:
                told.append(t.plural("{who} conceded.", "{who} conceded.", len(gone), who=listed(t, gone)))
        else:
            told.append(t("The final score is {score}.", score=self.score(self.sky.teams())))
            told.append(t("A side that concedes cannot win, whatever its points."))
        yield sentences(*told)

    def guide_lead(self, durability: int) -> str:
        return self.t(
            "This is a **melee**: each hit scores its damage in points, and the most points after round "
            "{limit} win.",
            limit=self.limit,
        )

    def guide_lines(self, durability: int) -> Iterator[str]:
        yield self.t(
            "A ship **falls** when any one part has {durability} damage. That costs {cost}, and the ship "
            "returns for the next round, repaired and loaded, at the berth farthest from its enemies.",
            durability=durability,
            cost=self._cost,
        )
        yield self.t("Fires and collisions score nothing. If points are level, the least damage wins.")

    @property
    def _cost(self) -> str:
        return points_name(self.t, self.sky.goal.fall_costs)

    def _standing(self, ship: Ship) -> str:
        """Set the captain's points beside those of the best enemies."""
        t, points = self.t, self.sky.points
        rivals = dict.fromkeys(enemy.team for enemy in self.sky.enemies(ship))
        own, best = points(ship.team), max(map(points, rivals))
        nearest = [self.side(team) for team in rivals if points(team) == best]
        yours, theirs = points_name(t, own), number_text(best)
        if own > best:
            return t("You lead with {yours}, and the next best is {theirs}.", yours=yours, theirs=theirs)
        if own < best:
            return t.plural(
                "You have {yours}, and {who} leads with {theirs}.",
                "You have {yours}, and {who} lead with {theirs}.",
                len(nearest),
                yours=yours,
                who=listed(t, nearest),
                theirs=theirs,
            )
        return sentences(
            t("Everyone has {yours}.", yours=yours)
            if len(nearest) == len(rivals)
            else t.plural(
                "You share the lead with {who}, on {yours}.",
                "You share the lead with {who}, on {yours}.",
                len(nearest),
                who=listed(t, nearest),
                yours=yours,
            ),
            t("In a tie, the least damage wins.") if self.rounds_left <= NEAR_THE_LIMIT else "",
        )

    def _gains(self, tallies: Sequence[Tallied]) -> str:
        """Say what each side's hits scored, the most first."""
        won = Counter({tally.team: tally.won for tally in tallies if tally.won})
        if not won:
            return ""
        t, ((best, most), *rest) = self.t, won.most_common()
        first = t("{who} scores {points}", who=self.side(best), points=points_name(t, most))
        return listed(t, [first, *(f"{self.side(team)} {n}" for team, n in rest)]) + "."
