"""Just enough of Discord's API and gateway, on loopback, for a real `airship run` to connect to."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager
from pathlib import Path

from aiohttp import web
from aiohttp.test_utils import TestServer

TOKEN = "the-good.secret-token"
WITHDRAWN = "a-withdrawn.secret-token"  # It passes the login, but not the gateway.
_USER = {"id": "99", "username": "Airship", "discriminator": "0", "avatar": None, "bot": True}
_APPLICATION = {"id": "99", "name": "Airship", "description": "", "icon": None, "owner": _USER}
_LAUNCH = """
import sys, discord, yarl
from bot.cli import main
address = sys.argv.pop()
discord.http.Route.BASE = f"http://{address}"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/gateway")
main()
"""


def _json(data, status=200):
    answer = web.json_response(data, status=status)
    answer.charset = None  # discord.py takes no other content type for JSON.
    return answer


class Loopback:
    def __init__(self, folder):
        self.folder, self.paths, self.closing_codes, self.processes = folder, [], [], []

    async def answer(self, request):
        self.paths.append(request.path)
        if request.path.startswith("/gateway"):
            return await self._gateway(request)
        if request.headers["Authorization"] not in (f"Bot {TOKEN}", f"Bot {WITHDRAWN}"):
            return _json({"code": 0, "message": "401: Unauthorized"}, 401)
        if request.path == "/oauth2/applications/@me":
            return _json(
                _APPLICATION | {"verify_key": "", "bot_public": True, "bot_require_code_grant": False}
            )
        return _json(_USER if request.path == "/users/@me" else [])

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45000}})
        async for message in socket:
            said = message.json()
            if said["op"] == 2 and said["d"]["token"] == WITHDRAWN:
                await socket.close(code=4004)
            elif said["op"] == 2:
                ready = {"user": _USER, "guilds": [], "session_id": "1", "shard": [0, 1]}
                ready["resume_gateway_url"] = f"ws://{self.address}/gateway"
                await socket.send_json({"op": 0, "s": 1, "t": "READY", "d": ready})
        self.closing_codes.append(socket.close_code)
        return socket

    async def run(self, token, **settings):
        """Starts `airship run`; its output, both kinds, is in the process's stdout."""
        clean = {k: v for k, v in os.environ.items() if not k.upper().startswith(("AIRSHIP_", "DISCORD_"))}
        ours = {"AIRSHIP_DATA_DIR": str(self.folder / "data"), "PYTHONPATH": str(Path(__file__).parents[2])}
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-c", _LAUNCH, "run", self.address),
            cwd=self.folder,
            env=clean | ours | settings | ({"DISCORD_TOKEN": token} if token else {}),
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        self.processes.append(process)
        return process


@asynccontextmanager
async def loopback_discord(folder, server_class=Loopback):
    discord, app = server_class(folder), web.Application()
    app.router.add_route("*", "/{path:.*}", discord.answer)
    async with TestServer(app, host="127.0.0.1") as server:
        discord.address = f"127.0.0.1:{server.port}"
        try:
            async with asyncio.timeout(120):
                yield discord
        finally:
            for process in discord.processes:
                if process.returncode is None:
                    process.kill()
                await process.wait()
