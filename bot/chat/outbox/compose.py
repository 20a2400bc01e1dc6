"""Turns a letter of the outbox into a message, from the match as it stands when the letter goes."""

from contextlib import suppress
from dataclasses import dataclass

from bot.chat.lobby.following import followed_news
from bot.chat.lobby.post import challenge_push, invitation, lobby_message
from bot.chat.panel.layout import panel_message
from bot.chat.posts.notices import addressed, announcement, names_in, reminder
from bot.chat.posts.personal import personal_notice, push_line
from bot.chat.posts.rounds import (
    Pictures,
    bare_ending,
    draw_scene,
    last_post,
    replay,
    round_message,
    status_message,
)
from bot.chat.ui.controls import give_orders
from bot.chat.ui.message import Message, Plain
from bot.matches.people import preferences
from bot.matches.play import attendance, away, orders, viewing
from bot.matches.play.history import Scene
from bot.matches.services import Services
from bot.model.match import Header, Match
from bot.render import Picture
from bot.runtime.render_pool import RenderPool
from bot.store.errors import CorruptMatch
from bot.store.outbox import LOBBY, Letter
from bot.store.posts import Post
from bot.text.catalogue import Language, Words, chat_words


@dataclass(frozen=True)
class Announced:
    """A Message that needs a push notification: `push` is sent first, and then edited into `message`."""

    push: Plain
    message: Message


async def compose_for_sending(
    services: Services,
    render_pool: RenderPool,
    letter: Letter,
    language: Language | None = None,
    posted: Post | None = None,
    replay_picture: Picture | None = None,
) -> Message | Plain | Announced | None:
    """Build a letter's message, or None if it is no longer true.

    With `posted`, build the edit of that post. `replay_picture` is the replay for a last post.
    """
    by_dm, user = letter.to.place == "user", letter.reader
    match = await viewing.as_much_as_readable(services, letter.match)
    if user and letter.kind != "refresh" and await away.wants_no_dms(services, user, match):
        return None
    t = await _words(services, letter, match, language)

    if letter.notice and letter.kind == "personal":
        if user is None:  # forgotten meanwhile
            return None
        if letter.notice.what == "invited" and isinstance(match, Match):
            return invitation(t, match, user, in_channel=not by_dm)
        last = await _last_round(services, letter, match)
        actor, mention = (letter.actor, None) if by_dm else (None, user)
        return personal_notice(t, match, letter.notice, last, user=user, actor=actor, mention=mention)
    if letter.notice:
        names = names_in(t, match)
        told = announcement(t, match, names, letter.notice, letter.actor)
        return addressed(t, match, told.content, None, *told.controls) if by_dm else told
    if letter.kind == "ending":
        if ending := await viewing.ending(services, match):
            return await last_post(render_pool, t, match, ending, letter.actor, replay_picture)
        return bare_ending(t, await viewing.revealed_seed(services, match), letter.actor)
    if not isinstance(match, Match):
        raise CorruptMatch(match.id, "state")

    if letter.kind == "followed":
        return followed_news(t, match, letter.round)
    if letter.kind in ("post", "refresh", "thread"):
        if letter.round == LOBBY:
            push = challenge_push(t, match) if letter.kind == "post" else None
            return Announced(push, lobby_message(t, match)) if push else lobby_message(t, match)
        scene = await viewing.scene_before(services, match.id, letter.round)
        if posted is None:
            return round_message(t, match, scene, await draw_scene(render_pool, "posts", t, match, scene))
        if posted.short:
            return status_message(t, match, scene)
        message = round_message(t, match, scene, Pictures.already_posted(posted.pictures))
        return message if posted.pictures else message.keeping(posted.uploads)  # its files were refused

    state = await orders.waiting_panel(services, match.id, letter.round, user or 0)
    if state is None:
        return None
    match, seat = state.match, state.seat
    if letter.kind == "redraw":
        return None if seat.took_part else await panel_message(render_pool, "posts", t, state)
    if letter.kind == "panel":
        push = Plain(push_line(t, match, seat), (give_orders(t, match.id, match.round),))
        return Announced(push, await panel_message(render_pool, "posts", t, state))
    return reminder(t, match, seat, in_channel=not by_dm) if seat in attendance.waited_for(match) else None


async def replay_for(
    services: Services, render_pool: RenderPool, letter: Letter, language: Language | None = None
) -> Picture | None:
    """Draw the replay for a last post. None if there is nothing to show, or too many are waiting."""
    match = await viewing.as_much_as_readable(services, letter.match)
    ending = await viewing.ending(services, match)
    if not (ending and ending.record.rounds):
        return None
    t = await _words(services, letter, match, language)
    return await replay(render_pool, t, ending.record, names_in(t, match))


async def _words(services: Services, letter: Letter, match: Header, language: Language | None) -> Words:
    if language is None and letter.to.place == "user":
        language = preferences.language_for(await preferences.of(services, letter.to.address), match)
    return chat_words(language or match.language, services.commands)


async def _last_round(services: Services, letter: Letter, match: Header) -> Scene | None:
    """Return the round that a fall or a result tells of. The news goes out even if that cannot be read."""
    what = letter.notice.what if letter.notice else None
    with suppress(CorruptMatch):
        if what == "you_fell":
            return await viewing.scene_before(services, match.id, letter.round)
        if what == "result" and match.status == "finished":
            return await viewing.scene_before(services, match.id, match.round + 1)
    return None
