"""Troubles that look like closed DMs or missing permissions, and have cures of their own."""

from types import SimpleNamespace

import pytest

from bot.chat.ui.permissions import check_bot_added, invite_link
from bot.model.request import Refusal
from bot.text.catalogue import words
from tests.world import text


async def test_a_quarantine_is_not_blamed_on_the_player_and_the_host_is_told_to_appeal(world, caplog):
    world.env.inject_error("POST", "/users/@me/channels", status=403, code=20026, times=None)
    await world.moderator.run("battle new")
    await world.moderator.run("tournament new", name="Cup", format="league")
    a, b = world.person("Ada"), world.person("Bo")
    for answer in (await a.tap("join"), await b.tap("join"), await a.tap("cup_join")):
        assert "spam filter" in text(answer) and "closed" not in text(answer)
    assert "appeal" in caplog.text

    await world.moderator.tap("start")
    await world.moderator.run("battle extend")
    assert world.posts(f"<@{b.id}>") and await world.status() == "running"


async def test_a_server_with_the_commands_but_without_the_bot_is_given_the_invite_link(world):
    def used_in(guild):
        return SimpleNamespace(client=world.bot, application_id=world.bot.application_id, guild_id=guild)

    world.env.backend.emit("GUILD_DELETE", {"id": str(world.guild.id), "unavailable": True})
    await world.env.settle()
    for guild in (None, world.guild.id):  # Neither a DM nor an outage is such a case.
        check_bot_added(used_in(guild))
    await world.remove_bot()
    with pytest.raises(Refusal) as refused:
        check_bot_added(used_in(world.guild.id))
    for language in ("en", "pl"):
        assert invite_link(world.bot.application_id) in refused.value.reason(words(language))
