import discord

from tests.backend import deny, hide
from tests.chat.lobby.friends import challenge, duel, friends, lines, linked, open_lobby
from tests.world import DAY, controls, text


async def test_a_challenge_is_answered_by_its_opponent_alone_and_played_in_a_thread(world):
    a, b, c = friends(world, 3)
    post = await challenge(world, a, b, time="2 h")
    assert f"<@{b.id}>, **Ada** challenges you" in text(post) and "2 hours" in text(post)
    push = next(r.json for r in world.env.http_requests if "challenges you" in str(r.json))
    assert "challenges you" in push["content"]
    assert [int(user) for user in push["allowed_mentions"]["users"]] == [b.id]
    for action in ("accept_seat", "decline_seat"):
        assert "not for you" in text(await c.tap(action, post))
        assert "aboard already" in text(await a.tap(action, post))
    await world.restart()

    assert controls(await b.tap("accept_seat", post), "orders")

    [thread] = world.channel.threads
    assert thread.name == "Ada vs Bo (1)"
    assert world.bot.get_channel(thread.id).type == discord.ChannelType.public_thread
    assert lines(world) == [f"{linked(world, 1, thread)} · Ada vs Bo · Set-up"]
    assert len(world.openings(thread)) == 1
    assert not any("moved" in text(dm) for dm in a.dms)
    for _ in range(3):
        await world.all_ready([a, b])
    assert lines(world) == [f"{linked(world, 1, thread)} · Ada vs Bo · Round 3"]
    await a.concede()
    assert lines(world) == [f"{linked(world, 1, thread)} · Ada vs Bo · Round 3 · 🏆 won by Bo"]


async def test_matches_run_side_by_side_with_one_that_holds_the_channel(world):
    a, b, c = friends(world, 3)
    await world.started()
    first = await duel(world, a, b)
    # From a thread, a challenge goes to the channel.
    await a.run("airship challenge", first, opponent=c.member)
    await c.tap("accept_seat")
    assert [await world.place(n) for n in (1, 2, 3)] == [
        world.channel.id,
        *(thread.id for thread in world.channel.threads),
    ]
    await world.moderator.run("battle pause", first)
    assert world.posts("Ada vs Bo · Set-up · paused") and await world.status(1) == "running"


async def test_a_challenge_ends_by_declining_withdrawing_or_lying_idle(world, slow_pulse):
    a, b = friends(world)
    await a.run("airship challenge", opponent=b.member)
    await b.tap("decline_seat")
    assert f"<@{b.id}> has declined" in text(a.dms[-1])
    await world.wait(DAY)
    await a.tap("lobby_close", await a.run("airship challenge", opponent=b.member))
    await a.run("airship challenge", opponent=b.member)
    await world.wait(7 * DAY + 1)
    for line, end in zip(lines(world), ("declined", "withdrawn", "idle"), strict=True):
        assert end in line
    assert not world.channel.threads and not any(map(controls, world.posts()))

    await b.tap("no_challenges", await b.tap("decline_seat", await challenge(world, a, b)))
    assert "takes no challenges" in text(await a.run("airship challenge", opponent=b.member))
    assert "Challenges: **accepted**" in text(await b.run("airship settings", challenges=True))
    await world.wait(DAY)
    assert controls(await challenge(world, a, b), "accept_seat")


async def test_who_cannot_be_challenged_or_challenge_is_told_why(world):
    a, b, c = friends(world, 3)
    no_writing = {c.member: discord.PermissionOverwrite(send_messages=False)}
    hidden = world.guild.create_text_channel("hidden", overwrites=no_writing)
    hide(world, hidden, b)
    await world.env.settle()
    robot = world.guild.add_member(world.env.create_user("Robot", bot=True))
    assert "yourself" in text(await a.run("airship challenge", opponent=a.member))
    assert "A bot cannot" in text(await a.run("airship challenge", opponent=robot))
    assert f"<@{b.id}> cannot see" in text(await a.run("airship challenge", hidden, opponent=b.member))
    assert "where you may write" in text(await c.run("airship challenge", hidden))
    assert "server's channel" in text(await a.run_in_dm("airship challenge"))
    assert "ambiguous" in text(await a.run("airship challenge", time="24"))
    await b.run("airship away", time="3 d")
    assert f"<@{b.id}> is away" in text(await a.run("airship challenge", opponent=b.member))
    assert await world.match() is None


async def test_without_the_permission_a_match_takes_the_channel_and_says_what_to_grant(world):
    a, b, c = friends(world, 3)
    deny(world, world.channel, "create_public_threads")
    assert "Create Public Threads" in text(await a.run("airship challenge", opponent=b.member))
    await b.tap("accept_seat")
    assert world.openings() and not world.channel.threads
    refused = text(await c.run("airship challenge"))
    assert "Match 1 is already open" in refused and "Create Public Threads" in refused
    deny(world, world.channel)
    assert await duel(world, c, a)


async def test_a_lobby_passes_to_the_next_captain_and_closes_when_deserted(world):
    a, b, c = friends(world, 3)
    await open_lobby(world, a, b, c)
    assert "maker or a moderator" in text(await b.tap("add_ai"))
    await a.tap("leave")
    assert "you run it now" in text(b.dms[-1]) and f"<@{b.id}> runs" in text(world.post_with("join"))
    world.guild.remove_member(b.member)
    assert "has joined" in text(await c.tap("add_ai"))
    assert "Bo" not in text(world.post_with("join"))
    await c.tap("leave")
    assert lines(world) == ["-# This lobby is closed."]


async def test_a_moderator_sets_where_members_play_and_the_defaults(world):
    a, b = friends(world)
    arena, settings = world.guild.create_text_channel("arena"), world.moderator.run
    assert "in any channel" in text(await settings("battle settings"))
    await settings("battle settings", members="off")
    assert "only moderators" in text(await a.run("airship challenge"))
    assert "both the hour" in text(await settings("battle settings", members="on", deadline_hour=20))
    assert "only moderators" in text(await a.run("airship challenge", arena))
    await world.moderator.member.slash(world.channel, "battle settings", channel=arena)
    assert f"their matches in <#{arena.id}>" in text(await a.run("airship challenge"))
    await settings(
        "battle settings", members="on", language="pl", time="2d", deadline_hour=20, time_zone="Warsaw"
    )
    await world.restart()
    await a.run("airship challenge", opponent=b.member)
    await world.moderator.run("battle new", arena)
    await a.run("airship challenge", time="10 min")
    made = [await world.match(n) for n in (1, 2, 3)]
    assert [(m.language, m.options.round_time.days, m.options.deadline_hour) for m in made] == [
        ("pl", 2, 20),
        ("pl", 2, 20),
        ("pl", 0, None),
    ]
    assert "20:00" not in text(await settings("battle settings", deadline_hour=-1))


async def test_a_polish_challenge_and_its_rematch(world, speak):
    speak("pl")
    a, b = friends(world)
    assert "Wyzwanie rzucone" in text(await a.run("airship challenge", opponent=b.member, scenario="reef"))
    post = world.post_with("accept_seat")
    assert "wyzywa cię" in text(post) and "Scenariusz: **Rafa" in text(post)
    await b.tap("lobby_ship", await b.tap("lobby_open", post, value="more"), value="cutter")
    await b.tap("accept_seat", post)
    assert "Ada kontra Bo" in lines(world)[0]
    assert "Czeka na ciebie" in text(await a.run("airship matches"))
    await a.concede()
    await a.tap("rematch", a.dms[-1])
    assert "zaproszenie na rewanż" in text(b.dms[-1])
    await b.tap("accept_seat", b.dms[-1])
    assert not any(controls(dm, "accept_seat") for dm in b.dms)
    sky = await world.sky(2)
    assert [ship.ship_class for ship in sky.ships] == [None, "cutter"] and sky.ruleset.name == "Reef"
    assert len(world.channel.threads) == 2
