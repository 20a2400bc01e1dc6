"""Ready plays the orders that its own panel shows, and asks before anything that cannot be taken back."""

from types import SimpleNamespace

import pytest

from bot.chat.panel.old_panels import shows_draft
from bot.chat.ui.controls import Control, button, row
from bot.chat.ui.message import Message
from bot.engine.position import Board
from bot.engine.sheet import Sheet
from tests.world import DAY, buttons, menus, text

ROCK_AHEAD = {"position": {"board": Board(rocks=frozenset({(12, 10)}))}}
RELEASED_WORDS = {
    "en": [
        "**Set:** furnace 1 · **Load:** port fore gun · **Unload:** port aft gun",
        "**Douse:** sails · **Repair:** helm",
        "**Move crew:** helm → furnace",
        "**Guns:** fire within 25 squares, at B if possible",
    ],
    "pl": [
        "**Ustaw:** piec 1 · **Załaduj:** lewe działo dziobowe · **Rozładuj:** lewe działo rufowe",
        "**Gaś:** żagle · **Napraw:** ster",
        "**Ruch załogi:** ster → piec",
        "**Działa:** ogień na odległość do 25 pól, w miarę możliwości w B",
    ],
}


def chosen_helm(panel):
    return next(option["label"] for option in menus(panel)[0]["options"] if option.get("default"))


async def is_ready(world, seat=0):
    return (await world.match()).seats[seat].ready


async def test_ready_on_a_panel_that_another_has_outdated_redraws_it_and_waits(world):
    a, b = await world.battle()
    first = await a.tap("45° port")
    await a.tap("90° stbd", await a.tap("Give orders", world.with_button("Give orders")))

    redrawn = await a.tap("Ready", first)
    assert "Not ready yet" in text(redrawn) and "90° stbd" in chosen_helm(redrawn)
    assert redrawn.id == first.id and not await is_ready(world)

    assert "helm 90° stbd" in text(await a.tap("Ready", redrawn))
    await b.ready()
    assert (await world.match()).sky.ship("A").cards["helm"] == 2


async def test_ready_waits_after_a_ship_was_taken_away_and_given_back(world):
    a, *_ = await world.battle(3)
    await a.tap("Give orders", world.with_button("Give orders"))
    old = await a.tap("45° port")
    for newcomer in (world.person("Stand-in"), a):
        await world.moderator.run("battle replace", ship="A", newcomer=newcomer.member)
    assert "Not ready yet" in text(await a.tap("Ready", old))
    assert not await is_ready(world)


async def test_a_placement_that_another_panel_changed_is_not_confirmed_and_an_empty_helm_is_warned_of(world):
    a, _ = await world.started()
    first = a.panel
    await a.tap("Give orders", world.with_button("Give orders"))
    await a.pick("Helm (1)")
    assert "Nobody is at the helm" in text(await a.pick("Helm → bow"))
    assert "Not ready yet" in text(await a.tap("Ready", first))


@pytest.mark.parametrize(("furnace", "accepted"), [(2, True), (3, False)])
async def test_the_ready_of_a_first_release_panel_counts_only_if_it_shows_the_draft(world, furnace, accepted):
    a, _ = await world.battle()
    await a.tap("Ahead")
    await a.tap("2")
    released = Message().text("### Round 1 · A Albatross")
    released.text(
        f"**Set:** furnace {furnace} · **Load:** all guns",
        "**Guns:** fire within 15 squares, at the nearest enemy",
        "Heading E, speed 2.",
    )
    released.add(row(button("Ready", Control.parse("ab:ready:1:1:A:course:"))))
    await world.bot.get_partial_messageable(a.user.dm_channel.id).send(view=released.view())

    answer = await a.tap("Ready", a.dms[-1])
    assert (await is_ready(world), "Not ready yet" in text(answer)) == (accepted, not accepted)


@pytest.mark.parametrize("language", RELEASED_WORDS)
async def test_a_first_release_panel_is_known_with_every_kind_of_order(world, language):
    a, _ = await world.battle()
    await world.arrange(A={"cards": {"port_aft": 1}, "fire": {"sails": 1}, "damage": {"helm": 1}})
    match, draft = await world.match(), await world.draft("A")
    sheet = Sheet(
        set={"furnace": 1, "port_fore": 1, "port_aft": 0},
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
    await a.tap("Ahead")

    question = await a.tap("Ready")
    assert "bring your own ship down" in text(question) and not await is_ready(world)
    assert "Rock ahead" in text(await a.tap("No, go back", question)) and not await is_ready(world)
    await a.tap("Yes, ready", await a.tap("Ready"))
    await b.ready()
    assert (await world.match()).sky.outcome.winner == "B"


async def test_the_extension_can_be_declined_and_is_spent_once(world):
    a, _ = await world.battle()
    deadline = (await world.match()).deadline
    await a.tap("More")
    await a.tap("No, go back", await a.tap("Extend the deadline"))
    assert (await world.match()).deadline == deadline

    first = await a.tap("Extend the deadline")
    await a.run("airship orders")
    await a.tap("More")
    await a.tap("Yes, extend", await a.tap("Extend the deadline"))
    assert "already used" in text(await a.tap("Yes, extend", first))
    assert ((await world.match()).deadline - deadline).total_seconds() == DAY


async def test_a_job_says_in_its_label_that_it_is_ordered(world):
    a, _ = await world.battle()
    assert "✓ Loading: port fore gun" in buttons(await a.tap("Guns"))
    assert "Load: port fore gun" in buttons(await a.tap("Loading: port fore gun"))
    assert "port_fore" not in (await world.draft("A")).sheet.set


async def test_the_first_mate_names_its_changes_and_is_undone_in_one_tap(world):
    a, _ = await world.battle()
    for label in ("Furnace 0", "Guns", "Hold fire", "Course"):
        await a.tap(label)
    mine = (await world.draft("A")).sheet

    answer = await a.tap("First mate")
    advised = (await world.draft("A")).sheet
    [changed] = [line for line in text(answer).splitlines() if "Changed:" in line]
    assert f"furnace {advised.set['furnace']}" in changed and f"fire within {advised.within}" in changed

    assert "First mate" in buttons(await a.tap("Undo"))
    assert (await world.draft("A")).sheet == mine


async def test_send_help_orders_the_moves_in_one_tap(world):
    a, b = await world.battle()
    await world.arrange(A={"fire": {"sails": 1}})
    assert "🔥 Sails" in text(await a.run("airship orders"))
    panel = await a.tap("Send help")
    assert "Send help" not in buttons(panel) and "Undo" in buttons(panel)
    await world.all_ready([a, b])
    assert (await world.match()).sky.ship("A").crew["sails"] == 2


async def test_opening_the_panel_counts_as_taking_part(world):
    a, _ = await world.battle()
    await a.tap("Give orders", world.with_button("Give orders"))
    await world.wait(DAY + 1)
    assert [seat.missed for seat in (await world.match()).seats] == [0, 1]


async def test_a_panel_tells_the_last_round_and_leads_to_its_post_and_the_board(world, pictures):
    a, b = await world.battle()
    await world.arrange(**ROCK_AHEAD, A={"at": (10, 10), "heading": "E"})
    await a.run("airship orders")
    await a.tap("Ahead")
    await world.all_ready([a, b])
    panel = await a.run("airship orders")
    assert "**Last round:** You hit a rock." in text(panel) and "bow 2/6" in text(panel)
    assert f"/{world.channel.id}/{world.post.id})" in text(panel)
    assert "Round 1" in text(await a.tap("Board"))
