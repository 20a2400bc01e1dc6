"""What the charts share: a column for each round, the numbers under them, and how the battle ended."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from bot.engine.record import Record
from bot.model.review import Review
from bot.render.pictures.page import TEXT, WIDTH
from bot.render.toolkit.canvas import Box, Canvas, Mark
from bot.render.toolkit.fonts import printed_name, shortened, width
from bot.render.toolkit.palette import CREAM, FADED, INK, RED
from bot.text.catalogue import Words
from bot.text.names import Names
from bot.text.terms import listed

LEFT, RIGHT = 20, WIDTH - 20
START = 96  # The first round's column starts here.
AXIS = 42  # This is the height of the rounds' numbers.
_STEPS = (1, 2, 5, 10, 20, 50, 100, 200, 500)


@dataclass(frozen=True)
class Timeline:
    rounds: Sequence[int]
    marked: Sequence[int]  # These rounds stand out.
    right: float = RIGHT  # The last round's column ends here.

    @classmethod
    def of(cls, review: Review, marked: Sequence[int]) -> "Timeline":
        return cls([each.round for each in review.rounds], marked)

    @property
    def pitch(self) -> float:
        return (self.right - START) / len(self.rounds)

    def x(self, rounds_fought: float) -> float:
        return START + rounds_fought * self.pitch

    def middle(self, number: int) -> float:
        return self.x(self.rounds.index(number) + 0.5)

    def tint_marked(self, canvas: Canvas, top: float, bottom: float) -> None:
        for number in self.marked:
            column = Box.around((self.middle(number), (top + bottom) / 2), max(8, self.pitch), bottom - top)
            canvas.fill(column, RED, 0.18)

    def draw_numbers(self, t: Words, canvas: Canvas, top: float) -> None:
        """Number the marked rounds on red plates, and of the others as many as have room."""
        y, wide = top + AXIS / 2 + 2, width(str(self.rounds[-1]), TEXT) + 16
        canvas.text((START - 9, y), t.within("review", "round"), TEXT, FADED, align=1, face="Semibold")
        plates = []
        middles = apart([self.middle(number) for number in self.marked], wide + 2, START - 4, WIDTH - 8)
        for number, x in zip(self.marked, middles, strict=True):
            canvas.line((self.middle(number), top), (x, y - 14), RED, 4)
            plates.append(Box.around((x, y), wide, 32))
            canvas.plate(plates[-1], RED, INK, 9, 2)
            canvas.marks.append(Mark("label", plates[-1], f"marked {number}"))
            canvas.text((x, y), str(number), TEXT, CREAM, align=0.5)
        step = next((step for step in _STEPS if step * self.pitch >= wide), _STEPS[-1])
        for number in (number for number in self.rounds if number % step == 0):
            box = Box.around((self.middle(number), y), wide - 8, 32)
            if box.left > START - 6 and box.right < WIDTH - 8 and not any(map(box.meets, plates)):
                canvas.fill(Box.around((box.centre[0], top + 3), 2, 6), FADED)
                canvas.text(box.centre, str(number), TEXT, FADED, align=0.5, face="Semibold")

    def tell_turning_points(self, t: Words) -> list[str]:
        if not self.marked:
            return []
        rounds = listed(t, [str(number) for number in self.marked])
        return [
            t.plural(
                "The turning point was round {rounds}.",
                "The turning points were rounds {rounds}.",
                len(self.marked),
                rounds=rounds,
            )
        ]


def apart(middles: Sequence[float], gap: float, start: float, end: float) -> list[float]:
    """Move rising places along a line so that they are `gap` apart, and half of that from its ends."""
    forward = accumulate(middles, lambda last, x: max(x, last + gap))
    backward = list(accumulate(middles[::-1], lambda last, x: min(x, last - gap)))[::-1]
    least, most = start + gap / 2, end - gap * (len(middles) - 0.5)
    return [
        min(max((one + other) / 2, least + n * gap), most + n * gap)
        for n, (one, other) in enumerate(zip(forward, backward, strict=True))
    ]


def ending(t: Words, review: Review, record: Record, names: Names) -> str:
    """Say how the battle ended, if that was not in a round that was fought."""
    if record.cancelled:
        return t.within("review", "The match was cancelled.")
    if not record.rounds or (review.rounds and record.rounds[-1].round == review.rounds[-1].round):
        return ""
    if record.rounds[-1].agreed_draw:
        return t.within("review", "The captains agreed to a draw.")
    if conceded := record.rounds[-1].conceded:
        name = shortened(printed_name(t, names, conceded[-1]), TEXT, 340)
        return t.within("review", "{ship} conceded.", ship=name)
    return ""
