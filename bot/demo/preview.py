"""Extends simcord's preview, which shows one channel, so that each page can be in a room of its own.

This is the only module that overrides simcord's private methods. Check it when the pinned version changes.
"""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from simcord import ChannelHandle, Env, MemberActor
from simcord.preview import Preview
from simcord.preview._actions import _Action
from simcord.preview._pages import _Page

from bot.demo import mentions, menus
from bot.demo.late_taps import Json, LateTaps
from bot.demo.rooms import DM, Rooms


class RoomPreview(Preview):
    """A page's state gains `rooms`, and its `viewer` action takes a `room` and a `message` to go to."""

    def __init__(self, env: Env, channel: ChannelHandle, people: Sequence[MemberActor]) -> None:
        super().__init__(
            env,
            channel,
            tuple(people),
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-US",
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=0,
        )
        self.rooms = Rooms(env, channel)
        self._people = {str(person.id): person for person in people}
        self._late_taps = LateTaps()
        self._picks: Counter[str] = Counter()  # It counts each page's picks from menus.

    def open_page(self, viewer: object, room: object) -> Json:
        """Open a page at a room's newest post, and return its state. What is not found gets a default."""
        person = self._people.get(str(viewer), self.viewers[0])
        self.channel = self.rooms.find(person, room)
        page = self._open_page(person.id, self._initial_target(person, self.channel.id))
        page.viewer = _actor(person, self.channel)
        return self._page_payload(page)

    def place(self, context: str | None) -> tuple[int | None, int | None]:
        """The ids of a page's room and viewer, or None for both if there is no such page."""
        page = self._pages.get(context or "")
        return (page.channel_id, page.viewer.id) if page else (None, None)

    def _page_payload(self, page: _Page) -> Json:
        state = super()._page_payload(page)
        person = self._people[str(page.viewer.id)]
        self.rooms.mark_read(person, page.channel_id, max(map(int, state["timeline"]), default=0))
        state["rooms"] = self.rooms.listing(person, page.channel_id)
        menus.show_saved_values(state, self._picks[page.id])
        people = {key: other.name for key, other in self._people.items()}
        rooms = {room["key"]: room["name"] for room in state["rooms"]}
        mentions.resolve(state["messages"], people, rooms)
        self._late_taps.note(json.dumps(state).encode())
        return state

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> Json:
        page = self._get_page(context_id)
        if not isinstance(body, Mapping):
            return await super()._action(context_id, body)
        if page.latest_action and page.latest_action.request_id == body.get("request_id"):
            # The page has sent its action again after a network cut.
            return self._replay_response(page, page.latest_action)
        action = dict(body)
        if action.get("published_revision") != page.revision:
            action = self._late_taps.brought_up_to_date(action, self._page_payload(page))
        receipt = await super()._action(context_id, menus.with_original_key(action))
        if action.get("kind") == "select":
            self._picks[page.id] += 1
        return receipt

    def _prepare_action(self, page: _Page, kind: str, body: Mapping[str, Any]) -> Any:
        # simcord acts in `self.channel`. Actions never overlap, so it can follow the page that acts.
        self.channel = self.rooms.find(self._people[str(page.viewer.id)], page.channel_id)
        plan = super()._prepare_action(page, kind, body)
        if kind != "viewer":
            return plan
        person = self._people[str(self._viewer(body["viewer_id"]).id)]
        room = self.rooms.find(person, body.get("room") or (self.channel.id if self.channel.guild else DM))

        async def move(action: _Action, cursor: int) -> Any:
            page.channel_id = room.id
            receipt = await plan(action, cursor)
            page.viewer = _actor(person, room)
            for message in self.env.backend.messages.get(room.id, {}):
                if str(message) == body.get("message"):
                    page.target_id = page.window_end_id = message
                    self._publish(page, reason="navigation")
            return receipt

        return move


def _actor(person: MemberActor, room: ChannelHandle) -> object:
    """In simcord, a member acts in the server and their user acts in the DM."""
    return person if room.guild else person.user
