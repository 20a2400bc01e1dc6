"""As much of Discord's HTTP API and gateway as the bot uses, on loopback. It answers at once, and counts."""

import asyncio
import json
import time
from collections import Counter, defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace
from itertools import count

from aiohttp import web
from discord.utils import time_snowflake, utcnow

from bench import CannotMeasure, payloads
from bench.payloads import Json
from bench.stock import guild_id

_PATIENCE = 240  # In seconds.
_ANSWER_AT_ONCE = 4  # This type of response answers an interaction without deferring.
_DISPATCH, _HEARTBEAT, _IDENTIFY, _HELLO, _ACKNOWLEDGED = 0, 1, 2, 10, 11


@dataclass(frozen=True)
class Arrival:
    at: float
    body: Json
    files: list[str]
    message: int = 0  # This is its id, once it stands in a channel.


class StandIn:
    def __init__(self, servers: int) -> None:
        self.url = ""
        self.requests = 0  # Replies to interactions are not counted.
        self.last_request = time.monotonic()
        self.uploads: Counter[str] = Counter()
        self._servers = servers
        self._plain: set[int] = set()  # These messages are plain text.
        self._ids = (time_snowflake(utcnow()) + number for number in count())  # The bot reads their time.
        self._sequence = count(1)
        self._gateway = web.WebSocketResponse(compress=False)
        self._waiting: defaultdict[int | str, list[asyncio.Future[Arrival]]] = defaultdict(list)

    @asynccontextmanager
    async def listening(self) -> AsyncIterator[None]:
        app = web.Application(client_max_size=25 * 2**20)
        app.router.add_get("/gateway", self._connect)
        app.router.add_route("*", "/api/{path:.*}", self._answer)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await runner.setup()
        try:
            await web.TCPSite(runner, "127.0.0.1", 0).start()
            self.url = f"127.0.0.1:{runner.addresses[0][1]}"
            yield
        finally:
            await runner.cleanup()

    def next_message(self, channel: int | str) -> asyncio.Future[Arrival]:
        """Return the next message in the framed layout, or with an interaction's token its answer.

        Ask before doing what will cause it.
        """
        self._waiting[channel].append(future := asyncio.get_running_loop().create_future())
        return future

    async def tap(self, user: int, locale: str, custom_id: str, panel: Json) -> tuple[float, Arrival]:
        """Returns the milliseconds until the panel has been edited, and the edit."""
        start = time.monotonic()
        edit = await self._interact(payloads.tap(next(self._ids), user, locale, custom_id, panel))
        if refusal := edit.body.get("content"):
            raise CannotMeasure(f"The bot refused the tap {custom_id}: {refusal}")
        return (edit.at - start) * 1000, edit

    async def command(self, user: int, match: int, name: str, group: str = "airship") -> Arrival:
        """Run `/GROUP NAME` in a match's channel, and return the answer or the refusal."""
        return await self._interact(payloads.command(next(self._ids), user, match, name, group))

    async def tap_in_server(self, user: int, match: int, custom_id: str, sent: Json) -> Arrival:
        return await self._interact(payloads.tap_in_server(next(self._ids), user, match, custom_id, sent))

    async def _interact(self, interaction: Json) -> Arrival:
        answer = self.next_message(interaction["token"])
        await self._dispatch("INTERACTION_CREATE", interaction)
        return await asyncio.wait_for(answer, _PATIENCE)

    async def quiet(self, seconds: float) -> None:
        """Returns once no request has come for so long."""
        self.last_request = time.monotonic()
        while (left := self.last_request + seconds - time.monotonic()) > 0:  # noqa: ASYNC110
            await asyncio.sleep(left)

    async def _dispatch(self, event: str, data: Json) -> None:
        await self._gateway.send_json({"op": _DISPATCH, "t": event, "s": next(self._sequence), "d": data})

    async def _connect(self, request: web.Request) -> web.WebSocketResponse:
        gateway = self._gateway
        await gateway.prepare(request)
        await gateway.send_json({"op": _HELLO, "d": {"heartbeat_interval": 41250}})
        async for frame in gateway:
            if frame.json()["op"] == _HEARTBEAT:
                await asyncio.sleep(0.5)  # discord.py takes an instant answer for a very late one.
                with suppress(ConnectionError):  # The bot has stopped meanwhile.
                    await gateway.send_json({"op": _ACKNOWLEDGED})
            elif frame.json()["op"] == _IDENTIFY:
                await self._dispatch("READY", payloads.ready(self._servers, f"ws://{self.url}/gateway"))
                for number in range(self._servers):
                    await self._dispatch("GUILD_CREATE", payloads.guild(number))
        return gateway

    async def _answer(self, request: web.Request) -> web.Response:
        arrival, path = await _read(request), request.match_info["path"].split("/")
        self.uploads.update(arrival.files)
        if path[0] not in ("interactions", "webhooks"):
            self.requests += 1
            self.last_request = arrival.at
        reply = json.dumps(self._reply(request, path, arrival))
        reply = reply.replace("attachment://", f"http://{self.url}/attachments/")
        # As bytes: text would add a charset, which discord.py takes for something other than JSON.
        return web.Response(body=reply.encode(), content_type="application/json")

    def _reply(self, request: web.Request, path: list[str], arrival: Arrival) -> object:
        match request.method, *path:
            case "GET", "users", "@me":
                return payloads.user(payloads.APPLICATION)
            case "GET", "oauth2", "applications", "@me":
                return payloads.application()
            case "GET", "applications", _, "commands":
                return []
            case "PUT", "applications", _, "commands":
                return payloads.commands(arrival.body)
            case "GET", "guilds", _, "members", user:
                return payloads.member(int(user))
            case "GET", "users", "@me", "guilds":
                after = int(request.query.get("after", 0))
                listed = [number for number in range(self._servers) if guild_id(number) > after]
                return [payloads.guild(number) for number in listed[: int(request.query["limit"])]]
            case "GET", "channels", _, "messages":
                return []
            case "POST", "channels", channel, "messages":
                number = next(self._ids)
                if arrival.body.get("content"):
                    self._plain.add(number)
                else:
                    self._arrived(int(channel), replace(arrival, message=number))
                return payloads.message(number, int(channel), arrival.body)
            case "PATCH", "channels", channel, "messages", message:
                if int(message) in self._plain:  # A panel takes the place of its push text.
                    self._plain.remove(int(message))
                    self._arrived(int(channel), replace(arrival, message=int(message)))
                return payloads.message(int(message), int(channel), arrival.body)
            case "POST", "interactions", interaction, token, "callback":
                if arrival.body["type"] == _ANSWER_AT_ONCE:
                    self._arrived(token, arrival)
                return {"interaction": {"id": interaction, "type": 3}}
            case _, "webhooks", _, token, *_:
                self._arrived(token, arrival)
                return payloads.message(next(self._ids), 1, arrival.body)
        raise web.HTTPNotImplemented(text=f"the stand-in knows no {request.method} /{'/'.join(path)}")

    def _arrived(self, key: int | str, arrival: Arrival) -> None:
        for future in self._waiting.pop(key, []):
            if not future.done():
                future.set_result(arrival)


async def _read(request: web.Request) -> Arrival:
    body, files = {}, []
    if request.content_type == "multipart/form-data":
        async for part in await request.multipart():
            data = await part.read()
            if part.name == "payload_json":
                body = json.loads(data)
            else:
                files.append(part.filename)
    elif request.can_read_body:
        body = await request.json()
    return Arrival(time.monotonic(), body, files)
