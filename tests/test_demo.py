"""The demo without a browser: its process, and the requests that its page makes."""

import asyncio
import json
import signal
import socket
import urllib.request
from contextlib import asynccontextmanager
from datetime import datetime, timedelta
from urllib.parse import urlsplit

import aiohttp
import pytest

from bot.demo import LOOPBACK
from bot.demo.front import open_front
from bot.demo.guild import open_guild
from bot.demo.welcome import ROUND_TIME
from tests.browser.demo_process import address, started
from tests.world import text


def controls(value):
    if isinstance(value, dict):
        if "control_key" in value:
            yield value
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from controls(item)


class Page:
    """Speaks the preview's protocol as its page does. `state` is what the page last saw."""

    def __init__(self, session, guild, front):
        self.session, self.guild, self.front = session, guild, front
        self.sequence = 0

    async def ask(self, method, path, body=None):
        async with self.session.request(method, path, json=body) as answer:
            answer.raise_for_status()
            return await answer.json()

    async def load(self):
        self.state = await self.ask("POST", "/api/pages", {})
        self.session.headers["X-Simcord-Context"] = self.state["context"]["id"]
        self.sequence = 0

    async def poll(self):
        self.state = await self.ask("GET", "/api/state")

    def shows(self, words):
        return words in json.dumps(self.state["messages"], ensure_ascii=False)

    async def wait_for(self, words):
        async with asyncio.timeout(60):
            while not self.shows(words):
                await asyncio.sleep(0.1)
                await self.poll()

    async def act(self, kind, **details):
        self.sequence += 1
        envelope = {
            "protocol_version": 3,
            "sequence": self.sequence,
            "request_id": str(self.sequence),
            "generation": self.state["context"]["generation"],
            "bot_generation": self.state["botGeneration"],
            "published_revision": self.state["publishedRevision"],
        }
        receipt = await self.ask("POST", "/api/action", envelope | {"kind": kind} | details)
        assert receipt["settlement"] == "settled", receipt
        await self.poll()

    async def tap(self, label):
        shown = [self.state["messages"][message] for message in self.state["timeline"]]
        key = [found["control_key"] for found in controls(shown) if found.get("label") == label][-1]
        await self.act("click", control_key=key, target_id=key.split(":")[1])

    async def view_as(self, name):
        viewer = next(viewer for viewer in self.guild.preview.viewers if viewer.name == name)
        await self.act("viewer", viewer_id=str(viewer.id))

    async def run(self, command):
        entries = (await self.ask("GET", "/api/commands"))["entries"]
        entry = next(entry for entry in entries if entry["invocation"] == command)
        await self.act(
            "run_command",
            command_id=entry["commandId"],
            path=entry["path"],
            schema_fingerprint=entry["schemaFingerprint"],
            options={},
        )

    async def get_ready(self):
        await self.tap("Give orders")
        await self.tap("Ready")

    async def now(self):
        return datetime.fromisoformat((await self.ask("GET", "/api/demo/clock"))["now"])


@asynccontextmanager
async def demo(folder):
    with socket.create_server((LOOPBACK, 0)) as listener:
        async with open_guild(folder) as guild, open_front(listener, guild) as front:
            url = urlsplit(front.url)
            headers = {"X-Simcord-Capability": url.fragment}
            async with aiohttp.ClientSession(f"http://{url.netloc}", headers=headers) as session:
                page = Page(session, guild, front)
                await page.load()
                yield page
            guild.env.raise_errors()


async def test_one_tap_starts_a_duel_against_the_ai(tmp_path):
    async with demo(tmp_path) as page:
        await page.tap("Play against the AI")
        post = text(page.guild.channel.last_message)
        assert "Captain A" in post and "AI, easy" in post

        await page.get_ready()
        assert page.shows("Next: round 1")

        await page.tap("Play both captains")
        assert page.shows("is already open here")


async def test_one_tap_starts_a_duel_between_the_captains(tmp_path):
    async with demo(tmp_path) as page:
        await page.tap("Play both captains")
        await page.get_ready()
        assert not page.shows("Next: round 1")

        await page.view_as("Captain B")
        assert not page.shows("Place your crew")  # Captain A's panel
        await page.get_ready()
        assert page.shows("Next: round 1")


async def test_nobody_is_sent_to_a_dm(tmp_path):
    async with demo(tmp_path) as page:
        await page.view_as("Moderator")
        await page.run("battle new")
        await page.tap("Join")
        assert page.shows("Your DMs are closed")
        await page.run("battle cancel")

        await page.run("airship practice")
        assert page.shows("The demo shows no DMs")
        await page.tap("Play against the AI")
        assert page.shows("Captains, place your crew")


async def test_the_clock_brings_reminders_and_deadlines_to_the_page(tmp_path):
    async with demo(tmp_path) as page:
        await page.tap("Play against the AI")
        async with page.front.clock.turn:
            await page.guild.env.advance_time(ROUND_TIME.total_seconds() - 1)
        await page.wait_for("Next: round 1")
        assert page.shows("Your ship is waiting for orders")
        assert page.shows("Not ready by the deadline")


async def test_skipping_plays_one_round_and_needs_a_running_match(tmp_path):
    async with demo(tmp_path) as page:
        began = await page.now()
        assert (await page.ask("POST", "/api/demo/skip"))["deadline"] is None
        assert await page.now() - began < ROUND_TIME

        await page.tap("Play against the AI")
        await page.ask("POST", "/api/demo/skip")
        await page.poll()
        assert page.shows("Next: round 1") and not page.shows("Next: round 2")

        await page.load()
        assert page.state["targetId"] == str(page.guild.channel.last_message.id)


async def test_a_tap_counts_although_the_clock_is_busy_and_posts(tmp_path):
    async with demo(tmp_path) as page:
        await page.tap("Play against the AI")
        began = await page.now()
        skipping = asyncio.create_task(page.ask("POST", "/api/demo/skip"))
        while page.guild.env.now() - began < timedelta(minutes=1):  # noqa: ASYNC110
            await asyncio.sleep(0)
        await page.tap("Give orders")
        await skipping
        assert page.shows("Ask the first mate")  # round 1's panel


async def test_many_pictures_load_at_once(tmp_path):
    async with demo(tmp_path) as page:
        await page.tap("Play against the AI")
        for _ in range(3):
            await page.get_ready()

        async def status(asset):
            async with page.session.get(f"/api/assets/{asset}") as answer:
                return answer.status

        pictures = [key for key, asset in page.state["assets"].items() if "avatar" not in asset["filename"]]
        statuses = await asyncio.gather(*map(status, pictures))
        assert len(statuses) > 9 and set(statuses) == {200}


async def test_only_the_printed_address_is_served(tmp_path):
    async with demo(tmp_path) as page:
        for path, headers, status in [
            ("/api/demo/skip", {"X-Simcord-Capability": "wrong"}, 401),
            ("/api/demo/skip", {"Origin": "null"}, 403),
            ("/api/demo/skip", {"Host": "other.invalid"}, 403),
            ("/api/action", {}, 400),
        ]:
            async with page.session.post(path, headers=headers) as answer:
                assert answer.status == status


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_it_ignores_the_hosts_settings_and_leaves_nothing_behind(tmp_path, stop):
    (tmp_path / ".env").write_text('AIRSHIP_SHARDS="many\n')
    with started(tmp_path, DISCORD_TOKEN="not a token", AIRSHIP_DATA_DIR=str(tmp_path / "real")) as process:
        url = address(process)
        assert urlsplit(url).hostname == "127.0.0.1"
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url) as page:
            assert b"/demo.js" in page.read()
        assert list(tmp_path.glob("airship-demo-*/airship.sqlite3"))

        process.send_signal(stop)
        assert process.wait(60) == 0
        assert process.stderr.read() == ""
    assert [path.name for path in tmp_path.iterdir()] == [".env"]


def test_a_port_that_is_taken_gets_one_line(tmp_path):
    with socket.create_server((LOOPBACK, 0)) as taken:
        port = taken.getsockname()[1]
        with started(tmp_path, "--port", str(port)) as process:
            printed, complaint = process.communicate(timeout=60)
    assert (process.returncode, printed) == (1, "")
    assert complaint.count("\n") == 1 and f"port {port} is taken" in complaint
