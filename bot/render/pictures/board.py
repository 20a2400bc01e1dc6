"""The board that the channel sees after each round."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from PIL.Image import Image

from bot.engine.compass import distance
from bot.engine.damage import damage_taken
from bot.engine.ending import as_judged
from bot.engine.events import Collided, Event, HitRock, Sailed, Shot
from bot.engine.parts import PARTS
from bot.engine.position import Position, Ship, Sky, round_number
from bot.render.pictures import action, aftermath, alt_text, goal
from bot.render.pictures.chart import (
    View,
    draw_grid,
    draw_overview,
    draw_rocks,
    frame,
    open_sky,
    ship_lengths,
)
from bot.render.pictures.instruments import draw_conditions, draw_firing_order
from bot.render.pictures.page import BAND, FRAME, LETTER, TEXT, WIDTH, band, draw_key, key_width, page
from bot.render.sprites.goals import halo
from bot.render.sprites.icons import badge, burst, crash, emblem, splash
from bot.render.toolkit.canvas import Box, Canvas, Mark, Picture
from bot.render.toolkit.fonts import printable, printed_name, shortened, width
from bot.render.toolkit.labels import place
from bot.render.toolkit.palette import CREAM, FADED, GOLD, INK, livery
from bot.text.catalogue import Words
from bot.text.names import Names
from bot.text.terms import number_text, team_name

CHART = Box(FRAME, BAND, WIDTH - FRAME, BAND + 500)
_HEADING, _INSTRUMENTS, _ROSTER_ROW = 50, 100, 44
_BURST, _ROLE = 46, 42


def draw_board(t: Words, sky: Sky, events: Sequence[Event], names: Names, *, last: bool = False) -> Picture:
    """Draw the sky, and what happened in it. `sky` is the position after the round of these `events`.

    With `last`, no round follows even though the battle is undecided, as at the end of a lesson.
    """
    canvas = paint_board(t, sky, events, names, last=last)
    title = round_title(t, _round_played(sky), goal.deadline(sky)) + (
        f". {verdict(t, sky, names)}" if sky.outcome else ""
    )
    return canvas.picture("board", alt_text.board(t, title, sky, events, names, last=last))


def round_title(t: Words, number: int, last: int | None = None) -> str:
    if number <= 0:
        return t.within("picture", "The battle begins")
    if last:
        return t.within("picture", "Round {n} of {last}", n=number, last=last)
    return t.within("picture", "Round {n}", n=number)


def verdict(t: Words, sky: Sky, names: Names) -> str:
    """Who has won a finished battle, in a few words."""
    winner = sky.outcome.winner if sky.outcome else None
    if winner is None:
        return t.within("picture", "A draw")
    alone = any(ship.id == winner for ship in sky.ships)
    name = printed_name(t, names, winner) if alone else printable(team_name(t, winner))
    return t.within("picture", "Victory: {team}", team=shortened(name, TEXT, 280))


def _round_played(sky: Sky) -> int:
    """The number of the round just played. The position holds the next one's, unless the battle is over."""
    return round_number(sky) - (not sky.outcome)


def paint_board(t: Words, sky: Sky, events: Sequence[Event], names: Names, *, last: bool = False) -> Canvas:
    coming = sky if isinstance(sky, Position) and not sky.outcome else None
    heading = round(CHART.bottom) + goal.band_height(sky)
    foot = heading + _HEADING
    footless = last and not sky.outcome  # There is neither a coming round nor a verdict to show.
    below = _INSTRUMENTS if coming else -(-len(sky.ships) // 2) * _ROSTER_ROW + 18
    height = heading + FRAME if footless else foot + below
    canvas = page((WIDTH, height), round_title(t, _round_played(sky), goal.deadline(sky)))
    _key(t, canvas, events)
    view = _frame(sky, events)
    canvas.inlay(paint_chart(t, sky, events, names, view), FRAME, BAND)
    judged = as_judged(sky, events)
    goal.draw_band(t, canvas, CHART.bottom, judged, goal.peoples_side(sky, names))
    if footless:
        return canvas
    band(canvas, heading - 2, _HEADING + 2)
    y = heading + _HEADING / 2 - 1
    if coming:
        canvas.text((16, y), t.within("picture", "Next: round {n}", n=coming.round), TEXT, GOLD)
        draw_firing_order(canvas, coming, (WIDTH - 14 - (50 + 48 * len(sky.aloft())) / 2, y))
        draw_conditions(t, canvas, coming, Box(12, foot + 4, 510, height - 10))
        draw_overview(canvas, Box(518, foot + 9, 624, height - 15), sky, view)
    else:
        words = verdict(t, sky, names) if sky.outcome else _before_the_battle(t, sky)
        canvas.text((WIDTH / 2, y), words, 32, GOLD, align=0.5, room=WIDTH - 30)
        _roster(t, canvas, foot + 6, judged, names)
    return canvas


def _before_the_battle(t: Words, sky: Sky) -> str:
    """Nobody places a mission's crews."""
    if sky.mission:
        return t.within("picture", "The two sides")
    return t.within("picture", "Captains are placing their crews")


def _frame(sky: Sky, events: Sequence[Event]) -> View:
    ships = [*aftermath.fought(sky, events), *_doubles(sky, events).values()] or list(sky.ships)
    squares = [ship.at for ship in ships] + [event.start for event in events if isinstance(event, Sailed)]
    squares += goal.corners(sky)
    nearest = min((distance(one.at, other.at) for one, other in combinations(ships, 2)), default=0)
    closest = {1: 112, 2: 72}.get(nearest, 44)
    # The closer the view, the larger the ships, and the more margin they need.
    longest = max(ship_lengths(frame(sky.board, squares, CHART.size, closest, 60), sky.board, ships).values())
    return frame(sky.board, squares, CHART.size, closest, round(longest * 0.7) + 8)


def _doubles(sky: Sky, events: Sequence[Event]) -> dict[str, Ship]:
    """A returned ship is on the chart twice. This gives each an id that its wreck does not have."""
    return {ship.id: replace(ship, id=f"{ship.id} returned") for ship in aftermath.returned(sky, events)}


def paint_chart(t: Words, sky: Sky, events: Sequence[Event], names: Names, view: View) -> Canvas:
    """The part of the sky in `view`, with the ships, their trails, shots and fresh damage."""
    chart = open_sky(view, sky)
    draw_grid(chart, view, sky.board)
    goal.draw_area(chart, view, sky)
    avoid = draw_rocks(chart, view, sky.board)
    ships, doubles = aftermath.fought(sky, events), _doubles(sky, events)
    lengths = ship_lengths(view, sky.board, [*ships, *doubles.values()])
    view = view.with_room_for([*ships, *doubles.values()], lengths)
    figures = [(view, ship, lengths[ship.id]) for ship in ships]
    for ship_id, double in doubles.items():
        own_view = replace(view, shifts={ship_id: view.shifts.get(double.id, (0, 0))})
        figures.append((own_view, sky.ship(ship_id), lengths[double.id]))
        chart.put(halo(round(lengths[double.id] * 1.3)), view.of(double.id, double.at))
    for event in events:
        if isinstance(event, Sailed):
            action.draw_trail(chart, view, event)
            avoid += action.footprint(view.at(event.start), view.at(event.end))
            if event.ship in lengths:
                avoid += action.draw_wake(chart, view, event, lengths[event.ship])
    for figure in figures:
        action.draw_footing(chart, *figure)
    battle = aftermath.as_fought(sky, events)
    tracers = action.tracers(view, battle, events, lengths)
    for tracer in tracers:
        action.draw_tracer(chart, tracer)
        avoid += action.footprint(tracer.start, tracer.end)
    hulls = [action.reserve(chart, *figure) for figure in figures]
    for figure in figures:
        action.draw_ship(chart, *figure)
    for tracer in tracers:
        action.draw_impact(chart, tracer)
        chart.marks.append(Mark("sign", Box.around(tracer.end, 20, 20), "shot"))
    action.draw_crashes(chart, view, battle, events, 40)
    taken, side = damage_taken(events), goal.peoples_side(sky, names)
    for ship in ships:
        if damage := sum(taken[ship.id, part] for part in PARTS):
            _pin(chart, view, ship, lengths[ship.id], burst(_BURST, damage), f"damage {ship.id} {damage}")
        if role := goal.role_sign(sky, ship, side, _ROLE):
            _pin(chart, view, ship, lengths[ship.id], *role)
    for (_, ship, _), hull in zip(figures, hulls, strict=True):
        _label(chart, ship, hull, _captions(t, sky, ship, names, ship.id in doubles), avoid)
    return chart


def _pin(chart: Canvas, view: View, ship: Ship, length: int, sign: Image, meaning: str) -> None:
    """Draw a sign at the corner of the ship that is farthest from everything else."""
    x, y = view.of(ship.id, ship.at)
    out = max(38, length * 0.38)
    corners = [Box.around((x + dx * out, y + dy * out), *sign.size) for dy in (-1, 1) for dx in (1, -1)]
    others = [mark.box for mark in chart.marks if mark.kind in ("ship", "sign") and mark.text != ship.id]
    box = min(corners, key=lambda box: (not chart.bounds.holds(box), sum(map(box.overlap, others))))
    chart.put(sign, box.centre)
    chart.marks.append(Mark("sign", box, meaning))


def _captions(t: Words, sky: Sky, ship: Ship, names: Names, returned: bool) -> list[str]:
    """What may stand beside a ship, from the longest: its name or the start of it, and its fall or return."""
    name = printed_name(t, names, ship.id)
    captions = [shortened(name, TEXT, room, "Semibold") for room in (180, 110)]
    if not ship.aloft and sky.goal.fall_costs:
        cost = number_text(-sky.goal.fall_costs)
        return [*(f"{caption} {cost}" for caption in captions), cost]
    if ship.aloft and returned:
        back = (t.within("picture", "{ship} is back", ship=caption) for caption in captions)
        return [*back, t.within("picture", "back")]
    return captions


def _label(chart: Canvas, ship: Ship, hull: Box, captions: list[str], avoid: list[Box]) -> None:
    """Draw the first of the captions that has room right beside the ship."""
    others = [mark.box.grown(16) for mark in chart.marks if mark.kind == "ship" and mark.box != hull]
    nearby = [box for box in avoid if box.meets(hull.grown(220))] + others * 4
    for text in dict.fromkeys(captions):
        if box := place(chart, hull, (width(text, TEXT, "Semibold") + 18, 36), ship.id, nearby, 14):
            chart.plate(box, CREAM, livery(ship.id).colour if ship.aloft else FADED, 10, 3)
            chart.text(box.centre, text, TEXT, INK if ship.aloft else FADED, align=0.5, face="Semibold")
            return


def _key(t: Words, canvas: Canvas, events: Sequence[Event]) -> None:
    shots = [event for event in events if isinstance(event, Shot)]
    key = []
    if any(shot.hit for shot in shots):
        key.append((burst(34), t.within("picture", "hit")))
    if not all(shot.hit for shot in shots):
        key.append((splash(24), t.within("picture", "miss")))
    if len(key) < 2 and any(isinstance(event, HitRock | Collided) for event in events):
        key.append((crash(34), t.within("picture", "collision")))
    draw_key(canvas, key, WIDTH - 18 - key_width(key, TEXT), BAND / 2, colour=CREAM)


def _roster(t: Words, canvas: Canvas, top: float, sky: Sky, names: Names) -> None:
    """List all ships by name and team. This takes the place of the coming round when there is none."""
    teams = [ship.team for ship in sky.ships]
    rows = -(-len(teams) // 2)
    for seat, ship in enumerate(sorted(sky.ships, key=lambda ship: teams.index(ship.team))):
        x, y = 18 + seat // rows * 308, top + (seat % rows + 0.5) * _ROSTER_ROW
        if ship.in_team:
            canvas.put(emblem(ship.team, 32), (x + 16, y))
            x += 36
        canvas.put(badge(ship.id, LETTER, not ship.aloft), (x + LETTER / 2, y))
        name = printed_name(t, names, ship.id)
        canvas.text((x + LETTER + 6, y), name, TEXT, INK if ship.aloft else FADED, room=216)
