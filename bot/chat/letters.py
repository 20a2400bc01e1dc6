"""Turns a letter of the outbox into a message, from the match as it stands when the letter goes."""

import logging
from contextlib import suppress

from bot.chat.card import Card, small
from bot.chat.lobby_post import lobby_card
from bot.chat.notices import names_in, notice_card, reminder_card
from bot.chat.panel import panel_card
from bot.chat.posts import Pictures, draw_scene, ending_card, round_card
from bot.chat.studio import Studio
from bot.matches import attendance, history
from bot.matches.editing import load
from bot.matches.hall import Hall
from bot.matches.orders import desk_of
from bot.store import battles, matches
from bot.store.errors import CorruptMatch
from bot.store.models import Header, Match
from bot.store.outbox import LOBBY, Letter
from bot.store.posts import Post
from bot.store.transaction import Transaction
from bot.text.catalogue import Language, Words, words

log = logging.getLogger(__name__)


async def compose(
    hall: Hall, studio: Studio, letter: Letter, language: Language | None, posted: Post | None = None
) -> Card | None:
    """None if the letter is no longer true. `language` is a person's own; `posted` asks for an edit."""
    by_dm = letter.to.place == "user"
    async with hall.db.read() as tx:
        match = await _readable(tx, letter.match)
    t = words(language or match.language)

    if letter.notice:
        names = names_in(t, match) if isinstance(match, Match) else {}
        return notice_card(t, match, names, letter.notice, letter.actor, by_dm=by_dm)
    if letter.kind == "ending":
        async with hall.db.read() as tx:
            try:
                record = await history.public_record(tx, match)
                finished = match.status == "finished"
                last = await history.scene_before(tx, match.id, match.round + 1) if finished else None
            except CorruptMatch as error:
                log.warning("A last post goes without its record: %s", error)
                return await _bare_ending(tx, t, match, letter.actor)
        return await ending_card(studio, t, match, record, last, letter.actor)
    if not isinstance(match, Match):
        raise CorruptMatch(match.id, "state")

    if letter.kind in ("post", "refresh"):
        if letter.round == LOBBY:
            return lobby_card(t, match)
        async with hall.db.read() as tx:
            scene = await history.scene_before(tx, match.id, letter.round)
        if posted:
            return round_card(t, match, scene, Pictures.already_posted(posted.pictures))
        return round_card(t, match, scene, await draw_scene(studio, "posts", t, match, scene))

    async with hall.db.read() as tx:
        match = await load(tx, letter.match)  # again, together with the draft that belongs to it
        seat = match.seat_of(letter.to.address if by_dm else letter.actor or 0)
        if not (match.under_way and match.round == letter.round and seat and seat in match.humans_aloft()):
            return None
        desk = await desk_of(tx, match, seat)
    if letter.kind == "panel":
        return await panel_card(studio, "posts", t, desk)
    waited_for = match.status == "running" and seat in attendance.to_remind(match)
    return reminder_card(t, match, seat, in_channel=not by_dm) if waited_for else None


async def _bare_ending(tx: Transaction, t: Words, match: Header, actor: int | None) -> Card:
    card = Card().text(
        "## " + t("The battle is over"),
        t("{who} calls the match off.", who=f"<@{actor}>") if actor else None,
        t("I cannot read this match's record, so it is not attached."),
    )
    with suppress(CorruptMatch):
        seed = (await battles.seeds(tx, match.id)).dice.hex()
        card.text(small(t("The dice's seed: `{seed}`", seed=seed)))
    return card


async def _readable(tx: Transaction, match_id: int) -> Header:
    """The whole match if it can be read: word of a corrupt one must still get out."""
    with suppress(CorruptMatch):
        if match := await matches.load(tx, match_id):
            return match
    header = await matches.header(tx, match_id)
    if header is None:
        raise CorruptMatch(match_id, "state")
    return header
