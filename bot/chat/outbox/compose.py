"""Turns a letter of the outbox into a message, from the match as it stands when the letter goes."""

from bot.chat.lobby.post import lobby_message
from bot.chat.panel.layout import panel_message
from bot.chat.posts.notices import names_in, notice_message, reminder_message
from bot.chat.posts.rounds import Pictures, draw_scene, ending_message, round_message
from bot.chat.ui.message import Message, small
from bot.matches.play import attendance, orders, viewing
from bot.matches.services import Services
from bot.model.match import Match
from bot.runtime.render_pool import RenderPool
from bot.store.errors import CorruptMatch
from bot.store.outbox import LOBBY, Letter
from bot.store.posts import Post
from bot.text.catalogue import Language, Words, words


async def compose(
    services: Services,
    render_pool: RenderPool,
    letter: Letter,
    language: Language | None,
    posted: Post | None = None,
) -> Message | None:
    """Build a letter's message, or None if it is no longer true. With `posted`, build its edit."""
    by_dm = letter.to.place == "user"
    match = await viewing.as_much_as_readable(services, letter.match)
    t = words(language or match.language)

    if letter.notice:
        names = names_in(t, match) if isinstance(match, Match) else {}
        return notice_message(t, match, names, letter.notice, letter.actor, by_dm=by_dm)
    if letter.kind == "ending":
        if ending := await viewing.ending(services, match):
            return await ending_message(render_pool, t, match, ending.record, ending.last_round, letter.actor)
        return _bare_ending(t, await viewing.revealed_seed(services, match), letter.actor)
    if not isinstance(match, Match):
        raise CorruptMatch(match.id, "state")

    if letter.kind in ("post", "refresh"):
        if letter.round == LOBBY:
            return lobby_message(t, match)
        scene = await viewing.scene_before(services, match.id, letter.round)
        if posted:
            return round_message(t, match, scene, Pictures.already_posted(posted.pictures))
        return round_message(t, match, scene, await draw_scene(render_pool, "posts", t, match, scene))

    user = letter.to.address if by_dm else letter.actor or 0
    state = await orders.waiting_panel(services, match.id, letter.round, user)
    if state is None:
        return None
    match, seat = state.match, state.seat
    if letter.kind == "panel":
        return await panel_message(render_pool, "posts", t, state)
    waited_for = match.status == "running" and seat in attendance.to_remind(match)
    return reminder_message(t, match, seat, in_channel=not by_dm) if waited_for else None


def _bare_ending(t: Words, seed: str | None, actor: int | None) -> Message:
    message = Message().text(
        "## " + t("The battle is over"),
        t("{who} calls the match off.", who=f"<@{actor}>") if actor else None,
        t("I cannot read this match's record, so it is not attached."),
    )
    if seed:
        message.text(small(t("The dice's seed: `{seed}`", seed=seed)))
    return message
