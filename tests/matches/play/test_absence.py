"""Reminders, missed rounds, and captains who come back."""

from tests.world import DAY, HOUR, MINUTE, text


async def test_one_reminder_a_round_to_those_aloft_and_not_ready(world, slow_pulse):
    ready, started, silent, fallen, unwilling = captains = await world.battle(5)
    await ready.tap("ready")
    await started.tap("set", value="furnace=3")
    await fallen.concede()
    await unwilling.run("airship settings", reminders=False)
    await world.wait(18 * HOUR - 1)
    assert not any(captain.told("Reminder") for captain in captains)
    await world.wait(2)
    await world.wait(5 * HOUR)
    assert [len(captain.told("Reminder")) for captain in captains] == [0, 1, 1, 0, 0]
    assert "saved, but you are not Ready" in text(started.dms[-1])
    assert "waiting for orders" in text(silent.dms[-1])
    assert not world.told("Reminder")


async def test_with_closed_dms_the_reminder_is_a_mention_of_that_captain_alone(world):
    a, b = await world.battle(time="20 min")
    a.close_dms()
    await world.wait(16 * MINUTE)
    (mention,) = world.told("Reminder")
    assert f"<@{a.id}>" in text(mention) and len(b.told("Reminder")) == 1
    allowed = [r.json["allowed_mentions"] for r in world.env.http_requests if "<@" in str(r.json)]
    assert [each["users"] for each in allowed if each.get("users")] == [[a.id]]
    assert all(each["parse"] == [] for each in allowed)


async def test_a_reminder_keeps_out_of_quiet_hours(world, slow_pulse):
    a, _ = await world.battle()  # It is due at midnight UTC, so the reminder would come at 19:00 in Warsaw.
    answer = await a.run_in_dm("airship settings", time_zone="warsaw", quiet_hours="18-22")
    assert "Europe/Warsaw" in text(answer) and "18:00–22:00" in text(answer)
    await world.wait(21 * HOUR - 1)
    assert not a.told("Reminder")
    await world.wait(2)
    assert a.told("Reminder")
    assert "24-hour clock" in text(await a.run("airship settings", quiet_hours="10-8am"))


async def test_after_two_missed_rounds_the_ai_flies_until_the_captain_is_back(world):
    a, b = await world.battle(time="10 min")
    for _ in range(2):
        await a.tap("ready")
        await world.wait(10 * MINUTE + 1)
    assert len(world.told("StoodIn")) == 1

    await a.tap("ready")
    assert world.told_rounds()[-1] == 3
    assert "**Captain B** was away, so the AI flew the ship." in text(world.post)
    assert "The AI is flying your ship" in text(b.panel)

    await b.tap("orders", world.told("StoodIn")[0])
    assert world.told("CaptainBack")
    await a.tap("ready")
    assert world.told_rounds()[-1] == 3
    await b.tap("ready")
    assert world.told_rounds()[-1] == 4 and "the AI flew" not in text(world.post)


async def test_touching_the_panel_is_taking_part(world):
    a, b = await world.battle(time="10 min")
    for _ in range(3):
        await a.tap("page", value="guns")
        await world.wait(10 * MINUTE + 1)
    assert (await world.status(), await world.absent_ships()) == ("running", "B")
    await b.concede()
    assert "3 of 3" in text(await a.run("airship stats"))
    assert "0 of 3" in text(await a.run("airship stats", player=b.member))


async def test_three_silent_rounds_pause_the_match(world):
    a, _ = await world.battle(time="10 min")
    await world.wait(29 * MINUTE)
    assert world.told_rounds() == [0, 1, 2]  # Both are away, and the deadline is still waited out.
    await world.wait(30 * DAY)
    assert world.told_rounds() == [0, 1, 2, 3] and world.posts("No captain has played for 3 rounds")

    await a.tap("ready")
    assert world.told("Resumed") and world.told_rounds()[-1] == 4


async def test_deadlines_can_be_fixed_to_an_hour(world):
    await world.started(deadline_hour=20, time_zone="Europe/Warsaw")
    assert (await world.deadline()).isoformat() == "2026-01-02T19:00:00+00:00"
    assert "20:00" in text(world.post)
    offered = await world.moderator.member.autocomplete(world.channel, "battle new", "time_zone", "new y")
    assert [choice["value"] for choice in offered] == ["America/New_York"]
