"""Letters in the framed layout, whatever their kind. The bot sends many as plain text, which a push shows."""

from discord import ui

from bot.chat.outbox.compose import Announced, compose_for_sending, replay_for
from bot.chat.posts.notices import addressed, announcement, names_in, reminder
from bot.chat.posts.rounds import last_post, replay
from bot.chat.ui.message import Message, Plain
from bot.engine.record import Record
from bot.matches.play.history import Scene
from bot.matches.play.viewing import Ending
from bot.matches.services import Services
from bot.model.match import Header, Match, Seat
from bot.model.notice import Notice
from bot.runtime.render_pool import RenderPool
from bot.store.outbox import Letter
from bot.store.posts import Post
from bot.text.catalogue import Language, Words
from bot.text.names import Names


def reminder_message(t: Words, match: Match, seat: Seat, *, in_channel: bool) -> Message:
    return _framed(reminder(t, match, seat, in_channel=in_channel))


def notice_message(
    t: Words, match: Header, names: Names, notice: Notice, actor: int | None, *, by_dm: bool
) -> Message:
    told = announcement(t, match, names, notice, actor)
    return _framed(addressed(t, match, told.content, None, *told.controls) if by_dm else told)


async def compose(
    services: Services,
    render_pool: RenderPool,
    letter: Letter,
    language: Language | None,
    posted: Post | None = None,
) -> Message | None:
    """Build a letter's message in the framed layout, whatever its kind."""
    replay_picture = (
        await replay_for(services, render_pool, letter, language) if letter.kind == "ending" else None
    )
    composed = await compose_for_sending(services, render_pool, letter, language, posted, replay_picture)
    if isinstance(composed, Plain):
        return _framed(composed)
    return composed.message if isinstance(composed, Announced) else composed


async def ending_message(
    render_pool: RenderPool, t: Words, match: Header, record: Record, scene: Scene | None, actor: int | None
) -> Message:
    """Draw the replay, however long that takes, and return the last post with it."""
    names = names_in(t, match)
    replay_picture = await replay(render_pool, t, record, names) if record.rounds else None
    return await last_post(render_pool, t, match, Ending(record, scene), actor, replay_picture)


def _framed(plain: Plain) -> Message:
    message = Message(ping=plain.ping).text(plain.content)
    return message.add(ui.ActionRow(*plain.controls)) if plain.controls else message
