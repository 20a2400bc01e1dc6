"""The card of /airship play, and Challenge in a member's menu."""

from types import SimpleNamespace

from bot.matches.lobby import invitations
from bot.matches.lobby.channels import WritableChannel
from bot.model.match import Options
from tests.backend import as_bot, hide
from tests.chat.lobby.friends import challenge, duel, friends
from tests.world import actions, controls, menus, parts, text


def as_it_is_now(person, card):
    return next(x for x in person.world.channel.history(viewer=person.member) if x.id == card.id)


async def test_a_newcomer_is_three_steps_from_a_first_game(world):
    a, b = friends(world)
    card = await a.run("airship play")
    ways_to_play = ["challenge", "practice", "open_lobby", "lessons", "daily", "missions"]
    assert actions(card) == [*ways_to_play, "list", "record", "settings"]
    assert "New here?" in text(card) and len(text(card)) < 100
    await world.restart()
    assert "challenge is posted" in text(await a.pick_person("challenge", card, b))
    await b.tap("accept_seat", invited := await b.run("airship play"))
    assert actions(as_it_is_now(b, invited))[:2] == ["orders", "board"]
    await a.tap("ready", await a.tap("orders", await a.run_in_dm("airship play")))
    assert "None of your matches is waiting" in text(await a.run("airship play"))
    await b.ready()
    assert await world.progress() == ("running", 1)


async def test_each_way_on_does_what_its_command_does_and_leaves_the_card(world):
    [a] = friends(world, 1)
    card = await a.run("airship play")
    assert text(await a.tap("record", card)) == text(await a.run("airship stats"))
    assert "lobby is open" in text(await a.tap("open_lobby", card)) and world.post_with("join")
    assert text(await a.tap("list", card)) == text(await a.run("airship matches"))
    assert "in our DMs" in text(await a.tap("lessons", card)) and a.dms_saying("Lesson 1")
    [orders] = controls(await a.tap("practice", card, value="hard"), "orders")
    assert [seat.ai for seat in (await world.match(orders.match)).seats] == [None, "hard"]
    assert "Practice duel is still under way" in text(await a.tap("practice", card, value="easy"))
    assert "home" in actions(page := await a.tap("settings", card))
    assert "challenge" in actions(await a.tap("home", page))


async def test_the_card_is_redrawn_after_a_no_and_after_an_answer_that_comes_too_late(world):
    a, b = friends(world)
    await challenge(world, a, b)
    cards = [await b.run("airship play") for _ in range(2)]
    for card, answer in zip(cards, ("You have declined", "lobby is closed"), strict=True):
        assert answer in text(await b.tap("decline_seat", card))
        card = as_it_is_now(b, card)
        assert "Waiting for you" not in text(card) and actions(card)[0] == "challenge"


async def test_the_settings_send_a_captain_away_and_the_card_brings_them_back(world):
    a, _ = await world.started()
    page = await a.tap("settings", await a.run("airship play"))
    assert "come_back" in actions(await a.tap("away", page, value="3 d"))
    card = await a.tap("home", as_it_is_now(a, page))
    assert "You are away until" in text(card) and await world.absent_ships() == "A"
    assert "Welcome back" in text(await a.tap("come_back", card))
    assert actions(as_it_is_now(a, card))[0] == "orders" and await world.absent_ships() == ""


async def test_in_a_dm_the_card_says_what_needs_a_server(world, speak):
    speak("pl")
    [a] = friends(world, 1)
    card = await a.run_in_dm("airship play")
    assert actions(card) == ["practice", "lessons", "daily", "missions", "list", "record", "settings"]
    assert "na serwerze" in text(card) and menus(card)[0]["options"][0]["label"] == "Poziom łatwy"


async def test_the_card_shows_what_waits_with_its_answers_and_counts_the_rest(world):
    a, b, c, d = friends(world, 4)
    offered, handed = await duel(world, a, b), await duel(world, c, d)
    await b.run("airship offer", offered, what="draw")
    await c.run("airship handover", handed, friend=a.member)
    await a.run("airship challenge")
    await a.tap("add_ai")
    card = await a.run("airship play")
    for action, match in (("orders", 1), ("agree", 1), ("take_ship", 2), ("lobby_open", 3), ("start", 3)):
        assert controls(card, action, match=match), action

    where = WritableChannel(world.guild.id, world.channel.id, "allowed")
    for other in (b, c, d):
        await as_bot(
            world, invitations.challenge(world.services, where, other.player, a.player, "en", Options())
        )
    card = await a.run("airship play")
    assert "3 more wait for you" in text(card)
    assert len(parts(card)) <= 34  # More ways to play are to fit.
    hide(world, world.channel, a)
    await world.env.settle()
    unseen = await a.run_in_dm("airship play")
    assert "Bo" not in text(unseen) and not any(control.match for control in controls(unseen))


async def test_the_card_and_a_members_menu_challenge_as_the_command_does(world):
    a, b, c = friends(world, 3)
    robot = SimpleNamespace(member=world.guild.add_member(world.env.create_user("Robot", bot=True)))
    await c.run("airship settings", block=a.member)
    card = await a.run("airship play")
    for other, reason in ((a, "yourself"), (robot, "an AI to fight"), (c, "takes no challenges")):
        assert reason in text(await a.challenge_from_menu(other))
        assert reason in text(await a.pick_person("challenge", card, other))
    assert not world.posts()

    await a.challenge_from_menu(b)
    assert text(world.post_with("accept_seat")).replace(str(b.id), "") == text(
        await challenge(world, a, world.moderator)
    ).replace(str(world.moderator.id), "")
    await world.moderator.run("battle settings", members="off")
    assert "only moderators" in text(await b.challenge_from_menu(c))
    assert "posted" in text(await world.moderator.challenge_from_menu(c))


async def test_a_members_menu_is_declared_for_servers_only_and_in_polish_too(world):
    [sync] = [request for request in world.env.http_requests if request.method == "PUT"]
    [menu] = [command for command in sync.json if command["type"] == 2]
    assert (menu["name"], menu["contexts"], menu["integration_types"]) == ("Challenge", [0], [0])
    assert menu["name_localizations"] == {"pl": "Wyzwij na pojedynek"}
