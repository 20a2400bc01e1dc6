from simcord.enums import ChannelType

from bot.matches import lookup
from tests.backend import tap_late
from tests.pictures import no_pictures  # noqa: F401
from tests.world import DAY, HOUR, controls, stamp, text


async def test_a_ship_changes_hands_only_when_the_friend_accepts(world):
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

    await friend.tap("take_ship", friend.dm_with("take_ship"))
    match = await world.match()
    assert match.seats[0].user == friend.id and world.posts("new captain: **A** Albatross (Friend)")
    assert await world.time_left() > DAY - HOUR
    assert a.dms_saying("has been handed on") and b.dms_saying(stamp(match.deadline))
    assert "no longer on offer" in text(await tap_late(friend, "take_ship", invitation))

    await world.wait(HOUR)
    await friend.run("airship handover", friend=a.member)
    await a.tap("take_ship", a.dm_with("take_ship"))
    assert await world.deadline() == match.deadline  # passing it back gains no more time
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

    await a.run("airship handover", friend=friend.member)
    invitation = world.post_with("take_ship")
    await a.tap("refuse_ship", invitation)
    assert "no longer on offer" in text(await tap_late(friend, "take_ship", invitation))
    assert world.posts("keeps the ship")


async def test_who_cannot_be_handed_a_ship(world):
    a, _ = await world.started()
    away, leaver = world.person("Away"), world.person("Leaver")
    await away.run("airship away", time="1 day")
    assert "is away" in text(await a.run("airship handover", friend=away.member))
    robot = world.guild.add_member(world.env.create_user("Robot", bot=True))
    assert "A bot cannot" in text(await a.run("airship handover", friend=robot))
    await a.run("airship handover", friend=leaver.member)
    world.guild.remove_member(leaver.member)
    assert "must be on the match's server" in text(await leaver.tap("take_ship", leaver.dm_with("take_ship")))
    await away.run("airship practice")
    assert "yours alone" in text(await away.run("airship handover", friend=a.member))


async def moved_to_a_private_thread(world):
    """Start a duel and move it there. Returns the thread and the first captain."""
    backend = world.env.backend
    made = backend.create_thread(world.channel.id, "den", world.moderator.id, type=ChannelType.PRIVATE_THREAD)
    thread = next(handle for handle in world.channel.threads if handle.id == made.id)
    backend.add_thread_member(thread.id, backend.bot_user.id)
    a, _ = await world.started()
    await world.moderator.run("battle pause")
    await world.moderator.run("battle resume", thread, match=1)
    return thread, a


async def test_in_a_private_thread_the_friend_must_be_a_member_of_it(world):
    backend, friend = world.env.backend, world.person("Friend")
    thread, a = await moved_to_a_private_thread(world)

    assert "able to see its channel" in text(await a.run_in_dm("airship handover", friend=friend.user))
    backend.add_thread_member(thread.id, friend.id)
    assert "I have asked" in text(await a.run_in_dm("airship handover", friend=friend.user))


async def test_a_moderator_cannot_seat_someone_who_cannot_see_the_channel(world):
    backend, heir = world.env.backend, world.person("Heir")
    thread, a = await moved_to_a_private_thread(world)

    refused = await world.moderator.run("battle replace", thread, ship="A", newcomer=heir.member)
    assert "able to see its channel" in text(refused) and (await world.captains())[0] == a.id
    backend.add_thread_member(thread.id, heir.id)
    await world.moderator.run("battle replace", thread, ship="A", newcomer=heir.member)
    assert (await world.captains())[0] == heir.id


async def test_a_fallen_captain_takes_over_a_team_mates_ship_and_no_other(world):
    captains = dict(zip("ABCD", await world.battle(4), strict=True))
    sky, a = await world.sky(), captains["A"]
    mate = next(ship.id for ship in sky.ships[1:] if ship.team == sky.ship("A").team)
    enemies = [ship for ship in "BCD" if ship != mate]

    async def in_play():
        async with world.services.db.read() as tx:
            return await lookup.count_in_play(tx, a.id)

    await a.concede()
    assert await in_play() == 0
    refused = await world.moderator.run("battle replace", ship=enemies[0], newcomer=a.member)
    assert "only a team-mate's ship" in text(refused)
    await captains[mate].run("airship handover", friend=a.member)
    await a.tap("take_ship", a.dm_with("take_ship"))
    await a.tap("ready")
    seat = (await world.match()).seat_of(a.id)
    assert (seat.ship, seat.ready, await in_play()) == (mate, True, 1)

    for enemy in enemies:
        await captains[enemy].concede()
    assert len(a.dms_saying("You win!")) == 1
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
    await world.wait(16)
    match = await world.match()
    assert match.status == "running" and match.round > 4
    assert "due" not in text(world.posts("The match goes on")[-1])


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
    async with world.services.db.write() as tx:
        await tx.run("UPDATE matches SET state = '{'")
    assert "called it off" in text(await a.concede())
    await a.run("airship practice")
    assert await world.status(2) == "running"


async def test_a_ship_is_not_given_to_someone_who_is_not_on_the_server(world):
    await world.started()
    stranger = world.env.create_user("Stranger")
    refused = await world.moderator.run("battle replace", ship="A", newcomer=stranger)
    assert "Stranger is not on this server" in text(refused)
