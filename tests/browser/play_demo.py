"""Plays `airship demo` in Chromium at phone width. Plain `pytest` skips it: run `make browser-test`."""

import pytest
from playwright.sync_api import expect

from tests.browser.demo_process import address, started
from tests.browser.tab import Tab, chromium


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def tab(browser, tmp_path):
    with started(tmp_path) as process:
        opened = Tab(browser, address(process))
        yield opened
        assert opened.broken_pictures() == []
        assert opened.problems() == []
        process.terminate()  # with the page still open
        assert process.wait(60) == 0
        assert process.stderr.read() == ""
        opened.page.close()


def test_from_the_lobby_to_the_first_results(tab):
    captains = ["Captain A", "Captain B"]
    tab.view_as("Moderator")
    tab.run("/battle new")
    for captain in captains:
        tab.view_as(captain)
        tab.tap("Join")
    tab.view_as("Moderator")
    tab.tap("Start")
    for captain in captains:
        tab.view_as(captain)
        tab.tap("Give orders")
        tab.tap("Ready")
    for captain, helm in zip(captains, ["45° port", "90° stbd"], strict=True):
        tab.view_as(captain)
        tab.tap("Give orders")
        tab.tap(helm)
        tab.tap("Ready")

    results = tab.message("Next: round 2")
    expect(results).to_contain_text("helm 45° port")
    expect(results).to_contain_text("helm 90° stbd")
    expect(results.locator(".gallery-image").first).to_be_in_viewport()
    assert tab.page.evaluate("document.documentElement.scrollWidth") == 400


def test_time_passes_without_disturbing_the_player(tab):
    tab.tap("Play against the AI")
    countdown = tab.message("Captains, place your crew").locator("time.discord-timestamp").last
    expect(countdown).to_have_text("in 10 minutes")
    tab.tap("Give orders")
    countdown = tab.message("Only you can see this").locator("time.discord-timestamp")

    tab.type_command("/airship rul")
    tab.button("Skip to the deadline").dispatch_event("click")  # the keyboard's focus stays where it is
    expect(tab.message("Next: round 1")).to_contain_text("Not ready by the deadline")
    expect(tab.message("Your ship is waiting for orders")).to_be_in_viewport(ratio=0.9)
    expect(countdown).to_contain_text("ago")
    expect(tab.composer).to_have_value("/airship rul")

    tab.send_command()
    expect(tab.message("How to play")).to_be_in_viewport()
