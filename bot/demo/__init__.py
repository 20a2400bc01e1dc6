"""The real bot in a simulated Discord, in the browser."""

import asyncio
import logging
import os
import signal
import socket
import sys
import tempfile
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

LOOPBACK = "127.0.0.1"


def main(port: int | None, open_browser: bool) -> None:
    """Run until Ctrl+C, SIGTERM or the page's End preview session. Nothing is kept."""
    try:
        listener = socket.create_server((LOOPBACK, port or 0))
    except OSError:
        sys.exit(f"airship: port {port} is taken or not allowed; pick another, or leave out --port")
    with listener, tempfile.TemporaryDirectory(prefix="airship-demo-") as data_dir:
        asyncio.run(_serve(listener, Path(data_dir), open_browser))


async def _serve(listener: socket.socket, data_dir: Path, open_browser: bool) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        # Windows has no such handlers, and there Ctrl+C cancels this task.
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)

    # Importing simcord makes a client of its own with no intents, which discord.py warns of.
    logging.getLogger("discord.state").setLevel(logging.ERROR)
    from bot.demo.front import open_front
    from bot.demo.guild import open_guild

    async with open_guild(data_dir) as guild, open_front(listener, guild) as front:
        print(f"Airship Battle demo: {front.url}\nCtrl+C stops it. Nothing is kept.", flush=True)
        # It opens in a thread, since some launchers last as long as the browser.
        if open_browser and _has_screen():
            threading.Thread(target=webbrowser.open, args=[front.url], daemon=True).start()
        ends = [asyncio.create_task(end) for end in (stop.wait(), guild.preview.wait_closed())]
        try:
            await asyncio.wait([*ends, front.ticking], return_when=asyncio.FIRST_COMPLETED)
        finally:
            for end in ends:
                end.cancel()


def _has_screen() -> bool:
    """Whether a graphical browser can open. A text browser would take the terminal and show nothing."""
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
