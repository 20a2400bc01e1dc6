"""Ready plays the orders that its own panel shows, and asks before anything that cannot be taken back."""

from types import SimpleNamespace

import pytest

from bot.chat.panel_taps import shows_draft
from bot.chat.ui.controls import Control, button, row
from bot.engine.position import Board
from bot.engine.sheet import Sheet
from bot.outbox.message import Message
from tests.backend import tap_any
from tests.captaining import move_hand
from tests.world import DAY, MINUTE, controls, labels, menus, round_told, text

ROCK_AHEAD = {"position": {"board": Board(rocks=frozenset({(12, 10)}))}}
OUT_OF_DATE = "Not ready yet"
RELEASED_WORDS = {
    "en": [
        "**Set:** furnace 1, helm 45° stbd · **Load:** port fore gun · **Unload:** port aft gun",
        "**Douse:** sails · **Repair:** helm",
        "**Move crew:** helm → furnace",
        "**Guns:** fire within 25 squares, at B if possible",
    ],
    "pl": [
        "**Ustaw:** piec 1, ster 45° w prawo · **Załaduj:** lewe działo dziobowe · "
        "**Rozładuj:** lewe działo rufowe",
        "**Gaś:** żagle · **Napraw:** ster",
        "**Ruch załogi:** ster → piec",
        "**Działa:** ogień na odległość do 25 pól, w miarę możliwości w B",
    ],
}


def chosen_helm(panel):
    return next(option["value"] for option in menus(panel)[0]["options"] if option.get("default"))


async def test_ready_on_a_panel_that_another_has_outdated_redraws_it_and_waits(world):
    a, b = await world.battle()
    first = await a.tap("set", value="helm=-1")
    await a.tap("set", await a.tap("orders"), value="helm=2")

    redrawn = await a.tap("ready", first)
    assert chosen_helm(redrawn) == "helm=2"
    assert redrawn.id == first.id and OUT_OF_DATE in text(redrawn) and not await world.ready_ships()

    assert "helm 90° starboard" in text(await a.tap("ready", redrawn))
    await b.ready()
    assert (await world.ship("A")).cards["helm"] == 2


async def test_ready_waits_after_a_ship_was_taken_away_and_given_back(world):
    a, *_ = await world.battle(3)
    await a.tap("orders")
    old = await a.tap("set", value="helm=-1")
    for newcomer in (world.person("Stand-in"), a):
        await world.moderator.run("battle replace", ship="A", newcomer=newcomer.member)
    assert OUT_OF_DATE in text(await a.tap("ready", old))
    assert not await world.ready_ships()


async def test_a_placement_that_another_panel_changed_is_not_confirmed_and_an_empty_helm_is_warned_of(world):
    a, _ = await world.started()
    first = a.panel
    await a.tap("orders")
    assert "Nobody is at the helm" in text(await move_hand(world, a, "helm", "bow"))
    assert OUT_OF_DATE in text(await a.tap("ready", first))


@pytest.mark.parametrize(("furnace", "accepted"), [(2, True), (3, False)])
async def test_the_ready_of_a_first_release_panel_counts_only_if_it_shows_the_draft(world, furnace, accepted):
    a, _ = await world.battle()
    await a.tap("set", value="helm=0")
    await a.tap("set", value="furnace=2")
    released = Message().text("### Round 1 · A Albatross")
    released.text(
        f"**Set:** furnace {furnace} · **Load:** all guns",
        "**Guns:** fire within 15 squares, at the nearest enemy",
        "Heading E, speed 2.",
    )
    released.add(row(button("Ready", Control.parse("ab:ready:1:1:A:course:"))))
    await world.bot.get_partial_messageable(a.user.dm_channel.id).send(view=released.view())

    answer = await a.tap("ready", a.dms[-1])
    assert ("A" in await world.ready_ships(), OUT_OF_DATE in text(answer)) == (accepted, not accepted)


@pytest.mark.parametrize("language", RELEASED_WORDS)
async def test_a_first_release_panel_is_known_with_every_kind_of_order(world, language):
    a, _ = await world.battle()
    await world.arrange(A={"cards": {"port_aft": 1}, "fire": {"sails": 1}, "damage": {"helm": 1}})
    match, draft = await world.match(), await world.draft("A")
    sheet = Sheet(
        set={"furnace": 1, "helm": 1, "port_fore": 1, "port_aft": 0},
        douse=("sails",),
        repair=("helm",),
        moves=(("helm", "furnace"),),
        target="B",
    )
    state = SimpleNamespace(match=match, seat=match.seats[0], draft=draft.model_copy(update={"sheet": sheet}))
    view = Message().text(*RELEASED_WORDS[language]).view()
    await world.bot.get_partial_messageable(a.user.dm_channel.id).send(view=view)
    assert shows_draft(a.dms[-1], state)


async def test_orders_that_fell_your_own_ship_are_asked_about_once_more(world):
    a, b = await world.battle()
    await world.arrange(**ROCK_AHEAD, A={"at": (10, 10), "heading": "E", "damage": {"bow": 5}})
    await a.run("airship orders")
    await a.tap("set", value="helm=0")

    question = await a.tap("ready")
    assert "bring your own ship down" in text(question) and not await world.ready_ships()
    assert "Rock ahead" in text(await a.tap("page", question)) and not await world.ready_ships()
    await a.tap("ready", await a.tap("ready"))
    await b.ready()
    assert (await world.sky()).outcome.winner == "B"


async def test_the_extension_can_be_declined_and_is_spent_once(world):
    a, b = await world.battle(time="10 min")
    deadline = await world.deadline()
    await a.tap("page", value="more")
    await a.tap("page", await a.tap("extend"))
    assert await world.deadline() == deadline

    first = await a.tap("extend")
    await a.run("airship orders")
    await a.tap("page", value="more")
    assert "already used" in text(await a.tap_each("extend", "extend yes"))
    assert "already used" in text(await tap_any(a, *controls(first, "extend", value="yes"), first))
    assert (await world.deadline() - deadline).total_seconds() == 10 * MINUTE
    assert len(world.posts("extends the deadline: 10 minutes more")) == 1

    await world.wait(19 * MINUTE)
    assert world.told_rounds() == [0]
    await world.wait(2 * MINUTE)
    assert "already used" in text(await a.tap("page", value="more"))
    assert "Once a match" in text(await b.tap("page", value="more"))


async def test_a_job_says_in_its_label_that_it_is_ordered(world):
    a, _ = await world.battle()
    assert "✓ Loading: port fore gun" in labels(await a.tap_each("page guns", "page loading"))
    assert "Load: port fore gun" in labels(await a.tap("set", value="port_fore=0"))
    assert "port_fore" not in (await world.draft("A")).sheet.set


async def test_the_first_mate_gives_a_reason_for_each_change_and_is_undone_in_one_tap(world):
    a, _ = await world.battle()
    await a.tap_each("set furnace=0", "page guns", "within 0", "page course")
    mine = (await world.draft("A")).sheet

    answer = await a.tap("mate")
    advised = (await world.draft("A")).sheet
    assert "First mate: " in text(answer) and advised.set["furnace"] > 0
    course, within = (line for line in text(answer).splitlines() if "We " in line)
    assert f"set the furnace to {advised.set['furnace']}, " in course
    assert f"We fire within {advised.within} squares, since" in within and advised.target == mine.target

    assert controls(await a.tap("sheet"), "mate")
    assert (await world.draft("A")).sheet == mine


async def test_opening_the_panel_counts_as_taking_part(world, slow_pulse):
    a, _ = await world.battle()
    await a.tap("orders")
    await world.wait(DAY + 1)
    assert await world.missed_rounds() == [0, 1]


async def test_a_warning_never_blocks_and_the_next_panel_tells_what_came_of_it(world, pictures):
    a, b = await world.battle()
    await world.arrange(**ROCK_AHEAD, A={"at": (10, 10), "heading": "E"})
    assert "Rock ahead" not in text(await a.run("airship orders"))
    assert "⚠️ Rock ahead" in text(await a.tap("set", value="helm=0"))
    await world.all_ready([a, b])
    assert (await world.ship("A")).damage["bow"] == 2
    panel = await a.run("airship orders")
    assert "**Last round:** You hit a rock." in text(panel)
    assert f"/{world.channel.id}/{world.post.id})" in text(panel)
    assert round_told(await a.tap_each("page more", "board")) == 1
