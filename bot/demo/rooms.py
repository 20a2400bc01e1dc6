"""The rooms that a simulated person can visit (the channel, its threads and their DM), and what is unread."""

from collections import defaultdict
from typing import Any

from simcord import ChannelHandle, Env, MemberActor
from simcord.backend.access import can_access_channel

DM = "dm"  # It names the DM of whoever is viewing.


class Rooms:
    def __init__(self, env: Env, channel: ChannelHandle) -> None:
        self._env, self.channel = env, channel
        self._read_up_to: defaultdict[tuple[int, int], int] = defaultdict(int)

    def of(self, person: MemberActor) -> dict[str, ChannelHandle]:
        """The person's rooms by key: the channel, the DM, then the threads from the newest."""
        threads = {
            str(thread.id): thread
            for thread in reversed(self.channel.threads)
            if can_access_channel(self._env, thread.id, person, history=True)
        }
        return {str(self.channel.id): self.channel, DM: person.user.dm_channel} | threads

    def find(self, person: MemberActor, wanted: object) -> ChannelHandle:
        """The room with this key or id, or the channel if the person has no such room."""
        found = (room for key, room in self.of(person).items() if str(wanted) in (key, str(room.id)))
        return next(found, self.channel)

    def mark_read(self, person: MemberActor, room: int, message: int) -> None:
        """Note that the person has been shown the room as far as this message."""
        self._read_up_to[person.id, room] = max(self._read_up_to[person.id, room], message)

    def listing(self, person: MemberActor, shown: int) -> list[dict[str, Any]]:
        """The person's rooms as the page's bar needs them. `shown` is the id of the open one."""
        return [
            {
                "key": key,
                "kind": DM if key == DM else "thread" if room.is_thread else "channel",
                "name": room.name or "DM",
                "open": room.id == shown,
                "unread": self._unread(person, room.id),
            }
            for key, room in self.of(person).items()
        ]

    def _unread(self, person: MemberActor, room: int) -> int:
        read = self._read_up_to[person.id, room]
        messages = self._env.backend.messages.get(room, {}).values()
        return sum(message.id > read and message.visible_to(person.id) for message in messages)
