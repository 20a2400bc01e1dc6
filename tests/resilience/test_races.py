"""Several things at the same moment have the effect of one."""

from datetime import timedelta
from itertools import permutations

import pytest

from bot.engine.dice import SeededDice
from bot.engine.round import resolve
from bot.matches import moderation
from bot.matches.lobby import lobbies
from bot.matches.play import orders
from bot.matches.play.draft_changes import FireWithin
from bot.matches.timing import scheduler
from bot.model.request import Refusal
from bot.store import battles
from bot.store.outbox import Destination
from tests.backend import at_once, skip_time
from tests.resilience.mishaps import ready_tap, sql, tap
from tests.world import ENDING, MINUTE


def accepted(results):
    assert not [r for r in results if isinstance(r, Exception) and not isinstance(r, Refusal)]
    return [result for result in results if not isinstance(result, Refusal)]


@pytest.mark.parametrize("with_ai", [False, True])
@pytest.mark.parametrize("order", [*permutations(["ready", "deadline", "forced"])], ids="-".join)
async def test_last_ready_twice_the_deadline_and_a_forced_resolve_play_one_round(world, order, with_ai):
    a, b = await world.lobby(time="2 min")
    if with_ai:  # The round then closes in two transactions, with the AI's thinking between.
        await world.moderator.tap("add_ai")
        await world.moderator.tap("change_ai", value="1.0.easy")
    await world.moderator.tap("start")
    await world.all_ready([a, b, a])
    services, before = world.services, await world.sky()
    causes = {
        "ready": await ready_tap(world, b, "B"),
        "deadline": lambda: scheduler.tick(services),
        "forced": lambda: moderation.force_resolve(services, 1, world.moderator.id, 1),
    }

    skip_time(world, 2 * MINUTE)
    accepted(await at_once(world, *(causes[name]() for name in order for _ in range(2))))

    assert await world.round() == 2
    assert world.told_rounds() == [0, 1]
    assert len(b.panels(2)) == 1
    assert len(world.told("RoundForced")) <= 1
    async with services.db.read() as tx:
        played, _ = await battles.played_round(tx, 1, 1)
        seed = (await battles.seeds(tx, 1)).dice
    assert await world.sky() == resolve(before, played.orders, SeededDice(seed, 1))[0]


@pytest.mark.parametrize(("queries_first", "confirmed"), [(0, True), (3, True), (6, False)])
async def test_an_order_that_races_the_deadline_is_played_if_confirmed(world, queries_first, confirmed):
    a, _ = await world.battle(time="2 min")
    services = world.services

    async def change():
        for _ in range(queries_first):
            async with services.db.read() as tx:
                await tx.run("SELECT 1")
        return await orders.edit_draft(services, tap(a, "A"), FireWithin(3))

    skip_time(world, 2 * MINUTE)
    services.answered_at[Destination("channel", world.channel.id)] = world.env.now()  # Its probe is back.
    result, _ = await at_once(world, change(), scheduler.tick(services))
    async with services.db.read() as tx:
        played, _ = await battles.played_round(tx, 1, 1)
    assert bool(accepted([result])) == (played.orders["A"].within == 3) == confirmed


async def test_six_quick_joins_take_one_seat(world):
    await world.lobby(0)
    a = world.person("Captain A")
    results = await at_once(world, *(lobbies.join(world.services, 1, a.player) for _ in range(6)))
    assert len(accepted(results)) == 1
    assert await world.captains() == [a.id]
    assert len(world.posts()) == len(world.posts("Captain A")) == 1


async def test_eight_people_joining_at_once_fill_six_seats(world):
    await world.lobby(0)
    people = [world.person(f"Captain {n}") for n in range(8)]
    results = await at_once(world, *(lobbies.join(world.services, 1, p.player) for p in people))
    assert [seat.ship for _, seat in accepted(results)] == list("ABCDEF")
    assert len(world.posts()) == len(world.posts("Captain 5")) == 1


async def test_six_quick_extends_add_one_round_of_time(world):
    a, _ = await world.battle()
    deadline = await world.deadline()
    results = await at_once(world, *(orders.extend(world.services, tap(a, "A")) for _ in range(6)))
    assert len(accepted(results)) == 1
    assert await world.deadline() == deadline + timedelta(days=1)
    assert len(world.told("Extended")) == 1


async def test_six_quick_starts_seal_one_seed(world):
    await world.lobby()
    results = await at_once(
        world, *(lobbies.start(world.services, 1, world.moderator.player) for _ in range(6))
    )
    assert len(accepted(results)) == 1
    assert len(world.posts("dice are sealed")) == len(world.posts(await world.commitment())) == 1


async def test_concessions_and_a_cancel_at_once_end_the_match_once(world):
    a, b = await world.played()
    services = world.services
    results = await at_once(
        world,
        orders.concede(services, 1, a.player),
        orders.concede(services, 1, b.player),
        moderation.cancel(services, 1, world.moderator.id),
    )
    assert len(accepted(results)) == 1
    assert len(world.posts(ENDING)) == 1
    assert sql(world, "SELECT matches FROM ratings") == [(1,), (1,)]
