"""Plays `airship demo` in Chromium at phone width. Plain `pytest` skips it: run `make browser-test`."""

import re
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.demo_process import COMMAND, address, started
from tests.browser.tab import Tab, chromium

WITH_A_THREAD = [sys.executable, "-m", "tests.browser.threaded_demo"]
WITH_PANELS = [sys.executable, "-m", "tests.browser.panels_demo"]


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def demo(browser, tmp_path):
    @contextmanager
    def opened(width=390, command=COMMAND):
        with started(tmp_path, command=command) as process:
            tab = Tab(browser, address(process), {"width": width, "height": 720})
            yield tab
            assert tab.broken_pictures() == []
            assert tab.problems() == []
            assert tab.page.evaluate("document.documentElement.scrollWidth") == width
            expect(tab.composer).to_be_in_viewport(ratio=1)
            process.terminate()  # The page is still open.
            assert process.wait(60) == 0
            assert process.stderr.read() == ""
            tab.page.close()

    return opened


def newest_round(tab):
    return max(int(control["custom_id"].split(":")[3]) for control in tab.controls())


def mark(tab, room):
    return tab.page.locator(f"#demo-{room}")


@pytest.mark.parametrize("width", [360, 390])
def test_from_the_lobby_to_the_first_results_by_dm(demo, width):
    captains = ["Captain A", "Captain B"]
    with demo(width) as tab:
        tab.view_as("Moderator")
        tab.run("/battle new", time="2 h")
        for captain in captains:
            tab.view_as(captain)
            tab.tap("join")
        tab.view_as("Moderator")
        tab.tap("start")

        tab.view_as("Captain A")
        expect(mark(tab, "dm")).not_to_have_attribute("data-unread", "0")
        tab.enter("DM")
        expect(mark(tab, "dm")).to_have_attribute("data-unread", "0")
        for captain in captains * 2:
            tab.view_as(captain)
            tab.tap("ready")
        assert newest_round(tab) == 2

        expect(mark(tab, "channel")).not_to_have_attribute("data-unread", "0")
        tab.enter("sky")
        expect(tab.newest.locator(".gallery-image").first).to_be_in_viewport()
        assert tab.page.locator("#channel-timeline").bounding_box()["y"] <= 40


def test_an_ordinary_duels_first_page_fits_a_phone_with_the_picture_and_the_helm_in_view_together(demo):
    with demo() as tab:
        tab.tap("demo", "ai")
        tab.enter("DM")
        for _ in range(3):
            tab.tap("ready")
            for helm in ("45° port", "ahead"):
                panel = tab.message_with("ready")
                # A warning is never dropped to fit, and the demo's rocks lie where they fall.
                assert tab.height(panel) <= 720 or "⚠" in panel.inner_html()
                expect(panel.locator(".gallery-image")).to_be_in_viewport(ratio=0.99)
                expect(tab.control("set", "helm")).to_be_in_viewport(ratio=0.99)
                tab.pick("set", helm, "helm")


@pytest.mark.parametrize("language", ["en", "pl"])
def test_the_picture_and_the_helm_fit_one_screen_for_the_worst_hurt_ships_of_big_battles(demo, language):
    with demo(command=[*WITH_PANELS, language, "all"]) as tab:
        tab.tap("demo", "ai")
        spans = [tab.picture_to_helm(panel) for panel in tab.messages.all()[1:]]
        assert len(spans) == 24 and max(spans) <= tab.room_height()


def test_a_reload_keeps_the_viewer_and_the_room(demo):
    with demo() as tab:
        tab.view_as("Captain G")
        tab.enter("DM")
        tab.run("/airship practice")
        tab.reload()
        expect(tab.page.locator("#viewer-picker option:checked")).to_have_text("Captain G")
        expect(mark(tab, "dm")).to_have_attribute("aria-current", "true")
        tab.tap("ready")
        assert newest_round(tab) == 1


def test_a_new_thread_is_marked_and_links_lead_to_it(demo):
    with demo(360, WITH_A_THREAD) as tab:
        tab.tap("demo", "ai")
        expect(mark(tab, "threads")).to_have_attribute("data-unread", re.compile("[1-9]"))
        for control in tab.page.locator("#demo-bar > *").all():
            expect(control).to_be_in_viewport(ratio=1)
        tab.enter("Albatross")
        expect(mark(tab, "threads")).to_have_attribute("data-unread", "0")

        for room, link, post in [
            ("sky", ".thread-summary", "A long post"),
            ("DM", "a:has-text('#Albatross')", "A long post"),
            ("DM", "a:has-text('Open the post')", "The first post"),
        ]:
            tab.enter(room)
            with tab.answered():
                tab.page.locator(link).click()
            expect(tab.message(post)).to_be_in_viewport()
        assert len(tab.page.context.pages) == 1


def test_a_menu_shows_what_the_bot_saved_and_not_the_last_pick(demo):
    with demo(command=WITH_A_THREAD) as tab:
        tab.run("/airship rules")
        tab.enter("DM")
        for label in ["Kept", "Refused", "Refused"]:
            tab.pick("test_menu", label)
            expect(tab.control("test_menu")).to_have_text("Kept")


def test_it_scrolls_to_a_short_answer(demo):
    with demo(360) as tab:
        tab.tap("demo", "ai")
        for _ in range(2):
            before = tab.messages.count()
            # That button is far up the channel, and the tap is refused in a sentence.
            tab.tap("demo", "captains")
            assert tab.messages.count() == before + 1
            expect(tab.newest).to_be_in_viewport(ratio=0.99)


def test_a_tap_during_a_network_cut_is_played_once(demo):
    with demo() as tab:
        tab.tap("demo", "ai")
        before, orders = tab.messages.count(), tab.control("orders")
        with tab.answered():
            tab.page.context.set_offline(True)
            orders.click()
            expect(tab.page.locator("#demo-offline")).to_contain_text("Your tap")
            tab.page.context.set_offline(False)
        assert tab.messages.count() == before + 1

        def lose_the_answer(route):
            route.fetch()
            route.abort()

        tab.page.route("**/api/action", lose_the_answer, times=1)
        tab.tap("orders")
        assert tab.messages.count() == before + 2
        expect(tab.page.locator("#demo-offline")).to_be_hidden()
        tab.tap("ready")
        assert newest_round(tab) == 1


def test_time_passes_without_disturbing_the_player(demo):
    with demo() as tab:
        tab.tap("demo", "ai")
        tab.enter("DM")
        expect(tab.messages.locator("time.discord-timestamp").last).to_have_text("in 10 minutes")

        tab.type_command("/airship rul")
        tab.skip()
        assert newest_round(tab) == 1
        expect(tab.page.locator("#new-messages")).to_be_hidden()
        expect(tab.composer).to_have_value("/airship rul")

        before = tab.messages.count()
        tab.send_command()
        assert tab.messages.count() == before + 1
        expect(tab.newest).to_be_in_viewport()
