"""The guide gives the numbers of the reader's own match and ship."""

from bot.chat.guide import guide_message
from bot.matches.lobby.options import with_scenario
from bot.model.match import Options
from bot.runtime.render_pool import RenderPool
from bot.scenarios import shipped
from bot.text.catalogue import words
from tests.chat.panel.scenes import state_of, words_on
from tests.engine.skies import position, ship

ODD = {"name": "Odd", "classes": {"cutter": {"durability": 4, "damage": [0, 0, 1, 1, 5, 6]}}}


async def guide(match, reader, topic):
    return await guide_message(RenderPool(), words("en"), match, reader, topic)


async def test_words_and_picture_follow_the_readers_class():
    match = state_of(position(ship("A", (5, 5), **{"class": "cutter"}), ruleset=ODD)).match
    cutter, frigate = [await guide(match, reader, "damage") for reader in (1, 2)]
    assert "At 4, the ship **falls**" in words_on(cutter) and "5 → 5, 6 → 6" in words_on(cutter)
    assert "At 6, the ship **falls**" in words_on(frigate) and "for this class: Frigate" in words_on(frigate)
    assert cutter.uploads and cutter.uploads != frigate.uploads


async def test_a_lobby_is_told_of_its_scenarios_beacon_and_of_the_class_that_was_picked():
    beacon = shipped("beacon")
    lobby = state_of(position(ship("A", (5, 5)))).match
    lobby.battle, lobby.status, lobby.options = None, "lobby", with_scenario(Options(), beacon)
    lobby.seats[0].picks.ship_class = "cutter"
    told = words_on(await guide(lobby, 1, "basics"))
    assert f"leading with {beacon.beacon.goal} or more" in told
    assert f"one part has {beacon.ruleset.numbers('cutter').durability} damage" in told
    assert "**beacon**" not in words_on(await guide(None, 1, "basics"))
