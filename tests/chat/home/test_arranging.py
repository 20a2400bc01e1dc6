"""The private messages behind a panel's buttons for offers and for handing over."""

from datetime import timedelta

from bot.chat.ui.controls import Control
from tests.backend import tap_any
from tests.chat.lobby.friends import duel
from tests.world import actions, controls, menus, text


async def opened(captain, action, match=1, *, in_dm=True):
    message = await (captain.run_in_dm if in_dm else captain.run)("airship privacy")
    return await tap_any(captain, Control(action, match), message)


def kinds(message):
    return {control.value.partition(".")[0] for control in controls(message, "offer")}


async def test_only_the_offers_that_are_possible_now_are_shown(world):
    a, b = await world.started()
    offers = await opened(a, "offers")
    assert kinds(offers) == {"pause", "draw", "call_off"}
    assert "You offer a pause (3 days" in text(await a.tap("offer", offers, value=f"pause.{3 * 86400}"))
    assert actions(await opened(a, "offers")) == ["disagree"]
    await b.tap("agree", await opened(b, "offers"))
    assert (await world.match()).timing.paused_until == world.env.now() + timedelta(days=3)

    offers = await opened(b, "offers")
    assert kinds(offers) == {"resume", "draw", "call_off"}
    await b.tap("offer", offers, value="resume.")
    await a.tap("agree")
    await b.run("airship away", time="2 days")
    await a.tap("offer", await opened(a, "offers"), value="wait.")
    assert await world.pause() == "away"
    assert "not a captain" in text(await opened(world.moderator, "offers"))


async def test_alone_one_decides_and_a_lesson_has_nothing_to_offer_or_hand_over(world):
    a = world.person("Ada")
    await a.run("airship practice")
    offers = await opened(a, "offers")
    assert "you alone" in text(offers)
    await a.tap("offer_now", await a.tap("offer", offers, value="call_off."))
    assert await world.status() == "cancelled"
    await a.run("airship learn")
    assert "nothing to offer" in text(await opened(a, "offers", 2))
    assert "cannot be handed on" in text(await opened(a, "handover", 2))


async def test_a_ship_is_handed_over_from_a_dm_or_from_the_server(world):
    captains, sky = await world.battle(4), await world.sky()
    a, mate = captains[0], captains["ABCD".index(sky.mates(sky.ship("A"))[0].id)]
    assert not menus(nobody := await opened(a, "handover")) and f"<#{world.channel.id}>" in text(nobody)

    rival, stranger = world.person("Rival"), world.person("Stranger")
    await mate.concede()
    await next(other for other in captains if other not in (a, mate)).concede()
    await duel(world, a, rival)
    in_dm = await opened(a, "handover")
    assert [int(control.value) for control in controls(in_dm)] == [mate.id, rival.id]
    await a.tap("offer_ship", in_dm, value=mate.id)
    assert mate.dm_with("take_ship")
    await a.tap("refuse_ship", await opened(a, "handover"))
    assert not mate.dm_with("take_ship")

    await a.pick_person("offer_ship", await opened(a, "handover", in_dm=False), stranger)
    await stranger.tap_in_dm("take_ship")
    assert (await world.captains())[0] == stranger.id
