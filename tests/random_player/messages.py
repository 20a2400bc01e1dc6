"""Keeps every version of every message that the bot has sent, so that old controls can still be tapped."""

from collections import defaultdict
from copy import copy
from dataclasses import dataclass
from functools import cached_property

from simcord.components import walk_components

from bot.chat.ui.controls import Control
from bot.outbox.sent import mark_in


@dataclass(eq=False)
class Version:
    """A message as it stood after one send or edit."""

    stored: object  # This is simcord's message.
    reader: int | None  # Only this person can see it, if it is private.
    first: bool

    @cached_property
    def parts(self):
        return list(walk_components(self.stored.components))

    @cached_property
    def text(self):
        return "\n".join(filter(None, [self.stored.content, *(part.get("content") for part in self.parts)]))

    @cached_property
    def controls(self):
        usable = [part for part in self.parts if "custom_id" in part and not part.get("disabled")]
        return [Sent(self, part, Control.parse(part["custom_id"])) for part in usable]

    @cached_property
    def mark(self):
        """The number of the outbox item that it came from. An answer to a tap has none."""
        frames = [part["id"] for part in self.stored.components if part.get("id", 0) > 1000]
        return frames[0] if frames else mark_in(self.stored.content)

    def having(self, *actions):
        return [sent for sent in self.controls if sent.control.action in actions]


@dataclass(eq=False)
class Sent:
    """A button or a menu."""

    version: Version
    part: dict
    control: Control


class Messages:
    def __init__(self, backend):
        self.backend = backend
        self.versions = []
        self.latest = {}  # The keys are the messages' ids.
        self.by_action = defaultdict(list)
        for name in ("commit_message", "edit_message"):
            setattr(backend, name, self._noting(getattr(backend, name)))

    def exists(self, version):
        channel = version.stored.channel_id
        return channel in self.backend.channels and version.stored.id in self.backend.messages[channel]

    def current(self, version):
        return self.latest[version.stored.id] is version and self.exists(version)

    def newest(self, action, wanted=lambda sent: True):
        """The newest such control that is still on show, or None."""
        found = (s for s in reversed(self.by_action[action]) if wanted(s) and self.current(s.version))
        return next(found, None)

    def _noting(self, write):
        def noted(*args, **kwargs):
            message = write(*args, **kwargs)
            if message.author_id == self.backend.bot_user.id:
                self._note(copy(message))  # An edit replaces a message's fields, and changes none in place.
            return message

        return noted

    def _note(self, message):
        reader = next(
            (user for user, dm in self.backend.dm_channels.items() if dm == message.channel_id), None
        )
        if message.is_ephemeral:
            reader = int(message.interaction_metadata["user"]["id"])
        version = Version(message, reader, first=message.id not in self.latest)
        self.versions.append(version)
        self.latest[message.id] = version
        for sent in version.controls:
            self.by_action[sent.control.action].append(sent)
