"""The way from a new server's greeting into the first lesson, and to the card."""

from tests.backend import invite
from tests.world import Person, actions, files, text


async def test_one_tap_under_the_greeting_brings_the_first_lesson_with_its_picture(world, pictures):
    guild = world.env.create_guild()
    general = guild.create_text_channel("general")
    learner = Person(world, guild.add_member(world.env.create_user("Learner")))
    await world.env.settle()
    await invite(world, guild)
    [greeting] = general.history()
    answer = await learner.tap("learn", greeting)
    [panel] = learner.dms
    assert "Lesson 1: Get under way" in text(panel) and files(panel)
    assert f"/{panel.channel.id}/{panel.id})" in text(answer)
    assert [actions(message) for message in general.history()] == [["home", "learn"]]

    card = await learner.tap("home", greeting)
    assert card.flags.ephemeral and "challenge" in actions(card)
    assert [text(message) for message in general.history()] == [text(greeting)]
