"""A lobby's page of house rules, and that nobody plays on terms that they have not seen."""

from bot.chat.ui.controls import Control
from bot.engine.position import HouseRules
from tests.backend import tap_any
from tests.chat.lobby.friends import challenge, friends, open_lobby
from tests.world import controls, menus, text

PICKS = {"clock": "turn", "damage": "full", "doused_fire": "holds", "long_shot": True, "round_limit": 10}


async def rules_page(maker):
    return await maker.tap("lobby_page", await maker.tap("lobby_open", value="more"), value="rules")


async def test_a_challenges_rules_are_shown_and_outlast_a_new_scenario_and_a_rematch(world):
    a, b = friends(world)
    await challenge(world, a, b)
    old_card, page = await b.run("airship play"), await rules_page(a)
    for rule, value in {**PICKS, "first_mate": False}.items():
        page = await a.tap("lobby_rule", page, page=rule, value=value)
    chosen = [option["value"] for menu in menus(page) for option in menu["options"] if option["default"]]
    assert chosen == ["turn", "full", "holds", "True", "10", "False"]
    await a.tap("lobby_scenario", await a.tap("lobby_page", page), value="skirmish")
    refused = await tap_any(b, Control("lobby_rule", 1, page="damage", value="half"), old_card)
    assert "maker or a moderator" in text(refused)

    asked = await b.tap("accept_seat", old_card)
    assert "terms have changed" in text(asked) and await world.status() == "lobby"
    for shown in (asked, world.post_with("accept_seat"), await b.run("airship play")):
        assert "full damage" in text(shown) and "at most 10 rounds" in text(shown) and "silent" in text(shown)
    await b.tap("accept_seat", asked)
    await a.concede()
    await a.tap("rematch", a.dms[-1])
    await b.tap_in_dm("accept_seat")
    for number in (1, 2):
        match = await world.match(number)
        assert match.sky.rules == HouseRules(**PICKS) and not match.options.first_mate

    await a.concede()
    await a.tap("rematch", a.dms[-1])
    await a.tap("lobby_rule", await rules_page(a), page="damage", value="half")
    assert "terms have changed" in text(await b.tap_in_dm("rematch"))
    assert await world.status(3) == "lobby"


async def test_captains_who_have_joined_accept_a_change_before_the_match_can_start(world):
    a, b, c, d = friends(world, 4)
    await open_lobby(world, a, b, c, d)
    assert not controls(await b.tap("lobby_open", value="more"), "lobby_page", value="rules")
    page = await a.tap("lobby_rule", await rules_page(a), page="damage", value="half")
    assert not b.told("RulesChanged")  # That was the rule already.
    page = await a.tap("lobby_rule", page, page="damage", value="full")
    await a.tap("lobby_rule", page, page="clock", value="turn")
    assert len(b.told("RulesChanged")) == 1 and not a.told("RulesChanged")
    assert "rules of this match were changed" in text(b.dms[-1]) and "damage" not in text(b.dms[-1])
    assert "Yet to accept: Bo, Cy, Di" in text(await a.tap("start"))

    shown = await b.tap_in_dm("accept_seat")
    assert "full damage" in text(shown) and "every turn" in text(shown)
    await b.tap("accept_seat", shown)
    await c.tap("join")
    await d.tap_in_dm("decline_seat")
    await a.tap("start", a.told("AllAnswered")[-1])
    assert await world.captains() == [a.id, b.id, c.id] and (await world.sky()).rules.damage == "full"


async def test_a_moderators_lobby_stays_open_whatever_its_captains_say_to_a_change(world):
    a, b = await world.lobby(round_limit=7)
    page = await rules_page(world.moderator)
    assert controls(page, page="round_limit", value=7)
    await world.moderator.tap("lobby_rule", page, page="long_shot", value=True)
    await a.tap("accept_seat", await a.tap_in_dm("accept_seat"))
    await b.tap_in_dm("decline_seat")
    assert await world.status() == "lobby" and await world.captains() == [a.id]


async def test_a_no_to_new_rules_is_only_leaving_the_lobby(world):
    a, b = friends(world)
    await open_lobby(world, a, b)
    await a.tap("lobby_rule", await rules_page(a), page="damage", value="full")
    left = await b.tap_in_dm("decline_seat")
    assert "You have left the lobby" in text(left) and not controls(left)
    assert a.told("LeftOverRules") and a.told("CannotStart") and not a.dm_with("start")
    assert not a.told("InvitationDeclined")
    assert "posted" in text(await a.run("airship challenge", opponent=b.member))


async def test_a_lobby_outlives_a_maker_who_leaves_while_the_others_are_asked_again(world):
    a, b = friends(world)
    await open_lobby(world, a, b)
    await a.tap("lobby_rule", await rules_page(a), page="damage", value="full")
    await a.tap("leave")
    assert await world.status() == "lobby" and b.told("LobbyYours")


async def test_a_moderators_change_to_a_challenge_asks_the_challenger_too(world):
    a, b = friends(world)
    await challenge(world, a, b)
    await world.moderator.tap("lobby_rule", await rules_page(world.moderator), page="round_limit", value=5)
    assert "when both of you have accepted" in text(await b.tap("accept_seat"))
    await a.tap("accept_seat", await a.tap_in_dm("accept_seat"))
    assert (await world.sky()).rules.round_limit == 5
