"""The real bot in simcord, with real SQLite. Every use of `env.backend`, which may change, is here."""

import hashlib
import itertools
import re
from contextlib import asynccontextmanager
from dataclasses import replace

import discord
import pytest
import simcord

from bot.app import create_bot
from bot.chat.ui.message import TEXT_LIMIT
from bot.matches.play.rounds import fresh_draft
from bot.matches.unit_of_work import unit_of_work
from bot.settings import Settings
from bot.store import drafts, matches
from bot.text.story import length

MINUTE, HOUR, DAY = 60, 3600, 86400
_PANEL = re.compile(r"ab:(ready|page):")


def parts(message):
    """Every component of a message, as Discord's JSON."""
    message = getattr(message, "message", message)

    def walk(component):
        yield component
        for child in component.get("components", ()):
            yield from walk(child)

    return [part for top in message.components for part in walk(top.to_dict())]


def text(message):
    return "\n".join(filter(None, [message.content, *(part.get("content") for part in parts(message))]))


def buttons(message):
    return {part["label"]: part for part in parts(message) if part["type"] == 2}


def _labels(message, action):
    return [label for label, b in buttons(message).items() if b["custom_id"].startswith(f"ab:{action}:")]


def menus(message):
    return [part for part in parts(message) if part["type"] == 3]


def files(message):
    return {file.filename: file for file in message.attachments}


def check_limits(message):
    """Discord's limits, some of which simcord does not enforce."""
    assert length(message.content) <= 2000
    assert sum(length(part.get("content", "")) for part in parts(message)) <= TEXT_LIMIT
    assert len(parts(message)) <= 40
    assert len(message.attachments) <= 10
    for file in message.attachments:
        assert file.size <= 10 * 2**20
        is_text = file.filename.endswith((".json", ".txt", ".csv", ".toml"))
        assert is_text or 0 < length(file.description) <= 1024
    for part in parts(message):
        assert length(part.get("label") or "") <= 80
        assert length(part.get("placeholder") or "") <= 150
        for option in part.get("options", ()):
            assert length(option["label"]) <= 100 and length(option.get("description") or "") <= 100


class Person:
    """A member who taps what they see. Each act checks that it was answered, and returns the answer."""

    def __init__(self, world, member):
        self.world, self.member, self.user, self.id = world, member, member.user, member.id
        self.taps = 0

    @property
    def dms(self):
        return self.user.dm_channel.history(viewer=self.user)

    @property
    def panel(self):
        """The newest order panel that they have, by DM or in the channel."""
        seen = self.dms + self.world.channel.history(viewer=self.member)
        panels = [m for m in seen if any(_PANEL.match(b["custom_id"]) for b in buttons(m).values())]
        return max(panels, key=lambda message: message.id)

    async def run(self, command, channel=None, **options):
        return self._answer(await self.member.slash(channel or self.world.channel, command, **options))

    async def run_in_dm(self, command, **options):
        return self._answer(await self.user.slash(command, **options))

    async def tap(self, label, message=None):
        """Tap a button, ticked or not, or pick a helm setting: on their panel, unless a message is given.

        A panel that has turned into Ready's receipt is opened again first.
        """
        if message is None:
            message = self.panel if label in buttons(self.panel) else await self.reopened_panel()
        label = f"✓ {label}" if f"✓ {label}" in buttons(message) else label
        helm = [o["label"] for m in menus(message) if m["custom_id"].endswith(":helm") for o in m["options"]]
        settings = [line for line in helm if line.lower().split(": ")[-1].startswith(label.lower())]
        if label not in buttons(message) and settings:
            return await self.pick(settings[0], message)
        self.taps += 1
        return self._answer(await self._actor(message).click(message, label=label))

    async def reopened_panel(self):
        """Their panel, after tapping Change orders if it is a receipt."""
        panel = self.panel
        return panel if _labels(panel, "ready") else await self.tap(_labels(panel, "page")[0], panel)

    async def ready(self):
        """Tap Ready whatever its language, and insist if it asks."""
        panel = await self.reopened_panel()
        while labels := _labels(panel, "ready"):
            panel = await self.tap(labels[0], panel)
        return panel

    async def pick(self, label, message=None):
        """From the last menu that offers it."""
        message = message or self.panel
        self.taps += 1
        offers = [
            (menu["custom_id"], option["value"])
            for menu in menus(message)
            for option in menu["options"]
            if option["label"].startswith(label)
        ]
        custom_id, value = offers[-1]
        return self._answer(await self._actor(message).select(message, [value], custom_id=custom_id))

    def close_dms(self):
        path = f"/channels/{self.user.dm_channel.id}/messages"
        self.world.env.inject_error("POST", path, status=403, code=50007, times=None)

    def _actor(self, message):
        return self.user if message.channel.id == self.user.dm_channel.id else self.member

    def _answer(self, result):
        assert result.acknowledged
        answer = (result.followups or [result.response])[-1].message
        assert answer.flags.ephemeral or answer.channel.id == self.user.dm_channel.id
        check_limits(answer)
        return answer


class World:
    def __init__(self, settings, seed):
        self.settings = settings
        self._seeds = (hashlib.sha256(f"{seed}:{n}".encode()).digest() for n in itertools.count())

    def new_bot(self):
        self.bot = create_bot(self.settings)
        self.bot.services.new_seed = lambda: next(self._seeds)
        return self.bot

    def furnish(self, locale):
        self.guild = self.env.create_guild(preferred_locale=locale)
        self.channel = self.guild.create_text_channel("sky")
        role = self.guild.create_role("Moderators", permissions=discord.Permissions(manage_messages=True))
        self.moderator = self.person("Moderator", roles=[role])

    def person(self, name, **options):
        return Person(self, self.guild.add_member(self.env.create_user(name), **options))

    @property
    def services(self):
        return self.bot.services

    def posts(self, containing="", channel=None):
        """What everyone sees in the channel."""
        return [message for message in (channel or self.channel).history() if containing in text(message)]

    def with_button(self, label, channel=None):
        return [message for message in self.posts(channel=channel) if label in buttons(message)][-1]

    @property
    def post(self):
        """The newest message with a board."""
        return [m for m in self.posts() if any(name.startswith("board") for name in files(m))][-1]

    def told_rounds(self, channel=None):
        """The numbers of the rounds that the channel has been told, in order; set-up is 0."""
        found = (
            re.match(r"## (?:Round (\d+)|The battle begins)", text(m)) for m in self.posts(channel=channel)
        )
        return [int(heading[1] or 0) for heading in found if heading]

    async def lobby(self, names=2, **options):
        """Returns the captains who joined: as many as `names`, or with those names."""
        await self.moderator.run("battle new", **options)
        if isinstance(names, int):
            names = [f"Captain {letter}" for letter in "ABCDEF"[:names]]
        captains = [self.person(name) for name in names]
        for captain in captains:
            await self.tap_action(captain, "join")
        return captains

    async def started(self, names=2, **options):
        """A match in round 0."""
        captains = await self.lobby(names, **options)
        await self.tap_action(self.moderator, "start")
        return captains

    async def battle(self, names=2, **options):
        """A match in round 1."""
        captains = await self.started(names, **options)
        await self.all_ready(captains)
        return captains

    async def tap_action(self, person, action):
        """Tap a public button whatever its language."""
        for message in reversed(self.posts()):
            for label, button in buttons(message).items():
                if button["custom_id"].startswith(f"ab:{action}:"):
                    return await person.tap(label, message)
        raise LookupError(action)

    async def all_ready(self, captains):
        for captain in captains:
            await captain.ready()

    async def match(self, number=1):
        async with self.services.db.read() as tx:
            return await matches.load(tx, number)

    async def draft(self, ship, number=1):
        async with self.services.db.read() as tx:
            return await drafts.load(tx, number, ship)

    async def arrange(self, number=1, *, position=None, **ships):
        """Set the table: each keyword is a ship and what to change in it. Open a panel anew to see it."""
        async with self.services.db.read() as tx:
            sky = (await matches.load(tx, number)).sky
        changed = [
            replace(
                ship,
                **{
                    k: getattr(ship, k) | v if k in ("cards", "damage", "fire") else v for k, v in new.items()
                },
            )
            for ship, new in ((sky.ship(ship_id), new) for ship_id, new in ships.items())
        ]
        async with unit_of_work(replace(self.services, now=self.env.now, wake=lambda: None), number) as work:
            work.match.start = replace(sky.with_ships(changed), **(position or {}))
            for seat in work.match.humans_aloft():
                await drafts.save(work.tx, number, seat.ship, fresh_draft(work.match.sky, seat.ship))

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    async def restart(self, down=0):
        """As after a crash: the old bot is not closed."""
        await self.env.settle()
        self.services.uptime.online = False  # so that it takes no note of the time that passes
        self.env.backend.advance_clock(down)
        await self.env.restart_bot(self.new_bot())

    def delete(self, message):
        self.env.backend.delete_message(message.channel.id, message.id)

    async def delete_channel(self, channel):
        self.env.backend.delete_channel(channel.id)
        await self.env.settle()

    async def remove_bot(self):
        self.env.backend.remove_guild(self.guild.id)
        await self.env.settle()

    def end_faults(self):
        self.env.backend.faults.clear()

    def check_everything_sent(self):
        for channel in list(self.env.backend.messages):
            for stored in self.env.backend.messages[channel].values():
                check_limits(simcord.results.to_discord_message(self.env, stored))


@asynccontextmanager
async def open_world(data_dir, seed=0, locale="en-US"):
    world = World(Settings(data_dir=data_dir, discord_token=None), seed)
    # Not simcord.run, which must end in the task that began it: a fixture's two halves do not.
    env = world.env = simcord.Env(
        world.new_bot(), approved_intents=discord.Intents.none(), settle_timeout=120
    )
    await env.start()
    try:
        world.furnish(locale)
        await env.settle()
        yield world
        world.check_everything_sent()
        env.raise_errors()
    finally:
        await env.shutdown()


@pytest.fixture
async def world(tmp_path):
    async with open_world(tmp_path / "data") as opened:
        yield opened


@pytest.fixture
def speak(monkeypatch):
    """speak("pl") sets the language of every member's Discord, which simcord fixes at en-US."""
    base_payload = simcord.interactions.base_payload

    def set_locale(locale):
        def with_locale(*args, **kwargs):
            interaction, payload = base_payload(*args, **kwargs)
            return interaction, payload | {"locale": locale}

        monkeypatch.setattr(simcord.interactions, "base_payload", with_locale)

    return set_locale
