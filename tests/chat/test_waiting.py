"""Nothing waits for someone in silence, and what they see of the wait stays true."""

from tests.chat.lobby.friends import challenge, duel, friends, open_lobby
from tests.world import actions, controls, stamp, text


async def test_an_offer_to_resume_reaches_a_captain_who_is_away(world):
    a, b = await world.battle()
    await a.run("airship offer", what="pause")
    await b.tap("agree")
    await b.run("airship away", time="30 days")
    assert "is away until" in text(await a.run("airship offer", what="resume"))
    [asked] = world.told("AskedWhileAway")
    assert f"<@{b.id}>" in text(asked)
    await b.tap("agree", await b.run("airship matches"))
    assert await world.status() == "running"


async def finished_match_of_three(world):
    a, b, c = captains = friends(world, 3)
    await open_lobby(world, a, b, c)
    await a.tap("start")
    thread = world.channel.threads[-1]
    for loser in (b, c):
        await loser.confirm("airship concede", thread)
    return captains, world.ending(thread)


async def test_a_rematch_that_one_of_three_declines_asks_its_maker_to_start(world):
    (a, b, c), ending = await finished_match_of_three(world)
    await a.tap("rematch", ending)
    await c.tap_in_dm("decline_seat")
    assert f"<@{c.id}> has declined" in text(a.dms[-1])
    await b.tap_in_dm("accept_seat")
    assert "start" in actions(await a.run("airship matches"))
    await a.tap("start", a.told("AllAnswered")[0])
    assert await world.captains(2) == [a.id, b.id] and await world.status(2) == "running"


async def test_a_rematch_does_not_wait_for_a_captain_who_is_away(world):
    (a, b, c), ending = await finished_match_of_three(world)
    await c.run("airship away", time="a week")
    assert "Not all of the captains can come" in text(await a.tap("rematch", ending))
    await b.tap_in_dm("accept_seat")
    assert a.told("AllAnswered") and await world.captains(2) == [a.id, b.id]


async def test_the_list_shows_all_that_waits_for_the_reader_with_its_answers(world):
    a, b, c, d = friends(world, 4)
    offered, handed = await duel(world, a, b), await duel(world, c, d)
    await b.run("airship offer", offered, what="draw")
    await c.run("airship handover", handed, friend=a.member)
    await challenge(world, d, a)
    for shown in (await a.run("airship matches"), await a.run_in_dm("airship matches")):
        assert text(shown).count("It waits for you") == 3
        for action, match in (("orders", 1), ("agree", 1), ("take_ship", 2), ("accept_seat", 3)):
            assert controls(shown, action, match=match), action
    await a.tap("take_ship", shown)
    assert a.id in await world.captains(2)


async def test_an_open_panel_follows_every_move_of_its_deadline(world):
    a, b, c = await world.battle(3)
    await b.tap("set", value="helm=1")
    await c.ready()

    async def check_panels(paused=False):
        due = f"<t:{int((await world.deadline()).timestamp())}:"
        for captain in (a, b, c):
            shown = text(captain.dm_with("page"))
            assert ("<t:" not in shown) if paused else shown.count("<t:") == shown.count(due), shown
        assert paused or stamp(await world.deadline())[:-3] in text(b.panel)

    await world.moderator.run("battle extend", time="3 h")
    await check_panels()
    in_channel = await a.tap("page", await a.run("airship orders"), value="more")
    await a.tap("extend", await a.tap("extend", in_channel))
    await check_panels()
    await world.moderator.run("battle pause")
    await check_panels(paused=True)
    await world.wait(3600)
    await world.moderator.run("battle resume")
    await check_panels()
    assert (await world.draft("B")).sheet.set["helm"] == 1 and await world.ready_ships() == "C"
