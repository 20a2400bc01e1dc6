"""Orders that the crew carry on with from round to round."""

from bot.chat.ui.controls import Control
from bot.engine.parts import GUNS, per_part
from bot.engine.position import Board
from tests.backend import tap_any
from tests.engine.skies import CREWS
from tests.world import menus, text

CLEAR_SKY = {"position": {"board": Board()}}


def standing_order(panel):
    return next((line["label"] for line in menus(panel)[1]["options"] if line.get("default")), None)


async def next_panel(world, a, b):
    await world.all_ready([a, b])
    return await a.run("airship orders")


async def test_an_errand_goes_on_by_itself_through_a_restart_and_then_the_guns_are_manned_again(world):
    a, b = await world.battle()
    await world.arrange(**CLEAR_SKY)
    assert "will be manned within 2 rounds" in text(await a.tap_each("crew port", "set furnace=1"))
    await next_panel(world, a, b)
    panel = await next_panel(world, a, b)
    assert standing_order(panel) == "Man the port guns"
    assert (await world.ship("A")).crew == per_part(CREWS["port"])

    assert "will be set within 2 rounds" in text(await a.tap("crew", value="set_sails"))
    await world.restart()
    assert "will be set this round" in text(await next_panel(world, a, b))
    assert standing_order(await next_panel(world, a, b)) == "Man the port guns"
    ship = await world.ship("A")
    assert (ship.cards["sails"], ship.crew) == (2, per_part(CREWS["port"]))


async def test_single_moves_and_the_first_mate_end_the_order_and_undo_and_reset_bring_it_back(world):
    a, b = await world.battle()
    await a.tap("crew", value="starboard")
    await next_panel(world, a, b)
    ordered = await world.draft("A")

    answer = await a.tap("mate")
    assert "ends the crew's standing order" in text(answer) and not standing_order(answer)
    await a.tap("sheet")
    assert await world.draft("A") == ordered

    answer = await a.tap_each("page crew", "moves " + ">".join(ordered.sheet.moves[0]))
    assert "calls off the order “Man the starboard guns”" in text(answer)
    assert not (await world.draft("A")).crew_orders
    await a.tap_each("reset", "page course")
    assert await world.draft("A") == ordered

    assert not standing_order(await a.tap("crew", value="none"))
    assert not (await world.draft("A")).sheet.moves


async def test_a_hand_leaves_the_dousing_to_steer_and_goes_back_to_it(world):
    a, _ = await world.battle()
    await world.arrange(**CLEAR_SKY, A={"crew": per_part({"helm": 2, "bow": 4}), "fire": {"helm": 2}})
    await a.run("airship orders")
    assert "2 hands dousing the fire at the helm" in text(await a.tap("crew", value="put_out=helm"))
    steered = text(await a.tap("set", value="helm=1"))
    assert "nobody is dousing it" in steered and "had to give way" in steered
    assert "2 hands dousing" in text(await a.tap("set", value="helm=0"))


async def test_hands_sent_by_an_earlier_releases_send_help_douse_at_a_loaded_gun(world):
    a, b = await world.battle()
    await world.arrange(A={"cards": dict.fromkeys(GUNS, 1), "fire": {"port_fore": 1}})
    panel = await a.run("airship orders")
    await tap_any(a, Control("sheet", 1, 1, "A", "course", "///41/15/"), panel)
    assert "put out the fire at the port fore gun this round" in text(await next_panel(world, a, b))
