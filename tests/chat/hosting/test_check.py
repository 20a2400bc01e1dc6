"""`/battle check`, and the greeting of a new server."""

import pytest

from tests.backend import deny, invite, open_thread
from tests.resilience.mishaps import http_error, intercept, is_post
from tests.world import Person, actions, files, text

pytestmark = pytest.mark.usefixtures("pictures")


def marks(answer):
    """One sign for each of: post, edit, history, mark, thread, DM, tidying up."""
    return "".join(line[0] for line in text(answer).splitlines() if line[0] in "✅❌➖")


def left_behind(world):
    in_threads = [message for thread in world.channel.threads for message in thread.history()]
    return [m for m in (*world.posts(), *in_threads, *world.moderator.dms) if m.author.bot]


@pytest.mark.parametrize("may_delete_threads", [True, False])
async def test_each_call_is_really_made_and_nothing_is_left(world, may_delete_threads):
    if not may_delete_threads:
        deny(world, world.channel, "manage_threads")
    before = len(world.env.http_requests)
    answer = await world.moderator.run("battle check")
    assert (marks(answer), "Everything works here" in text(answer)) == ("✅" * 7, True)
    made = {
        (r.method, r.path.split("/")[2], r.path.endswith("threads")) for r in world.env.http_requests[before:]
    }
    here, dm = str(world.channel.id), str(world.moderator.user.dm_channel.id)
    assert {("POST", here, True), ("POST", dm, False), ("PATCH", here, False), ("GET", here, False)} <= made
    assert not left_behind(world)
    assert len(world.channel.threads) == ("archived" in text(answer)) == (not may_delete_threads)


async def test_each_missing_permission_is_named_at_its_call(world):
    for flag, expected, cure in [
        ("send_messages", "❌➖➖➖➖✅✅", "Send Messages."),
        ("attach_files", "❌✅✅✅✅✅✅", "Attach Files."),  # The simulator does not enforce this one.
        ("read_message_history", "✅✅❌➖❌✅✅", "Read Message History."),
        ("create_public_threads", "✅✅✅✅❌✅✅", "Create Public Threads."),
        ("send_messages_in_threads", "✅✅✅✅❌✅✅", "Send Messages in Threads."),
    ]:
        deny(world, world.channel, flag)
        answer = await world.moderator.run("battle check")
        assert (marks(answer), cure in text(answer)) == (expected, True), text(answer)
        assert "Not everything works" in text(answer) and not left_behind(world)


async def test_each_of_discords_refusals_has_its_cure(world):
    refused = None

    async def meddle(route, send):
        if refused[0](route):
            raise http_error(*refused[1:])
        return await send()

    intercept(world, meddle)
    here, dm = world.channel, world.moderator.user.dm_channel
    for refused, expected, cure in [  # noqa: B007
        ((lambda route: is_post(route, here), 400, 20009), "❌➖➖➖➖✅✅", "content filter"),
        ((lambda route: is_post(route, here), 403, 50001), "❌➖➖➖➖✅✅", "mention me"),
        ((lambda route: is_post(route, dm), 403, 50007), "✅✅✅✅✅❌✅", "Your DMs are closed"),
        ((lambda route: is_post(route, dm), 403, 20026), "✅✅✅✅✅❌✅", "spam filter"),
        ((lambda route: route.path.endswith("threads"), 403, 160006), "✅✅✅✅❌✅✅", "open threads"),
        ((lambda route: route.method == "PATCH", 400, 50035), "✅❌✅✅✅❌✅", "Tell the bot's host"),
        ((lambda route: route.method == "GET", 503, 0), "✅✅❌➖✅✅❌", "Try again in a minute"),
        ((lambda route: route.method == "DELETE", 503, 0), "✅✅✅✅✅✅❌", "Please delete them"),
    ]:
        answer = await world.moderator.run("battle check")
        assert (marks(answer), cure in text(answer)) == (expected, True), text(answer)
        assert bool(left_behind(world)) == expected.endswith("❌")


async def test_a_discord_that_strips_the_invisible_mark_is_found_out(world):
    async def strip(route, send):
        answer = await send()
        for message in answer if route.method == "GET" and route.path.endswith("/messages") else ():
            message["content"] = message["content"].replace("\u200b", "")
        return answer

    intercept(world, strip)
    answer = await world.moderator.run("battle check")
    assert (marks(answer), "send a message twice" in text(answer)) == ("✅✅✅❌✅✅✅", True)
    assert not left_behind(world)


async def test_in_a_thread_no_other_is_opened(world):
    thread = open_thread(world)
    assert marks(await world.moderator.run("battle check", thread)) == "✅✅✅✅➖✅✅"
    assert not left_behind(world)


@pytest.mark.parametrize(("locale", "first_word"), [("en-US", "Ahoy!"), ("pl", "Ahoj!")])
async def test_a_new_server_is_greeted_once_and_one_tap_there_brings_the_first_lesson(
    world, locale, first_word, pictures
):
    guild = world.env.create_guild(preferred_locale=locale)
    closed, general, other = (guild.create_text_channel(name) for name in ("closed", "general", "other"))
    deny(world, closed, "send_messages")
    learner = Person(world, guild.add_member(world.env.create_user("Learner")))
    await world.env.settle()
    await invite(world, guild)
    await world.restart()
    [greeting] = [*closed.history(), *general.history(), *other.history()]
    first, play, learn = greeting.content.splitlines()
    assert greeting.channel.id == general.id and first_word in first
    assert "airship play" in play and "airship learn" in learn

    answer = await learner.tap("learn", greeting)
    [panel] = learner.dms
    assert "Lesson 1: Get under way" in text(panel) and files(panel)
    assert f"/{panel.channel.id}/{panel.id})" in text(answer)
    assert [actions(message) for message in general.history()] == [["home", "learn"]]
