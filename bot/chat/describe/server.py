"""A server's settings, in words."""

from datetime import datetime

import discord

from bot.chat.describe.terms import schedule_lines
from bot.chat.ui import parsing
from bot.chat.ui.answering import Answer
from bot.chat.ui.permissions import lacking
from bot.matches.lobby import menu
from bot.solo.daily import posts
from bot.store.daily_posts import Booking
from bot.store.servers import Server
from bot.text.catalogue import Words
from bot.text.names import plain
from bot.text.zones import zone_echo, zone_name


def settings_text(t: Words, server: Server, scenarios: menu.Menu, now: datetime) -> str:
    if not server.members_start:
        members = t("Members' matches: **off**")
    elif server.members_channel:
        members = t("Members' matches: only in {channel}", channel=f"<#{server.members_channel}>")
    else:
        members = t("Members' matches: **in any channel** where they may write")
    language = parsing.LANGUAGE_NAMES.get(server.language or "") or t("That of whoever starts the match")
    usual = scenarios[menu.usual_key(scenarios, server)]
    scenario = t("Scenario: {name}", name=f"**{plain(usual.name(t))}**")
    if not usual.for_duel:
        scenario += ". " + t("It is not a duel, so duels stay classic.")
    lines = [
        members,
        t("Language: **{language}**", language=language),
        scenario,
        *schedule_lines(t, server.options),
    ]
    if server.options.deadline_hour is not None:
        lines.append(zone_echo(t, server.options.time_zone, now))
    return "\n".join([*lines, t("These apply to new matches.")])


def daily_post_text(answer: Answer, booking: Booking | None, zone: str) -> str:
    t, guild = answer.t, answer.interaction.guild
    if booking is None:
        off = t("Daily battle's post: **off**")
        return f"{off}\n" + t("The daily battle's date follows `{zone}` time.", zone=zone_name(zone))
    told = t(
        "Daily battle's post: in {channel} at {hour}:00, `{zone}` time. The next is on {when}.",
        channel=f"<#{booking.channel}>",
        hour=posts.HOUR,
        zone=zone_name(zone),
        when=discord.utils.format_dt(booking.due_at, "f"),
    )
    channel = guild.get_channel_or_thread(booking.channel) if guild else None
    if channel and lacking(channel, channel.permissions_for(channel.guild.me)):
        return f"{told}\n⚠️ " + t("I lack permissions in that channel. `/battle check` there names them.")
    return told
