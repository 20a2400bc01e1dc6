"""The demo's page in Chromium, used as a player would."""

import os
import re
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

PHONE = {"width": 400, "height": 850}
_NO_NETWORK = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]

expect.set_options(timeout=30_000)


@contextmanager
def chromium():
    names = [os.environ["CHROMIUM"]] if os.environ.get("CHROMIUM") else ["chromium", "chromium-browser"]
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.fail(f"{names[0]} was not found: install Chromium, or set CHROMIUM to its path", pytrace=False)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=_NO_NETWORK)


class Tab:
    def __init__(self, browser, url, viewport=PHONE, **options):
        self.page = browser.new_page(viewport=viewport, **options)
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.messages = self.page.locator("article.channel-message")
        self.composer = self.page.locator("#channel-composer-input")
        self.page.goto(url)
        self.wait_until_ready()

    def wait_until_ready(self):
        self.page.wait_for_function("() => window.simcordPreview?.ready")

    def message(self, containing):
        return self.messages.filter(has_text=containing).last

    def button(self, label):
        return self.page.get_by_role("button", name=label, exact=True).last

    def view_as(self, name):
        with self._answered():
            self.page.get_by_label("Viewing as", exact=True).select_option(label=name)

    def tap(self, label):
        with self._answered():
            self.button(label).click()

    def type_command(self, command):
        self.composer.click()
        self.composer.press_sequentially(command)
        self.page.wait_for_function("() => window.simcordPreview.commandPicker.activeEntryKey")

    def send_command(self):
        self.page.keyboard.press("Enter")  # picks it from the list
        self.page.wait_for_function("() => window.simcordPreview.commandPicker.state === 'composing'")
        with self._answered():
            self.page.locator("#channel-composer").get_by_role("button", name=re.compile("Send|Run")).click()

    def run(self, command):
        self.type_command(command)
        self.send_command()

    def broken_pictures(self):
        return self.page.locator(".channel-message img").evaluate_all(
            "pictures => pictures.filter(picture => !picture.naturalWidth).map(picture => picture.alt)"
        )

    def problems(self):
        """What the preview's own inspector holds against the page."""
        found = self.page.evaluate("window.simcordPreview.diagnostics")
        return self.errors + [item for item in found if item["severity"] == "error"]

    @contextmanager
    def _answered(self):
        self.wait_until_ready()
        with self.page.expect_response("**/api/action") as answer:
            yield
        assert answer.value.json()["settlement"] == "settled", answer.value.json()
        self.wait_until_ready()
