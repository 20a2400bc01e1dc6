"""The chart of a battle in which fallen ships return: each team's score over time, with every fall."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from bot.engine.ending import as_judged
from bot.engine.position import Sky
from bot.engine.record import Record, falls, places, rounds_downed
from bot.model.review import Review
from bot.render.pictures import alt_text
from bot.render.pictures.goal import team_sign
from bot.render.pictures.page import BAND, LETTER, TEXT, WIDTH, centred_key, page
from bot.render.pictures.review.timeline import AXIS, LEFT, RIGHT, START, Timeline, apart, ending
from bot.render.sprites.icons import badge, emblem, splash, spot
from bot.render.sprites.markers import swatch
from bot.render.toolkit.canvas import Box, Canvas, Mark
from bot.render.toolkit.fonts import printed_name, width
from bot.render.toolkit.palette import CREAM, FADED, INK, RED, TAN, Colour, livery, mix
from bot.render.toolkit.pen import Point
from bot.text.catalogue import Words
from bot.text.names import Names, called
from bot.text.terms import listed, number_text

_PLOT = Box(START, BAND + 22, RIGHT - 56, BAND + 382)
_ROW = 42
_STEPS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)
_MOST_RULES = 7


def paint(t: Words, review: Review, record: Record, names: Names) -> Canvas:
    line = replace(Timeline.of(review, review.turning_points), right=_PLOT.right)
    sky, after = as_judged(record.last_sky(), record.rounds[-1].events), ending(t, review, record, names)
    fell, table = rounds_downed(record), _PLOT.bottom + AXIS + 50
    foot = table + _ROW * len(sky.ships)
    canvas = page(
        (WIDTH, round(foot) + 18 + 36 * bool(after)), t.within("review", "The score, round by round")
    )
    _draw_plot(canvas, record, sky, line, fell)
    line.draw_numbers(t, canvas, _PLOT.bottom)
    key = [(swatch(26, RED, INK), t.within("key", "turning point"))] * bool(line.marked)
    key += [(splash(28), t.within("key", "a fall"))] * any(fell.values())
    centred_key(canvas, key, _PLOT.bottom + AXIS + 22)
    _draw_table(t, canvas, table, record, sky, fell, names)
    if after:
        canvas.text((WIDTH / 2, foot + 20), after, TEXT, align=0.5, room=RIGHT - LEFT)
    return canvas


def _scores(record: Record, team: str, line: Timeline) -> list[int]:
    """The team's points before the first round and after each. The last has what conceding then cost."""
    skies = {played.round: played.position for played in record.rounds}
    earlier = [skies.get(number - 1, record.setup).points(team) for number in line.rounds]
    return [*earlier, record.last_sky().points(team)]


def _colour(sky: Sky, team: str) -> Colour:
    return livery(next(ship.id for ship in sky.ships if ship.team == team)).colour


def _draw_plot(
    canvas: Canvas, record: Record, sky: Sky, line: Timeline, fell: Mapping[str, Sequence[int]]
) -> None:
    scores = {team: _scores(record, team, line) for team in sky.teams()}
    low, high = (pick(0, *(pick(each) for each in scores.values())) for pick in (min, max))
    step = next((step for step in _STEPS if high - low < step * _MOST_RULES), _STEPS[-1])

    def y(points: float) -> float:
        return _PLOT.bottom - 20 - (points - low) / max(1, high - low) * (_PLOT.size[1] - 40)

    canvas.fill(_PLOT, CREAM, 0.7)
    canvas.fill(_PLOT._replace(top=y(0)), TAN, 0.6)
    line.tint_marked(canvas, _PLOT.top, _PLOT.bottom)
    for points in range(-(-low // step) * step, high + 1, step):
        canvas.fill(Box(START, y(points) - 1, _PLOT.right, y(points) + 1), TAN if points else FADED)
        canvas.text((START - 10, y(points)), number_text(points), TEXT, FADED, align=1, face="Semibold")
    # Each line is a little off its true height, so that teams on equal points do not hide each other.
    courses: dict[str, list[Point]] = {
        team: [(line.x(n), y(points) + 3 * (seat - (len(scores) - 1) / 2)) for n, points in enumerate(each)]
        for seat, (team, each) in enumerate(scores.items())
    }
    for team, course in courses.items():
        for ink, thickness in ((mix(_colour(sky, team), INK, 0.6), 8), (_colour(sky, team), 5)):
            for start, end in pairwise(course):
                canvas.line(start, end, ink, thickness)
    for ship in sky.ships:
        for number in (number for number in fell[ship.id] if number in line.rounds):
            at = courses[ship.team][line.rounds.index(number) + 1]
            canvas.put(spot(34, _colour(sky, ship.team)), at)
            canvas.put(splash(24), at)
            canvas.marks.append(Mark("sign", Box.around(at, 34, 34), f"fall {ship.id} {number}"))
    ends = sorted((course[-1][1], team) for team, course in courses.items())
    heights = apart([level for level, _ in ends], LETTER + 2, _PLOT.top, _PLOT.bottom)
    for (level, team), height in zip(ends, heights, strict=True):
        canvas.line((_PLOT.right + 14, level), (RIGHT - LETTER / 2, height), _colour(sky, team), 3)
        canvas.put(team_sign(sky, team, LETTER), (RIGHT - LETTER / 2 + 4, height))


def _draw_table(
    t: Words,
    canvas: Canvas,
    top: float,
    record: Record,
    sky: Sky,
    fell: Mapping[str, list[int]],
    names: Names,
) -> None:
    """List the ships by place, each with its falls, and each team's first with the team's points."""
    place = places(record) if sky.outcome else {team: -sky.points(team) for team in sky.teams()}
    y = top + _ROW / 2
    for team in sorted(sky.teams(), key=place.__getitem__):
        canvas.fill(Box(LEFT, y - _ROW / 2, RIGHT, y - _ROW / 2 + 2), TAN)
        ships = [ship for ship in sky.ships if ship.team == team]
        middle = y + (len(ships) - 1) * _ROW / 2
        canvas.text((RIGHT - 4, middle), number_text(sky.points(team)), 32, align=1, face="Black")
        if ships[0].in_team:
            canvas.put(emblem(team, 32), (RIGHT - 92, middle))
        for ship in ships:
            fate = t.plural("{n} fall", "{n} falls", len(fell[ship.id])) if fell[ship.id] else ""
            fate = fate if ship.aloft else t.within("review", "conceded")
            canvas.text((RIGHT - 120, y), fate, TEXT, FADED, align=1, face="Semibold")
            canvas.put(badge(ship.id, LETTER, not ship.aloft), (LEFT + LETTER / 2, y + 1))
            room = RIGHT - 180 - LEFT - width(fate, TEXT, "Semibold")
            canvas.text((LEFT + LETTER + 8, y), printed_name(t, names, ship.id), TEXT, room=room)
            y += _ROW


def describe(t: Words, review: Review, record: Record, names: Names) -> str:
    sentences = [
        t.within("alt", "Chart of the score, round by round."),
        t.within("alt", "Points: {score}.", score=alt_text.score(t, record.last_sky(), names)),
        *Timeline.of(review, review.turning_points).tell_turning_points(t),
    ]
    for ship_id, rounds in rounds_downed(record).items():
        name = called(t, names, ship_id)
        if rounds:
            sentences.append(
                t.plural(
                    "{ship} falls in round {rounds}.",
                    "{ship} falls in rounds {rounds}.",
                    len(rounds),
                    ship=name,
                    rounds=listed(t, [str(number) for number in rounds]),
                )
            )
        number, last = falls(record).get(ship_id, (0, None))
        if last and last.cause == "conceded":
            sentences.append(t.within("alt", "{ship} concedes in round {n}.", ship=name, n=number))
    return " ".join(sentences)
