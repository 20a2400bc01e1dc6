from datetime import timedelta

import pytest

from bot.engine.audit import first_difference
from bot.matches import moderation
from bot.matches.attendance import REQUESTS_A_ROUND
from bot.matches.lobby.options import with_scenario
from bot.matches.timing.auto_pause import halt
from bot.model.match import Options
from bot.scenarios import parse_scenario
from bot.solo import battles
from tests.backend import as_bot, tap_late
from tests.world import DAY, MINUTE, actions, controls, record_on, stamp, text


async def test_a_draw_needs_every_captain_aloft_and_is_a_proper_ending(world):
    a, b, c, fallen = await world.battle(4, teams="alone")
    await fallen.concede()
    c.close_dms()
    assert "Yet to answer: **Captain B** and **Captain C**" in text(await a.run("airship offer", what="draw"))
    offer = world.posts("Yet to answer: **Captain B** and **Captain C**")[0]
    assert world.posts(f"<@{c.id}> 🤝") and not fallen.told("Offered")
    await world.restart()

    assert "not a captain" in text(await world.moderator.tap("agree", offer))
    assert "has fallen" in text(await fallen.tap("disagree", offer))
    assert "already" in text(await a.tap("agree", offer))
    assert "another offer" in text(await b.run("airship offer", what="pause"))
    assert "You agree to a draw. Yet to answer: **Captain C**." in text(await b.tap_in_dm("agree"))
    assert "already" in text(await b.tap("agree", offer))
    assert await world.status() == "running"
    await c.run("airship offer", what="draw")  # The same offer counts as a yes.

    assert await world.status() == "finished" and a.dms_saying("A draw!")
    record = await record_on(world.ending())
    assert record.rounds[-1].agreed_draw and first_difference(record) is None
    assert "is over" in text(await tap_late(c, "agree", offer))


async def test_an_offer_ends_by_a_no_by_withdrawal_with_the_round_and_with_a_new_captain(world):
    a, b = await world.battle()

    async def stale_after(ending):
        await a.run("airship offer", what="call_off")
        offer = world.post_with("agree")
        await ending(offer)
        assert "no longer open" in text(await tap_late(b, "agree", offer))
        return offer

    first = await stale_after(lambda offer: b.tap("disagree", offer))
    assert a.dms_saying("**Captain B** declines calling the match off")
    await world.all_ready([a, b])  # A no holds for the round.
    await stale_after(lambda offer: a.tap("disagree", offer))
    assert world.told("OfferWithdrawn")
    await stale_after(lambda _: a.run("airship offer", what="draw"))
    await stale_after(lambda _: world.all_ready([a, b]))
    heir = world.person("Heir")
    await stale_after(lambda _: world.moderator.run("battle replace", ship="A", newcomer=heir.member))

    await heir.run("airship offer", what="call_off")
    assert "no longer open" in text(await tap_late(b, "agree", first))
    await b.tap("agree")
    assert await world.status() == "cancelled" and world.told("CalledOff")
    assert heir.dms_saying("called off")


@pytest.mark.parametrize("cause", ["moderator", "no_permission", "bot_removed"])
async def test_an_offer_lapses_with_any_pause(world, cause):
    a, b = await world.battle()
    await a.run("airship offer", what="draw")
    offer = b.dm_with("agree")
    await as_bot(
        world,
        moderation.pause(world.services, 1, 9) if cause == "moderator" else halt(world.services, 1, cause),
    )
    assert "no longer open" in text(await tap_late(b, "agree", offer))
    assert await world.pause() == cause


async def test_an_agreed_pause_ends_by_agreement_or_at_its_time(world, slow_pulse):
    a, b = await world.battle(deadline_hour=20, time_zone="UTC")
    assert "not paused" in text(await a.run("airship offer", what="resume"))
    assert "Only a pause" in text(await a.run("airship offer", what="draw", time="1 day"))
    for what in ("pause", "resume"):
        await a.run("airship offer", what=what)
        await b.tap_in_dm("agree")
        assert await world.status() == ("paused" if what == "pause" else "running")

    await a.run("airship offer", what="pause", time="3 days")
    await b.tap_in_dm("agree")
    assert a.dms_saying(f"paused until {stamp(world.env.now() + timedelta(days=3))}")
    await a.run("airship away", time="1 day")
    assert "Yet to answer: **Captain A**" in text(await b.run("airship offer", what="resume"))
    await world.restart()
    await world.wait(3 * DAY - MINUTE)
    assert await world.status() == "paused"
    await world.wait(2 * MINUTE)
    assert await world.progress() == ("running", 1) and f"{await world.deadline():%H:%M}" == "20:00"

    await world.moderator.run("battle pause")
    assert "Only a moderator" in text(await a.run("airship offer", what="resume"))


async def test_nobody_ends_a_match_behind_an_absent_captains_back_or_floods_them(world):
    a, b = await world.started()
    await a.run("airship away", time="1 week")
    for turn in range(REQUESTS_A_ROUND):
        answer = await b.run("airship offer", what=("draw", "call_off")[turn % 2])
        assert "Yet to answer: **Captain A**" in text(answer)
    assert "only so many offers" in text(await b.run("airship offer", what="call_off"))
    assert await world.status() == "running" and not a.told("Offered")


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
    await as_bot(world, battles.start_practice(world.services, a.player, "easy", options))
    await a.confirm("airship offer", what="draw")
    assert await world.status() == "finished"


async def test_a_captain_with_nobody_to_ask_is_asked_first(world):
    a = world.person("Alone")
    await a.run("airship practice")
    first, second, third = [await a.run("airship offer", what="draw") for _ in range(3)]
    assert "Nothing has changed" in text(await a.tap("never_mind", first))
    await world.all_ready([a])
    assert "Round 0 is over" in text(await a.tap("offer_now", second))
    assert controls(third, "offer_now") and await world.status() == "running"
    await a.confirm("airship offer", what="draw")
    assert await world.status() == "finished"


async def test_a_captain_in_two_matches_is_asked_which(world):
    a, b = await world.started()
    await a.run("airship practice")
    await a.tap("offer", await a.run_in_dm("airship offer", what="pause", time="36 h"), match=1)
    assert b.dms_saying("offers a pause (1 day 12 hours at most)") and await world.status(2) == "running"


async def test_a_leave_an_offer_and_a_hand_over_in_polish(world):
    a, b = await world.started(language="pl")
    friend = world.person("Ola")
    assert "twoimi statkami steruje SI" in text(await a.run("airship away", time="2 tygodnie"))
    await b.tap_in_dm("wait")
    assert world.posts("Ruszy, gdy wszyscy wrócą")
    assert "Witaj z powrotem" in text(await a.run("airship away", time="koniec"))
    await a.run("airship handover", friend=friend.member)
    assert "Statek jest twój" in text(await friend.tap_in_dm("take_ship"))
    await friend.run("airship offer", what="draw")
    assert b.dms_saying("**Ola** proponuje remis")
    assert "Wszyscy zgadzają się na remis" in text(await b.tap_in_dm("agree"))
    assert await world.status() == "finished"


async def test_an_offer_that_has_ended_keeps_no_buttons_anywhere(world):
    a, b, c = await world.battle(3)

    def asking():
        return sum("agree" in actions(m) for m in (*world.posts(), *a.dms, *b.dms, *c.dms))

    await a.run("airship offer", what="draw")
    await b.tap("agree")
    assert asking() == 4
    await world.restart()
    world.delete(world.post_with("agree"))
    await world.all_ready([a, b, c])
    assert asking() == 0 and c.told("Offered")
