from tests.world import DAY, MINUTE, text


async def test_a_pause_keeps_the_time_that_was_left(world):
    await world.battle(time="20 min")
    await world.wait(8 * MINUTE)
    await world.moderator.run("battle pause")
    assert world.posts(f"<@{world.moderator.id}> pauses the match")
    assert "is paused" in text(await world.moderator.run("battle pause"))
    listed = text(await world.moderator.run("battle list"))
    assert "**Match 1** · Round 1 · paused" in listed and "⏸️ No deadline runs" in listed
    await world.wait(9 * DAY)
    await world.moderator.run("battle resume")
    assert "not paused" in text(await world.moderator.run("battle resume"))
    await world.wait(12 * MINUTE - 1)
    assert world.told_rounds() == [0]
    await world.wait(2)
    assert world.told_rounds() == [0, 1]


async def test_orders_given_during_a_pause_wait_for_its_end(world):
    a, b = await world.battle()
    await world.moderator.run("battle pause")
    await world.all_ready([a, b])
    assert world.told_rounds() == [0] and "paused" in text(a.panel)
    await world.moderator.run("battle resume")
    assert world.told_rounds() == [0, 1]
    # The round closed at once, so there was no deadline to name.
    told = [*world.told("Resumed"), *a.told("GoesOn")]
    assert len(told) == 2 and not any("<t:" in text(message) for message in told)


async def test_extend_moves_the_deadline_and_the_post_shows_it(world):
    await world.battle()
    before = await world.deadline()
    await world.moderator.run("battle extend", time="1 doba")
    after = await world.deadline()
    assert (after - before).total_seconds() == DAY
    assert str(int(after.timestamp())) in text(world.post) and world.posts("1 day more")
    assert "ambiguous" in text(await world.moderator.run("battle extend", time="12"))


async def test_resolve_names_who_is_not_ready_and_asks_first(world):
    a, _ = await world.battle()
    await a.tap("ready")
    question, second = [await world.moderator.run("battle resolve") for _ in range(2)]
    assert "Captain B" in text(question) and "Captain A" not in text(question)
    assert world.told_rounds() == [0]
    await world.moderator.tap("resolve_now", question)
    assert "Round 1 is over" in text(await world.moderator.tap("resolve_now", second))
    assert world.told_rounds() == [0, 1] and len(world.told("RoundForced")) == 1
    assert (await world.missed_rounds())[1] == 0


async def test_a_newcomer_gets_a_fresh_draft_and_a_whole_round(world):
    a, b = await world.battle(time="20 min")
    fresh = await world.draft("A")
    await a.tap("set", value="helm=-2")
    await a.tap("ready")
    private_panel = await a.tap("orders")
    await world.wait(19 * MINUTE)
    assert "already a captain" in text(
        await world.moderator.run("battle replace", ship="A", newcomer=b.member)
    )
    assert "No ship F" in text(await world.moderator.run("battle replace", ship="F"))
    newcomer = world.person("Newcomer")
    await world.moderator.run("battle replace", ship="A", newcomer=newcomer.member)

    assert world.posts("puts **Newcomer** in command of Albatross (A).")
    assert "not a captain" in text(await a.tap("set", private_panel, value="helm=-2"))
    assert await world.draft("A") == fresh
    await b.tap("ready")
    await world.wait(19 * MINUTE)
    assert world.told_rounds() == [0]
    await newcomer.tap("ready")
    assert world.told_rounds() == [0, 1]


async def test_a_ship_given_to_the_ai_is_not_waited_for(world):
    a, _ = await world.battle()
    await a.tap("ready")
    await world.moderator.run("battle replace", ship="B")
    assert world.told_rounds() == [0, 1]


async def test_another_servers_match_is_out_of_reach(world):
    await world.battle()
    world.furnish()
    for command in ("cancel", "resume"):
        assert "no match 1" in text(await world.moderator.run(f"battle {command}", match=1))
