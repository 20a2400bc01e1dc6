"""Drives the demo's page in Chromium as a player would.

with phone(390) as tab:
    tab.tap("demo", value="ai")
    tab.enter("DM")
    print(tab.height(tab.newest))
    tab.screenshot("panel.png")
"""

import os
import re
import shutil
import tempfile
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from bot.demo.late_taps import controls
from tests.browser.demo_process import address, started

PHONE = {"width": 390, "height": 720}
_NO_NETWORK = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
_READ_STATE = """async () => {
    const keys = {"X-Simcord-Capability": location.hash.slice(1)};
    keys["X-Simcord-Context"] = window.simcordPreview.contextId;
    return (await fetch("/api/state", {headers: keys})).json();
}"""
_PATIENCE = 60_000  # In milliseconds.

expect.set_options(timeout=_PATIENCE)


@contextmanager
def chromium():
    names = [os.environ["CHROMIUM"]] if os.environ.get("CHROMIUM") else ["chromium", "chromium-browser"]
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.fail(f"{names[0]} was not found: install Chromium, or set CHROMIUM to its path", pytrace=False)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=_NO_NETWORK)


@contextmanager
def phone(width=390, height=720, **options):
    """Start a demo and a browser, and yield a `Tab` of this size. `options` go to Playwright's `new_page`."""
    with tempfile.TemporaryDirectory() as folder, started(folder) as process, chromium() as browser:
        yield Tab(browser, address(process), {"width": width, "height": height}, **options)


class Tab:
    """One open page. Each act waits until the page has shown its answer."""

    def __init__(self, browser, url, viewport=PHONE, **options):
        self.page = browser.new_page(viewport=viewport, **options)
        self.page.set_default_timeout(_PATIENCE)
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.messages = self.page.locator("article.channel-message")
        self.newest = self.messages.last
        self.composer = self.page.locator("#channel-composer-input")
        self.page.goto(url)
        self.wait_until_ready()

    def wait_until_ready(self):
        self.page.wait_for_function(
            "() => window.simcordPreview?.ready && !('answering' in document.body.dataset)"
        )

    def reload(self):
        self.page.reload()
        self.wait_until_ready()

    def view_as(self, name):
        """Become "Captain A" to "Captain G", or "Moderator"."""
        with self.answered():
            self.page.get_by_label("Viewing as", exact=True).select_option(label=name)

    def rooms(self):
        """The viewer's rooms by name, each with `open` and `unread`."""
        return {room["name"]: room for room in self.page.evaluate(_READ_STATE)["rooms"]}

    def enter(self, name):
        """Open "sky", "DM", or the newest thread with this in its name."""
        room = next(room for room in self.rooms().values() if name in room["name"])
        with self.answered():
            if room["kind"] == "thread":
                self.page.get_by_label("Threads").select_option(room["key"])
            else:
                self.page.locator(f"#demo-{room['kind']}").click()

    def message(self, containing):
        return self.messages.filter(has_text=containing).last

    def controls(self):
        """The room's buttons and menus, oldest first, each with its `custom_id` and `label` or `options`."""
        state = self.page.evaluate(_READ_STATE)
        found = [control for message in state["timeline"] for control in controls(state["messages"][message])]
        return [control for control in found if control.get("custom_id")]

    def control(self, action, value=None):
        """Locate the newest control whose id is `ab:ACTION:...`, and ends in `:VALUE` if that is given."""
        ids = {control["control_key"]: control["custom_id"] for control in self.controls()}
        ending = "" if value is None else f":{value}"
        keys = [key for key, id in ids.items() if id.startswith(f"ab:{action}:") and id.endswith(ending)]
        assert keys, f"no {action}{ending} among {list(ids.values())}"
        return self.page.locator(f'button[data-control-key="{keys[-1]}"]').first

    def message_with(self, action, value=None):
        """Locate the message that holds `control(action, value)`."""
        return self.messages.filter(has=self.control(action, value))

    def tap(self, action, value=None):
        with self.answered():
            self.control(action, value).click()

    def pick(self, action, label, value=None):
        """Choose the line with this label from the menu `control(action, value)`."""
        self.control(action, value).click()
        with self.answered():
            self.page.locator(".preview-select.is-open").get_by_role("option", name=label).first.click()

    def skip(self):
        """Move the clock to the deadline, leaving the keyboard's focus where it is."""
        with self.page.expect_response("**/api/demo/skip"):
            self.page.locator("#demo-skip").dispatch_event("click")
        self.wait_until_ready()

    def type_command(self, command):
        self.composer.click()
        self.composer.press_sequentially(command)
        self.page.wait_for_function("() => window.simcordPreview.commandPicker.activeEntryKey")

    def send_command(self, **options):
        self.page.keyboard.press("Enter")  # This picks it from the list.
        self.page.wait_for_function("() => window.simcordPreview.commandPicker.state === 'composing'")
        for name, value in options.items():
            self._fill_option(name, value)
        with self.answered():
            self.page.locator("#channel-composer").get_by_role("button", name=re.compile("Send|Run")).click()

    def _fill_option(self, name, value):
        field = self.page.locator(f'.command-option-input[data-option="{name}"]')
        suggestions = self.page.locator(".command-suggestion-label")
        if not field.count():  # The option is an optional one.
            self.page.locator(".command-ghost").click()
            suggestions.get_by_text(name, exact=True).click()
        from_a_list = field.get_attribute("role") == "combobox"
        field.fill(value)
        if from_a_list:
            suggestions.filter(has_text=value).first.click()
        self.wait_until_ready()

    def run(self, command, **options):
        """Run a slash command. An option with a list takes words from one of its lines, such as a name."""
        self.type_command(command)
        self.send_command(**options)

    def height(self, message):
        """A message's height in px, with its author's line."""
        return message.bounding_box()["height"]

    def picture_to_helm(self, panel):
        """The px from the top of a panel's picture to the foot of its first menu."""
        picture = panel.locator(".gallery-image").bounding_box()
        helm = panel.locator(".preview-select").first.bounding_box()
        return helm["y"] + helm["height"] - picture["y"]

    def room_height(self):
        """The px that the screen has for messages."""
        return self.page.locator("#channel-timeline").bounding_box()["height"]

    def screenshot(self, path):
        self.page.mouse.move(0, 0)  # A phone shows nothing on hover.
        self.page.screenshot(path=path)

    def broken_pictures(self):
        return self.page.locator(".channel-message img").evaluate_all(
            "pictures => pictures.filter(picture => !picture.naturalWidth).map(picture => picture.alt)"
        )

    def problems(self):
        """Script errors, and the errors that the preview's inspector lists."""
        found = self.page.evaluate("window.simcordPreview.diagnostics")
        return self.errors + [item for item in found if item["severity"] == "error"]

    @contextmanager
    def answered(self):
        """Wait for the answer to what is done inside, and fail if it was refused."""
        self.wait_until_ready()

        def is_the_act(response):
            kind = (
                (response.request.post_data_json or {}).get("kind", "")
                if "/api/action" in response.url
                else ""
            )
            return bool(kind) and not kind.startswith(("configure", "browse", "autocomplete"))

        with self.page.expect_response(is_the_act) as answer:
            yield
        assert answer.value.json()["settlement"] == "settled", answer.value.json()
        self.wait_until_ready()
