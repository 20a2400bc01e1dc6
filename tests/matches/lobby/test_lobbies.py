import pytest

from tests.world import DAY, actions, controls, round_of, text


async def test_joining_and_leaving_show_in_the_lobby(world):
    a, b = await world.lobby()
    assert "Welcome aboard" in text(a.dms[-1])
    post = world.post_with("join")
    assert actions(post)[:4] == ["join", "leave", "add_ai", "start"]
    assert "already joined" in text(await a.tap("join", post))
    await a.tap("leave", post)
    assert "not joined" in text(await a.tap("leave", post))
    assert "**Captain B**" in text(world.post_with("join"))
    assert "Captain A" not in text(world.post_with("join"))
    assert "at least two" in text(await world.moderator.tap("start", post))
    assert "maker or a moderator" in text(await b.tap("start", post))
    assert len(world.posts()) == 1


async def test_a_seventh_captain_finds_the_lobby_full(world):
    await world.lobby(6)
    assert "full" in text(await world.person("Late").tap("join"))


async def test_ai_seats_are_added_changed_and_removed(world):
    (a,) = await world.lobby(1)
    assert "maker or a moderator" in text(await a.tap("add_ai"))
    for _ in range(2):
        await world.moderator.tap("add_ai")
    await world.moderator.tap("change_ai", value="2.1.hard")
    await world.moderator.tap("change_ai", value="2.0.remove")
    assert [(seat.ship, seat.ai) for seat in (await world.match()).seats] == [("A", None), ("B", "hard")]
    await a.tap("leave")
    await world.moderator.tap("add_ai")
    assert "one human" in text(await world.moderator.tap("start"))


async def test_options_reach_the_match(world):
    a, b = await world.started(
        time="1,5h",
        clock="turn",
        damage="full",
        doused_fire="holds",
        long_shot=True,
        round_limit=7,
        first_mate=False,
    )
    assert await world.time_left() == 5400
    assert vars((await world.sky()).rules) == {
        "clock": "turn",
        "damage": "full",
        "doused_fire": "holds",
        "long_shot": True,
        "round_limit": 7,
    }
    assert "at most 7 rounds" in text(await world.moderator.run("airship rules"))
    await world.all_ready([a, b])
    assert round_of(a.panel) == 1 and not controls(a.panel, "mate")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"time": "24"}, "ambiguous"),
        ({"time": "1 min"}, "2 minutes"),
        ({"deadline_hour": 20}, "time zone"),
        ({"deadline_hour": 20, "time_zone": "@everyone"}, "not one time zone"),
    ],
)
async def test_a_bad_option_is_named_and_opens_nothing(world, options, cause):
    assert cause in text(await world.moderator.run("battle new", **options))
    assert not world.posts()


async def test_one_match_a_channel(world):
    await world.lobby(0)
    assert "already open" in text(await world.moderator.run("battle new"))
    await world.moderator.run("battle cancel")
    assert world.posts("closes the lobby") and not any(map(controls, world.posts()))
    await world.check_a_lobby_opens()


async def test_a_lobby_left_for_seven_days_closes(world, slow_pulse):
    await world.lobby(0)
    await world.wait(2 * DAY)
    await world.person("Captain A").tap("join")
    await world.wait(7 * DAY - 1)
    assert await world.status() == "lobby"
    await world.wait(2)
    assert world.posts("idle too long") and await world.status() == "cancelled"


async def test_limits_on_matches_are_named(world, monkeypatch):
    monkeypatch.setattr("bot.matches.limits.MATCHES_PER_SERVER", 2)
    monkeypatch.setattr("bot.matches.limits.MATCHES_PER_PERSON", 1)
    (a,) = await world.lobby(1)
    second, third = (world.guild.create_text_channel(name) for name in ("second", "third"))
    await world.moderator.run("battle new", second)
    assert "(1)" in text(await a.tap("join", world.post_with("join", second)))
    assert "(1)" in text(await a.run("airship practice"))
    assert "(2)" in text(await world.moderator.run("battle new", third))


async def test_battle_is_for_moderators_in_servers(world):
    member = world.person("Member")
    assert not any(name.startswith("battle") for name in member.member.available_commands(world.channel))
    assert not any(name.startswith("battle") for name in world.moderator.user.available_commands())
    assert "airship orders" in member.user.available_commands()


async def test_commands_in_the_wrong_place_get_a_private_answer(world):
    for command in ("resolve", "pause", "resume", "extend", "cancel", "list"):
        assert "No match is open" in text(await world.moderator.run(f"battle {command}"))
    for command in ("orders", "concede", "board", "replay"):
        assert "/airship practice" in text(await world.moderator.run_in_dm(f"airship {command}"))
    (a,) = await world.lobby(1)
    assert "not started" in text(await a.run("airship orders"))
    assert "not started" in text(await world.moderator.run("battle pause"))
    assert len(world.posts()) == 1
