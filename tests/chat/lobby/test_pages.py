"""Teams, ships, scenarios and crews in a lobby, and the rematch that keeps them."""

import re

import discord
import pytest

from bot.engine.setup import crew_presets
from bot.matches.lobby import invitations
from bot.matches.play import viewing
from bot.matches.refusal import Refusal
from bot.model.player import Player
from bot.scenarios import shipped
from tests.arranging import concede
from tests.backend import tap_late
from tests.chat.lobby.friends import friends, lines, open_lobby
from tests.pictures import no_pictures  # noqa: F401
from tests.world import Person, buttons, files, menus, text

OWN_SCENARIO = (
    'name = "@everyone **Fog**"\n[rules]\nround_limit = 9\n[ruleset.ship]\ncrew = 8\n[board]\nreefs = 0\n'
)


async def test_two_against_three_with_ships_and_a_rematch_that_keeps_it_all(world):
    a, b, c, d = friends(world, 4)
    await open_lobby(world, a, b, c, d, time="3 h")

    def post():
        return world.with_button("Join")

    await a.tap("Add AI", post())
    assert "maker or a moderator" in text(await b.pick("Beacon", post()))
    await a.pick("Beacon", post())
    await b.pick("Ironclad", post())
    for captain in (a, b, c, d):
        await captain.pick("Team Sun", post())
    await a.pick("Team Sun", await a.pick("AI 1: team and ship", post()))
    assert "in one team" in text(await a.tap("Start", post()))
    for captain in (a, c):
        await captain.pick("Team Moon", post())
    await a.tap("Make it unrated", await a.tap("More", post()))
    assert "Not rated" in text(post())
    said = [text(message) for message in (*world.channel.history(viewer=b.member), *b.dms)]
    assert not any(re.search(r"\*\*[A-F]\*\*|Albatross|Basilisk", words) for words in said)
    await a.tap("Start", post())

    first = await world.match()
    assert [ship.team for ship in first.sky.ships] == ["moon", "sun", "moon", "sun", "sun"]
    assert first.sky.beacon == shipped("beacon").beacon and first.sky.ship("B").ship_class == "ironclad"
    assert "Ada, Cy vs Bo, Di, AI (normal)" in lines(world)[0]

    for captain in (a, c):
        await concede(captain)
    d.close_dms()
    await b.tap("Rematch", b.dms[-1])
    assert "already open" in text(
        await b.tap("Rematch", world.with_button("Rematch", world.channel.threads[0]))
    )
    invitation = a.dms[-1]
    await a.tap("Accept", invitation)
    await c.tap("Rematch", world.with_button("Rematch", world.channel.threads[0]))
    assert (await world.match(2)).status == "lobby"
    await d.tap("Accept", world.posts(f"<@{d.id}>")[-1])
    second = await world.match(2)
    assert second.options == first.options and second.channel == world.channel.threads[1].id
    for match in (first, second):
        assert [seat.user for seat in match.seats] == [a.id, b.id, c.id, d.id, None]
    assert [(s.team, s.ship_class) for s in second.sky.ships] == [
        (s.team, s.ship_class) for s in first.sky.ships
    ]
    assert "already started" in text(await tap_late(a, "Accept", invitation))


async def test_the_maker_removes_someone_and_turns_ship_choice_off(world):
    a, b, c = friends(world, 3)
    await open_lobby(world, a, b, c)
    await c.pick("Cutter", world.with_button("Join"))
    assert "Withdraw" not in buttons(await b.tap("More", world.with_button("Join")))
    page = await a.pick("Bo", await a.tap("More", world.with_button("Join")))
    assert "removed" in text(b.dms[-1]) and "Bo" not in text(world.with_button("Join"))
    assert "You were removed" in text(await b.tap("Join", world.with_button("Join")))
    page = await a.tap("Let the removed rejoin", page)
    assert "Welcome" in text(await b.tap("Join", world.with_button("Join")))
    await a.tap("Turn ship choice off", page)
    assert "Your ship" not in [menu["placeholder"] for menu in menus(world.with_button("Join"))]
    await a.tap("Start", world.with_button("Join"))
    assert not any(ship.ship_class for ship in (await world.match()).sky.ships)


async def test_crews_placed_in_the_lobby_follow_their_captains_and_start_opens_round_1(world):
    a, b, c = friends(world, 3)
    await open_lobby(world, a, b, c)
    page = await c.tap("Port guns", await c.tap("Place crew", world.with_button("Join")))
    assert "you will be Ready" in text(page)
    await a.tap("Ready", await a.tap("Place crew", world.with_button("Join")))
    assert text(world.with_button("Join")).count("crew placed") == 2
    await b.tap("Leave", world.with_button("Join"))  # Cy's ship moves up a letter
    await world.restart()
    await a.tap("Start", world.with_button("Join"))

    match = await world.match()
    presets = crew_presets(match.sky.ships[0].numbers)
    assert match.round == 1
    assert [ship.crew for ship in match.sky.ships] == [presets["balanced"], presets["port"]]
    assert "Round 1" in text(c.panel) and not any("place your crew" in text(dm).lower() for dm in c.dms)
    assert "already started" in text(await c.tap("Under sail", page))


async def test_a_moderators_file_is_carried_told_as_text_and_unrated(world):
    broken = await world.moderator.run("battle new", scenario_file=("a.toml", b'name = "x"\nboard = 3\n'))
    assert "board: must be" in text(broken)
    huge = await world.moderator.run("battle new", scenario_file=("a.toml", b"#" * 70_000))
    assert "64 KB" in text(huge) and not world.posts()

    saved = OWN_SCENARIO.replace("\n", "\r\n").encode("utf-16")
    a, b = await world.lobby(scenario_file=("fog.toml", saved), damage="full")
    post = world.with_button("Join")
    assert "crew 8" in text(post) and "no rocks" in text(post) and "Not rated" in text(post)
    assert "@everyone" not in text(post) and "**Fog**" not in text(post)
    page = await world.moderator.tap("More", post)
    assert (await files(page)["scenario.toml"].read()).decode() == OWN_SCENARIO
    assert "Make it rated" not in buttons(page)
    await a.tap("Ready", await a.tap("Place crew", post))
    await world.restart()
    await world.moderator.tap("Start", post)

    match = await world.match()
    assert (match.round, [seat.ready for seat in match.seats]) == (0, [True, False])
    assert (match.sky.rules.round_limit, match.sky.rules.damage) == (9, "full")
    assert any(
        "Your crew is placed" in str(request.json) and "begins" in str(request.json)
        for request in world.env.http_requests
    )
    await world.all_ready([b])
    [first] = world.posts("sealed")
    assert "crew 8" in text(first) and "scenario.toml" in files(first)
    assert [sum(ship.crew.values()) for ship in (await world.match()).sky.ships] == [8, 8]


@pytest.mark.parametrize("command", ["airship practice", "battle new"])
async def test_a_command_takes_a_scenario(world, command):
    await world.moderator.run(command, scenario="skirmish")
    assert (await world.match()).options.scenario == shipped("skirmish")


async def test_a_lobby_has_no_board_and_asking_for_one_leaves_it_open(world):
    a, b = friends(world)
    await open_lobby(world, a, b)
    await a.tap("Leave", world.with_button("Leave"))
    assert "you run it now" in text(b.dms[-1]) and "Board" not in buttons(b.dms[-1])
    # A restore can take a match back to its lobby, and leave such buttons behind.
    for ask in (
        viewing.board(world.services, 1, None),
        viewing.record_so_far(world.services, 1),
        invitations.rematch(world.services, 1, Player(b.id, "Bo"), None),
    ):
        with pytest.raises(Refusal, match="not started"):
            await ask


async def test_a_moderator_of_another_server_is_not_in_charge_of_a_lobby(world):
    [maker] = friends(world, 1)
    guest = world.person("Guest")
    await open_lobby(world, maker, guest)
    abroad = world.env.create_guild()
    role = abroad.create_role("Moderators", permissions=discord.Permissions(manage_messages=True))
    there = Person(world, abroad.add_member(guest.user, roles=[role]))
    page = await there.tap("More", await there.run("airship matches", abroad.create_text_channel("hall")))
    assert "Place crew" in buttons(page) and "Close the lobby" not in buttons(page)
    assert (await world.match()).maker == maker.id  # who is no member there, but has not left
