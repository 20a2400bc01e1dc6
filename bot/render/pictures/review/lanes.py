"""A larger battle's chart: how near each ship was to falling, and its luck. It claims no winning chances."""

from itertools import pairwise

from PIL import ImageDraw

from bot.engine.position import Ship
from bot.engine.record import Record, falls
from bot.model.review import Review
from bot.render.pictures.page import BAND, LETTER, TEXT, WIDTH, centred_key, draw_key, key_width, page
from bot.render.pictures.review.timeline import AXIS, LEFT, RIGHT, START, Timeline, ending
from bot.render.sprites.dice import die
from bot.render.sprites.icons import badge, emblem, splash
from bot.render.sprites.markers import swatch
from bot.render.toolkit.canvas import Box, Canvas
from bot.render.toolkit.fonts import printed_name, width
from bot.render.toolkit.palette import CREAM, FADED, INK, RED, TAN, livery, mix
from bot.text.catalogue import Words
from bot.text.names import Names, called
from bot.text.review import Dice, verdict_line

_TOP, _ROW = BAND + 42, 44


def paint(t: Words, review: Review, record: Record, names: Names) -> Canvas:
    teams = record.setup.teams()
    ships = [ship for team in teams for ship in record.setup.ships if ship.team == team]
    line = Timeline.of(review, review.turning_points)
    pitch, after = _ROW + (48 if len(ships) > 4 else 72), ending(t, review, record, names)
    bottom = _TOP + pitch * len(ships)
    canvas = page(
        (WIDTH, bottom + AXIS + 52 + 36 * bool(after)),
        t.within("review", "How near each ship was to falling"),
    )
    subtitle = t.within("review", "What was left of its most damaged part")
    canvas.text((WIDTH / 2, BAND + 24), subtitle, TEXT, FADED, align=0.5, room=RIGHT - LEFT, face="Semibold")
    for seat, ship in enumerate(ships):
        top = _TOP + seat * pitch
        _draw_heading(
            t, canvas, ship, printed_name(t, names, ship.id), review.captains[ship.id].verdict.dice, top
        )
        _draw_lane(t, canvas, record, ship.id, line, Box(START, top + _ROW, RIGHT, top + pitch))
    line.draw_numbers(t, canvas, bottom)
    key = [(swatch(26, RED, INK), t.within("key", "turning point"))] * bool(line.marked)
    key += [(splash(28), t.within("key", "out of the battle"))] * bool(falls(record))
    centred_key(canvas, key, bottom + AXIS + 22)
    if after:
        canvas.text((WIDTH / 2, bottom + AXIS + 58), after, TEXT, align=0.5, room=RIGHT - LEFT)
    return canvas


def _draw_heading(t: Words, canvas: Canvas, ship: Ship, name: str, dice: Dice, top: float) -> None:
    lucks = {
        "kind": (6, t.within("review", "good luck")),
        "fair": (3, t.within("review", "average luck")),
        "unkind": (1, t.within("review", "bad luck")),
    }
    (roll, word), y = lucks[dice], top + _ROW / 2 + 3
    key = [(die(6, roll, 32), word)]
    left = RIGHT - key_width(key, TEXT)
    draw_key(canvas, key, left, y, colour=FADED if dice == "fair" else INK)
    canvas.text((START, y), name, TEXT, room=left - START - 16)
    canvas.put(badge(ship.id, LETTER + 6), (LEFT + 30, y + 4))
    if ship.in_team:
        canvas.put(emblem(ship.team, 32), (LEFT + 30, y + 44))


def _strengths(record: Record, ship_id: str, line: Timeline) -> list[int]:
    """The damage that would have felled the ship before the first round, and after each that it flew in."""
    rounds = {played.round: played for played in record.rounds}
    ships = [rounds[line.rounds[0] - 1].position.ship(ship_id)]
    for played in (rounds[number] for number in line.rounds):
        if ships[-1].aloft and ship_id not in played.conceded:
            ships.append(played.position.ship(ship_id))
        else:
            break
    return [ship.damage_to_fall() for ship in ships]


def _draw_lane(t: Words, canvas: Canvas, record: Record, ship_id: str, line: Timeline, box: Box) -> None:
    colour, whole = livery(ship_id).colour, record.setup.ship(ship_id).numbers.durability
    points = [
        (line.x(fought), box.bottom - left / whole * box.size[1])
        for fought, left in enumerate(_strengths(record, ship_id, line))
    ]
    canvas.fill(box, TAN, 0.6)
    ground = [(points[-1][0], box.bottom), (box.left, box.bottom)]
    ImageDraw.Draw(canvas.image).polygon(points + ground, mix(colour, CREAM, 0.4))
    line.tint_marked(canvas, box.top, box.bottom)
    canvas.fill(Box(box.left, box.bottom - 1, box.right, box.bottom + 1), INK)
    for start, end in pairwise(points):
        canvas.line(start, end, mix(colour, INK, 0.5), 4)
    if fall := falls(record).get(ship_id):
        x, y = points[-1]
        canvas.put(splash(28), (min(x, RIGHT - 4), min(max(y, box.top + 10), box.bottom - 10)))
        number, fell = fall
        word = (
            t.within("review", "conceded")
            if fell.cause == "conceded"
            else t.within("review", "fell in round {n}", n=number)
        )
        if x + 24 + width(word, TEXT, "Semibold") < box.right:
            canvas.text((x + 20, box.centre[1]), word, TEXT, face="Semibold")


def describe(t: Words, review: Review, record: Record, names: Names) -> str:
    line = Timeline.of(review, review.turning_points)
    sentences = [t.within("alt", "Chart of how near each ship was to falling, round by round.")]
    sentences += line.tell_turning_points(t)
    fallen = falls(record)
    for ship in record.setup.ships:
        name = called(t, names, ship.id)
        number, fell = fallen.get(ship.id, (0, None))
        if not fell:
            left = _strengths(record, ship.id, line)[-1]
            fate = t.plural(
                "{ship} ends {n} damage from falling.",
                "{ship} ends {n} damage from falling.",
                left,
                ship=name,
            )
        elif fell.cause == "conceded":
            fate = t.within("alt", "{ship} concedes in round {n}.", ship=name, n=number)
        else:
            fate = t.within("alt", "{ship} falls in round {n}.", ship=name, n=number)
        sentences += [fate, verdict_line(t, review.captains[ship.id].verdict, own=False)]
    return " ".join(sentences)
