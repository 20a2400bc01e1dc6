"""Two servers, their people and the bot's host: everything that the random player can act on."""

from contextlib import ExitStack, asynccontextmanager
from dataclasses import dataclass, field
from datetime import timedelta
from unittest.mock import patch

import simcord
from simcord.actors import _component_interaction
from simcord.backend.access import channel_accessible
from simcord.builders import ChannelHandle

from bot.runtime.services import Services
from tests.random_player import snapshot
from tests.random_player.messages import Messages
from tests.world import MODERATING, open_world


@dataclass(eq=False)
class Human:
    user: object  # This is simcord's handle, which acts in DMs.
    locale: str
    moderator: bool = False
    members: dict = field(default_factory=dict)  # These are simcord's actors, by server.

    @property
    def id(self):
        return self.user.id

    def __repr__(self):
        return self.user.name


class Community:
    def __init__(self, folder):
        self.folder = folder
        self.clock_error = timedelta()  # The host's system clock is wrong by so much.
        self.backups = []
        self.speaker = None

    def settle_in(self, world):
        self.world, self.env, self.backend = world, world.env, world.env.backend
        self.messages, self.began = Messages(self.backend), self.env.now()
        # simcord gives a starting bot five seconds, too few for a restore on a busy machine.
        settle = self.env._settle_internal
        self.env._settle_internal = lambda timeout=None, **options: settle(**options)
        home, abroad = world.guild, world.env.create_guild(preferred_locale="pl")
        self.guilds = {guild.id: guild for guild in (home, abroad)}
        self.roles = {
            guild.id: guild.create_role("Staff", permissions=MODERATING) for guild in (home, abroad)
        }
        home.create_text_channel("dock")
        abroad.create_text_channel("niebo")
        self.humans = [
            Human(
                self.env.create_user(f"Aeronaut {letter}"),
                "pl" if letter in "CF" else "en-US",
                letter in "AB",
            )
            for letter in "ABCDEFG"
        ]
        for number, human in enumerate(self.humans):
            self.admit(human, home)
            if number % 2 == 0:
                self.admit(human, abroad)

    def admit(self, human, guild):
        roles = [self.roles[guild.id]] if human.moderator else []
        human.members[guild.id] = guild.add_member(human.user, roles=roles)

    def human(self, user):
        return next(human for human in self.humans if human.id == user)

    def members(self, guild):
        return [human for human in self.humans if guild in human.members]

    def channels(self, guild=None):
        """The ids of the servers' channels and threads, oldest first."""
        return [c.id for c in self.backend.channels.values() if c.guild_id and guild in (None, c.guild_id)]

    def guild_of(self, channel):
        return self.backend.channels[channel].guild_id

    def handle(self, channel):
        return ChannelHandle(
            self.env, self.guilds.get(self.guild_of(channel)), self.backend.channels[channel]
        )

    def can_enter(self, human, channel):
        return channel_accessible(self.backend, channel, human.id)

    def can_see(self, human, version):
        return version.reader in (None, human.id) and self.can_enter(human, version.stored.channel_id)

    def actor(self, human, channel):
        self.speaker = human
        return human.members[guild] if (guild := self.guild_of(channel)) else human.user

    async def tap(self, human, part, on, value=None):
        """Use a control on that version of a message. simcord's own click knows only the latest."""
        data = {"custom_id": part["custom_id"], "component_type": part["type"]}
        data |= {} if value is None else {"values": [value]}
        return await _component_interaction(self.actor(human, on.stored.channel_id), on.stored, data)

    async def use_member_menu(self, human, channel, name, other):
        member = other.members[self.guild_of(channel)]
        return await self.actor(human, channel).context_menu(self.handle(channel), name, member)

    async def run(self, human, channel, command, options):
        actor = self.actor(human, channel)
        place = [self.handle(channel)] if self.guild_of(channel) else []
        return await actor.slash(*place, command, **options)

    def snapshot(self):
        return snapshot.take(self.world.settings.database, self.env.now() + self.clock_error)


@asynccontextmanager
async def open_community(folder, seed, pictures):
    community, base_payload = Community(folder), simcord.interactions.base_payload

    def services_with_own_clock(db, now, wake):
        return Services(db, lambda: now() + community.clock_error, wake)

    def payload_in_own_language(*args, **kwargs):
        interaction, payload = base_payload(*args, **kwargs)
        return interaction, payload | {"locale": community.speaker.locale}

    with ExitStack() as patches:
        patches.enter_context(patch("bot.app.Services", services_with_own_clock))
        patches.enter_context(patch.object(simcord.interactions, "base_payload", payload_in_own_language))
        async with open_world(folder / "data", seed, pictures=pictures) as world:
            community.settle_in(world)
            await world.env.settle()
            yield community
