"""What the bot needs in a channel, and what a member may do there."""

import discord
from discord.channel import VocalGuildChannel

from bot.model.request import Refusal
from bot.text.catalogue import Words, later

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


def check_bot_added(interaction: discord.Interaction) -> None:
    """Refuse a server that has the commands but not the bot, as Add App on its profile can leave one."""
    # A server that is only unavailable stays in the cache.
    if interaction.guild_id and interaction.client.get_guild(interaction.guild_id) is None:
        raise Refusal(
            lambda t: t(
                "This server has my commands, but I am not a member of it. Someone with Manage Server can "
                "[add me]({link}).",
                link=f"<{invite_link(interaction.application_id)}>",
            )
        )


def quarantine_cure(t: Words) -> str:
    return t("Discord's spam filter keeps me from opening new DMs. The bot's host can appeal to Discord.")


def lacking(channel: object, granted: discord.Permissions) -> dict[str, str]:
    """Return the names, by flag, of the permissions that a match in this channel needs beyond these."""
    needed = {flag: name for flag, name in _NAMES.items() if flag == _sending(channel) or "send" not in flag}
    if isinstance(channel, VocalGuildChannel):
        needed["connect"] = later("Connect")  # Without it, a voice channel's chat cannot be read.
    return {flag: name for flag, name in needed.items() if not getattr(granted, flag)}


def check_channel(interaction: discord.Interaction) -> None:
    """Refuse a channel in which the bot could not run a match."""
    check_granted(interaction.channel, interaction.app_permissions)


def check_granted(channel: object, granted: discord.Permissions) -> None:
    """Refuse a channel in which the bot could not run a match with these permissions."""
    if isinstance(channel, discord.Thread) and channel.locked:
        raise Refusal(lambda t: t("This thread is locked. Unlock it, or use another channel."))
    if missing := lacking(channel, granted).values():
        raise Refusal(
            lambda t: t(
                "I lack these permissions here: {missing}. Grant them, then try again.",
                missing=", ".join(t(name) for name in missing),
            )
        )


def may_read(member: discord.Member, channel: discord.abc.GuildChannel | discord.Thread) -> bool:
    """Whether a member can read a channel. A private thread counts only for those who manage threads."""
    may = channel.permissions_for(member)
    private = isinstance(channel, discord.Thread) and channel.is_private()
    return may.view_channel and may.read_message_history and (may.manage_threads or not private)


def may_write(channel: object, may: discord.Permissions) -> bool:
    """Whether someone with these permissions in a channel or thread can write there."""
    return may.view_channel and bool(getattr(may, _sending(channel)))


def _sending(channel: object) -> str:
    return "send_messages_in_threads" if isinstance(channel, discord.Thread) else "send_messages"
