import random
from dataclasses import replace

from bot.engine.choices import legal_douses, legal_moves, legal_repairs, legal_settings
from bot.engine.parts import GUNS, PARTS, per_part
from bot.engine.position import Board
from bot.engine.ruleset import CLASSIC
from bot.engine.sheet import Sheet
from tests.captaining import enter, move_hand
from tests.engine.skies import CREWS
from tests.resilience.mishaps import dump
from tests.world import actions, controls, files, labels, menus, round_of, shown_ready, text

LOADED = dict.fromkeys(GUNS, 1)


async def test_the_crew_is_placed_hand_by_hand(world):
    a, b = await world.started()
    await move_hand(world, a, "port_aft", "bow")
    await world.all_ready([a, b])
    crew = (await world.ship("A")).crew
    assert (crew["bow"], crew["port_aft"], sum(crew.values())) == (1, 0, 6)


async def test_the_first_panels_explain_themselves_and_later_ones_do_not(world):
    a, b = await world.started()
    assert "You command this airship" in text(a.panel)
    await world.all_ready([a, b])
    assert "just tap" in text(a.panel)
    assert "✓ 2" in labels(a.panel) and "Your guns are being loaded" in text(a.panel)
    assert "just tap" not in text(await a.tap("page", value="guns"))
    await world.all_ready([a, b])
    assert "just tap" not in text(a.panel)


async def test_taps_for_an_unchanged_a_usual_and_a_critical_round(world):
    a, b = await world.battle()
    a.taps = 0
    await world.all_ready([a, b])
    assert (a.taps, world.told_rounds()) == (1, [0, 1])

    await world.arrange(
        position={"board": Board()},
        A={"crew": per_part({"helm": 1, "furnace": 1, "sails": 2, "port_fore": 2})},
    )
    await a.run("airship orders")
    a.taps = 0
    await enter(
        world, a, "A", replace((await world.draft("A")).sheet, set={"helm": 1, "furnace": 3, "sails": 1})
    )
    await world.all_ready([a, b])
    assert (a.taps, world.told_rounds()[-1]) == (4, 2)

    await world.arrange(A={"crew": per_part(CREWS["balanced"]), "cards": LOADED, "fire": {"port_aft": 1}})
    await a.run("airship orders")
    a.taps = 0
    await a.tap_each("set helm=-2", "set furnace=1", "crew put_out=port_aft")
    await world.all_ready([a, b])
    ship = await world.ship("A")
    assert (a.taps, ship.cards["helm"], ship.cards["furnace"], ship.crew["port_aft"]) == (4, -2, 1, 2)


def any_sheet(position, ship, rng):
    sheet = Sheet(within=rng.randrange(26), target=rng.choice([None, "B", "C"]))
    for part in PARTS:
        sheet = sheet.with_repairs(part, rng.choice(legal_repairs(ship, sheet, part)))
        sheet = sheet.with_douses(part, rng.choice(legal_douses(ship, sheet, part)))
        sheet = sheet.with_setting(ship, part, rng.choice(legal_settings(ship, sheet, part)))
    for _ in range(rng.randrange(3)):
        sheet = replace(sheet, moves=(*sheet.moves, rng.choice(legal_moves(position, ship, sheet))))
    return sheet


async def test_the_panel_can_give_any_legal_order(world):
    a, *_ = await world.battle(3)
    rng = random.Random(5)
    for manned in [PARTS, *(PARTS[n : n + 2] for n in range(0, 8, 2)), ("helm",), ("port_aft",), ("bow",)]:
        hands = rng.choices(manned, k=6)
        await world.arrange(
            A={
                "crew": {part: hands.count(part) for part in PARTS},
                "cards": {part: rng.choice(CLASSIC.ship.settings(part)) for part in PARTS},
                "damage": {part: rng.randrange(5) for part in PARTS},
                "fire": {part: rng.randrange(4) for part in PARTS},
            }
        )
        position = await world.sky()
        wanted = any_sheet(position, position.ship("A"), rng)
        await a.run("airship orders")
        await enter(world, a, "A", wanted)
        got = (await world.draft("A")).sheet
        assert replace(got, douse=sorted(got.douse), repair=sorted(got.repair)) == replace(
            wanted, douse=sorted(wanted.douse), repair=sorted(wanted.repair)
        )


async def test_a_greyed_control_has_its_reason(world):
    a, _ = await world.battle()
    await world.arrange(A={"damage": {"helm": 3}})
    panel = await a.run("airship orders")
    assert menus(panel)[0]["disabled"] and "You cannot steer, because the helm is disabled" in text(panel)
    assert "Setting the sails takes 2 crew there" in text(await a.tap("page", value="crew"))
    assert "Too few crew to repair: helm" in text(await a.tap("page", value="damage"))


async def test_dousing_takes_its_hands_from_the_reload_and_says_so(world):
    a, _ = await world.battle()
    await world.arrange(A={"crew": per_part({"port_fore": 3, "helm": 3}), "damage": {"port_fore": 1}})
    await a.run("airship orders")
    await a.tap_each("page crew", "page damage")
    assert "had to give way" in text(await a.tap("repair", value="port_fore=1"))
    assert (await world.draft("A")).sheet == Sheet(repair=("port_fore",), within=15)


async def test_the_channel_shows_who_is_ready_and_editing_takes_it_back(world, pictures):
    a, _ = await world.battle()
    posted = files(world.post).keys()
    await a.tap("ready")
    assert "Captain A · ✅ ready" in text(world.post) and "Captain B · ⏳ thinking" in text(world.post)
    await a.tap("set", value="furnace=2")
    await a.tap("page", value="guns")
    assert await world.ready_ships() == "A"
    assert "took **Ready** back" in text(await a.tap("within", value="0"))
    assert "Captain A · ⏳ thinking" in text(world.post)
    assert files(world.post).keys() == posted


async def test_stale_and_foreign_taps_change_nothing(world):
    a, b = await world.battle()
    old_panel = await a.run("airship orders")
    await a.run("airship orders")
    await world.all_ready([a, b])
    before = await world.draft("A"), await world.match()

    answer = await a.tap("set", old_panel, value="helm=-2")
    assert "Round 1 is over" in text(answer) and actions(answer) == ["orders", "board"]
    assert "not a captain" in text(await world.moderator.tap("orders"))
    assert (await world.draft("A"), await world.match()) == before
    assert round_of(await a.tap("orders", answer)) == 2


async def test_a_ship_is_named_through_a_form_that_survives_a_restart(world):
    a, _ = await world.started()
    form = await a.use(a.panel, "name")
    await world.restart()
    assert (await a.user.submit_modal(form, {"name": "  Iron *Gull* "})).acknowledged
    assert r"A Iron \*Gull\*" in text(a.panel)
    await a.concede()
    assert b'"Iron *Gull*"' in await files(world.post_with("rematch"))["airship-battle-1.json"].read()


async def test_a_ship_keeps_its_name_in_later_matches_until_its_captain_is_forgotten(world):
    a, _ = await world.started()
    await a.fill_in("name", name="Iron Gull")
    await a.run("airship practice")
    assert "A Iron Gull" in text(a.panel)
    await a.confirm("airship forget")
    await a.run("airship practice")
    assert "A Albatross" in text(a.panel) and not any("Iron Gull" in line for line in dump(world))


async def test_someone_in_several_matches_picks_one(world):
    a, _ = await world.battle()
    await a.run("airship practice")
    assert round_of(await a.run("airship orders")) == 1
    question = await a.run_in_dm("airship orders")
    first, second = [option["label"] for option in menus(question)[0]["options"]]
    assert first.startswith("Match 1 · #sky") and second.startswith("Practice duel")
    assert controls(await a.tap("orders", question, match=2), "ready", match=2, round=0)
    assert controls(await a.tap("orders", question, match=1), "ready", match=1, round=1)


async def test_every_topic_of_the_guide_has_a_picture(world, pictures):
    guide = await world.moderator.run_in_dm("airship rules")
    seen = set()
    for topic, button in controls(guide).items():
        page = await world.moderator.tap("topic", guide, value=topic.value)
        assert text(page).startswith(f"## {button['label'].removeprefix('✓ ')}")
        seen.add(await page.attachments[0].read())
    assert len(seen) == 6


async def test_a_duel_round_takes_few_requests(world):
    a, b = await world.battle()
    before = len(world.env.http_requests)
    await a.tap("set", value="furnace=3")
    await world.all_ready([a, b])
    made = [
        r for r in world.env.http_requests[before:] if not r.path.startswith(("/interactions", "/webhooks"))
    ]
    # The rule of who may see what asks about the member at each tap in a DM, and before each DM.
    asked = [r for r in made if "/members/" in r.path]
    assert 3 <= len(made) - len(asked) <= 8 and len(asked) == 3 + 2


async def test_an_edit_names_the_files_that_it_keeps_and_sends_them_again_if_refused(world, pictures):
    a, _ = await world.battle()
    path = f"/channels/{world.channel.id}/messages/{world.post.id}"
    before = {name: file.id for name, file in files(world.post).items()}
    await a.tap("ready")
    edit = [request.json for request in world.env.http_requests if request.path == path][-1]
    assert {kept["filename"]: int(kept["id"]) for kept in edit["attachments"]} == before
    assert len(before) == 3

    world.env.inject_error("PATCH", path, status=400, code=50035)
    await a.tap("set", value="furnace=3")
    again = {name: file.id for name, file in files(world.post).items()}
    assert not shown_ready(world.post) and again.keys() == before.keys() and again != before
    await a.tap("ready")
    assert shown_ready(world.post) == 1
    assert {name: file.id for name, file in files(world.post).items()} == again
