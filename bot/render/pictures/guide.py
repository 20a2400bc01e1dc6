"""An illustration for each page of the rules guide. The scenes are played by the engine."""

from collections.abc import Callable
from dataclasses import replace

from bot.engine.compass import DIRECTIONS, Direction, Square
from bot.engine.dice import ScriptedDice
from bot.engine.events import Event, Shot
from bot.engine.gunnery import D20, fire_guns, harm
from bot.engine.movement import move_ships, sail_speed
from bot.engine.parts import (
    CREW_TO_DOUSE,
    CREW_TO_REPAIR,
    CREW_TO_TURN,
    DISABLED_AT,
    DURABILITY,
    MAX_FIRE,
    MAX_MOVES,
    PARTS,
    SETTINGS,
    PerPart,
    per_part,
)
from bot.engine.position import WEATHER_CARDS, Board, HouseRules, Position, Ship, Weather
from bot.engine.setup import CREW_PRESETS
from bot.engine.weather import WEATHER
from bot.render.pictures import action
from bot.render.pictures.board import paint_chart
from bot.render.pictures.broadsides import Arcs
from bot.render.pictures.chart import View, draw_grid, draw_rocks, mount, open_sky
from bot.render.pictures.decks import draw_deck, name_parts, tile
from bot.render.pictures.dice import draw_shot
from bot.render.pictures.instruments import draw_weather_card, wind_rose
from bot.render.pictures.page import BAND, TEXT, WIDTH, centred_key, page
from bot.render.sprites.airship import Looks, airship, degrees
from bot.render.sprites.deck_parts import cross, fitting, hand, pips
from bot.render.sprites.dice import die
from bot.render.sprites.icons import burst, flame, pointer, spot
from bot.render.toolkit.canvas import Box, Canvas, Picture
from bot.render.toolkit.palette import CREAM, FADED, GOLD, INK, NIGHT, TAN
from bot.render.toolkit.pen import polar
from bot.text.catalogue import Words
from bot.text.guide import TOPICS
from bot.text.terms import capital, part_name, setting_name

_LEFT, _TOP, _ACROSS = 24, BAND + 16, WIDTH - 48
_FULL_SAILS = SETTINGS["sails"][-1]


def draw_guide(t: Words, topic: str) -> Picture:
    canvas = paint_guide(t, topic)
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
        "weather": t.within("alt", "The seven kinds of weather card, with gun range and wind strength."),
    }
    return canvas.picture("guide", alt[topic])


def paint_guide(t: Words, topic: str) -> Canvas:
    if topic not in _PAGES:
        raise ValueError(f"no guide picture for {topic!r}: the topics are {', '.join(TOPICS)}")
    return _PAGES[topic](t)


def _ship(ship_id: str, at: Square, heading: Direction, cards: PerPart) -> Ship:
    return Ship(id=ship_id, at=at, heading=heading, crew=CREW_PRESETS["balanced"], cards=per_part(cards))


def _scene(rocks: set[Square], *ships: Ship) -> Position:
    return Position(
        board=Board(rocks=frozenset(rocks)),
        ships=ships,
        wind="E",
        weather=Weather(active="fair", die=3, next="rain", deck=()),
        initiative=tuple(ship.id for ship in ships),
    )


def _volley(position: Position, log: list[Event], *rolls: tuple[int, int]) -> Position:
    ready = {ship.id: ship.crew for ship in position.ships}
    return fire_guns(position, {}, ready, ScriptedDice(rolls), log)


def _basics(t: Words) -> Canvas:
    canvas = page((WIDTH, 900), t.within("picture", "A round has three turns"))
    position = _scene(
        {(2, 7), (3, 7), (18, 1)},
        _ship("A", (6, 3), "E", {"furnace": 2, "sails": 2, "starboard_fore": 1, "starboard_aft": 1}),
        _ship("B", (17, 7), "W", {"furnace": 3, "sails": 1}),
    )
    log: list[Event] = []
    position = move_ships(position, log)
    position = _volley(position, log, (D20, 3), (D20, 15), (8, 3), (6, 4))
    mount(canvas, paint_chart(t, position, log, {}, View((_ACROSS, 520), 56, (-4, -4))), _LEFT, _TOP)
    steps = (
        (fitting("helm", 1, 84), t.within("picture", "The crew set the cards, douse and repair")),
        (hand(True, 84), t.within("picture", "Up to {n} crew move to a neighbouring part", n=MAX_MOVES)),
        (fitting("starboard_fore", 1, 84), t.within("picture", "All ships move at once, then the guns fire")),
    )
    for number, (sign, words) in enumerate(steps):
        box = Box(_LEFT + number * 388, 632, _LEFT + number * 388 + 376, 876)
        canvas.plate(box, CREAM, FADED, 12, 2)
        canvas.put(spot(60, NIGHT), (box.left + 46, box.top + 46))
        canvas.text((box.left + 46, box.top + 46), str(number + 1), 40, GOLD, align=0.5)
        canvas.put(sign, (box.centre[0], box.top + 62))
        canvas.paragraph((box.centre[0], box.top + 174), words, TEXT, 340, align=0.5)
    return canvas


def _crew(t: Words) -> Canvas:
    canvas = page((WIDTH, 1040), t.within("picture", "Crew needed to turn each card"))
    cards: PerPart = {"furnace": 2, "sails": 2, "port_fore": 1, "starboard_fore": 1}
    ship = replace(_ship("A", (0, 0), "N", cards), crew=CREW_TO_TURN)
    centre, scale = (WIDTH / 2, BAND + 410), 1.25
    draw_deck(canvas, centre, scale, ship, ship.crew)
    name_parts(
        t,
        canvas,
        centre,
        scale,
        {part: f"{capital(part_name(t, part))}: {CREW_TO_TURN[part]}" for part in PARTS},
    )
    jobs = [
        (flame(48), t.within("picture", "{n} crew douse one fire", n=CREW_TO_DOUSE)),
        (pips(1, 1, 30), t.within("picture", "{n} crew repair one damage", n=CREW_TO_REPAIR)),
    ]
    centred_key(canvas, jobs, 928)
    states = [
        (hand(True, 48), t.within("picture", "ready: can fire a gun")),
        (hand(False, 48), t.within("picture", "busy: did a job this round")),
    ]
    centred_key(canvas, states, 990)
    return canvas


def _sailing(t: Words) -> Canvas:
    canvas = page((WIDTH, 820), t.within("picture", "Speed is furnace plus sails"))
    ship = _ship("A", (4, 7), "N", {"furnace": 3})
    view = View((564, 600), 62, (3, 0))
    far = _ship("B", (30, 20), "N", {})
    chart = open_sky(view, _scene(set(), ship, far))
    draw_grid(chart, view, Board())
    for helm in SETTINGS["helm"]:
        landed = move_ships(_scene(set(), ship.with_card("helm", helm), far), []).ship("A")
        chart.line(view.at(ship.at), view.at(landed.at), INK, 4, (3, 10))
        x, y = view.at(landed.at)
        chart.put(pointer(52, degrees(landed.heading), CREAM), (x, y))
        words = setting_name(t, "helm", helm)
        chart.text((x, y + (52 if abs(helm) == 2 else -52)), words, TEXT, align=0.5, room=180, halo=CREAM)
    action.draw_ship(chart, view, ship, 132)
    chart.put(fitting("furnace", ship.cards["furnace"], 84), (282, 80))
    mount(canvas, chart, _LEFT, _TOP)
    canvas.paragraph(
        (306, 752),
        t.within("picture", "The helm turns the ship, then it flies straight"),
        TEXT,
        540,
        align=0.5,
    )

    strength, centre = WEATHER["fair"].wind_strength, (894, _TOP + 300)
    canvas.put(wind_rose("E", strength, 170), centre)
    for heading in DIRECTIONS:
        turn = degrees(heading)
        canvas.put(airship(Looks("B", turn, _FULL_SAILS), 104), polar(165, turn, centre))
        speed = sail_speed(_FULL_SAILS, heading, "E", strength)
        canvas.text(polar(262, turn, centre), f"+{speed}", 42, INK if speed else FADED, align=0.5)
    words = t.within("picture", "What full sails add in a wind of strength {n}", n=strength)
    canvas.paragraph((centre[0], 752), words, TEXT, 540, align=0.5)
    return canvas


def _guns(t: Words) -> Canvas:
    canvas = page((WIDTH, 1000), t.within("picture", "Guns fire to the side"))
    ship = _ship("A", (11, 7), "N", {"starboard_fore": 1, "starboard_aft": 1})
    position = _scene({(7, 5)}, ship, _ship("B", (19, 10), "NE", {"sails": 2}), _ship("C", (2, 2), "S", {}))
    log: list[Event] = []
    position = _volley(position, log, (D20, 5), (D20, 14), (8, 8), (6, 6))
    view = View((_ACROSS, 640), 44, (-8, -8))
    broadsides = Arcs(view, position, ship)
    chart = open_sky(view, position)
    broadsides.draw(chart, {"port", "starboard"})
    draw_rocks(chart, view, position.board)
    tracers = action.tracers(view, position, log, {each.id: 132 for each in position.ships})
    for tracer in tracers:
        action.draw_tracer(chart, tracer)
    for each in position.ships:
        action.reserve(chart, view, each, 132)
        action.draw_ship(chart, view, each, 132)
    for tracer in tracers:
        action.draw_impact(chart, tracer)
    chart.text(view.at((5.4, 2.6)), t.within("picture", "behind cover"), TEXT, align=0.5, halo=CREAM)
    broadsides.draw_chances(chart, 36)
    mount(canvas, chart, _LEFT, _TOP)
    canvas.text((_LEFT + 6, 768), t.within("picture", "Gunnery: the d20 must beat the distance"), TEXT, FADED)
    for row, shot in enumerate(event for event in log if isinstance(event, Shot)):
        box = Box(_LEFT, 798 + row * 92, _LEFT + _ACROSS, 882 + row * 92)
        canvas.plate(box, CREAM, TAN, 6, 2)
        draw_shot(t, canvas, box, shot)
    return canvas


def _damage(t: Words) -> Canvas:
    canvas = page((WIDTH, 900), t.within("picture", "Damage and fire"))
    ship = replace(
        _ship("A", (0, 0), "N", {"furnace": 1, "sails": 2}),
        crew=per_part(),
        damage=per_part({"sails": DISABLED_AT, "helm": 1, "port_aft": 2}),
    )
    centre, scale = (260, BAND + 440), 1.15
    canvas.text(
        (260, BAND + 38), t.within("picture", "The d8 picks the part"), TEXT, FADED, align=0.5, room=470
    )
    draw_deck(canvas, centre, scale, ship, ship.crew)
    for face, part in enumerate(PARTS, 1):
        box = tile(part, centre, scale)
        canvas.put(die(8, face, 56), (box.centre[0], box.centre[1] + 20))
    canvas.text(
        (850, BAND + 38), t.within("picture", "The d6 gives the harm"), TEXT, FADED, align=0.5, room=620
    )
    for face in range(1, 7):
        x = 850 + (face - 3.5) * 106
        damage, fire = harm(face, HouseRules())
        canvas.plate(Box(x - 49, 150, x + 49, 400), CREAM, TAN, 10, 2)
        canvas.put(die(6, face, 80), (x, 200))
        canvas.put(burst(72, damage), (x, 284))
        if fire:
            canvas.put(flame(60), (x, 358))
    notes = (
        (cross(64), t.within("picture", "At {n} damage a part is disabled", n=DISABLED_AT)),
        (
            airship(Looks.wreck("A", 90), 104),
            t.within("picture", "At {n} damage in one part the ship falls", n=DURABILITY),
        ),
        (flame(84), t.within("picture", "A fire grows to {n}, then does damage every round", n=MAX_FIRE)),
    )
    for row, (sign, words) in enumerate(notes):
        y = 490 + row * 156
        canvas.put(sign, (606, y))
        canvas.paragraph((690, y), words, 36, 480)
    return canvas


def _weather(t: Words) -> Canvas:
    canvas = page((WIDTH, 900), t.within("picture", "The weather cards"))
    for number, card in enumerate(WEATHER_CARDS):
        left, top = _LEFT + 4 + number % 4 * 290, _TOP + number // 4 * 400
        box, conditions = Box(left, top, left + 274, top + 250), WEATHER[card]
        draw_weather_card(t, canvas, box, card)
        canvas.text((box.right - 20, top + 34), f"×{conditions.copies}", TEXT, align=1, halo=CREAM)
        lines = [t.within("picture", "wind strength {n}", n=conditions.wind_strength)]
        lines += [t.within("picture", "shifts the wind")] * conditions.shifts_wind
        lines += [t.within("picture", "holds fires back")] * conditions.wet
        for row, line in enumerate(lines):
            canvas.text(
                (box.centre[0], box.bottom + 28 + row * 38), line, TEXT, align=0.5, room=274, face="Semibold"
            )
    canvas.put(die(6, 3, 96), (1035, 560))
    words = t.within("picture", "The die counts the rounds until the forecast takes over")
    canvas.paragraph((1035, 710), words, TEXT, 260, align=0.5)
    return canvas


_PAGES: dict[str, Callable[[Words], Canvas]] = dict(
    zip(TOPICS, (_basics, _crew, _sailing, _guns, _damage, _weather), strict=True)
)
