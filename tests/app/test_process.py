"""Starting while Discord cannot be reached. Discord is a server on loopback."""

import asyncio
import gc
import ssl
import sys
from contextlib import asynccontextmanager
from pathlib import Path
from types import SimpleNamespace

import aiohttp
import discord
import pytest

from bot.app import CannotStart, create_bot, process
from bot.settings import Settings
from tests.resilience.loopback import TOKEN, Loopback, _json, loopback_discord

STEPS = ["/users/@me", "/oauth2/applications/@me", "/applications/99/commands", "/gateway/bot"]


class Shaky(Loopback):
    """Answers the first request of each step of the start with the status in `fails`."""

    def __init__(self, folder):
        super().__init__(folder)
        self.fails, self.connected = {}, asyncio.Event()

    async def answer(self, request):
        if status := self.fails.pop(request.path, None):
            return _json({"code": 0, "message": "No"}, status)
        if request.path == "/gateway/bot":
            return _json({"shards": 1, "url": f"ws://{self.address}/gateway", "session_start_limit": {}})
        if request.path == "/gateway":
            self.connected.set()
        return await super().answer(request)


@asynccontextmanager
async def shaky_start(folder, monkeypatch):
    monkeypatch.setattr(process, "_FIRST_WAIT", 0)
    async with loopback_discord(folder, Shaky) as server:
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://{server.address}")
        yield server, create_bot(Settings(data_dir=folder, shards="auto"))


async def test_each_step_of_the_start_is_tried_again(tmp_path, monkeypatch, caplog):
    async with shaky_start(tmp_path, monkeypatch) as (server, bot):
        server.fails = dict.fromkeys(STEPS, 503)
        running = asyncio.create_task(process.run_until_stopped(bot, TOKEN))
        connected = asyncio.create_task(server.connected.wait())
        await asyncio.wait([running, connected], return_when=asyncio.FIRST_COMPLETED)
        running.cancel()
        stopped, _ = await asyncio.wait([running], timeout=60)
        assert stopped and running.result() is None
    gc.collect()  # A session that was left open logs an error now.
    assert connected.done() and not server.fails
    assert sum("will try again" in line for line in caplog.messages) == len(STEPS)


@pytest.mark.parametrize(
    ("status", "said", "exit_status"), [(401, "rejected DISCORD_TOKEN", 78), (400, "Cannot connect", 1)]
)
async def test_a_refusal_ends_the_start(tmp_path, monkeypatch, status, said, exit_status):
    async with shaky_start(tmp_path, monkeypatch) as (server, bot):
        server.fails = {STEPS[2]: status}
        with pytest.raises(CannotStart, match=said) as stop:
            await process.run_until_stopped(bot, TOKEN)
    assert stop.value.exit_status == exit_status


async def test_missing_certificates_on_a_mac_get_their_cure(tmp_path, monkeypatch):
    async def untrusted(*_, **__):
        monkeypatch.setattr(sys, "platform", "darwin")
        address = SimpleNamespace(host="127.0.0.1", port=443, is_ssl=True)
        raise aiohttp.ClientConnectorCertificateError(address, ssl.SSLCertVerificationError("no issuer"))

    async with shaky_start(tmp_path, monkeypatch) as (_, bot):
        bot.http.request = untrusted
        with pytest.raises(CannotStart, match=r"Install Certificates\.command.*no issuer"):
            await process.run_until_stopped(bot, TOKEN)


def test_systemd_does_not_restart_a_bot_with_a_bad_token():
    unit = Path(__file__).parents[2] / "deploy" / "airship.service"
    assert f"RestartPreventExitStatus={process.BAD_TOKEN}" in unit.read_text().splitlines()
