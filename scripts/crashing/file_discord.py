"""A stand-in for Discord that keeps its messages in a journal."""

import asyncio
import json
import math

import discord

from bot.chat.ui.controls import Control
from bot.outbox.sent import mark_in

GUILD = 1
BOT = {"id": "99", "username": "Airship", "discriminator": "0", "avatar": None, "bot": True}
APPLICATION = {"id": "99", "name": "Airship", "description": "", "icon": None, "owner": BOT, "verify_key": ""}


class FileDiscord:
    """Answers discord.py's requests, with a delay both before and after a message is kept."""

    def __init__(self, journal, rng, remembers_nonces):
        self.journal, self.rng, self.remembers_nonces = journal, rng, remembers_nonces
        self.messages = shown(journal)
        self.panels = set(panels(self.messages))

    async def request(self, route, *, form=None, params=None, **options):
        body = json.loads(form[0]["value"]) if form else options.get("json")
        await asyncio.sleep(self.rng.uniform(0, 0.005))
        match route.method, route.path:
            case "GET", "/users/@me":
                return BOT
            case "GET", "/oauth2/applications/@me":
                return APPLICATION | {"bot_public": False, "bot_require_code_grant": False}
            case "GET", "/users/@me/guilds":
                return []
            case "GET", "/channels/{channel_id}":
                return {"id": route.channel_id, "type": 0, "guild_id": GUILD, "name": "sky", "position": 0}
            case _, "/applications/{application_id}/commands":
                return []
            case "POST", "/users/@me/channels":
                user = body["recipient_id"]
                return {"id": dm_of(user), "type": 1, "recipients": [BOT | {"id": user}]}
            case "POST", "/channels/{channel_id}/messages":
                message = self._keep(route.channel_id, body)
                await asyncio.sleep(self.rng.uniform(0, 0.02))
                return self._payload(message)
            case "PATCH", "/channels/{channel_id}/messages/{message_id}":
                wanted = int(route.url.rpartition("/")[2])
                message = next(m for m in reversed(self.messages) if m["id"] == wanted)
                if message["content"] and "id" in body["components"][0]:  # A push text becomes its panel.
                    message |= _contents(body)
                    self._write(message)
                return self._payload(message)
            case "GET", "/channels/{channel_id}/messages" if "after" not in params:
                earlier = [
                    m
                    for m in self.messages
                    if m["channel"] == route.channel_id and m["id"] < params.get("before", math.inf)
                ]
                return [self._payload(message) for message in reversed(earlier[-params["limit"] :])]
            case "GET", "/channels/{channel_id}/messages":
                later = [
                    m for m in self.messages if m["channel"] == route.channel_id and m["id"] > params["after"]
                ]
                return [self._payload(message) for message in reversed(later[: params["limit"]])]
        raise NotImplementedError(f"{route.method} {route.path}")

    def _keep(self, channel, body):
        if self.remembers_nonces and body["enforce_nonce"]:
            for message in self.messages:
                if message["nonce"] == body["nonce"]:
                    return message
        last_id = self.messages[-1]["id"] if self.messages else 0
        message = {
            "id": max(discord.utils.time_snowflake(discord.utils.utcnow()), last_id + 1),
            "channel": channel,
            "nonce": body["nonce"],
            **_contents(body),
        }
        self._write(message)
        self.messages.append(message)
        return message

    def _write(self, message):
        self.journal.add(**message)
        self.panels.update(panels([message]))

    def _payload(self, message):
        frames = [] if message["content"] else [{"type": 17, "id": message["mark"], "components": []}]
        known = {"id": message["id"], "content": message["content"], "components": frames}
        return known | {"type": 0, "author": BOT}


def _contents(body):
    """What the checks need of a message, whether it is plain text or a frame."""
    if content := body.get("content"):
        return {"content": content, "mark": mark_in(content), "heading": "", "buttons": []}
    frame = body["components"][0]
    return {
        "content": "",
        "mark": frame["id"],
        "heading": frame["components"][0]["content"].partition("\n")[0],
        "buttons": [
            c["custom_id"]
            for part in frame["components"]
            for c in part.get("components", ())
            if "custom_id" in c
        ],
    }


def shown(journal):
    """Each message as it was last written."""
    return list({message["id"]: message for message in journal.entries()}.values())


def dm_of(user):
    return int(user) * 1000


def controls_of(message):
    return {control.action: control for control in map(Control.parse, message["buttons"])}


def panels(messages):
    """The DM, match and round of each order panel."""
    found = ((message["channel"], controls_of(message).get("ready")) for message in messages)
    return [(channel, ready.match, ready.round) for channel, ready in found if ready]
