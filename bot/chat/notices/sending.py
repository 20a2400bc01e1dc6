"""Makes a notice into a message with the buttons that answer it, and takes those off once it is too late."""

from contextlib import suppress

from bot.chat.describe.results import own_points_line, result_lines, tournament_result_lines
from bot.chat.lobby.post import unseen_rules_answers
from bot.chat.notices.answers import answers_to
from bot.chat.notices.sentences import sentence
from bot.chat.sending import About, about_match
from bot.chat.ui.controls import (
    board_button,
    give_orders,
    rematch_button,
    replay_button,
    review_button,
)
from bot.chat.ui.names import names_in
from bot.engine.events import Fell
from bot.matches import viewing
from bot.matches.history import Scene
from bot.matches.lobby.invitations import Invited, RulesChanged
from bot.matches.lobby.seating import AllAnswered
from bot.matches.messages import (
    DeadlineNotice,
    Notice,
    RemoveButtons,
    question_closed,
    questions_to_close,
)
from bot.matches.play.offers import AskedWhileAway
from bot.matches.play.rounds import YouFell
from bot.matches.state import MatchResult
from bot.outbox.delivery import Delivery
from bot.outbox.errors import DISCORD_FAILED
from bot.outbox.message import Plain
from bot.store.errors import if_readable
from bot.text.names import in_round
from bot.text.narration import fall_line


async def compose_notice(about: About, notice: Notice) -> Plain | None:
    t, match, item = about.t, about.match, about.item
    text, answers = sentence(t, match, notice, item.actor), answers_to(t, match, notice.asks, item.actor)
    if isinstance(notice, Invited | RulesChanged | AllAnswered | AskedWhileAway) and not answers:
        return None  # It is settled by now.
    if isinstance(notice, RulesChanged):
        answers = unseen_rules_answers(t, match)
    if not (item.reader and match.battle):
        return about.addressed(text, *answers)
    # Someone who is told by DM does not have the channel's posts before them, so they get more.
    match notice:
        case MatchResult(ship=ship):
            return await _result(about, ship, item.reader)
        case YouFell():
            text = await _fall(about, notice, text)
        case DeadlineNotice(deadline=deadline) if deadline and match.under_way:
            answers = [give_orders(t, match.id, match.round)]
    return about.addressed(text, *answers, board_button(t, match.id))


async def remove_buttons(delivery: Delivery, _: RemoveButtons) -> None:
    services, match = delivery.services, (await about_match(delivery)).match
    for asked in await questions_to_close(services, match):
        with suppress(*DISCORD_FAILED):  # A tap on them is refused anyway.
            await delivery.message(asked.channel, asked.message).edit(view=None)
        await question_closed(services, match.id, asked)


async def _result(about: About, ship: str, reader: int) -> Plain:
    t, match = about.t, about.match
    last = await _scene_before(about, match.round + 1) if match.status == "finished" else None
    lines = [*result_lines(t, match, ship, last, reader), *tournament_result_lines(t, match, ship)]
    lines += filter(None, [own_points_line(t, match, reader)])
    # A replaced captain cannot call a rematch.
    again = [rematch_button(t, match.id)] if match.seat_of(reader) and not match.mode.no_rematch else []
    return about.addressed("\n".join(lines), *again, review_button(t, match.id), replay_button(t, match.id))


async def _fall(about: About, notice: YouFell, text: str) -> str:
    """Add to the news of a fall what caused it, and what comes next."""
    t, last = about.t, await _scene_before(about, notice.round)
    for event in last.events if last else ():
        if isinstance(event, Fell) and event.ship == notice.ship:
            text += f"\n{fall_line(t, event, in_round(names_in(t, about.match), notice.round - 1))}."
    return f"{text}\n{t('The battle goes on, and I will tell you how it ends.')}"


async def _scene_before(about: About, round: int) -> Scene | None:
    """Return a scene, or None if it cannot be read: the news goes out without it."""
    return await if_readable(viewing.scene_before(about.services, about.match.id, round))
