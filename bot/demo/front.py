"""The address that the browser opens: it relays simcord's preview, and fits a moving clock around it."""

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

from bot.demo import LOOPBACK
from bot.demo.clock import Clock
from bot.demo.guild import Guild
from bot.demo.late_taps import LateTaps

_TICK = 1  # second
_CAPABILITY, _CONTEXT = "X-Simcord-Capability", "X-Simcord-Context"
_OF_ONE_CONNECTION = {"connection", "content-length", "transfer-encoding"}
_PAGE_FILES = {"demo.css": "text/css", "demo.js": "text/javascript"}
_ADDED_TO_PAGE = b'<link rel="stylesheet" href="/demo.css"><script type="module" src="/demo.js"></script>'


class Front:
    def __init__(self, port: int, guild: Guild, session: aiohttp.ClientSession) -> None:
        self._guild, self._session, self.clock = guild, session, Clock(guild)
        self._late_taps = LateTaps()
        preview = urlsplit(guild.preview.url)
        self._preview, self._secret = f"http://{preview.netloc}", preview.fragment
        self.url = f"http://{LOOPBACK}:{port}/#{self._secret}"
        self.ticking = asyncio.create_task(self._keep_time())
        self.app = web.Application(middlewares=[self._guard])
        self.app.add_routes(
            [
                web.get("/", self._page),
                web.get("/{name:demo\\.(css|js)}", self._page_file),
                web.get("/api/demo/clock", self._tell_time),
                web.post("/api/demo/skip", self._skip),
                web.post("/api/pages", self._open_page),
                web.get("/api/state", self._state),
                web.post("/api/action", self._act),
                web.get("/api/assets/{asset}", self._asset),
                web.route("*", "/{path:.*}", self._relay),
            ]
        )

    async def stop_clock(self) -> None:
        """Between two ticks. Raises what stopped the clock, if something did."""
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
        """The preview's own checks, which see only this relay."""
        origin = f"http://{request.host}"
        if request.url.host not in (LOOPBACK, "localhost") or request.headers.get("Origin", origin) != origin:
            raise web.HTTPForbidden
        if request.path.startswith("/api/") and request.headers.get(_CAPABILITY) != self._secret:
            raise web.HTTPUnauthorized
        try:
            return await handler(request)
        except aiohttp.ClientError:  # the preview was ended from its page
            raise web.HTTPGone from None

    async def _page(self, request: web.Request) -> web.Response:
        page = await self._relay(request)
        assert isinstance(page.body, bytes)
        page.body = page.body.replace(b"</body>", _ADDED_TO_PAGE + b"</body>")
        return page

    async def _page_file(self, request: web.Request) -> web.Response:
        name = request.match_info["name"]
        text = (resources.files("bot.demo") / "page" / name).read_text(encoding="utf-8")
        return web.Response(text=text, content_type=_PAGE_FILES[name])

    async def _tell_time(self, _: web.Request) -> web.Response:
        deadline = await self.clock.deadline()
        return web.json_response(
            {"now": self._guild.env.now().isoformat(), "deadline": deadline and deadline.isoformat()}
        )

    async def _skip(self, request: web.Request) -> web.Response:
        await self.clock.skip_to_deadline()
        return await self._tell_time(request)

    async def _open_page(self, request: web.Request) -> web.Response:
        """At the newest post, so that a reload does not go back to the welcome."""
        async with self.clock.turn:
            if newest := self._guild.channel.last_message:
                await self._guild.preview.show(newest)
            return await self._state(request)

    async def _state(self, request: web.Request) -> web.Response:
        state = await self._relay(request)
        if state.status == web.HTTPOk.status_code and isinstance(state.body, bytes):
            self._late_taps.note(state.body)
        return state

    async def _act(self, request: web.Request) -> web.Response:
        try:
            action = dict(await request.json())
        except (ValueError, TypeError):
            raise web.HTTPBadRequest(text="an action is a JSON object") from None
        async with self.clock.turn:
            async with self._session.get(f"{self._preview}/api/state", headers=_keys(request)) as state:
                if state.ok:
                    action = self._late_taps.brought_up_to_date(action, await state.json())
            return await self._relay(request, json=action)

    async def _asset(self, request: web.Request) -> web.Response:
        # The bot's pictures as they are. The preview would decode each in a process of its own, refuse
        # more than eight at once, and run out of memory for its copies in a long match.
        return await self._relay(request, params={"download": "1"})

    async def _relay(self, request: web.Request, **changes: Any) -> web.Response:
        sent: dict[str, Any] = {"headers": _keys(request), "params": request.query}
        if "json" not in changes:
            sent["data"] = await request.read() or None
        url = self._preview + request.rel_url.raw_path
        async with self._session.request(request.method, url, **(sent | changes)) as answer:
            headers = {k: v for k, v in answer.headers.items() if k.lower() not in _OF_ONE_CONNECTION}
            return web.Response(status=answer.status, headers=headers, body=await answer.read())


@asynccontextmanager
async def open_front(listener: socket.socket, guild: Guild) -> AsyncIterator[Front]:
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


def _keys(request: web.Request) -> dict[str, str]:
    return {name: request.headers[name] for name in (_CAPABILITY, _CONTEXT) if name in request.headers}
