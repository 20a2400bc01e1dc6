"""The preview frames the fight, in positions from real battles."""

import random
from dataclasses import replace
from functools import cache
from itertools import pairwise, product

import pytest

from bot.ai import CAPTAINS
from bot.engine.choices import legal_settings, opening_sheet, reach
from bot.engine.compass import DIRECTIONS, distance
from bot.engine.goals import Beacon
from bot.engine.layout import team_ids
from bot.render.pictures.preview import hulls, sky_box
from bot.render.pictures.preview.forecast import foresee
from bot.render.pictures.preview.framing import frame_fight
from bot.render.pictures.preview.labels import draw_labels, draw_wind
from bot.render.pictures.preview.plot import paint_plot
from bot.render.toolkit.canvas import Box
from bot.scenarios import lay_out, shipped
from bot.text.catalogue import words
from tests.engine.skies import played_out
from tests.render.layout import faults, marked
from tests.render.scenes import ODD_NAMES, hard_cases, position, ship

BATTLES = [
    ("classic", 2, "auto"),
    ("skirmish", 2, "auto"),
    ("reef", 2, "auto"),
    ("beacon", 3, "alone"),
    ("beacon", 4, "two"),
    ("classic", 5, "alone"),
    ("classic", 6, "three"),
]


@cache
def turns(scenario, ships, teams, seed=0):
    """Every (position, ship id, orders) of one battle."""
    rng = random.Random(seed)
    setup = lay_out(shipped(scenario), team_ids(ships, teams), None, None, rng)
    rounds = played_out(setup, bytes([seed]) * 32, CAPTAINS["normal"], rng).rounds
    return [(a.position, own.id, b.orders) for a, b in pairwise(rounds) for own in a.position.aloft()]


def view_of(forecast):
    return frame_fight(forecast, sky_box(forecast).size)


def fight_squares(sky, own, forecast):
    """The captain's landings, the nearest enemy's square, and all that it can reach."""
    enemy = min(sky.enemies(sky.ship(own)), key=lambda enemy: distance(sky.ship(own).at, enemy.at))
    return {enemy.at, *reach(sky, enemy), *(course.end for course in forecast.outlook.landings.values())}


@pytest.fixture
def check(monkeypatch):
    """Paint a sky, and check it against the pixels of each airship and the box of each label."""
    drawn, inked = {}, hulls.inked

    def noting(sprite, centre):
        drawn[box := inked(sprite, centre)] = sprite.crop(sprite.getbbox()).getchannel("A")
        return box

    monkeypatch.setattr(hulls, "inked", noting)

    def check(sky, own, orders):
        forecast = foresee(sky, own, orders[own], orders)
        view = view_of(forecast)
        plot = paint_plot(forecast, view)
        draw_labels(words("pl"), plot, forecast, ODD_NAMES)
        draw_wind(plot, forecast.outlook.before_moving)
        chart = plot.chart
        assert faults(chart, may_be_cut=("WWW", "Żółć")) == []
        assert {own, forecast.enemies[0].id} <= set(marked(chart, "ship"))
        assert {each.id for each in sky.aloft()} <= {*marked(chart, "ship"), *marked(chart, "label")}
        for square in fight_squares(sky, own, forecast):
            core = Box.around(view.at(square), min(12, view.cell / 2), min(12, view.cell / 2))
            assert chart.bounds.holds(core.grown(10))
            assert [mark for mark in chart.marks if mark.kind == "label" and mark.box.meets(core)] == []
            for box in plot.hulls.values():
                under = [round(edge - box[axis % 2]) for axis, edge in enumerate(core)]
                assert drawn[box].crop(under).getextrema()[1] < 128
        if sky.beacon and "to the beacon" not in marked(chart, "label"):
            [area] = [mark.box for mark in chart.marks if mark.text == "beacon"]
            assert min(area.size) >= view.cell
        return chart

    return check


@pytest.mark.parametrize("battle", BATTLES)
def test_the_fight_is_in_view_and_holds_still_between_taps_on_the_helm(battle):
    for sky, own, orders in turns(*battle):
        first = foresee(sky, own, orders[own], {})
        view = view_of(first)
        assert all(view.shows(square, 16) for square in fight_squares(sky, own, first))
        helm = legal_settings(sky.ship(own), orders[own], "helm")[sky.round % 2 - 1]
        assert view_of(foresee(sky, own, orders[own].with_setting(sky.ship(own), "helm", helm), {})) == view


@pytest.mark.parametrize("battle", BATTLES)
def test_no_ship_or_label_hides_a_landing(battle, check):
    for turn in random.Random(1).sample(turns(*battle), 12):
        check(*turn)


@pytest.mark.parametrize("apart", [1, 2, 4])
def test_close_fights_at_the_edges_and_in_the_corners(apart, check):
    rng = random.Random(apart)
    for x, y in product((0, 20, 39), (0, 15, 29)):
        near = (abs(x - apart), abs(y - rng.randint(0, apart)))
        ships = (
            ship(name, at, rng.choice(DIRECTIONS), furnace=rng.randint(1, 3), fire={"bow": rng.randint(0, 2)})
            for name, at in zip("AB", rng.sample([(x, y), near], 2), strict=True)
        )
        sky = position(*ships)
        check(sky, "A", {"A": opening_sheet(sky, "A")})


@pytest.mark.parametrize("seed", range(2))
def test_the_first_round_of_three_ships_has_the_beacon_in_view(seed, check):
    for turn in turns("beacon", 3, "alone", seed)[:3]:
        assert "beacon" in marked(check(*turn), "area")


def test_a_far_beacon_has_its_sign_even_in_a_crowded_corner(check):
    sky = replace(hard_cases()["corner-heap"].sky, beacon=Beacon(area=((38, 28), (39, 29)), goal=5))
    assert "to the beacon" in marked(check(sky, "A", {"A": opening_sheet(sky, "A")}), "label")
