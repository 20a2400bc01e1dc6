from bot.matches import limits
from tests.backend import add_to_thread, open_thread, tap_late
from tests.resilience.mishaps import sql
from tests.world import DAY, HOUR, controls, stamp, text


async def test_a_ship_changes_hands_only_when_the_friend_accepts(world, slow_pulse):
    a, b = await world.battle()
    first, friend = world.person("First"), world.person("Friend")
    assert "already a captain" in text(await a.run("airship handover", friend=b.member))
    await a.run("airship handover", friend=first.member)
    outdated = first.dm_with("take_ship")
    await a.run("airship handover", friend=friend.member)
    assert "no longer on offer" in text(await tap_late(first, "take_ship", outdated))
    invitation = world.post_with("take_ship")
    await world.restart()
    await world.wait(20 * HOUR)
    for other, action in ((a, "take_ship"), (b, "take_ship"), (b, "refuse_ship")):
        assert "someone else" in text(await other.tap(action, invitation))
    assert (await world.captains())[0] == a.id

    await friend.tap_in_dm("take_ship")
    deadline = await world.deadline()
    assert await world.captains() == [friend.id, b.id] and world.posts(
        "**Friend** takes command of Albatross (A)."
    )
    assert await world.time_left() > DAY - HOUR
    assert a.told("ShipTaken") and b.dms_saying(stamp(deadline))
    assert "no longer on offer" in text(await tap_late(friend, "take_ship", invitation))

    await world.wait(HOUR)
    await friend.run("airship handover", friend=a.member)
    await a.tap_in_dm("take_ship")
    assert await world.deadline() == deadline  # Passing it back gains no more time.
    await world.all_ready([a, b])
    assert await world.round() == 2


async def test_an_invitation_can_be_declined_or_withdrawn_and_stores_nothing_of_the_friend(world):
    a, _ = await world.started()
    friend = world.person("Friend")
    friend.close_dms()
    await a.run("airship handover", friend=friend.member)
    assert str(friend.id) not in (await world.match()).model_dump_json()
    await friend.tap("refuse_ship", world.posts(f"<@{friend.id}> 🔁")[0])
    assert a.dms_saying("was declined")

    friend = world.person("Another")
    friend.close_dms()
    await a.run("airship handover", friend=friend.member)
    invitation = world.post_with("take_ship")
    await a.tap("refuse_ship", invitation)
    assert "no longer on offer" in text(await tap_late(friend, "take_ship", invitation))
    assert world.told("ShipKept")


async def test_who_cannot_be_handed_a_ship(world):
    a, _ = await world.started()
    away, leaver = world.person("Away"), world.person("Leaver")
    await away.run("airship away", time="1 day")
    assert "is away" in text(await a.run("airship handover", friend=away.member))
    robot = world.guild.add_member(world.env.create_user("Robot", bot=True))
    assert "A bot cannot" in text(await a.run("airship handover", friend=robot))
    await a.run("airship handover", friend=leaver.member)
    world.guild.remove_member(leaver.member)
    assert "those who are on its server" in text(await leaver.tap_in_dm("take_ship"))
    await away.run("airship practice")
    assert "yours alone" in text(await away.run_in_dm("airship handover", friend=a.user))


async def moved_to_a_private_thread(world):
    """Start a duel and move it there. Returns the thread and the first captain."""
    thread = open_thread(world, private=True)
    add_to_thread(world, thread, world.bot.user)
    a, _ = await world.started()
    add_to_thread(world, thread, a)
    await world.moderator.run("battle pause")
    await world.moderator.run("battle resume", thread, match=1)
    return thread, a


async def test_in_a_private_thread_the_friend_must_be_a_member_of_it(world):
    friend = world.person("Friend")
    thread, a = await moved_to_a_private_thread(world)

    assert "cannot see the match's" in text(await a.run_in_dm("airship handover", friend=friend.user))
    add_to_thread(world, thread, friend)
    assert "I have asked" in text(await a.run_in_dm("airship handover", friend=friend.user))


async def test_a_moderator_cannot_seat_someone_who_cannot_see_the_channel(world):
    heir = world.person("Heir")
    thread, a = await moved_to_a_private_thread(world)

    refused = await world.moderator.run("battle replace", thread, ship="A", newcomer=heir.member)
    assert "cannot see the match's" in text(refused) and (await world.captains())[0] == a.id
    add_to_thread(world, thread, heir)
    await world.moderator.run("battle replace", thread, ship="A", newcomer=heir.member)
    assert (await world.captains())[0] == heir.id


async def test_a_fallen_captain_takes_over_a_team_mates_ship_and_no_other(world):
    captains = dict(zip("ABCD", await world.battle(4), strict=True))
    sky, a = await world.sky(), captains["A"]
    mate = next(ship.id for ship in sky.ships[1:] if ship.team == sky.ship("A").team)
    enemies = [ship for ship in "BCD" if ship != mate]

    async def in_play():
        async with world.services.db.read() as tx:
            return len(await limits.matches_in_play(tx, a.id))

    await a.concede()
    assert await in_play() == 0
    refused = await world.moderator.run("battle replace", ship=enemies[0], newcomer=a.member)
    assert "only a team-mate's ship" in text(refused)
    await captains[mate].run("airship handover", friend=a.member)
    await a.tap_in_dm("take_ship")
    await a.tap("ready")
    assert (await world.captains())["ABCD".index(mate)] == a.id
    assert (await world.ready_ships(), await in_play()) == (mate, 1)

    for enemy in enemies:
        await captains[enemy].concede()
    assert len(a.dms_saying("You win!")) == 1 and "The winner is **Captain A**." in text(world.ending())
    await a.confirm("airship forget")
    assert str(a.id) not in (await world.match()).model_dump_json()


async def test_replacing_the_last_human_asks_first_and_a_silent_match_then_goes_on(world):
    a, _ = await world.battle(time="1 h")
    await world.moderator.run("battle replace", ship="B")
    for _ in range(3):
        await world.wait(HOUR + 1)
    assert await world.pause() == "silence"
    stale = await world.moderator.run("battle replace", ship="A")
    assert "last human" in text(stale) and (await world.captains())[0] == a.id
    await world.moderator.run("battle replace", ship="A", newcomer=world.person("Heir").member)
    assert "changed hands" in text(await world.moderator.tap("replace_now", stale))

    await world.moderator.confirm("battle replace", ship="A")
    assert await world.status() == "finished" and await world.round() > 4
    assert "due" not in text(world.told("Resumed")[-1])


async def test_every_question_can_be_answered_with_no(world):
    (a,) = await world.lobby(1)
    await world.moderator.tap("add_ai")
    await world.moderator.tap("start")
    before = await world.match()
    for person, command, options in [
        (world.moderator, "battle resolve", {}),
        (world.moderator, "battle cancel", {}),
        (world.moderator, "battle replace", {"ship": "A"}),
        (a, "airship concede", {}),
        (a, "airship forget", {}),
        (a, "airship offer", {"what": "call_off"}),
    ]:
        answer = await person.tap("never_mind", await person.run(command, **options))
        assert "Nothing has changed" in text(answer) and not controls(answer)
    assert await world.match() == before


async def test_an_unreadable_practice_duel_can_be_ended(world, logged_errors):
    a = world.person("Learner")
    await a.run("airship practice")
    sql(world, "UPDATE matches SET state = '{'")
    assert "called it off" in text(await a.concede())
    await a.run("airship practice")
    assert await world.status(2) == "running"


async def test_a_ship_is_not_given_to_someone_who_is_not_on_the_server(world):
    await world.started()
    stranger = world.env.create_user("Stranger")
    refused = await world.moderator.run("battle replace", ship="A", newcomer=stranger)
    assert f"<@{stranger.id}> is not on this server" in text(refused)
