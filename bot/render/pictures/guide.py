"""An illustration for each page of the rules guide. The scenes are played by the engine."""

from collections.abc import Callable
from dataclasses import replace

from PIL.Image import Image

from bot.engine.compass import DIRECTIONS, Direction, Square
from bot.engine.dice import ScriptedDice
from bot.engine.events import Event, Shot
from bot.engine.gunnery import D20, fire_guns, harm
from bot.engine.movement import move_ships, sail_alone, sail_speed
from bot.engine.parts import GUNS, PARTS, PerPart, per_part
from bot.engine.position import Board, HouseRules, Position, Ship, Sky, Weather
from bot.render.pictures import action
from bot.render.pictures.board import paint_chart
from bot.render.pictures.broadsides import Arcs
from bot.render.pictures.chart import View, draw_grid, draw_rocks, open_sky
from bot.render.pictures.deck_plan import Plan, draw_card, draw_named_tile
from bot.render.pictures.dice import draw_shot
from bot.render.pictures.instruments import wind_rose
from bot.render.pictures.own_deck import large_plan
from bot.render.pictures.page import BAND, FRAME, TEXT, WIDTH, centred_key, page
from bot.render.sprites.airship import Looks, airship, degrees
from bot.render.sprites.deck_parts import cross, damage_chip, fitting, hand
from bot.render.sprites.dice import die
from bot.render.sprites.icons import arrow, burst, drop, flame, hammer, pointer, spot
from bot.render.sprites.side_view import outline_of
from bot.render.sprites.weather import TINTS, weather_sign
from bot.render.toolkit.canvas import Box, Canvas, Mark, Picture
from bot.render.toolkit.palette import BLUE, CREAM, FADED, GOLD, INK, NIGHT, TAN
from bot.render.toolkit.pen import polar
from bot.text.catalogue import Words
from bot.text.guide import TOPICS, Game
from bot.text.terms import capital, short_setting_name, weather_name

_ACROSS = WIDTH - 2 * FRAME


def draw_guide(t: Words, topic: str, sky: Sky | None = None, ship_class: str | None = None) -> Picture:
    """Illustrate a topic under the rules of `sky`, or the classic ones, for a ship of this class."""
    canvas = paint_guide(t, topic, sky, ship_class)
    alt = {
        "basics": t.within(
            "alt", "Two airships sail past each other and one fires. Below, the three turns of a round."
        ),
        "crew": t.within("alt", "A deck plan with its eight parts named, and the crew that each card needs."),
        "sailing": t.within(
            "alt", "Where each helm setting leads, and the speed that full sails add on each heading."
        ),
        "guns": t.within(
            "alt",
            "A ship's two broadsides with the chance to hit by distance, a ship in cover behind a rock, "
            "and the dice of a miss and a hit.",
        ),
        "damage": t.within(
            "alt", "The part that each face of the d8 hits, and the damage and fire for each face of the d6."
        ),
        "weather": t.within("alt", "The kinds of weather card, with gun range and wind strength."),
    }
    return canvas.picture("guide", alt[topic])


def paint_guide(t: Words, topic: str, sky: Sky | None = None, ship_class: str | None = None) -> Canvas:
    if topic not in _PAGES:
        raise ValueError(f"no guide picture for {topic!r}: the topics are {', '.join(TOPICS)}")
    return _PAGES[topic](t, Game(sky.rules, sky.ruleset, ship_class) if sky else Game(HouseRules()))


def _ship(ship_id: str, at: Square, heading: Direction, cards: PerPart) -> Ship:
    return Ship(id=ship_id, at=at, heading=heading, crew=per_part(), cards=per_part(cards))


def _own_ship(game: Game, cards: PerPart) -> Ship:
    return replace(_ship("A", (0, 0), "N", cards), ship_class=game.ship_class, numbers=game.ship)


def _scene(game: Game, rocks: set[Square], *ships: Ship) -> Position:
    """A position in which the first ship is of the reader's class, and the guns reach as far as they can."""
    cards = game.weather
    active = max(cards, key=lambda card: cards[card].gun_range)
    return Position(
        rules=game.rules,
        ruleset=game.ruleset,
        board=Board(rocks=frozenset(rocks)),
        ships=(replace(ships[0], ship_class=game.ship_class), *ships[1:]),
        wind="E",
        weather=Weather(active=active, die=3, next=active, deck=()),
        initiative=tuple(ship.id for ship in ships),
    )


def _volley(position: Position, log: list[Event], *rolls: tuple[int, int]) -> Position:
    """The first ship's loaded guns fire. The rolls go unused if the ruleset's guns do not reach."""
    ready = {ship.id: per_part(dict.fromkeys(GUNS, 1)) for ship in position.ships}
    return fire_guns(position, {}, ready, ScriptedDice(rolls), log)


def _note(canvas: Canvas, y: float, sign: Image, words: str) -> None:
    canvas.put(sign, (54, y))
    canvas.paragraph((104, y), words, TEXT, WIDTH - 120)


def _basics(t: Words, game: Game) -> Canvas:
    canvas = page((WIDTH, 626), t.within("picture", "A round has three turns"))
    furnace = min(3, game.ship.top_furnace)
    position = _scene(
        game,
        {(1, 7), (2, 7), (15, 1)},
        _ship("A", (3, 2), "E", {"furnace": 1, "sails": 2, "starboard_fore": 1, "starboard_aft": 1}),
        _ship("B", (14, 7), "W", {"furnace": furnace, "sails": 1}),
    )
    log: list[Event] = []
    position = move_ships(position, log)
    position = _volley(position, log, (D20, 1), (D20, 19), (8, 3), (6, 4))
    _show(canvas, paint_chart(t, position, log, {}, View((_ACROSS, 340), 36, (-2, -2))))
    steps = (
        (fitting("helm", 1, 54), t.within("picture", "The crew set the cards, douse and repair")),
        (
            hand(True, 54),
            t.within("picture", "Up to {n} crew move to a neighbouring part", n=game.ship.crew_moves),
        ),
        (fitting("starboard_fore", 1, 54), t.within("picture", "All ships move at once, then the guns fire")),
    )
    for number, (sign, words) in enumerate(steps):
        y = 434 + number * 73
        canvas.put(spot(46, NIGHT), (40, y))
        canvas.text((40, y), str(number + 1), 32, GOLD, align=0.5)
        canvas.put(sign, (118, y))
        canvas.paragraph((174, y), words, TEXT, WIDTH - 190)
    return canvas


def _show(canvas: Canvas, chart: Canvas) -> None:
    canvas.inlay(chart, FRAME, BAND)
    canvas.fill(Box(FRAME, BAND + chart.image.height, WIDTH - FRAME, BAND + chart.image.height + 3), NIGHT)


def _crew(t: Words, game: Game) -> Canvas:
    canvas = page((WIDTH, 690), t.within("picture", "Crew needed to turn each card"))
    numbers = game.ship
    ship = _own_ship(
        game, {"furnace": min(2, numbers.top_furnace), "sails": 2, "port_fore": 1, "starboard_fore": 1}
    )
    plan = large_plan(BAND + 6, 440)
    plan.draw_hull(canvas, ship)
    for part in PARTS:
        draw_named_tile(t, canvas, plan.tile(part), ship, part, [hand(True, 44)] * numbers.crew_to_turn(part))
    notes = (
        (drop(38), t.within("picture", "{n} crew douse one fire", n=numbers.crew_to_douse)),
        (hammer(38), t.within("picture", "{n} crew repair one damage", n=numbers.crew_to_repair)),
        (hand(True, 40), t.within("picture", "ready: can fire a gun")),
        (hand(False, 40), t.within("picture", "busy: did a job this round")),
    )
    for row, (sign, words) in enumerate(notes):
        _note(canvas, 526 + row * 43, sign, words)
    return canvas


def _sailing(t: Words, game: Game) -> Canvas:
    canvas = page((WIDTH, 750), t.within("picture", "Speed is furnace plus sails"))
    speed = min(3, game.ship.top_furnace)
    cell = 150 // speed
    view = View((_ACROSS, 290), cell, (_ACROSS // 2 - round(cell * 9.5), 218 - round(cell * 9.5)))
    scene = _scene(game, set(), _ship("A", (9, 9), "N", {"furnace": speed}), _ship("B", (30, 20), "N", {}))
    ship, chart = scene.ship("A"), open_sky(view, scene)
    draw_grid(chart, view, scene.board)
    for helm in game.ship.settings("helm"):
        landed = sail_alone(scene, ship.with_card("helm", helm))
        x, y = view.at(landed.end)
        chart.line(view.at(ship.at), (x, y), INK, 4, (2, 9))
        chart.put(pointer(42, degrees(landed.heading), CREAM), (x, y))
        at = (x + 16 * helm, y + 42) if abs(helm) == 2 else (x + 30 * helm, y - 42)
        chart.text(at, short_setting_name(t, "helm", helm), TEXT, align=0.5, halo=CREAM)
    action.draw_ship(chart, view, ship, 116)
    _show(canvas, chart)
    words = t.within("picture", "The helm turns the ship, then it flies straight")
    canvas.text((WIDTH / 2, 370), words, TEXT, align=0.5, room=WIDTH - 24, face="Semibold")
    canvas.fill(Box(20, 396, WIDTH - 20, 398), FADED, 0.5)

    strength, centre = game.usual_wind, (196, 570)
    canvas.put(wind_rose("E", strength, 100), centre)
    for heading in DIRECTIONS:
        turn = degrees(heading)
        looks = Looks("B", turn, game.ship.settings("sails")[-1], outline=outline_of(game.ship_class))
        canvas.put(airship(looks, 64, letter=0), polar(94, turn, centre))
        added = sail_speed(looks.sails, heading, "E", strength, game.ship)
        canvas.text(polar(152, turn, centre), f"+{added}", 32, INK if added else FADED, align=0.5)
    words = t.within("picture", "What full sails add in a wind of strength {n}", n=strength)
    canvas.paragraph((400, centre[1]), words, TEXT, 220)
    return canvas


def _guns(t: Words, game: Game) -> Canvas:
    position = _scene(
        game,
        {(7, 4)},
        _ship("A", (11, 6), "N", {"starboard_fore": 1, "starboard_aft": 1}),
        _ship("B", (18, 9), "NE", {"sails": 2}),
        _ship("C", (3, 2), "S", {}),
    )
    log: list[Event] = []
    position = _volley(position, log, (D20, 5), (D20, 14), (8, 8), (6, 4))
    shots = [event for event in log if isinstance(event, Shot)]
    canvas = page((WIDTH, 468 + 62 * len(shots)), t.within("picture", "Guns fire to the side"))
    view = View((_ACROSS, 360), 28, (-8, -2))
    broadsides = Arcs(view, position, position.ship("A"))
    chart = open_sky(view, position)
    broadsides.draw(chart, {"port", "starboard"})
    draw_rocks(chart, view, position.board)
    tracers = action.tracers(view, position, log, {each.id: 100 for each in position.ships})
    for tracer in tracers:
        action.draw_tracer(chart, tracer)
    for each in position.ships:
        action.reserve(chart, view, each, 100)
        action.draw_ship(chart, view, each, 100)
    for tracer in tracers:
        action.draw_impact(chart, tracer)
    chart.text((146, 44), t.within("picture", "behind cover"), TEXT, halo=CREAM)
    broadsides.draw_chances(chart, TEXT)
    _show(canvas, chart)
    canvas.text(
        (16, 438), t.within("picture", "The d20 must beat the distance"), TEXT, FADED, room=WIDTH - 30
    )
    for row, shot in enumerate(shots):
        draw_shot(t, canvas, Box(12, 460 + row * 62, WIDTH - 12, 518 + row * 62), shot)
    return canvas


def _damage(t: Words, game: Game) -> Canvas:
    canvas = page((WIDTH, 716), t.within("picture", "Damage and fire"))
    numbers, ship = game.ship, _own_ship(game, {"furnace": 1, "sails": 2})
    canvas.text((166, BAND + 24), t.within("picture", "d8: the part"), TEXT, FADED, align=0.5)
    plan = Plan(Box(16, BAND + 44, 316, BAND + 444))
    plan.draw_hull(canvas, ship)
    for face, part in enumerate(PARTS, 1):
        box = plan.tile(part)
        canvas.plate(box, CREAM, INK, 7, 2)
        draw_card(canvas, ship, part, (box.centre[0], box.top + 22), 36)
        canvas.put(die(8, face, 50), (box.centre[0], box.bottom - 26))
    canvas.text((478, BAND + 24), t.within("picture", "d6: the harm"), TEXT, FADED, align=0.5)
    for face in range(1, 7):
        y = BAND + 12 + face * 66
        damage, fire = harm(face, game.rules, numbers)
        canvas.plate(Box(350, y - 30, 606, y + 30), CREAM, TAN, 10, 2)
        canvas.put(die(6, face, 52), (386, y))
        canvas.put(pointer(18, 90, FADED), (432, y))
        canvas.put(burst(54, damage) if damage else damage_chip("0", TEXT), (484, y))
        if fire:
            canvas.put(flame(48), (550, y))
        canvas.marks.append(Mark("sign", Box(350, y - 30, 606, y + 30), f"{face}: {damage}" + " fire" * fire))
    if game.rules.clock == "turn":
        burning = t.within("picture", "A fire grows to {n}, then does damage every turn", n=numbers.max_fire)
    else:
        burning = t.within("picture", "A fire grows to {n}, then does damage every round", n=numbers.max_fire)
    notes = (
        (cross(44), t.within("picture", "At {n} damage a part is disabled", n=numbers.disabled_at)),
        (
            airship(Looks.of(replace(ship, aloft=False)), 60, letter=0),
            t.within("picture", "At {n} damage in one part the ship falls", n=numbers.durability),
        ),
        (flame(52), burning),
    )
    for row, (sign, words) in enumerate(notes):
        _note(canvas, 534 + row * 69, sign, words)
    return canvas


def _weather(t: Words, game: Game) -> Canvas:
    foot = BAND + 46 + 68 * len(game.weather)
    canvas = page((WIDTH, foot + 130), t.within("picture", "The weather cards"))
    reach, wind = 446, 530
    canvas.text((reach, BAND + 24), t.within("column", "range"), TEXT, FADED, align=0.5, face="Semibold")
    canvas.text((wind + 8, BAND + 24), t.within("column", "wind"), TEXT, FADED, align=0.5, face="Semibold")
    for row, (card, conditions) in enumerate(game.weather.items()):
        y = BAND + 78 + row * 68
        canvas.plate(Box(12, y - 32, WIDTH - 12, y + 32), CREAM, TAN, 10, 2)
        canvas.plate(Box(16, y - 28, 96, y + 28), TINTS[card], INK, 8, 2)
        canvas.put(weather_sign(card, 50), (56, y))
        end = canvas.text((106, y), capital(weather_name(t, card)), 30)
        end = canvas.text((end + 8, y), f"×{conditions.copies}", TEXT, FADED, face="Semibold")
        if conditions.wet:
            canvas.put(drop(36), (end + 24, y))
        canvas.text((reach, y), str(conditions.gun_range), 34, align=0.5)
        canvas.text((wind + 8, y), str(conditions.wind_strength), 34, align=0.5)
        if conditions.shifts_wind:
            canvas.put(arrow(42, 45, BLUE), (WIDTH - 52, y))
    key = [
        (drop(32), t.within("picture", "holds fires back")),
        (arrow(38, 45, BLUE), t.within("picture", "shifts the wind")),
    ]
    centred_key(canvas, key, foot + 24)
    if game.rules.clock == "turn":
        words = t.within("picture", "The die counts the turns until the forecast takes over")
    else:
        words = t.within("picture", "The die counts the rounds until the forecast takes over")
    _note(canvas, foot + 84, die(6, 3, 56), words)
    return canvas


_PAGES: dict[str, Callable[[Words, Game], Canvas]] = dict(
    zip(TOPICS, (_basics, _crew, _sailing, _guns, _damage, _weather), strict=True)
)
