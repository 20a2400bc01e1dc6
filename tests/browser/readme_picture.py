"""Retakes the README's picture of an order panel: `python -m tests.browser.readme_picture [FILE]`."""

import sys
from pathlib import Path

from tests.browser.tab import phone

PICTURE = Path(__file__).parents[2] / "docs" / "pictures" / "demo-panel.png"

if __name__ == "__main__":
    # The screen is tall, so that nothing covers the panel.
    with phone(390, 1400, device_scale_factor=2) as tab:
        tab.tap("demo", "ai")
        tab.enter("DM")
        for _ in range(3):  # The first rounds' panels have explanations.
            tab.tap("ready")
        tab.page.mouse.move(0, 0)
        panel = tab.message_with("ready").locator(".message-components")
        panel.screenshot(path=sys.argv[1] if sys.argv[1:] else PICTURE)
