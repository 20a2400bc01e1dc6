import os
import subprocess
import sys

from tests.shell.command import environment

LINK = "https://example.invalid/" + "long/" * 30


def test_on_a_terminal_the_log_is_in_colour_and_a_link_stays_whole():
    script = (
        "import logging; from bot.shell.hosting import start_logging; start_logging('INFO')\n"
        f"logging.getLogger('bot.app').info('[bold] {LINK}')"
    )
    settings = environment(TERM="xterm", COLUMNS="60", NO_COLOR="")
    screen, terminal = os.openpty()
    subprocess.run([sys.executable, "-c", script], stderr=terminal, env=settings, check=True)
    os.close(terminal)
    shown = os.read(screen, 4096).decode()
    os.close(screen)
    assert f"bot.app: [bold] {LINK}" in shown
    assert "\x1b[" in shown
