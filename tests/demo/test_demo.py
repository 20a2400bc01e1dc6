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
import discord
import pytest

from bot.demo import LOOPBACK
from bot.demo.front import open_front
from bot.demo.guild import open_guild
from bot.demo.late_taps import controls
from bot.demo.welcome import ROUND_TIME
from bot.matches import moderation
from bot.tournaments import scheduler
from bot.tournaments.duels import MODERATORS_PAUSE
from tests.browser.demo_process import address, started


class Page:
    """Speaks the preview's protocol as its page does. `state` is what the page last saw."""

    def __init__(self, session, guild, front):
        self.session, self.guild, self.front = session, guild, front
        self.sequence = 0

    async def ask(self, method, path, body=None):
        async with self.session.request(method, path, json=body) as answer:
            answer.raise_for_status()
            return await answer.json()

    async def load(self, **place):
        self.state = await self.ask("POST", "/api/pages", place)
        self.session.headers["X-Simcord-Context"] = self.state["context"]["id"]
        self.sequence = 0

    async def poll(self):
        self.state = await self.ask("GET", "/api/state")

    def shows(self, words):
        return words in json.dumps(self.state["messages"], ensure_ascii=False)

    def control(self, action, value=None):
        """The newest control whose id has this action and value, or None."""
        shown = [found for message in self.state["messages"].values() for found in controls(message)]
        ids = [(found, found.get("custom_id", "").split(":", 6)) for found in reversed(shown)]
        return next((found for found, id in ids if id[1:2] == [action] and value in (None, id[-1])), None)

    def round_of(self, action):
        return int(self.control(action)["custom_id"].split(":")[3])

    def person(self, name):
        return next(viewer for viewer in self.guild.preview.viewers if viewer.name == name)

    def pictures(self):
        return [key for key, asset in self.state["assets"].items() if "avatar" not in asset["filename"]]

    def unread(self):
        return {room["name"]: room["unread"] for room in self.state["rooms"]}

    async def let_the_bot(self, act):
        """Await a call of the bot's between two ticks, and show its outcome."""
        async with self.front.clock.turn:
            result = await act
            await self.guild.preview.refresh()
        await self.poll()
        return result

    async def new_thread(self, name, kind=discord.ChannelType.public_thread):
        channel = self.guild.bot.get_channel(self.guild.channel.id)
        return await self.let_the_bot(channel.create_thread(name=name, type=kind))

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
        self.last_action = envelope | {"kind": kind} | details
        receipt = await self.ask("POST", "/api/action", self.last_action)
        assert receipt["settlement"] == "settled", receipt
        await self.poll()

    async def tap(self, action, value=None):
        key = self.control(action, value)["control_key"]
        await self.act("click", control_key=key, target_id=key.split(":")[1])

    async def view_as(self, name):
        await self.act("viewer", viewer_id=str(self.person(name).id))

    async def enter(self, room, **details):
        await self.act("viewer", viewer_id=self.state["viewerId"], room=str(room), **details)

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


async def test_one_tap_starts_a_duel_against_the_ai_whose_panel_waits_in_the_dm(tmp_path):
    async with demo(tmp_path) as page:
        assert page.unread() == {"sky": 0, "DM": 0}
        await page.tap("demo", "ai")
        assert page.unread()["DM"] > 0 and not page.control("ready")

        await page.enter("dm")
        assert page.unread() == {"sky": 0, "DM": 0}
        await page.tap("ready")
        assert page.round_of("ready") == 1
        assert page.unread()["sky"] > 0


async def test_one_tap_starts_a_tournament_and_skip_knows_when_a_paused_duel_resumes(tmp_path, no_lots):
    async with demo(tmp_path) as page:
        await page.tap("demo", "tournament")
        assert page.shows("Captain A vs Captain D") and page.unread()["DM"] > 0
        for match in (1, 2):
            await page.let_the_bot(moderation.pause(page.guild.bot.services, match, 1))
        await page.let_the_bot(scheduler.tick(page.guild.bot.services))
        wait = await page.front.clock.deadline() - await page.now()
        assert MODERATORS_PAUSE - ROUND_TIME < wait <= MODERATORS_PAUSE


async def test_each_captain_has_a_dm_of_their_own(tmp_path):
    async with demo(tmp_path) as page:
        await page.tap("demo", "captains")
        await page.enter("dm")
        first = page.control("ready")["custom_id"]
        await page.tap("ready")

        await page.view_as("Captain C")
        assert page.state["timeline"] == []
        await page.view_as("Captain B")
        assert page.control("ready")["custom_id"] != first
        await page.tap("ready")
        assert page.round_of("ready") == 1

        await page.enter(page.person("Captain A").user.dm_channel.id)
        assert page.state["channel"]["name"] == "sky"


async def test_a_practice_duel_is_played_in_the_dm(tmp_path):
    async with demo(tmp_path) as page:
        await page.enter("dm")
        await page.run("airship practice")
        await page.tap("ready")
        assert page.round_of("ready") == 1
        assert (await page.ask("GET", "/api/demo/clock"))["deadline"]
        assert len(page.guild.channel.history()) == 1  # Only the welcome is there.


async def test_a_new_thread_is_listed_for_those_who_may_see_it_and_takes_commands(tmp_path):
    async with demo(tmp_path) as page:
        thread = await page.new_thread("duel")
        await page.new_thread("secret", discord.ChannelType.private_thread)
        await page.let_the_bot(thread.send("Hello"))
        assert page.unread() == {"sky": 0, "DM": 0, "duel": 1}

        await page.enter(thread.id)
        await page.view_as("Moderator")
        await page.run("battle new")
        assert page.state["channelId"] == str(thread.id) and page.control("join")
        await page.enter(page.guild.channel.id)
        assert not page.control("join")


async def test_two_pages_act_each_in_its_own_room(tmp_path):
    async with demo(tmp_path) as page:
        first = page.state
        await page.load(viewer_id=str(page.person("Captain B").id), room="dm")
        assert page.state["channelId"] == str(page.person("Captain B").user.dm_channel.id)
        await page.run("airship rules")
        assert len(page.state["timeline"]) == 1

        page.state, page.sequence = first, 0
        page.session.headers["X-Simcord-Context"] = first["context"]["id"]
        await page.run("airship rules")
        assert len(page.guild.channel.history(viewer=page.person("Captain A"))) == 2

        await page.load(viewer_id="nobody", room=["nowhere"])
        assert (page.state["viewerId"], page.state["channelId"]) == (first["viewerId"], first["channelId"])


async def test_mentions_in_a_dm_have_names_and_a_link_opens_its_post(tmp_path):
    async with demo(tmp_path) as page:
        sky, welcome = page.guild.channel, page.state["targetId"]
        dm = page.guild.bot.get_partial_messageable(page.person("Captain A").user.dm_channel.id)
        await page.let_the_bot(dm.send(f"<@{page.person('Captain B').id}> waits in **{sky.mention}**"))
        await page.let_the_bot(page.guild.bot.get_partial_messageable(sky.id).send("Later"))
        await page.enter("dm")
        assert page.shows('"@Captain B"') and page.shows('"#sky"') and page.shows(f"/channels/0/{sky.id}")

        await page.enter(sky.id, message=welcome)
        assert page.state["targetId"] == welcome


async def test_a_tap_that_is_sent_again_is_played_once(tmp_path):
    async with demo(tmp_path) as page:
        await page.tap("demo", "ai")
        async with page.front.clock.turn:
            await page.guild.preview.refresh()  # This makes the tap a late one too.
        await page.tap("orders")
        shown = page.state["timeline"]
        assert (await page.ask("POST", "/api/action", page.last_action))["settlement"] == "settled"
        await page.poll()
        assert page.state["timeline"] == shown


async def test_the_clock_brings_deadlines_to_the_page(tmp_path):
    async with demo(tmp_path) as page:
        await page.tap("demo", "ai")
        await page.enter("dm")
        async with page.front.clock.turn:
            await page.guild.env.advance_time(ROUND_TIME.total_seconds() - 1)
        async with asyncio.timeout(60):
            while not page.control("ready") or page.round_of("ready") != 1:
                await asyncio.sleep(0.1)
                await page.poll()
        assert page.unread()["sky"] > 0


async def test_skipping_plays_one_round_and_needs_a_running_match(tmp_path):
    async with demo(tmp_path) as page:
        began = await page.now()
        assert (await page.ask("POST", "/api/demo/skip"))["deadline"] is None
        assert await page.now() - began < ROUND_TIME

        await page.tap("demo", "ai")
        await page.ask("POST", "/api/demo/skip")
        await page.poll()
        assert page.round_of("orders") == 1

        await page.load()
        assert page.state["targetId"] == str(page.guild.channel.last_message.id)


async def test_a_tap_counts_although_the_clock_is_busy_and_posts(tmp_path):
    async with demo(tmp_path) as page:
        await page.tap("demo", "ai")
        began = await page.now()
        skipping = asyncio.create_task(page.ask("POST", "/api/demo/skip"))
        while page.guild.env.now() - began < timedelta(minutes=1):  # noqa: ASYNC110
            await asyncio.sleep(0)
        await page.tap("demo", "ai")  # It is refused, privately.
        await skipping
        assert page.round_of("orders") == 1
        assert page.state["messages"][page.state["timeline"][-1]]["ephemeral"]


async def test_many_pictures_load_at_once(tmp_path):
    async with demo(tmp_path) as page:
        await page.tap("demo", "ai")
        while len(pictures := page.pictures()) < 10:
            await page.tap("orders")
            await page.tap("ready")

        async def status(asset):
            async with page.session.get(f"/api/assets/{asset}") as answer:
                return answer.status

        assert set(await asyncio.gather(*map(status, pictures))) == {200}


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
