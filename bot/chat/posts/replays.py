"""A match's replay on request, and once it is over its seed and record, for anyone who may see them."""

from bot.chat.describe.results import ending_lines
from bot.chat.posts.endings import attach_record, bare_ending, replay, seed_line
from bot.chat.ui.answering import Answer
from bot.chat.ui.controls import review_button, row
from bot.chat.ui.names import names_in, place_line
from bot.engine.record import Record
from bot.matches import viewing
from bot.model.match import Match
from bot.model.request import Refusal
from bot.outbox.message import Message, small
from bot.render import Picture
from bot.runtime.render_pool import QueueFull
from bot.text.names import Names

_NO_SHIP_HAS_MOVED = 1  # A record with so many rounds holds only the set-up.


async def send_replay(answer: Answer, match_id: int) -> None:
    """Show the battle so far; or a battle that is over, with its seed and record."""
    answer.spend("replay")
    found = await viewing.find(answer.services, match_id)
    if found and found.mode.no_replay:
        raise Refusal(lambda t: t(found.mode.no_replay))
    if found and not found.started:
        raise _nothing_to_replay()
    if found and found.over:
        await _send_record(answer, found)
        return
    match, record = await viewing.record_so_far(answer.services, match_id)
    if len(record.rounds) <= _NO_SHIP_HAS_MOVED:
        raise _nothing_to_replay()
    picture = await _draw(answer, record, names_in(answer.t, match))
    await answer.show(Message().text(place_line(answer.t, match)).picture(picture))


async def _send_record(answer: Answer, match: Match) -> None:
    t, services = answer.t, answer.services
    ending = await viewing.ending(services, match)
    if ending is None:
        await answer.show(bare_ending(t, match, await viewing.revealed_seed(services, match), None))
        return
    record, names = ending.record, names_in(t, match)
    message = Message().text(small(place_line(t, match)), *ending_lines(t, match, ending.last_round))
    if len(record.rounds) > _NO_SHIP_HAS_MOVED:
        try:
            message.picture(await _draw(answer, record, names))
        except QueueFull:
            message.text(t("Too many replays are waiting to be drawn. Ask again in a moment for this one."))
    await attach_record(message.text(seed_line(t, record.seed)), match, record, names)
    await answer.show(message.add(row(review_button(t, match.id))))


async def _draw(answer: Answer, record: Record, names: Names) -> Picture | None:
    return await replay(answer.render_pool, answer.t, record, names, "asked_replays")


def _nothing_to_replay() -> Refusal:
    return Refusal(lambda t: t("No ship has moved yet, so there is nothing to replay."))
