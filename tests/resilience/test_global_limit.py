"""A global 429, met by discord.py's real HTTP client at a server on loopback."""

import asyncio
import time

import discord

from bot.app import create_bot
from bot.matches.lobby import lobbies
from bot.model.match import Options
from bot.model.request import Player
from bot.outbox import courier
from bot.settings import Settings
from tests.resilience.loopback import _USER, TOKEN, Loopback, _json, loopback_discord

PATIENCE, RETRY_AFTER = 0.2, 0.7  # In seconds. On Discord they are 60 and about 65.


class Limiting(Loopback):
    """Answers the first message with a global 429, and takes the rest."""

    def __init__(self, folder):
        super().__init__(folder)
        self.limited_at, self.limited, self.posts = None, asyncio.Event(), asyncio.Queue()

    async def answer(self, request):
        if not request.path.endswith("/messages"):
            return await super().answer(request)
        if request.method == "GET":
            return _json([])
        if self.limited_at is None:
            self.limited_at = time.monotonic()
            self.limited.set()
            refusal = _json({"message": "Limited", "retry_after": RETRY_AFTER, "global": True}, 429)
            refusal.headers["Via"] = "1.1 google"  # Without it, discord.py takes a 429 for a ban.
            return refusal
        self.posts.put_nowait((int(request.path.split("/")[2]), time.monotonic() - self.limited_at))
        return _json({"id": "1", "type": 0, "author": _USER, "content": "", "components": []})


async def test_a_global_limit_longer_than_the_couriers_patience_is_waited_out(tmp_path, monkeypatch):
    monkeypatch.setattr(courier, "_PATIENCE", PATIENCE)
    bot = create_bot(Settings(data_dir=tmp_path / "data"))
    async with loopback_discord(tmp_path, Limiting) as server, asyncio.timeout(30), bot:
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://{server.address}")
        await bot.login(TOKEN)
        await bot.on_ready()

        async def open_lobby(channel):
            await lobbies.open_lobby(bot.services, 1, channel, Player(channel, "Maker"), "en", Options())

        await open_lobby(10)
        await server.limited.wait()
        await asyncio.sleep(PATIENCE)
        await open_lobby(20)
        posts = dict([await server.posts.get(), await server.posts.get()])
    assert set(posts) == {10, 20}
    assert min(posts.values()) >= RETRY_AFTER
