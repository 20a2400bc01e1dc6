"""What the preview shows, worked out once for all its parts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from bot.engine.choices import card_choices
from bot.engine.compass import Square, distance
from bot.engine.crew import after_sheet
from bot.engine.events import Sailed
from bot.engine.exchange import Spot, exchanges, that_matter
from bot.engine.outlook import Outlook, look_ahead
from bot.engine.position import Position, Ship
from bot.engine.sheet import Sheet


@dataclass(frozen=True)
class Forecast:
    position: Position
    sheet: Sheet
    outlook: Outlook
    plans: Sequence[Outlook]  # These are the team-mates' outlooks.
    enemies: Sequence[Ship]  # The nearest comes first. There are none if the picture is not of a fight.
    spots: Mapping[str, Sequence[Spot]]  # Each enemy can land on these squares.
    in_action: str | None = None  # This enemy is the best target, or else the worst threat.

    @cached_property
    def ship(self) -> Ship:
        """The captain's ship as the round begins."""
        return self.position.ship(self.outlook.ship.id)

    @cached_property
    def deck(self) -> Ship:
        """The captain's ship once the crew have worked and walked."""
        return after_sheet(self.ship, self.sheet)

    @cached_property
    def landed(self) -> Ship:
        """The captain's ship at the end of its course."""
        course = self.outlook.course
        return replace(self.outlook.ship, at=course.end, heading=course.heading)

    @cached_property
    def foe(self) -> Ship | None:
        """The enemy whose deck is shown: the target, or the one that the panel speaks of, or the nearest."""
        return self.position.ship(self.in_action) if self.in_action and not self.sheet.target else self.framed

    @cached_property
    def framed(self) -> Ship | None:
        """The enemy that the view keeps in sight, whatever the helm: the sheet's target, or the nearest."""
        chosen = (enemy for enemy in self.enemies if enemy.id == self.sheet.target)
        return next(chosen, self.enemies[0] if self.enemies else None)

    def distance_to(self, square: Square) -> int:
        """How far a square is from the end of the ship's course."""
        return distance(self.outlook.course.end, square)

    @cached_property
    def foremost(self) -> set[str]:
        """The enemies whose squares nothing may hide: the nearest, and the sheet's target."""
        return {self.enemies[0].id, self.framed.id} if self.framed else set()

    @cached_property
    def others(self) -> list[Ship]:
        """All other ships aloft."""
        return [other for other in self.position.aloft() if other.id != self.ship.id]

    @cached_property
    def other_courses(self) -> dict[int, Sailed]:
        """The helm settings that would take the ship to another square."""
        course = self.outlook.course
        landings = self.outlook.landings.items()
        return {helm: other for helm, other in landings if other.end not in (course.end, course.start)}

    @cached_property
    def legal_helms(self) -> list[int]:
        return list(card_choices(self.ship, self.sheet, "helm"))


def foresee(
    position: Position, ship_id: str, sheet: Sheet, mates: Mapping[str, Sheet], *, fight: bool = True
) -> Forecast:
    """Look ahead for the ship, and for each team-mate that has a legal sheet in `mates`."""
    ship, outlook = position.ship(ship_id), look_ahead(position, ship_id, sheet, mates)
    plans = [look_ahead(position, mate, mates[mate]) for mate in sorted(outlook.planned)]
    if not fight:
        return Forecast(position, sheet, outlook, plans, [], {})
    enemies = sorted(position.enemies(ship), key=lambda enemy: distance(ship.at, enemy.at))
    foreseen = exchanges(position, ship_id, sheet)
    in_action = next((exchange.enemy for exchange in that_matter(foreseen, sheet.target) if exchange), None)
    spots = {exchange.enemy: exchange.spots for exchange in foreseen}
    return Forecast(position, sheet, outlook, plans, enemies, spots, in_action)
