"""Teams, ships, scenarios and crews in a lobby, and the rematch that keeps them."""

import re

import pytest

from bot.engine.placement import crew_presets
from bot.engine.ruleset import CLASSIC
from bot.matches import viewing
from bot.matches.lobby import invitations
from bot.model.request import Refusal
from bot.scenarios import shipped
from tests.backend import tap_late
from tests.captaining import PRESET
from tests.chat.lobby.friends import friends, lines, open_lobby
from tests.world import MODERATING, OPENING, Person, controls, files, round_of, text

OWN_SCENARIO = (
    'name = "@everyone **Fog**"\n[rules]\nround_limit = 9\n[ruleset.ship]\ncrew = 8\n[board]\nreefs = 0\n'
)


async def test_two_against_three_with_ships_and_a_rematch_that_keeps_it_all(world):
    a, b, c, d = friends(world, 4)
    await open_lobby(world, a, b, c, d, time="3 h")
    await a.tap("add_ai")
    assert "maker or a moderator" in text(await b.tap("lobby_scenario", value="beacon"))
    await a.tap("lobby_scenario", value="beacon")
    await b.tap("lobby_ship", value="ironclad")
    for captain in (a, b, c, d):
        await captain.tap("lobby_team", value="sun")
    await a.tap("lobby_team", await a.tap("change_ai", value="1.0.page"), value="1.0.sun")
    assert "in one team" in text(await a.tap("start"))
    for captain in (a, c):
        await captain.tap("lobby_team", value="moon")
    await a.tap("lobby_rated", await a.tap("lobby_open", value="more"), value="off")
    assert "Not rated" in text(world.post_with("join"))
    said = [text(message) for message in (*world.channel.history(viewer=b.member), *b.dms)]
    assert not any(re.search(r"\*\*[A-F]\*\*|Albatross|Basilisk", words) for words in said)
    await a.tap("start")

    first = await world.match()
    assert [ship.team for ship in first.sky.ships] == ["moon", "sun", "moon", "sun", "sun"]
    assert first.sky.beacon == shipped("beacon").beacon and first.sky.ship("B").ship_class == "ironclad"
    assert "Ada, Cy vs Bo, Di, AI (normal)" in lines(world)[0]

    for captain in (a, c):
        await captain.concede()
    d.close_dms()
    await b.tap("rematch", b.dms[-1])
    assert "already open" in text(
        await b.tap("rematch", world.post_with("rematch", world.channel.threads[0]))
    )
    invitation = a.dms[-1]
    await a.tap("accept_seat", invitation)
    await c.tap("rematch", world.post_with("rematch", world.channel.threads[0]))
    assert await world.status(2) == "lobby"
    await d.tap("accept_seat", world.posts(f"<@{d.id}>")[-1])
    second = await world.match(2)
    assert second.options == first.options and await world.place(2) == world.channel.threads[1].id
    assert await world.captains(1) == await world.captains(2) == [a.id, b.id, c.id, d.id, None]
    assert [(s.team, s.ship_class) for s in second.sky.ships] == [
        (s.team, s.ship_class) for s in first.sky.ships
    ]
    assert "already started" in text(await tap_late(a, "accept_seat", invitation))


async def test_the_maker_removes_someone_and_turns_ship_choice_off(world):
    a, b, c = friends(world, 3)
    await open_lobby(world, a, b, c)
    await c.tap("lobby_ship", value="cutter")
    assert not controls(await b.tap("lobby_open", value="more"), "lobby_close")
    page = await a.tap("lobby_remove", await a.tap("lobby_open", value="more"), value=b.id)
    assert "removed" in text(b.dms[-1]) and "Bo" not in text(world.post_with("join"))
    assert "You were removed" in text(await b.tap("join"))
    page = await a.tap("lobby_readmit", page)
    assert "Welcome" in text(await b.tap("join"))
    await a.tap("lobby_ships", page, value="off")
    assert not controls(world.post_with("join"), "lobby_ship")
    await a.tap("start")
    assert not any(ship.ship_class for ship in (await world.sky()).ships)


async def test_crews_placed_in_the_lobby_follow_their_captains_and_start_opens_round_1(world):
    a, b, c = friends(world, 3)
    await open_lobby(world, a, b, c)
    page = await c.tap("lobby_crew", await c.tap("lobby_open", value="crew"), value=PRESET["port"])
    assert "you will be Ready" in text(page)
    await a.tap("lobby_crew", await a.tap("lobby_open", value="crew"), page="keep")
    assert text(world.post_with("join")).count("crew placed") == 2
    await b.tap("leave")  # Cy's ship moves up a letter.
    await world.restart()
    await a.tap("start")

    presets = crew_presets(CLASSIC.ship)
    assert await world.round() == 1
    assert [ship.crew for ship in (await world.sky()).ships] == [presets["balanced"], presets["port"]]
    assert round_of(c.panel) == 1 and not any(OPENING in text(dm).lower() for dm in c.dms)
    assert "already started" in text(await c.tap("lobby_crew", page, value=PRESET["under_sail"]))


async def test_a_moderators_file_is_carried_told_as_text_and_unrated(world):
    broken = await world.moderator.run("battle new", scenario_file=("a.toml", b'name = "x"\nboard = 3\n'))
    assert "board: must be" in text(broken)
    huge = await world.moderator.run("battle new", scenario_file=("a.toml", b"#" * 70_000))
    assert "64 KB" in text(huge) and not world.posts()

    saved = OWN_SCENARIO.replace("\n", "\r\n").encode("utf-16")
    a, b = await world.lobby(scenario_file=("fog.toml", saved), damage="full")
    post = world.post_with("join")
    assert "crew 8" in text(post) and "no rocks" in text(post) and "Not rated" in text(post)
    assert "@everyone" not in text(post) and "**Fog**" not in text(post)
    page = await world.moderator.tap("lobby_open", post, value="more")
    assert (await files(page)["scenario.toml"].read()).decode() == OWN_SCENARIO
    assert not controls(page, "lobby_rated")
    await a.tap("lobby_crew", await a.tap("lobby_open", value="crew"), page="keep")
    await world.restart()
    await world.moderator.tap("start", post)

    rules = (await world.sky()).rules
    assert (await world.round(), await world.ready_ships()) == (0, "A")
    assert (rules.round_limit, rules.damage) == (9, "full")
    assert any(
        "Your crew is placed" in str(request.json) and "begins" in str(request.json)
        for request in world.env.http_requests
    )
    await world.all_ready([b])
    [first] = world.posts("sealed")
    assert "crew 8" in text(first) and "scenario.toml" in files(first)
    assert [sum(ship.crew.values()) for ship in (await world.sky()).ships] == [8, 8]


@pytest.mark.parametrize("command", ["airship practice", "battle new"])
async def test_a_command_takes_a_scenario(world, command):
    await world.moderator.run(command, scenario="skirmish")
    assert (await world.match()).options.scenario == shipped("skirmish")


async def test_a_lobby_has_no_board_and_asking_for_one_leaves_it_open(world):
    a, b = friends(world)
    await open_lobby(world, a, b)
    await a.tap("leave")
    assert "you run it now" in text(b.dms[-1]) and not controls(b.dms[-1], "board")
    # A restore can take a match back to its lobby, and leave such buttons behind.
    for ask in (
        viewing.board(world.services, 1, None),
        viewing.record_so_far(world.services, 1),
        invitations.rematch(world.services, 1, b.player, None),
    ):
        with pytest.raises(Refusal, match="not started"):
            await ask


async def test_a_moderator_of_another_server_is_not_in_charge_of_a_lobby(world):
    [maker] = friends(world, 1)
    guest = world.person("Guest")
    await open_lobby(world, maker, guest)
    abroad = world.env.create_guild()
    role = abroad.create_role("Moderators", permissions=MODERATING)
    there = Person(world, abroad.add_member(guest.user, roles=[role]))
    page = await there.tap(
        "lobby_open", await there.run("airship matches", abroad.create_text_channel("hall")), value="more"
    )
    assert controls(page, "lobby_page", value="crew") and not controls(page, "lobby_close")
    # The maker is no member of that server, but has not left the lobby's.
    assert (await world.match()).maker == maker.id
