"""What team-mates see of each other's plans and notes. A and B fly against C and D."""

from bot.engine.position import Board
from tests.resilience.mishaps import dump
from tests.world import controls, text


async def write_note(captain, note):
    await captain.run("airship orders")
    await captain.tap("page", value="more")
    await captain.fill_in("note", note=note)


async def seen_by(captain):
    return text(await captain.run("airship orders"))


async def test_a_mates_course_and_target_are_shown_and_a_collision_is_warned_of(world, pictures):
    a, b, *_ = await world.battle(4)
    await world.arrange(
        position={"board": Board()}, A={"at": (10, 10), "heading": "E"}, B={"at": (12, 12), "heading": "E"}
    )
    before = await a.run("airship orders")
    picture = await before.attachments[0].read()
    assert "collide" not in text(before)

    await b.run("airship orders")
    await b.tap_each("set helm=-2", "page guns")
    assert "If **Captain A** keeps to their plan" in text(await b.tap("target", value="D"))

    # A's panel was drawn before B turned, so its Ready has not been warned.
    question = await a.tap("ready", before)
    assert "collide with a team-mate" in text(question)
    panel = await a.tap("page", question)
    assert "fly 2 squares north. Their target is **Captain D**." in text(panel)
    assert "If **Captain B** keeps to their plan" in text(panel)
    assert await panel.attachments[0].read() != picture
    await a.tap("ready", panel)
    assert await world.ready_ships() == "A"


async def test_a_note_and_a_ready_plan_reach_the_panel_that_waits_in_a_mates_dm(world):
    a, b, c, _ = await world.battle(4)
    sent, enemys = len(b.dms), text(c.panel)
    await write_note(a, "go north")
    assert "**Captain A**: go north" in text(b.panel)
    await a.run("airship orders")
    await a.tap("set", value="furnace=0")
    await a.ready()
    assert "plans to stay put. They are ready." in text(b.panel)
    assert len(b.dms) == sent and text(c.panel) == enemys

    page = text(await b.tap("page", value="guns"))
    await write_note(a, "no, south")
    assert text(b.panel) == page  # A panel is not redrawn while it is in use.


async def test_a_note_stays_text_lasts_two_rounds_and_leaves_ready_standing(world):
    captains = a, b, *_ = await world.battle(4)
    await a.ready()
    await write_note(a, "@everyone **go**\n# left <@1>")
    assert await world.ready_ships() == "A"
    await world.restart()
    assert "💬 **Captain A**: @\u200beveryone \\*\\*go\\*\\* \\# left \\<\u200b@\u200b1\\>" in await seen_by(
        b
    )

    await world.all_ready(captains[1:])
    assert "💬 **Captain A**, last round: @" in await seen_by(b)
    await a.run("airship orders")
    await world.all_ready(captains)
    assert "💬" not in await seen_by(b)


async def test_a_note_is_removed_by_an_empty_one_and_when_its_writer_is_forgotten(world):
    a, b, *_ = await world.battle(4)
    for note in ("Flank them", " "):
        await write_note(b, note)
    assert "💬" not in await seen_by(a)

    await write_note(a, "Ring me tonight")
    assert any("Ring me" in line for line in dump(world))
    await a.confirm("airship forget")
    assert not any("Ring me" in line for line in dump(world))


async def test_a_captain_without_a_team_is_offered_no_note(world):
    a, _ = await world.battle()
    assert not controls(await a.tap("page", value="more"), "note")


async def test_the_crews_placement_names_the_team_and_the_team_mates(world):
    a, _, c, d = await world.started(4)
    assert "Team Sun" in text(a.panel) and "Team Moon" in text(c.panel)
    assert "with you: Captain B\n" in text(a.panel) and "with you: Captain C\n" in text(d.panel)
