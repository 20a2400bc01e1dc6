"""What a round's post says, and in which order."""

import random
from dataclasses import replace

from bot.chat.posts.next_round import roster_lines
from bot.chat.posts.rounds import round_message
from bot.engine.goals import Beacon
from bot.scenarios import lay_out, shipped
from bot.text.catalogue import words
from tests.world import controls, files, parts, round_told, text


async def broadside(world):
    """Play a round in which Ola fires two guns at Jan, and has two more that bear on nobody."""
    a, b = await world.battle(["Ola", "Jan"])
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
    return a, b


async def test_a_post_is_the_story_and_the_pictures_and_details_has_the_rest(world, pictures):
    _, b = await broadside(world)
    post = world.post
    story, foot = [part["content"].splitlines() for part in parts(post) if "content" in part]
    assert story[0] == "## Round 1" and story[1].startswith("💥 **Ola** hits **Jan** ") and len(story) == 2
    assert all(f" {total} damage" in story[1] for total in (await world.ship("B")).damage.values() if total)
    first, second = ({"A": "Ola", "B": "Jan"}[ship] for ship in (await world.sky()).initiative)
    assert f"**{first}** fires first, then **{second}**." in foot
    assert list(files(post)) == ["board.webp", "decks.webp", "dice.webp"]
    assert files(post)["dice.webp"].description.count("d20") == 2

    onlooker, heir = world.person("Onlooker"), world.person("Heir")
    await world.moderator.run("battle replace", ship="A", newcomer=heir.member)
    again = files(await b.run("airship board", round=1))
    assert all("Ola" in file.description and "Heir" not in file.description for file in again.values())
    await b.concede()
    details = text(await onlooker.tap("details", world.round_post(1)))
    assert details.count("**Ola** → **Jan**, distance 1: d20 ") == 2
    assert "**Ola**'s port guns do not fire, because no enemy" in details and "Initiative, d6: " in details
    assert "**Jan** concedes" in text(await onlooker.tap("details", world.ending()))
    assert "SHA-256" in text(await onlooker.tap("details", world.post_with("details", page="seal")))
    assert not world.posts("SHA-256")


async def test_a_new_captain_gets_no_credit_for_earlier_rounds(world):
    a, b = await broadside(world)
    newcomer = world.person("Newcomer")
    await world.moderator.run("battle replace", ship="A", newcomer=newcomer.member)
    assert "**Ola** hits **Jan**" in text(world.post) and "**A** Newcomer" in text(world.post)
    await world.all_ready([newcomer, b])
    await newcomer.run("airship handover", friend=a.member)
    await a.tap_in_dm("take_ship")
    assert "Newcomer" not in text(await b.tap("details", world.round_post(1)))
    assert "**Newcomer** heads" in text(await b.tap("details", world.round_post(2)))

    await newcomer.confirm("airship forget")
    assert "Newcomer" not in (await world.match()).model_dump_json()
    await b.concede()
    assert "**Ola**, then **Albatross**, then **Ola**: " in text(world.ending())


async def test_a_ship_that_was_handed_over_has_both_captains_and_leaves_its_name_behind(world):
    a, b = await broadside(world)
    cleo = world.person("Cleo")
    await a.tap("page", value="more")
    await a.fill_in("name", name="*Gull*")
    await a.run("airship handover", friend=cleo.member)
    await cleo.tap_in_dm("take_ship")
    assert "**A** \\*Gull\\* (Cleo)" in text(world.post)
    await world.arrange(A={"fire": {"sails": 1}})
    await b.concede()
    ending = text(world.ending())
    assert "**Cleo** wins" in ending and "**Ola**, then **Cleo** (\\*Gull\\*): 2 shots" in ending
    assert "on fire" not in ending  # No round was played.
    assert "Your former ship has won." in text(a.told("MatchResult")[0]) and cleo.dms_saying("You win!")
    await cleo.tap("rematch", world.ending())
    assert [seat.ship_name for seat in (await world.match(2)).seats] == ["", ""]


async def test_a_roster_names_the_ship_that_stands_for_a_captain_in_the_pictures(world):
    await world.battle(["Ola", "龙王", "Jan"])
    foot = text(world.post)
    assert "**A** Ola ·" in foot and "**B** Basilisk (龙王) ·" in foot and foot.count(", then **") == 2


async def test_a_log_that_an_older_release_attached_goes_when_the_post_is_edited(
    world, pictures, monkeypatch
):
    with monkeypatch.context() as older:
        older.setattr(
            "bot.chat.posts.sending.round_message",
            lambda *args: round_message(*args).file("round-0.txt", b"log"),
        )
        a, _ = await world.battle()
    before = files(world.post)
    await a.ready()
    kept = {name: file.id for name, file in before.items() if name.endswith(".webp")}
    assert len(before) == 4 and {name: file.id for name, file in files(world.post).items()} == kept


async def test_a_beacons_result_leads_the_last_post_and_the_dm_with_the_score(world):
    a, b = await world.battle(["Ola", "Jan"], scenario="beacon")
    beacon = (await world.sky()).beacon
    points = {"A": beacon.goal - 1, "B": 2}
    await world.arrange(
        position={"beacon": replace(beacon, points=points)}, A={"at": beacon.corners[0], "cards": {"bow": 1}}
    )
    await world.all_ready([a, b])
    result = "**Ola** wins by holding the beacon"
    score = f"🚩 The final score is **Ola** {beacon.goal}, **Jan** 2."
    assert text(world.ending()).splitlines()[:2] == [f"## 🏆 {result}", score]
    assert text(b.told("MatchResult")[0]).splitlines()[1:3] == [f"{result}.", score]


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
