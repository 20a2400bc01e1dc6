from tests.resilience.mishaps import sql
from tests.world import ENDING, MINUTE, files, open_world, round_of, round_told, text


async def test_practice_is_played_entirely_in_the_dm(world, pictures):
    player = world.person("Player")
    await player.run("airship practice", level="easy")
    assert "Practice duel is still under way" in text(await player.run_in_dm("airship practice"))
    for _ in range(2):
        await player.tap("ready")
    post, panel = player.dms[-2:]
    assert round_told(post) == 1 and "board.webp" in files(post)
    assert round_of(panel) == 2

    await player.tap("concede_now", await player.run_in_dm("airship concede"))
    await player.tap("rematch", next(dm for dm in player.dms if ENDING in text(dm)))
    assert (await world.match(2)).seats[1].ai == "easy"
    assert "lost 1" in text(await player.run_in_dm("airship stats"))
    in_server = text(await player.run("airship stats"))
    assert "**Easy** · Won 0 · lost 1" in in_server and "No rated match" in in_server
    assert "No finished match" not in in_server
    nosy = text(await world.person("Nosy").run("airship stats", player=player.member))
    assert "Easy" not in nosy and "No finished match in this server" in nosy
    assert not world.posts()


async def against_the_ai(world, ai_seats=1, **options):
    (a,) = await world.lobby(1, **options)
    for _ in range(ai_seats):
        await world.moderator.tap("add_ai")
    await world.moderator.tap("start")
    await a.tap("ready")
    return a


async def test_the_ai_plays_the_same_whatever_the_draft_and_the_dice(tmp_path):
    played = []
    for helm, dice in ((0, b"1"), (-2, b"1"), (0, b"2")):
        async with open_world(tmp_path / str(len(played)), pictures=False) as world:
            a = await against_the_ai(world)
            await world.arrange(A={"at": (15, 14)}, B={"at": (22, 14)})
            sql(world, "UPDATE battles SET seed = ?", dice * 32)
            await a.tap_each(f"set helm={helm}", "ready")
            [(orders,)] = sql(world, "SELECT json_extract(played, '$.orders.B') FROM rounds WHERE round = 1")
            played.append(orders)
    assert played[0] and played == played[:1] * 3


async def test_ai_captains_finish_the_battle_when_no_human_is_aloft(world):
    a = await against_the_ai(world, 2, round_limit=5)
    await a.concede()
    await world.wait(2 * MINUTE)
    assert await world.status() == "finished"
