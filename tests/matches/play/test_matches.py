"""Whole matches, from `/battle new` to the last post."""

import hashlib
import io
import json
import re

import pytest
from PIL import Image
from typer.testing import CliRunner

from bot.cli import app
from bot.engine.formats import load_record
from bot.engine.parts import GUNS, per_part
from bot.engine.position import Board, Weather
from bot.engine.record import falls
from bot.matches import viewing
from tests.backend import as_bot
from tests.captaining import PRESET, close_in_and_fire, enter
from tests.world import DAY, controls, files, open_world, record_on, round_of, round_told, text

pytestmark = pytest.mark.usefixtures("pictures")

DUEL_SEED = 2  # With this seed the duel is ended by guns, not by fire.


async def test_a_duel_to_a_win_by_gunfire_with_a_restart_mid_order(tmp_path):
    async with open_world(tmp_path, seed=DUEL_SEED) as world:
        a, b = await world.started(time="36 h")
        commitment = re.search("[0-9a-f]{64}", text(world.post))[0]
        await a.tap("place", value=PRESET["starboard"])
        await world.all_ready([a, b])
        assert (await world.ship("A")).crew["starboard_aft"] == 2

        await a.tap("set", value="furnace=3")
        old_panel = a.panel
        await world.restart()
        await a.tap("set", old_panel, value="helm=-1")
        assert (await world.draft("A")).sheet.set.items() >= {"furnace": 3, "helm": -1}.items()
        await world.all_ready([a, b])
        assert "**Captain A**: furnace 3; helm 45° port" in text(await a.tap("details", world.post))

        while not (match := await world.match()).over:
            for captain, ship in ((a, "A"), (b, "B")):
                await enter(
                    world, captain, ship, close_in_and_fire(match.sky, ship, (await world.draft(ship)).sheet)
                )
            await world.all_ready([a, b])

        last = world.ending()
        attached = await files(last)["airship-battle-1.json"].read()
        record = load_record(attached.decode())
        assert [fell.cause for _, fell in falls(record).values()] == ["guns"]
        assert text(last).startswith(f"## 🏆 **Captain {match.sky.outcome.winner}** shoots **Captain ")
        assert re.search(
            r"distance \d+: d20 \d+, hit\. d8 \d, [a-z ]+\. d6 \d, \d damage",
            text(await a.tap("details", last)),
        )
        assert world.told_rounds() == list(range(match.round))
        assert record.seed in text(last)
        assert hashlib.sha256(bytes.fromhex(record.seed)).hexdigest() == commitment
        assert all(record.seed not in text(message) for message in world.posts() if message.id != last.id)
        assert not re.search(
            r"\b\d{17,}\b", json.dumps({**json.loads(attached), "seed": "", "commitment": ""})
        )
        assert Image.open(io.BytesIO(await files(last)["replay.gif"].read())).n_frames > match.round
        (tmp_path / "record.json").write_bytes(attached)
        assert CliRunner().invoke(app, ["verify", str(tmp_path / "record.json")]).exit_code == 0

        await b.tap("rematch", last)
        assert "1 day 12 hours" in text(world.post_with("accept_seat"))
        assert "already open" in text(await b.tap("rematch", last))
        assert "has started" in text(await a.tap("rematch", last))


async def test_six_ships_play_as_two_teams(world):
    captains = await world.started(6, round_limit=5)
    assert re.findall(r"Sun|Moon|(?<=\*\*)[A-F](?=\*\*)", text(world.post)) == ["Sun", *"ABC", "Moon", *"DEF"]
    await world.all_ready(captains)
    await captains[0].tap("page", value="guns")
    await captains[0].tap("target", value="E")
    assert not controls(captains[0].panel, "target", value="B")

    await captains[5].concede()
    assert world.told("Conceded")
    assert "has fallen" in text(await captains[5].run("airship orders"))
    while not (match := await world.match()).over:
        await world.all_ready([c for c in captains if match.seat_of(c.id) in match.seats_aloft()])

    winner = match.sky.outcome.winner
    assert f"Team {winner.title()}" in text(world.ending()).split("\n")[0]
    ladder = re.findall(
        r"\*\*\d\.\*\* Captain (.) · \d+ · 1 match", text(await captains[0].run("airship stats"))
    )
    assert {match.sky.ship(ship).team for ship in ladder[:3]} == {winner}
    assert len(ladder) == 6


async def test_the_deadline_plays_the_saved_drafts(world, slow_pulse):
    a, b = await world.battle()
    await a.tap("set", value="furnace=3")
    await b.tap("ready")
    await world.wait(DAY - 1)
    assert world.told_rounds() == [0]
    await world.wait(2)
    assert world.told_rounds() == [0, 1]
    assert "**Captain A** was not Ready by the deadline" in text(world.post)
    assert (await world.ship("A")).cards["furnace"] == 3


async def test_closed_dms_stop_nobody(world):
    await world.moderator.run("battle new")
    a, b = world.person("Captain A"), world.person("Captain B")
    a.close_dms()
    assert "DMs are closed" in text(await a.tap("join"))
    assert "by DM" in text(await b.tap("join"))
    await world.moderator.tap("start")
    await a.tap("orders", world.post)
    await world.all_ready([a, b])

    await a.run("airship orders")
    await a.tap("set", value="furnace=1")
    assert controls(a.panel, "ready") and not a.dms
    assert all(not controls(message, "ready") for message in world.channel.history(viewer=b.member))
    await b.ready()
    receipt = await a.ready()
    assert (await world.ship("A")).cards["furnace"] == 1
    assert "the round is closed" in text(receipt)
    assert round_of(await a.tap("orders", receipt)) == 2


@pytest.mark.parametrize(("language", "last"), [("en", True), ("pl", False)])
async def test_the_longest_round_fits_and_details_has_every_shot(world, language, last):
    names = [f"{n}" + "<" * 31 for n in range(6)]
    captains = await world.battle(names, teams="alone", language=language, clock="turn", round_limit=5)
    for _ in range(4 if last else 0):
        await world.moderator.confirm("battle resolve")
    ship = {
        "heading": "N",
        "crew": per_part(dict.fromkeys(GUNS, 1) | {"furnace": 1, "helm": 1}),
        "cards": dict.fromkeys(GUNS, 1),
        "fire": dict.fromkeys(per_part(), 1),
    }
    await world.arrange(
        position={"board": Board(), "weather": Weather(active="fair", die=3, next="gale", deck=())},
        **{ship_id: ship | {"at": (12 + 2 * seat, 14)} for seat, ship_id in enumerate("ABCDEF")},
    )
    await world.moderator.confirm("battle resolve")

    assert await world.status() == ("finished" if last else "running")
    assert "💥" in text(world.post) and re.search(r"\*\*(Details|Szczegóły)\*\*", text(world.post))
    pages = [await captains[0].tap("details", world.post)]
    while controls(pages[-1], "details"):
        pages.append(await captains[0].tap("details", pages[-1]))
    _, scene = await as_bot(world, viewing.board(world.services, 1, None))
    shots = [event for event in scene.events if event.kind == "shot"]
    told = re.findall(r"[dk]20 (\d+)", "\n".join(map(text, pages)))
    assert len(pages) > 1 and len(shots) >= 12 and told == [str(shot.d20) for shot in shots]


async def test_a_cancelled_match_reveals_its_seed_and_frees_the_channel(world):
    a, _ = await world.battle()
    private_panel = await a.run("airship orders")
    question = await world.moderator.run("battle cancel")
    assert await world.status() == "running"
    await world.moderator.tap("cancel_now", question)

    last = world.ending()
    record = await record_on(last)
    assert text(last).startswith("## 🏳️ The match is called off")
    assert record.cancelled and record.seed in text(last)
    assert hashlib.sha256(bytes.fromhex(record.seed)).hexdigest() == await world.commitment()
    assert "· closed" in text(a.dms[-2]) and not controls(a.dms[-2])
    assert "over" in text(await a.tap("ready", private_panel))
    assert "No finished match" in text(await a.run("airship stats"))
    await world.check_a_lobby_opens()


async def test_conceding_while_the_crew_is_placed_ends_a_duel(world):
    a, b = await world.started()
    await a.tap("concede_now", await a.run_in_dm("airship concede"))
    assert text(world.ending()).startswith("## 🏆 **Captain B** wins as **Captain A** concedes")
    assert "Won 1 · lost 0" in text(await b.run("airship stats"))
    assert "board.webp" in files(await b.run("airship board"))


async def test_the_board_shows_any_past_round_and_the_replay_keeps_the_seed(world):
    a, b = await world.battle()
    assert "nothing to replay" in text(await a.run("airship replay"))
    await world.all_ready([a, b])
    first = await files(world.post)["board.webp"].read()
    await world.all_ready([a, b])

    onlooker = world.person("Onlooker")
    past = await onlooker.run("airship board", round=1)
    assert round_told(past) == 1 and await files(past)["board.webp"].read() == first
    assert round_told(await a.run_in_dm("airship board")) == 2
    assert "has not been played" in text(await a.run("airship board", round=3))
    assert list(files(await onlooker.run("airship replay"))) == ["replay.gif"]
