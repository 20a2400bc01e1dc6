"""What the stand-in says, in Discord's shapes."""

from typing import Any

from discord import Permissions

from bench.stock import MATCHES_A_SERVER, channel_id, dm_id, guild_id, name_of

Json = dict[str, Any]

APPLICATION = 9 * 10**17
_WHEN = "2026-01-01T00:00:00+00:00"
_MEMBERS_MAY = str(Permissions(view_channel=True, send_messages=True, read_message_history=True).value)
_EVERYTHING = str(Permissions.all().value)
_PRIVATE = 64  # Only its reader sees a message with this flag.
_OTHER_CHANNELS, _ROLES = 10, 10  # Each server has so many, and discord.py keeps them all in memory.


def user(user_id: int) -> Json:
    return {"id": str(user_id), "username": name_of(user_id), "discriminator": "0", "avatar": None}


def member(user_id: int) -> Json:
    return {"user": user(user_id), "roles": [], "flags": 0, "joined_at": _WHEN}


def application() -> Json:
    blank = dict.fromkeys(
        ("name", "description", "icon", "bot_public", "bot_require_code_grant", "verify_key")
    )
    return {**blank, "id": str(APPLICATION), "owner": user(1)}


def ready(servers: int, gateway: str) -> Json:
    return {
        "user": user(APPLICATION),
        "guilds": [{"id": str(guild_id(number)), "unavailable": True} for number in range(servers)],
        "session_id": "bench",
        "resume_gateway_url": gateway,
        "shard": [0, 1],
        "application": {"id": str(APPLICATION), "flags": 0},
    }


def guild(number: int) -> Json:
    tables = [channel_id(number * MATCHES_A_SERVER + place) for place in range(MATCHES_A_SERVER)]
    others = [5 * 10**17 + number * _OTHER_CHANNELS + place for place in range(_OTHER_CHANNELS)]
    roles = [guild_id(number), *(6 * 10**17 + number * _ROLES + place for place in range(2, _ROLES))]
    return {
        "id": str(guild_id(number)),
        "name": f"Server {number}",
        "unavailable": False,
        "member_count": 50,
        "members": [member(APPLICATION)],
        "roles": [{"id": str(role), "name": f"Role {role}", "permissions": _MEMBERS_MAY} for role in roles]
        + [{"id": str(_moderators(number)), "name": "Moderators", "permissions": _EVERYTHING}],
        "channels": [
            {"id": str(channel), "type": 0, "name": f"channel-{channel}", "position": place}
            for place, channel in enumerate(tables + others)
        ],
    }


def _moderators(server: int) -> int:
    return 6 * 10**17 + server * _ROLES + 1


def message(message_id: int, channel: int, sent: Json) -> Json:
    return {
        "id": str(message_id),
        "channel_id": str(channel),
        "author": user(APPLICATION),
        "type": 0,
        "content": sent.get("content") or "",
        "timestamp": _WHEN,
        "flags": sent.get("flags", 0),
        "components": sent.get("components", []),
    }


def commands(synced: list[Json]) -> list[Json]:
    """Discord gives a member menu's command an empty description."""
    return [
        {"description": "", **command, "id": str(APPLICATION + number), "application_id": str(APPLICATION)}
        for number, command in enumerate(synced, 1)
    ]


def tap(number: int, user_id: int, locale: str, custom_id: str, panel: Json) -> Json:
    """A tap on a button of this message in a DM."""
    return _interaction(number, locale) | {
        "type": 3,
        "user": user(user_id),
        "channel": {"id": str(dm_id(user_id)), "type": 1, "recipients": [user(user_id)]},
        "message": panel,
        "data": {"component_type": 2, "custom_id": custom_id},
    }


def command(number: int, user_id: int, match_id: int, name: str, group: str) -> Json:
    """`/GROUP NAME` in a match's channel."""
    return _in_server(number, user_id, match_id) | {
        "type": 2,
        "data": {"id": "1", "type": 1, "name": group, "options": [{"type": 1, "name": name}]},
    }


def tap_in_server(number: int, user_id: int, match_id: int, custom_id: str, sent: Json) -> Json:
    """A tap on a button of this private answer, in a match's channel."""
    return _in_server(number, user_id, match_id) | {
        "type": 3,
        "message": message(number, channel_id(match_id), sent | {"flags": _PRIVATE}),
        "data": {"component_type": 2, "custom_id": custom_id},
    }


def _in_server(number: int, user_id: int, match_id: int) -> Json:
    """The person is a moderator there."""
    server = match_id // MATCHES_A_SERVER
    return _interaction(number, "en-US") | {
        "guild_id": str(guild_id(server)),
        "member": member(user_id) | {"permissions": _EVERYTHING, "roles": [str(_moderators(server))]},
        "channel": {"id": str(channel_id(match_id)), "type": 0},
        "app_permissions": _EVERYTHING,
    }


def _interaction(number: int, locale: str) -> Json:
    return {
        "id": str(number),
        "application_id": str(APPLICATION),
        "token": f"token-{number}",
        "version": 1,
        "locale": locale,
        "attachment_size_limit": 10 * 2**20,
    }
