from dataclasses import replace
from itertools import combinations

from PIL import ImageChops, ImageStat

from bot.engine.layout import SHIP_IDS
from bot.render.sprites.airship import Looks, airship
from bot.render.sprites.icons import badge
from tests.render.scenes import ship


def test_ships_differ_without_colour():
    for sprite in (
        lambda ship_id: badge(ship_id, 48).getchannel("A"),
        lambda i: airship(Looks(i, 90), 96).convert("L"),
    ):
        for one, other in combinations(SHIP_IDS, 2):
            assert ImageStat.Stat(ImageChops.difference(sprite(one), sprite(other))).mean[0] > 2, (one, other)


def test_every_state_of_a_ship_shows():
    plain = Looks("A", 45)
    states = [plain, replace(plain, anchored=True), replace(plain, scars=1), replace(plain, wrecked=True)]
    states += [replace(plain, **{field: n}) for field in ("furnace", "flames") for n in (1, 2, 3)]
    states += [replace(plain, sails=n) for n in (1, 2)] + [
        replace(plain, heading=n) for n in range(90, 361, 45)
    ]
    assert len({airship(state, 76).tobytes() for state in states}) == len(states)


def drawn(**facts):
    return airship(Looks.of(ship("A", (0, 0), "E", **facts)), 88)


def test_each_class_has_its_own_outline():
    for one, other in combinations(("frigate", "cutter", "ironclad"), 2):
        outlines = (drawn(kind=kind).getchannel("A") for kind in (one, other))
        assert ImageStat.Stat(ImageChops.difference(*outlines)).mean[0] > 10, (one, other)


def test_a_ship_of_no_class_or_an_unknown_one_is_drawn_as_a_frigate():
    assert drawn() == drawn(kind="galleon") == drawn(kind="frigate")


def test_a_ship_carries_its_teams_emblem():
    assert len({drawn(team=team).tobytes() for team in ("", "sun", "moon", "star", "pirates")}) == 5
