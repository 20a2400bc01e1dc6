from bot.engine.audit import first_difference
from bot.engine.formats import load_record
from bot.matches.lobby import lobbies
from bot.matches.lobby.options import with_scenario
from bot.matches.play.attendance import REQUESTS_A_ROUND
from bot.model.match import Options
from bot.model.player import Player
from bot.scenarios import parse_scenario
from tests.arranging import concede, dm_with, dms, stamp
from tests.backend import as_bot, tap_late
from tests.pictures import no_pictures  # noqa: F401
from tests.world import DAY, MINUTE, buttons, files, text


async def test_a_draw_needs_every_captain_aloft_and_is_a_proper_ending(world):
    a, b, c, fallen = await world.battle(4, teams="alone")
    await concede(fallen)
    c.close_dms()
    assert "Yet to answer: Captain B (B), Captain C (C)" in text(await a.run("airship offer", what="draw"))
    offer = world.posts("Yet to answer: Captain B (B), Captain C (C)")[0]
    assert world.posts(f"<@{c.id}> 🤝") and not dms(fallen, "offers a draw")
    await world.restart()

    assert "not a captain" in text(await world.moderator.tap("Agree", offer))
    assert "has fallen" in text(await fallen.tap("Decline", offer))
    assert "already" in text(await a.tap("Agree", offer))
    assert "another offer" in text(await b.run("airship offer", what="pause"))
    assert "You agree to a draw. Yet to answer: Captain C (C)." in text(
        await b.tap("Agree", dm_with(b, "Agree"))
    )
    assert "already" in text(await b.tap("Agree", offer))
    assert (await world.match()).status == "running"
    await c.run("airship offer", what="draw")  # the same offer counts as a yes

    assert (await world.match()).status == "finished" and dms(a, "A draw!")
    attached = files(world.posts("The battle is over")[-1])["airship-battle-1.json"]
    record = load_record((await attached.read()).decode())
    assert record.rounds[-1].agreed_draw and first_difference(record) is None
    assert "is over" in text(await tap_late(c, "Agree", offer))


async def test_an_offer_ends_by_a_no_by_withdrawal_with_the_round_and_with_a_new_captain(world):
    a, b = await world.battle()

    async def stale_after(ending):
        await a.run("airship offer", what="call_off")
        offer = world.with_button("Agree")
        await ending(offer)
        assert "no longer open" in text(await tap_late(b, "Agree", offer))
        return offer

    first = await stale_after(lambda offer: b.tap("Decline", offer))
    assert dms(a, "(Captain B) declines calling the match off")
    await stale_after(lambda offer: a.tap("Decline", offer))
    assert world.posts("withdraws the offer")
    await stale_after(lambda _: a.run("airship offer", what="draw"))
    await stale_after(lambda _: world.all_ready([a, b]))
    heir = world.person("Heir")
    await stale_after(lambda _: world.moderator.run("battle replace", ship="A", newcomer=heir.member))

    await heir.run("airship offer", what="call_off")
    assert "no longer open" in text(await tap_late(b, "Agree", first))
    await b.tap("Agree", world.with_button("Agree"))
    assert (await world.match()).status == "cancelled" and world.posts("agree to call the match off")
    assert dms(heir, "called off")


async def test_an_agreed_pause_ends_by_agreement_or_at_its_time(world):
    a, b = await world.battle(deadline_hour=20, time_zone="UTC")
    assert "not paused" in text(await a.run("airship offer", what="resume"))
    assert "Only a pause" in text(await a.run("airship offer", what="draw", time="1 day"))
    for what in ("pause", "resume"):
        await a.run("airship offer", what=what)
        await b.tap("Agree", dm_with(b, "Agree"))
        assert (await world.match()).status == ("paused" if what == "pause" else "running")

    await a.run("airship offer", what="pause", time="3 days")
    await b.tap("Agree", dm_with(b, "Agree"))
    assert dms(a, f"paused until {stamp((await world.match()).paused_until)}")
    await a.run("airship away", time="1 day")
    assert "Yet to answer: Captain A (A)" in text(await b.run("airship offer", what="resume"))
    await world.restart()
    await world.wait(3 * DAY - MINUTE)
    assert (await world.match()).status == "paused"
    await world.wait(2 * MINUTE)
    match = await world.match()
    assert (match.status, match.round, match.deadline.hour, match.deadline.minute) == ("running", 1, 20, 0)

    await world.moderator.run("battle pause")
    assert "Only a moderator" in text(await a.run("airship offer", what="resume"))


async def test_nobody_ends_a_match_behind_an_absent_captains_back_or_floods_them(world):
    a, b = await world.started()
    await a.run("airship away", time="1 week")
    for turn in range(REQUESTS_A_ROUND):
        answer = await b.run("airship offer", what=("draw", "call_off")[turn % 2])
        assert "Yet to answer: Captain A (A)" in text(answer)
    assert "only so many offers" in text(await b.run("airship offer", what="draw"))
    assert (await world.match()).status == "running" and not dms(a, "offers")


async def test_a_rated_match_is_not_ended_against_a_side_that_has_no_say(world):
    a, _ = await world.battle()
    await world.moderator.run("battle replace", ship="B")
    for what in ("draw", "call_off"):
        assert "Play it out" in text(await a.run("airship offer", what=what))
    assert "All agree to a pause" in text(await a.run("airship offer", what="pause"))


async def test_a_draw_during_placement_ends_a_scenario_with_a_fixed_opening(world):
    a = world.person("Pupil")
    options = with_scenario(Options(), parse_scenario('name = "Windy"\n[opening]\nwind = "E"'))
    assert options.scenario.opening.fixes_dice
    await as_bot(world, lobbies.start_practice(world.services, Player(a.id, "Pupil"), "easy", options))
    await a.tap("End in a draw", await a.run("airship offer", what="draw"))
    assert (await world.match()).status == "finished"


async def test_a_captain_with_nobody_to_ask_is_asked_first(world):
    a = world.person("Alone")
    await a.run("airship practice")
    first, second, third = [await a.run("airship offer", what="draw") for _ in range(3)]
    assert "Nothing has changed" in text(await a.tap("No, leave it", first))
    await world.all_ready([a])
    assert "Round 0 is over" in text(await a.tap("End in a draw", second))
    assert "End in a draw" in buttons(third) and (await world.match()).status == "running"
    await a.tap("End in a draw", await a.run("airship offer", what="draw"))
    assert (await world.match()).status == "finished"


async def test_a_captain_in_two_matches_is_asked_which(world):
    a, b = await world.started()
    await a.run("airship practice")
    await a.pick("Match 1", await a.run_in_dm("airship offer", what="pause", time="36 h"))
    assert dms(b, "offers a pause (1 day 12 hours at most)") and (await world.match(2)).status == "running"


async def test_a_leave_an_offer_and_a_hand_over_in_polish(world):
    a, b = await world.started(language="pl")
    friend = world.person("Ola")
    assert "twoimi statkami steruje SI" in text(await a.run("airship away", time="2 tygodnie"))
    await b.tap("Wstrzymaj do powrotu", dm_with(b, "Wstrzymaj do powrotu"))
    assert world.posts("Ruszy, gdy wszyscy wrócą")
    assert "Witaj z powrotem" in text(await a.run("airship away", time="koniec"))
    await a.run("airship handover", friend=friend.member)
    assert "Statek jest twój" in text(await friend.tap("Przejmij", dm_with(friend, "Przejmij")))
    await friend.run("airship offer", what="draw")
    assert dms(b, "(Ola) proponuje remis")
    assert "Wszyscy zgadzają się na remis" in text(await b.tap("Zgoda", dm_with(b, "Zgoda")))
    assert (await world.match()).status == "finished"


async def test_an_offer_that_has_ended_keeps_no_buttons_anywhere(world):
    a, b, c = await world.battle(3)

    def asking():
        return sum("Agree" in buttons(m) for m in (*world.posts(), *a.dms, *b.dms, *c.dms))

    await a.run("airship offer", what="draw")
    await b.tap("Agree", world.with_button("Agree"))
    assert asking() == 4
    await world.restart()
    world.delete(world.with_button("Agree"))
    await world.all_ready([a, b, c])
    assert asking() == 0 and dms(c, "offers a draw")
