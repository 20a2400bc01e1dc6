"""Changing one's settings by buttons, menus and forms."""

import pytest

from bot.chat.home.settings import setting_form
from bot.chat.ui.controls import Control
from bot.matches import asking, personal
from bot.text.catalogue import LANGUAGES, words
from tests.backend import as_bot
from tests.chat.lobby.friends import friends
from tests.world import controls, menus, text


async def test_every_setting_changes_from_the_page_as_by_the_command(world):
    a, b = friends(world)
    page = await a.tap("settings", await a.run_in_dm("airship play"))
    page = await a.tap("setting", page, page="reminders", value="off")
    page = await a.tap("setting", page, page="challenges", value="off")
    assert "not one time zone" in text(refused := await a.type_setting(page, "time_zone", "@everyone"))
    assert "@everyone" not in text(refused)
    assert "by night or by day" in text(await a.type_setting(page, "quiet_hours", "11-7"))
    page = await a.type_setting(page, "time_zone", "Kraków")
    page = await a.type_setting(page, "quiet_hours", "22:00-7:30")
    page = await a.tap("setting", page, page="language", value="pl")
    options = {"time_zone": "Kraków", "quiet_hours": "22:00-7:30", "language": "pl"}
    by_command = await b.run("airship settings", reminders=False, challenges=False, **options)
    assert text(page) == text(by_command) and "Ustawienia" in text(page)
    ours, theirs = [await personal.settings_of(world.services, person.id) for person in (a, b)]
    assert ours == theirs and (ours.time_zone, ours.quiet_hours) == ("Europe/Warsaw", (22, 7.5))

    page = await a.type_setting(page, "quiet_hours", "brak")
    page = await a.tap("setting", page, page="language", value="auto")
    assert "Quiet hours: **none**" in text(page) and controls(page, "setting", page="reminders", value="on")


async def test_a_block_is_made_in_a_server_and_taken_back_anywhere(world):
    a, b = friends(world)
    page = await a.tap("blocks", await a.run("airship settings"))
    assert "yourself" in text(await a.pick_person("blocks", page, a))
    assert f"Blocked: <@{b.id}>" in text(await a.pick_person("blocks", page, b))
    assert "takes no" in text(await b.run("airship challenge", opponent=a.member))

    for unknown in range(1, 60):  # Discord knows none of these, and with them the list is full.
        await as_bot(world, asking.change_blocks(world.services, a.id, 10**17 + unknown, None))
    page = await a.tap("blocks", await a.run_in_dm("airship settings"))
    lines = [option["label"] for menu in menus(page) for option in menu["options"]]
    assert len(lines) == 60 and "Bo" in lines and "in a server" in text(page)
    assert f"<@{b.id}>" not in text(await a.tap("blocks", page, value=b.id))
    assert "posted" in text(await b.run("airship challenge", opponent=a.member))


@pytest.mark.parametrize("language", LANGUAGES)
async def test_the_forms_keep_to_discords_limits(language):
    for name in ("time_zone", "quiet_hours"):
        form = setting_form(words(language), Control("ask_setting", page=name))
        [label] = form.children
        assert len(form.title) <= 45 and len(label.text) <= 45 and len(label.description) <= 100
