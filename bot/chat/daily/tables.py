"""A server's tables of the daily battle: in private for whoever asks, and in the morning's post."""

import discord

from bot.chat.daily.controls import daily_control, play_button, read_value
from bot.chat.sending import words_for
from bot.chat.standings.ladder import name_of
from bot.chat.ui.answering import Answer
from bot.chat.ui.controls import Control, button, row, unknown_control
from bot.chat.ui.renames import look_up_names
from bot.model.match import Venue
from bot.outbox.delivery import Delivery
from bot.outbox.errors import blocked
from bot.outbox.message import Message, small
from bot.solo.daily import posts, tables, tries
from bot.solo.daily.posts import DailyPost
from bot.solo.daily.tables import Table
from bot.store.daily import Line
from bot.store.posts import SentMessage
from bot.text.catalogue import Words
from bot.text.daily import daily_title, date_text

SHOWN = 10  # A table shows so many lines, and the reader's own.


async def send_tables(answer: Answer, control: Control) -> None:
    """Show the tables of a date and of its week."""
    services, t, user = answer.services, answer.t, answer.player.id
    day, venue = read_value(control)
    if (guild := venue.guild) is None:
        raise unknown_control()
    await answer.at(venue, own=True)
    one, week = await tables.of_day(services, guild, day), await tables.of_week(services, guild, day)
    since = t("Week from {date}", date=date_text(t, week.first))
    message = Message().text(f"### {daily_title(t, day)}", *_lines(t, one, user))
    message.text(f"### {since}", *_lines(t, week, user))
    rule = t(
        "A week adds up the scores from Monday to Sunday. A score stands here if it was played or "
        "shared from this server."
    )
    await answer.show(message.text(small(rule)))


async def send_daily_post(delivery: Delivery, post: DailyPost) -> SentMessage | None:
    services, client, guild = delivery.services, delivery.client, post.guild
    language = await posts.language_if_wanted(services, post, delivery.item.to.address)
    if language is None or client.get_guild(guild) is None:
        return None
    t, yesterday = words_for(delivery, language), post.day - tries.DAY
    venue = Venue(guild=guild, channel=delivery.item.to.address)

    async def compose() -> Message:
        shown = (await tables.of_day(services, guild, yesterday)).lines[:SHOWN]
        await look_up_names(services, client, guild, [line.user for line in shown])
        return _post(t, post, venue, await tables.of_day(services, guild, yesterday))

    try:
        return await delivery.send(compose, silent=True)
    except discord.HTTPException as error:
        if blocked(error) == "channel_gone":  # A channel that is only forbidden is tried again tomorrow.
            await posts.cancel(services, guild)
        raise


def _post(t: Words, post: DailyPost, venue: Venue, yesterday: Table) -> Message:
    message = Message().text(
        f"## 🎈 {daily_title(t, post.day)}",
        t("Four rounds against the hard AI, the same for everyone. It takes about three minutes."),
    )
    if yesterday.lines:
        message.text(
            "### " + t("Scores of {date}", date=date_text(t, yesterday.first)), *_lines(t, yesterday)
        )
    return message.add(
        row(play_button(t), button(t("Tables"), daily_control("daily_tables", post.day, venue)))
    )


def _lines(t: Words, table: Table, reader: int | None = None) -> list[str]:
    def text(line: Line) -> str:
        days = t.plural("{n} day", "{n} days", line.days) if table.first != table.last else ""
        parts = f"**{line.place}.** {name_of(t, line.name)}", f"**{line.score}**", days
        return " · ".join(filter(None, parts)) + (" 👈" if line.user == reader else "")

    shown = [line for place, line in enumerate(table.lines) if place < SHOWN or line.user == reader]
    more = len(table.lines) - len(shown)
    rest = [small(t.plural("And {n} more captain.", "And {n} more captains.", more))] if more else []
    return [*map(text, shown), *rest] or [t("Nobody has a score here yet.")]
