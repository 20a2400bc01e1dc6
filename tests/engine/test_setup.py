import random
from collections import Counter

import pytest

from bot.engine.dice import RandomDice, ScriptedDice
from bot.engine.layout import lay_out
from bot.engine.parts import per_part
from bot.engine.position import HouseRules
from bot.engine.setup import begin

SKY = lay_out(3, "alone", HouseRules(), random.Random(0))


def test_initiative_then_two_cards_then_their_die_then_the_wind():
    initiative = [(6, 2), (6, 5), (6, 2), (6, 1), (6, 6)]  # B wins, and C beats A in the tie.
    position, _ = begin(SKY, {}, ScriptedDice([*initiative, (12, 5), (11, 5), (6, 3), (8, 6)]))
    assert position.initiative == ("B", "C", "A")
    assert (position.weather.active, position.weather.next, position.weather.die) == ("calm", "clouds", 3)
    assert (position.wind, position.round) == ("SW", 1)


def test_no_weather_card_is_lost_or_doubled():
    for seed in range(30):
        weather = begin(SKY, {}, RandomDice(random.Random(seed)))[0].weather
        cards = Counter([weather.active, weather.next, *weather.deck])
        assert cards == {"fair": 4, "calm": 1, "clouds": 2, "rain": 2, "fog": 1, "gale": 1, "storm": 1}


def test_ships_start_cold_with_the_crew_as_placed_or_by_default():
    position, _ = begin(SKY, {"B": {"sails": 6}}, RandomDice(random.Random(0)))
    assert position.ship("B").crew == per_part({"sails": 6})
    assert position.ship("A").crew == {**dict.fromkeys(per_part(), 1), "bow": 0, "sails": 0}
    assert all(ship.cards == ship.damage == ship.fire == per_part() for ship in position.ships)


@pytest.mark.parametrize("crew", [{"helm": 5}, {"helm": 7}, {"helm": 7, "bow": -1}, {}])
def test_a_placement_must_be_six_crew(crew):
    with pytest.raises(ValueError, match="ship A: crew must be 6"):
        begin(SKY, {"A": crew}, ScriptedDice([]))
