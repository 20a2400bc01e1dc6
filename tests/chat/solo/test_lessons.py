"""/airship learn through the real bot."""

import pytest

from bot.solo.battles import IDLE_LIMIT
from tests.resilience.mishaps import sql
from tests.world import DAY, controls, labels, parts, round_of, text

SURE = "the sure helm line"
# What the hints say to tap before Ready, round by round.
HINTED = {
    1: [["set helm=1"], ["set furnace=3"]],
    2: [["set sails=2", "set helm=-2"], ["set helm=-2"], []],
    3: [[], ["set helm=-2"], [], []],
    4: [["crew put_out=sails"], [], []],
    5: [["mate"]] * 5,
    6: [["crew port"], [], []],
    7: [[SURE]] * 3,
}


@pytest.fixture
def learner(world):
    return world.person("Learner")


def sure_line(panel):
    lines = [line for part in parts(panel) for line in part.get("options", ())]
    sure = "on all of their courses, and nobody can hit you"
    return next(f"set {line['value']}" for line in lines if sure in line.get("description", ""))


async def follow_hints(learner, lesson, panel):
    """Return the verdict, and the number of rounds that it took."""
    for played, taps in enumerate(HINTED[lesson], 1):
        assert f"Lesson {lesson}:" in text(panel) and round_of(panel) == played
        assert "Goal:" in text(panel) and "Hint:" in text(panel)
        panel = await learner.tap_each(*(sure_line(panel) if tap == SURE else tap for tap in taps), "ready")
        if not controls(panel, "ready"):
            break
    return panel, played


async def test_a_newcomer_passes_them_all_in_one_message(world, learner):
    assert "open it" in text(await learner.run("airship learn"))
    [panel] = learner.dms
    for lesson in HINTED:
        verdict, rounds = await follow_hints(learner, lesson, panel)
        assert "Passed!" in text(verdict) and 2 <= rounds <= 5
        assert ("ready for a real battle" in text(verdict)) == (lesson in (5, 7))
        assert ("two more lessons" in text(verdict)) == (lesson == 5)
        if lesson < 7:
            panel = await learner.tap("learn", verdict, value=lesson + 1)
    assert "airship play" in text(verdict)
    assert len(learner.dms) == 1 and not world.posts()

    done = await learner.run("airship learn")
    assert "passed all the lessons" in text(done) and len(controls(done, "learn")) == 7
    assert "Lesson 2:" in text(await learner.tap("learn", done, value="2"))
    assert not sql(world, "SELECT * FROM results")


@pytest.mark.parametrize("lesson", HINTED)
async def test_only_tapping_ready_fails_and_offers_a_retry(learner, lesson):
    await learner.run("airship learn", lesson=lesson)
    for _ in range(5):
        panel = await learner.tap("ready", learner.dms[-1])
        if not controls(panel, "ready"):
            break
    why = {6: "a port gun did not fire", 7: "your guns did not fire"}.get(lesson, "the rounds ran out")
    assert why in text(panel) and not controls(panel, "learn", value=lesson + 1)
    again = await learner.tap("learn", panel)
    assert f"Lesson {lesson}:" in text(again) and round_of(again) == 1


async def test_a_shot_from_the_enemy_ends_the_lesson_on_outguessing(learner):
    await learner.run("airship learn", lesson=7)
    verdict = await learner.tap_each("set helm=2", "ready")
    assert "the enemy got a shot at you" in text(verdict) and "Try again" in labels(verdict)


async def test_the_verdicts_picture_tells_of_no_coming_round(learner, pictures):
    await learner.run("airship learn")
    verdict, _ = await follow_hints(learner, 1, learner.dms[-1])
    [picture] = verdict.attachments
    assert "Round 2" in picture.description and "Round 3" not in picture.description


async def test_progress_and_a_lesson_under_way_survive_a_restart_but_not_forget(world, learner):
    await learner.run("airship learn")
    await learner.tap("set", value="helm=1")
    await learner.tap("ready")
    await world.restart(down=3 * DAY)
    await learner.tap("set", value="furnace=3")
    assert "Passed!" in text(await learner.tap("ready"))
    await world.restart()
    await learner.user.slash("airship learn")
    assert "Lesson 2:" in text(learner.dms[-1])

    await learner.confirm("airship forget")
    for table in ("people", "captains", "entrants", "matches", "drafts"):
        assert str(learner.id) not in str(sql(world, f"SELECT * FROM {table}"))
    assert "not yours" in text(await learner.tap("ready"))
    await learner.run("airship learn")
    assert "Lesson 1:" in text(learner.dms[-1])


async def test_with_closed_dms_it_is_played_privately_in_the_channel(world, learner):
    learner.close_dms()
    assert "could not DM you" in text(await learner.run("airship learn"))
    verdict, _ = await follow_hints(learner, 1, learner.panel)
    assert "Lesson 2:" in text(await learner.tap("learn", verdict, value=2))
    assert not learner.dms and not world.posts()


async def test_an_abandoned_lesson_ends_without_a_word(slow_pulse, world, learner):
    await learner.run("airship learn")
    await world.wait(IDLE_LIMIT.total_seconds() + DAY)
    assert await world.status() == "cancelled" and len(learner.dms) == 1
    left = await learner.tap("ready")
    assert "left unfinished" in text(left)
    assert "Round 1 of" in text(await learner.tap("learn", left))


async def test_a_lesson_and_other_matches_do_not_block_each_other(world, learner, monkeypatch):
    monkeypatch.setattr("bot.matches.limits.MATCHES_PER_PERSON", 1)
    await learner.run("airship learn")
    assert "Lesson 1:" in text(await learner.run("airship orders"))
    assert "Your battle is in our DMs" in text(await learner.run("airship practice"))
    await learner.run("airship learn", lesson=2)
    assert "Lesson 2:" in text(learner.dms[-1])
    assert "Practice duel" in text(await learner.run("airship orders"))
    assert "Lesson" not in text(await learner.run("airship matches"))


async def test_two_copies_of_a_panel_stay_in_step(world, learner):
    for _ in range(3):
        await learner.run("airship learn")
    first, second, third = learner.dms
    await learner.tap("ready", first)
    assert round_of(await learner.tap("ready", second)) == 2  # This tap plays no second round.
    for copy in (learner.dms[0], third):
        assert round_of(await learner.tap("learn", copy)) == 1
    assert sql(world, "SELECT status FROM matches") == [("cancelled",), ("running",)]


async def test_no_page_talks_of_deadlines_seeds_or_points(world, learner):
    await learner.run("airship learn", lesson=3)
    shown = [
        await learner.tap_each(tap)
        for tap in ("page crew", "board", "ready", "page guns", "board", "page more")
    ]
    shown += [await learner.run("airship replay", match=1), await learner.run_in_dm("airship board")]
    for message in shown:
        said = " ".join([text(message), *labels(message)]).lower()
        assert "lesson 3" in said
        assert not [word for word in ("deadline", "<t:", "seed", "record", "rated", "ladder") if word in said]


async def test_other_commands_leave_a_lesson_alone_or_end_it_plainly(world, learner):
    await learner.run("airship learn")
    assert "nothing to offer" in text(await learner.run("airship offer", what="pause"))
    await learner.run("airship away", time="2d")
    assert round_of(await learner.tap("ready")) == 2
    await learner.concede()
    assert "your ship fell" in text(await learner.tap("ready"))
    assert len(learner.dms) == 1 and not sql(world, "SELECT * FROM results")


async def test_in_polish(learner, speak):
    speak("pl")
    await learner.run("airship learn")
    assert "Lekcja 1: Ruszaj w drogę" in text(learner.panel) and "**45° w prawo**" in text(learner.panel)
    verdict = await learner.tap_each("set helm=1", "ready", "set furnace=3", "ready")
    assert "Zaliczone!" in text(verdict) and "Następna lekcja" in labels(verdict)
