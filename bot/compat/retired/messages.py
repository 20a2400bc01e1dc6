"""Reminders and notices in the framed layout. The bot sends them as plain text, which a push can show."""

from bot.chat.posts.notices import addressed, announcement, reminder
from bot.chat.ui.message import Message
from bot.model.match import Header, Match, Seat
from bot.model.notice import Notice
from bot.text.catalogue import Words
from bot.text.names import Names


def reminder_message(t: Words, match: Match, seat: Seat, *, in_channel: bool) -> Message:
    return reminder(t, match, seat, in_channel=in_channel).framed()


def notice_message(
    t: Words, match: Header, names: Names, notice: Notice, actor: int | None, *, by_dm: bool
) -> Message:
    told = announcement(t, match, names, notice, actor)
    return (addressed(t, match, told.content, None, *told.controls) if by_dm else told).framed()
