from collections import Counter
from dataclasses import replace

from bot.engine.choices import legal_settings, set_if_legal
from bot.engine.dice import RandomDice
from bot.engine.events import Collided, Fell, GunSilent, Sailed, Shot
from bot.engine.outlook import GunOutlook, collisions_with_helm, look_ahead
from bot.engine.parts import per_part
from bot.engine.round import resolve
from bot.engine.sheet import EMPTY_SHEET, Sheet
from tests.engine.skies import crowded_rounds, position, ship


class Misses(RandomDice):
    def roll(self, sides):
        return 1 if sides == 20 else super().roll(sides)


def left_alone(sky, sheet, rng):
    """The events of a round in which the others hold course and fire, or None if one got in the way."""
    others = [replace(other, fire=per_part()) for other in sky.ships if other.id != "A"]
    orders = {other.id: set_if_legal(other, Sheet(within=0), "helm", 0) for other in others}
    _, events = resolve(sky.with_ships(others), {**orders, "A": sheet}, Misses(rng))
    crashed = any(isinstance(e, Collided) or (isinstance(e, Fell) and e.ship != "A") for e in events)
    return None if crashed else [event for event in events if getattr(event, "ship", None) == "A"]


def test_the_landing_and_the_ready_guns_are_what_the_engine_then_gives():
    seen = Counter()
    for rng, sky, orders in crowded_rounds(1500):
        outlook = look_ahead(sky, "A", orders["A"])
        events = left_alone(sky, orders["A"], rng)
        if events is None or not outlook.certain:
            continue
        sailed = [event for event in events if isinstance(event, Sailed)]
        assert sailed == ([outlook.course] if outlook.ship.aloft else [])

        shots = {e.gun: (e.target, e.distance) for e in events if isinstance(e, Shot)}
        assert shots == {gun: (o.target, o.distance) for gun, o in outlook.guns.items() if not o.silence}
        silent = {e.gun: e.reason for e in events if isinstance(e, GunSilent)}
        assert silent.items() <= {gun: o.silence for gun, o in outlook.guns.items()}.items()
        idle = {gun for gun, reason in silent.items() if reason not in ("disabled", "no_crew", "crew_busy")}
        assert {gun for gun, o in outlook.guns.items() if o.ready} == shots.keys() | idle
        seen.update([sky.rules.clock, sky.rules.doused_fire, *silent.values(), *["shot"] * len(shots)])
    assert min(seen[key] for key in ("round", "turn", "holds", "shot", "crew_busy", "cover")) >= 5


def test_each_helm_setting_lands_and_collides_as_choosing_it_would():
    collisions = 0
    for _, sky, orders in crowded_rounds(300):
        own, sheet = sky.ship("A"), orders["A"]
        outlook = look_ahead(sky, "A", sheet, orders)
        for helm in legal_settings(own, sheet, "helm"):
            chosen = look_ahead(sky, "A", sheet.with_setting(own, "helm", helm), orders)
            assert outlook.landings[helm] == chosen.course
            assert collisions_with_helm(outlook, helm) == chosen.collisions
            collisions += len(chosen.collisions)
    assert collisions > 20


def test_a_shot_is_told_with_its_chance():
    sky = position(
        ship("A", (10, 10), crew={"starboard_aft": 6}, cards={"starboard_aft": 1}), ship("B", (10, 17))
    )
    assert look_ahead(sky, "A", EMPTY_SHEET).guns["starboard_aft"] == GunOutlook(True, None, "B", 7, 0.65)


def test_a_ship_that_a_rock_brings_down_has_no_gun_ready():
    doomed = ship(
        "A", (10, 10), crew={"starboard_aft": 6}, cards={"starboard_aft": 1, "furnace": 3}, damage={"bow": 3}
    )
    sky = position(doomed, ship("B", (10, 17)), rocks=[(11, 10)])
    assert not look_ahead(sky, "A", EMPTY_SHEET).guns["starboard_aft"].ready


def test_it_is_uncertain_only_if_dice_can_change_the_wind_before_the_ships_move():
    def certain(**fields):
        return look_ahead(position(ship("A", (10, 10)), **fields), "A", EMPTY_SHEET).certain

    assert certain(die=1, forecast="gale")
    assert certain(clock="turn", die=3, forecast="gale")
    assert certain(clock="turn", die=2, forecast="fog")
    assert not certain(clock="turn", die=2, forecast="gale")
    assert not certain(clock="turn", die=1, forecast="fog")
