import re

from bot.engine.position import Board
from tests.world import text


async def ladder(person):
    return re.findall(r"\*\* Captain (.) · (\d+) · (\d+) match", text(await person.run("airship stats")))


async def test_a_free_for_all_is_ranked_by_who_lasted_and_counts_once(world):
    a, b, c = await world.battle(3)
    await b.tap("Concede", await b.run("airship concede"))
    first, second = [await a.run("airship concede") for _ in range(2)]
    await a.tap("Concede", first)
    assert "over" in text(await a.tap("Concede", second))
    await world.restart()
    places = await ladder(a)
    assert [(name, matches) for name, _, matches in places] == [("C", "1"), ("A", "1"), ("B", "1")]
    assert int(places[0][1]) > int(places[1][1]) > int(places[2][1])
    assert "Won 1 · lost 0 · drawn 0" in text(await c.run("airship stats"))


async def test_a_draw_is_a_draw_for_both(world):
    a, b = await world.battle()
    bow = {"damage": {"bow": 2}}
    await world.arrange(
        position={"board": Board()},
        A={"at": (10, 10), "heading": "E", **bow},
        B={"at": (12, 10), "heading": "W", **bow},
    )
    await world.all_ready([a, b])
    assert "drawn 1" in text(await a.run("airship stats"))
    assert len({points for _, points, _ in await ladder(a)}) == 1
