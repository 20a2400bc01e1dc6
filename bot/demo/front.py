"""The demo's web server: it relays simcord's preview, adds the demo's scripts, and runs the clock."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from importlib import resources
from typing import Any
from urllib.parse import urlsplit

import aiohttp
from aiohttp import web
from aiohttp.typedefs import Handler
from simcord import SetupError

from bot.demo import LOOPBACK
from bot.demo.clock import Clock
from bot.demo.guild import Guild

_TICK = 1  # In seconds.
_CAPABILITY, _CONTEXT = "X-Simcord-Capability", "X-Simcord-Context"
_OF_ONE_CONNECTION = {"connection", "content-length", "transfer-encoding"}
_LARGEST_REQUEST = 26 * 2**20  # This is a little more than Discord's limit on uploads.
_PAGE_FILES = resources.files("bot.demo") / "page"
_SIMCORDS_SCRIPT = b'<script type="module" src="/app.js">'
# Before simcord's script, so as to see its first request.
_ADDED_TO_PAGE = b'<link rel="stylesheet" href="/demo.css"><script type="module" src="/demo.js"></script>'


class Front:
    def __init__(self, port: int, guild: Guild, session: aiohttp.ClientSession) -> None:
        self._guild, self._session, self.clock = guild, session, Clock(guild)
        preview = urlsplit(guild.preview.url)
        self._preview, self._secret = f"http://{preview.netloc}", preview.fragment
        self.url = f"http://{LOOPBACK}:{port}/#{self._secret}"
        self.ticking = asyncio.create_task(self._keep_time())
        self.app = web.Application(middlewares=[self._guard], client_max_size=_LARGEST_REQUEST)
        self.app.add_routes(
            [
                web.get("/", self._page),
                *(web.get(f"/{file.name}", self._page_file) for file in _PAGE_FILES.iterdir()),
                web.get("/api/demo/clock", self._tell_time),
                web.post("/api/demo/skip", self._skip),
                web.post("/api/pages", self._open_page),
                web.post("/api/action", self._act),
                web.get("/api/assets/{asset}", self._asset),
                web.route("*", "/{path:.*}", self._relay),
            ]
        )

    async def stop_clock(self) -> None:
        """Stop the clock between two ticks. If it had already failed, raise its error."""
        async with self.clock.turn:
            self.ticking.cancel()
        with suppress(asyncio.CancelledError):
            await self.ticking

    async def _keep_time(self) -> None:
        while True:
            await asyncio.sleep(_TICK)
            await self.clock.tick()

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Check the host, origin and key here, since the preview sees only this relay's requests."""
        origin = f"http://{request.host}"
        if request.url.host not in (LOOPBACK, "localhost") or request.headers.get("Origin", origin) != origin:
            raise web.HTTPForbidden
        if request.path.startswith("/api/") and request.headers.get(_CAPABILITY) != self._secret:
            raise web.HTTPUnauthorized
        try:
            return await handler(request)
        except aiohttp.ClientError:  # The preview was ended from its page.
            raise web.HTTPGone from None

    async def _page(self, request: web.Request) -> web.Response:
        page = await self._relay(request)
        assert isinstance(page.body, bytes)
        page.body = page.body.replace(_SIMCORDS_SCRIPT, _ADDED_TO_PAGE + _SIMCORDS_SCRIPT)
        return page

    async def _page_file(self, request: web.Request) -> web.Response:
        text = (_PAGE_FILES / request.url.name).read_text(encoding="utf-8")
        kind = "text/css" if request.url.suffix == ".css" else "text/javascript"
        return web.Response(text=text, content_type=kind)

    async def _tell_time(self, request: web.Request) -> web.Response:
        deadline = await self.clock.deadline(*self._guild.preview.place(request.headers.get(_CONTEXT)))
        return web.json_response(
            {"now": self._guild.env.now().isoformat(), "deadline": deadline and deadline.isoformat()}
        )

    async def _skip(self, request: web.Request) -> web.Response:
        await self.clock.skip_to_deadline(*self._guild.preview.place(request.headers.get(_CONTEXT)))
        return await self._tell_time(request)

    async def _open_page(self, request: web.Request) -> web.Response:
        """Open a page as the viewer and in the room that it asks for, as it does after a reload."""
        try:
            wanted = dict(await request.json())
        except (ValueError, TypeError):
            raise web.HTTPBadRequest(text="the body must be a JSON object") from None
        async with self.clock.turn:
            try:
                state = self._guild.preview.open_page(wanted.get("viewer_id"), wanted.get("room"))
            except SetupError as error:  # Too many pages are open.
                raise web.HTTPBadRequest(text=str(error)) from None
        return web.json_response(state)

    async def _act(self, request: web.Request) -> web.Response:
        await request.read()  # It is read first, so that a stalled upload does not stop the clock.
        async with self.clock.turn:
            return await self._relay(request)

    async def _asset(self, request: web.Request) -> web.Response:
        # The bot's pictures as they are. The preview would decode each in a process of its own, refuse
        # more than eight at once, and run out of memory for its copies in a long match.
        return await self._relay(request, params={"download": "1"})

    async def _relay(self, request: web.Request, **changes: Any) -> web.Response:
        passed_on = (_CAPABILITY, _CONTEXT, "Content-Type")
        sent: dict[str, Any] = {
            "headers": {name: request.headers[name] for name in passed_on if name in request.headers},
            "params": request.query,
            "data": await request.read() or None,
        }
        url = self._preview + request.rel_url.raw_path
        async with self._session.request(request.method, url, **(sent | changes)) as answer:
            headers = {k: v for k, v in answer.headers.items() if k.lower() not in _OF_ONE_CONNECTION}
            return web.Response(status=answer.status, headers=headers, body=await answer.read())


@asynccontextmanager
async def open_front(listener: socket.socket, guild: Guild) -> AsyncIterator[Front]:
    """Serve the demo on a listening socket, with its clock running."""
    async with aiohttp.ClientSession() as session:
        front = Front(listener.getsockname()[1], guild, session)
        runner = web.AppRunner(front.app, access_log=None)
        await runner.setup()
        try:
            await web.SockSite(runner, listener).start()
            yield front
        finally:
            await runner.cleanup()
            await front.stop_clock()
