"""What the bot needs in a channel."""

import discord
from discord.channel import VocalGuildChannel

from bot.matches.refusal import Refusal
from bot.text.catalogue import later

_NAMES = {
    "view_channel": later("View Channel"),
    "send_messages": later("Send Messages"),
    "send_messages_in_threads": later("Send Messages in Threads"),
    "embed_links": later("Embed Links"),
    "attach_files": later("Attach Files"),
    "read_message_history": later("Read Message History"),
}
NEEDED = discord.Permissions(create_public_threads=True, **dict.fromkeys(_NAMES, True))


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=NEEDED)


def check_channel(interaction: discord.Interaction) -> None:
    """Refuses a channel in which the bot could not run a match."""
    check_granted(interaction.channel, interaction.app_permissions)


def check_granted(channel: object, granted: discord.Permissions) -> None:
    """Refuse a channel in which the bot could not run a match with these permissions."""
    in_thread = isinstance(channel, discord.Thread)
    if isinstance(channel, discord.Thread) and channel.locked:
        raise Refusal(lambda t: t("This thread is locked. Unlock it, or use another channel."))
    not_needed = "send_messages" if in_thread else "send_messages_in_threads"
    missing = [name for flag, name in _NAMES.items() if flag != not_needed and not getattr(granted, flag)]
    if isinstance(channel, VocalGuildChannel) and not granted.connect:
        missing.append(later("Connect"))  # without it, a voice channel's chat cannot be read
    if missing:
        raise Refusal(
            lambda t: t(
                "I lack these permissions here: {missing}. Grant them, then try again.",
                missing=", ".join(t(name) for name in missing),
            )
        )
