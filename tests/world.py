"""Runs the real bot in simcord, with a real SQLite file, and the people who use it."""

import hashlib
import itertools
import re
import shutil
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import timedelta
from unittest.mock import patch

import discord
import pytest
import simcord

from bot.app import create_bot
from bot.chat import senders
from bot.chat.ui.controls import Control
from bot.engine.formats import load_record
from bot.matches.unit_of_work import unit_of_work
from bot.model.request import Player
from bot.outbox.message import TEXT_LIMIT
from bot.outbox.sent import mark_of, mark_on
from bot.settings import Settings
from bot.store import drafts, matches
from bot.store.drafts import fresh_draft
from bot.store.maintenance import migrate
from bot.store.outbox import KINDS
from bot.text.story import length

MINUTE, HOUR, DAY = 60, 3600, 86400
USER_SELECT = 5
MODERATING = discord.Permissions(manage_messages=True)
# The headings by which tests tell a match's posts apart.
ROUND_HEADING = re.compile(r"## (?:Round (\d+)|The battle begins)")
OPENING, ENDING = "place your crew", "The battle is over"


def parts(message):
    """Every component of a message, as Discord's JSON."""
    message = getattr(message, "message", message)

    def walk(component):
        yield component
        for child in filter(None, [*component.get("components", ()), component.get("accessory")]):
            yield from walk(child)

    return [part for top in message.components for part in walk(top.to_dict())]


def text(message):
    return "\n".join(filter(None, [message.content, *(part.get("content") for part in parts(message))]))


def controls(message, action=None, **fields):
    """What can be tapped on a message: each button and each line of a menu, with its component's JSON.

    `action` and any other field of a control's id, such as `value="guns"` or `match=2`, narrow it down.
    """
    found = {}
    for part in parts(message):
        if control := Control.parse(part.get("custom_id", "")):
            for value in [option["value"] for option in part.get("options", ())] or [control.value]:
                # In the menu that asks which match is meant, each line is a whole id.
                meant = Control.parse(value) if control.action == "pick" else replace(control, value=value)
                found[meant] = part
    wanted = {name: str(value) for name, value in {"action": action, **fields}.items() if value is not None}
    return {
        control: part
        for control, part in found.items()
        if all(str(getattr(control, name)) == value for name, value in wanted.items())
    }


def actions(message):
    """The action of each control on a message, in order and without repeats."""
    return list(dict.fromkeys(control.action for control in controls(message)))


def newest(messages, action, **fields):
    """The last of these messages that has such a control, or None."""
    return next((message for message in reversed(messages) if controls(message, action, **fields)), None)


def round_of(panel):
    """The round that an order panel is for."""
    [ready] = controls(panel, "ready")
    return ready.round


def round_told(post):
    """The round that a post tells, with 0 for the set-up, or None for any other message."""
    heading = ROUND_HEADING.match(text(post))
    return int(heading[1] or 0) if heading else None


def shown_ready(post):
    """How many captains a round's post shows as ready."""
    return text(post).count("✅")


def stamp(moment):
    """How a message shows this moment."""
    return f"<t:{int(moment.timestamp())}:f>"


def labels(message):
    """What the buttons say, for tests of their wording."""
    return [part["label"] for part in parts(message) if part["type"] == 2]


def menus(message):
    return [part for part in parts(message) if part["type"] == 3]


def files(message):
    return {file.filename: file for file in message.attachments}


async def record_on(message):
    """The battle's record that is attached to a message."""
    [file] = [file for file in message.attachments if file.filename.endswith(".json")]
    return load_record((await file.read()).decode())


def check_limits(message):
    """Discord's limits, some of which simcord does not enforce."""
    assert length(message.content) <= 2000
    assert sum(length(part.get("content", "")) for part in parts(message)) <= TEXT_LIMIT
    assert len(parts(message)) <= 40
    assert len(message.attachments) <= 10
    for file in message.attachments:
        assert file.size <= 10 * 2**20
        is_data = file.filename.endswith((".json", ".txt", ".csv", ".toml", ".zip"))
        assert is_data or 0 < length(file.description) <= 1024
    for part in parts(message):
        assert length(part.get("label") or "") <= 80
        assert length(part.get("placeholder") or "") <= 150
        for option in part.get("options", ()):
            assert length(option["label"]) <= 100 and length(option.get("description") or "") <= 100


class Person:
    """A member who taps what they see. Each act checks that it was answered, and returns the answer."""

    def __init__(self, world, member):
        self.world, self.member, self.user, self.id = world, member, member.user, member.id
        self.player, self.taps = Player(self.id, self.user.name), 0

    @property
    def dms(self):
        return self.user.dm_channel.history(viewer=self.user)

    @property
    def panel(self):
        """The newest order panel that they have, by DM or in the channel."""
        seen = self.dms + self.world.channel.history(viewer=self.member)
        seen.sort(key=lambda message: message.id, reverse=True)
        return next(message for message in seen if controls(message, "ready") or controls(message, "page"))

    def panels(self, round):
        """The order panels for this round that are open in their DMs."""
        return [message for message in self.dms if controls(message, "ready", round=round)]

    def dms_saying(self, words):
        return [message for message in self.dms if words in text(message)]

    def told(self, kind):
        return self.world.of_kind(kind, self.dms)

    def dm_with(self, action):
        """Their newest DM that has such a control, or None."""
        return newest(self.dms, action)

    async def run(self, command, channel=None, **options):
        return self._answer(await self.member.slash(channel or self.world.channel, command, **options))

    async def run_in_dm(self, command, **options):
        return self._answer(await self.user.slash(command, **options))

    async def tap(self, action, message=None, **fields):
        """Tap the one button, or pick the one line of a menu, that `controls` finds by these arguments.

        Without a message, it is on the channel's newest post that has one, or else on their panel.
        """
        message = message or self.world.post_with(action, **fields)
        if message is None:
            message = self.panel if controls(self.panel, action, **fields) else await self.open_panel()
        return self._answer(await self.use(message, action, **fields))

    async def pick_person(self, action, message, other):
        """Pick someone in the message's menu of members."""
        [part] = [part for part in controls(message, action).values() if part["type"] == USER_SELECT]
        return self._answer(await self.member.select(message, [other.member], custom_id=part["custom_id"]))

    async def challenge_from_menu(self, other):
        """Use Challenge in the menu that opens on a member."""
        return self._answer(await self.member.context_menu(self.world.channel, "Challenge", other.member))

    async def tap_in_dm(self, action):
        return await self.tap(action, self.dm_with(action) or pytest.fail(f"No DM has {action}."))

    async def open_panel(self):
        """Their panel, after tapping Change orders if it has turned into Ready's receipt."""
        panel = self.panel
        return panel if controls(panel, "ready") else await self.tap("page", panel)

    async def tap_each(self, *taps):
        """Each tap is an action, followed by its value if it needs one: "mate", "set helm=1"."""
        for tap in taps:
            action, _, value = tap.partition(" ")
            answer = await self.tap(action, value=value or None)
        return answer

    async def confirm(self, command, channel=None, **options):
        """Run a command that asks whether they are sure, and say yes."""
        question = await self.run(command, channel, **options)
        [yes] = [control for control in controls(question) if control.action != "never_mind"]
        return await self.tap(yes.action, question)

    async def concede(self):
        return await self.confirm("airship concede")

    async def fill_in(self, action, **answers):
        """Open a form from their panel, and send it."""
        panel = self.panel
        form = await self.use(panel, action)
        assert (await self._actor(panel).submit_modal(form, answers)).acknowledged

    async def type_setting(self, page, name, typed):
        """Open a setting's form from the page of settings, and send it."""
        form = await self.use(page, "ask_setting", page=name)
        return self._answer(await self._actor(page).submit_modal(form, {name: typed}))

    async def ready(self):
        """Tap Ready, and again if the bot asks whether they are sure."""
        panel = await self.open_panel()
        while controls(panel, "ready"):
            panel = await self.tap("ready", panel)
        return panel

    def close_dms(self):
        path = f"/channels/{self.user.dm_channel.id}/messages"
        self.world.env.inject_error("POST", path, status=403, code=50007, times=None)

    async def use(self, message, action, **fields):
        """Tap a control and return simcord's result, which may be a form."""
        found = controls(message, action, **fields)
        assert len(found) == 1, f"{len(found)} are {action} {fields} among {list(controls(message))}"
        [(control, part)] = found.items()
        actor, custom_id = self._actor(message), part["custom_id"]
        self.taps += 1
        if "options" not in part:
            return await actor.click(message, custom_id=custom_id)
        value = control.custom_id if Control.parse(custom_id).action == "pick" else control.value
        return await actor.select(message, [value], custom_id=custom_id)

    def _actor(self, message):
        return self.user if message.channel.id == self.user.dm_channel.id else self.member

    def _answer(self, result):
        assert result.acknowledged
        answer = (result.followups or [result.response])[-1].message
        assert answer.flags.ephemeral or answer.channel.id == self.user.dm_channel.id
        check_limits(answer)
        return answer


def seeds(series):
    """Return a function that gives the same series of dice seeds in every run."""
    counter = itertools.count()
    return lambda: hashlib.sha256(f"{series}:{next(counter)}".encode()).digest()


async def draw_nothing(*_, **__):
    return None


class World:
    """The bot, and one server with a channel and a moderator."""

    def __init__(self, settings, seed, pictures=True):
        self.settings, self._new_seed, self._pictures = settings, seeds(seed), pictures
        self._kinds = {}  # It holds the kind of each message that the outbox has sent, by its mark.

    def new_bot(self):
        async def noting(delivery, send=senders.send):
            self._kinds[mark_of(delivery.item)] = type(delivery.item.content).__name__
            return await send(delivery)

        with patch.object(senders, "send", noting):
            self.bot = create_bot(self.settings)
        self.bot.services.new_seed = self._new_seed
        if not self._pictures:
            self.bot.render_pool.draw = draw_nothing
        return self.bot

    def furnish(self, locale="en-US", **options):
        """Make a new server, and play there from now on."""
        self.guild = self.env.create_guild(preferred_locale=locale, **options)
        self.channel = self.guild.create_text_channel("sky")
        role = self.guild.create_role("Moderators", permissions=MODERATING)
        self.moderator = self.person("Moderator", roles=[role])

    def person(self, name, **options):
        return Person(self, self.guild.add_member(self.env.create_user(name), **options))

    @property
    def services(self):
        return self.bot.services

    def posts(self, containing="", channel=None):
        """What everyone sees in the channel."""
        history = (channel or self.channel).history()
        return [message for message in history if not containing or containing in text(message)]

    def of_kind(self, kind, messages):
        """Those of the messages that are of this kind, such as "Paused", whatever their wording."""
        assert kind in KINDS
        marks = [mark for mark, known in self._kinds.items() if known == kind]
        return [message for message in messages if mark_on(message) in marks]

    def told(self, kind, channel=None):
        return self.of_kind(kind, self.posts(channel=channel))

    def post_with(self, action, channel=None, **fields):
        """The channel's newest post that has such a control, or None."""
        return newest(self.posts(channel=channel), action, **fields)

    @property
    def post(self):
        """The newest post of a match that has started: of its set-up, of a round, or of its end."""
        return [m for m in self.posts() if controls(m, "rules") or ENDING in text(m)][-1]

    def told_rounds(self, channel=None):
        """The numbers of the rounds that the channel has been told, in order; set-up is 0."""
        return [round for round in map(round_told, self.posts(channel=channel)) if round is not None]

    def round_post(self, round):
        """The one post that tells this round."""
        [post] = [message for message in self.posts() if round_told(message) == round]
        return post

    def openings(self, channel=None):
        """The posts that ask the captains to place their crews."""
        return self.posts(OPENING, channel)

    def ending(self, channel=None):
        """The one post that tells the end of a match."""
        [post] = self.posts(ENDING, channel)
        return post

    async def lobby(self, names=2, **options):
        """Returns the captains who joined: as many as `names`, or with those names."""
        await self.moderator.run("battle new", **options)
        if isinstance(names, int):
            names = [f"Captain {letter}" for letter in "ABCDEF"[:names]]
        captains = [self.person(name) for name in names]
        for captain in captains:
            await captain.tap("join")
        return captains

    async def started(self, names=2, **options):
        """A match in round 0."""
        captains = await self.lobby(names, **options)
        await self.moderator.tap("start")
        return captains

    async def battle(self, names=2, **options):
        """A match in round 1."""
        captains = await self.started(names, **options)
        await self.all_ready(captains)
        return captains

    async def played(self, names=2, **options):
        """Play round 1 of a new match, and return its captains."""
        captains = await self.battle(names, **options)
        await self.all_ready(captains)
        return captains

    async def check_a_lobby_opens(self):
        assert not self.post_with("join")
        await self.moderator.run("battle new")
        assert self.post_with("join")

    async def all_ready(self, captains):
        for captain in captains:
            await captain.ready()

    async def match(self, number=1):
        async with self.services.db.read() as tx:
            return await matches.find(tx, number)

    # Tests read a match through these, so that few of them depend on how its fields are laid out.

    async def status(self, number=1):
        return (await self.match(number)).status

    async def progress(self, number=1):
        """The match's status and round."""
        return await self.status(number), await self.round(number)

    async def pause(self, number=1):
        """Why the match is paused, or None if it is not."""
        match = await self.match(number)
        assert (match.status == "paused") == bool(match.pause)
        return match.pause

    async def round(self, number=1):
        return (await self.match(number)).round

    async def sky(self, number=1):
        return (await self.match(number)).sky

    async def ship(self, ship):
        return (await self.sky()).ship(ship)

    async def place(self, number=1):
        """The id of the channel or thread that the match is played in."""
        return (await self.match(number)).venue.channel

    async def deadline(self, number=1):
        return (await self.match(number)).timing.deadline

    async def time_left(self, number=1):
        """The seconds until the match's deadline."""
        return (await self.deadline(number) - self.env.now()).total_seconds()

    async def commitment(self):
        return (await self.match()).battle.commitment

    async def captains(self, number=1):
        """The id of each ship's captain, in the ships' order, with None for the AI."""
        return [seat.user for seat in (await self.match(number)).seats]

    async def ready_ships(self, number=1):
        """The letters of the ships that are ready, such as "AC"."""
        return "".join(seat.ship for seat in (await self.match(number)).seats if seat.this_round.ready)

    async def missed_rounds(self):
        """How many rounds in a row each ship's captain has missed."""
        return [seat.absence.missed for seat in (await self.match()).seats]

    async def absent_ships(self):
        """The letters of the ships that the AI flies for an absent captain."""
        return "".join(seat.ship for seat in (await self.match()).seats if seat.absence.away)

    async def unsent(self, kind=None):
        """How many messages, of one kind or of any, wait in the outbox."""
        async with self.services.db.read() as tx:
            return sum(kind in (None, row["kind"]) for row in await tx.rows("SELECT kind FROM outbox"))

    async def draft(self, ship, number=1):
        async with self.services.db.read() as tx:
            return await drafts.load(tx, number, ship)

    async def arrange(self, number=1, *, position=None, **ships):
        """Set the table: each keyword is a ship and what to change in it. Open a panel anew to see it."""
        sky, changed = await self.sky(number), []
        for letter, new in ships.items():
            ship = sky.ship(letter)
            merged = {
                name: getattr(ship, name) | new[name] for name in ("cards", "damage", "fire") if name in new
            }
            changed.append(replace(ship, **new | merged))
        async with unit_of_work(replace(self.services, now=self.env.now, wake=lambda: None), number) as work:
            work.match.battle.start = replace(sky.with_ships(changed), **(position or {}))
            for seat in work.match.humans_aloft():
                await drafts.save(work.tx, number, seat.ship, fresh_draft(work.match.sky, seat.ship))

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    async def restart(self, down=0):
        """As after a crash: the old bot is not closed."""
        await self.env.settle()
        self.services.uptime.online = False  # The old bot must take no note of the time that passes.
        self.env.backend.advance_clock(down)
        await self.env.restart_bot(self.new_bot())

    async def stop_and_start(self, down=0, meanwhile=lambda database: None):
        """Stop the bot cleanly, do something to its database file, and start it `down` seconds later."""
        await self.bot.close()
        meanwhile(self.settings.database)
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
async def open_world(data_dir, seed=0, locale="en-US", pictures=True):
    world = World(Settings(data_dir=data_dir, discord_token=None), seed, pictures)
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
def pictures():
    """Drawing takes most of a test's time, so `world` draws only in a test that asks for this too."""


@pytest.fixture(scope="session")
def new_database(tmp_path_factory):
    """Copying this takes a hundredth of the time that the migrations do."""
    migrate(database := tmp_path_factory.mktemp("new") / "airship.sqlite3")
    return database


@pytest.fixture
async def world(tmp_path, request, new_database):
    (tmp_path / "data").mkdir(mode=0o700)
    shutil.copy(new_database, tmp_path / "data")
    async with open_world(tmp_path / "data", pictures="pictures" in request.fixturenames) as opened:
        yield opened


@pytest.fixture
def slow_pulse(monkeypatch):
    """Let the bot note less often that it is alive, since a week otherwise takes two thousand writes."""
    monkeypatch.setattr("bot.app.workers.PULSE", timedelta(hours=2))
    for module in ("bot.runtime.uptime", "bot.store.downtime"):
        monkeypatch.setattr(f"{module}.SURELY_DOWN", timedelta(hours=2, minutes=1))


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
