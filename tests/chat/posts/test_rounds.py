"""What a round's post says, and in which order."""

import random
from dataclasses import replace

from bot.chat.posts.rounds import roster_lines
from bot.engine.position import Beacon
from bot.scenarios import lay_out, shipped
from bot.text.catalogue import words
from tests.world import controls, parts, round_told, text


async def test_the_post_leads_with_the_hits_by_name_and_ends_its_story_with_small_print(world, pictures):
    a, b = await world.battle()
    loaded = dict.fromkeys(("port_fore", "port_aft", "starboard_fore", "starboard_aft"), 1)
    guns = dict.fromkeys((await world.ship("A")).crew, 0) | dict.fromkeys(loaded, 1) | {"helm": 2}
    await world.arrange(
        position={"board": replace((await world.sky()).board, rocks=frozenset())},
        A={"at": (10, 10), "heading": "E", "cards": loaded, "crew": guns},
        B={"at": (10, 11), "heading": "E", "cards": {"bow": 1}},
    )
    for captain in (a, b):
        await captain.run("airship orders")
    await world.all_ready([a, b])
    lead, story, _ = [part["content"].splitlines() for part in parts(world.post) if "content" in part]
    damage = (await world.ship("B")).damage
    assert lead[0] == "## Round 1" and lead[1].startswith("💥 **A** Albatross hits **B** Basilisk: ")
    assert all(f" {total}/6" in lead[1] for total in damage.values() if total)
    assert sum("d20" in line for line in story) == 2
    assert story[-1].startswith("-# Initiative, d6") and "silent" in story[-2] and story[-2].startswith("-# ")


async def test_only_the_open_round_offers_give_orders(world):
    a, _b = await world.played()

    def offering():
        return [round_told(post) for post in world.posts() if controls(post, "orders")]

    assert offering() == [1]
    assert controls(await a.run("airship board"), "orders")
    assert not controls(await a.run("airship board", round=0), "orders")

    await world.moderator.confirm("battle cancel")
    assert offering() == []
    board = await a.run("airship board")
    assert not controls(board, "orders") and "called off" in text(board)


def test_a_roster_shows_teams_classes_and_the_beacons_score():
    teams, classes = ["sun", "moon", "sun", "moon"], ["cutter", None, "ironclad", None]
    sky = lay_out(shipped(), teams, classes, None, random.Random(1))
    sky = replace(sky, beacon=Beacon(area=((4, 4), (6, 6)), goal=8, points={"moon": 3}))
    assert roster_lines(words("en"), sky, shipped(), {ship: ship for ship in "ABC"}, {"A": "ready"}) == [
        "__Team Sun__ · 🚩 0/8",
        "A · Cutter · ready",
        "C · Ironclad",
        "__Team Moon__ · 🚩 3/8",
        "B · Frigate",
    ]
