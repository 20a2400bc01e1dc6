"""What one captain is told by DM, or else by a mention: a fall, the result, a change to their match."""

from bot.chat.posts.arrangements import arrangement_buttons
from bot.chat.posts.notices import addressed, announcement, names_in
from bot.chat.standings.points import own_points_line
from bot.chat.tournament.duels import tournament_result_lines, unfought_verdict
from bot.chat.ui.controls import (
    board_button,
    give_orders,
    rematch_button,
    replay_button,
)
from bot.chat.ui.message import Message, Plain, small
from bot.chat.ui.places import against, match_name
from bot.engine.events import Ended, Fell
from bot.matches.play.history import Scene
from bot.model.match import Header, Match, Seat
from bot.model.notice import Notice
from bot.text.catalogue import Words
from bot.text.epilogue import verdict_of
from bot.text.headlines import fall_line


def personal_notice(
    t: Words,
    match: Header,
    notice: Notice,
    last: Scene | None,
    *,
    user: int,
    actor: int | None,
    mention: int | None,
) -> Plain:
    """Put a notice for one captain into words. `last` is the round that a fall or a result came of.

    It is for their DM, or with `mention` for the channel.
    """
    names = names_in(t, match)
    lines = [announcement(t, match, names, notice, actor).content]
    controls = list(arrangement_buttons(t, match, notice, actor or mention))
    if isinstance(match, Match) and match.start:
        controls.append(board_button(t, match.id))
    if notice.what == "result" and isinstance(match, Match) and notice.ship:
        lines = result_lines(t, match, notice.ship, last)
        lines += tournament_result_lines(t, match, notice.ship)
        lines += filter(None, [own_points_line(t, match, user)])
        # A replaced captain cannot call a rematch, and a tournament arranges its own duels.
        again = [rematch_button(t, match.id)] if match.seat_of(user) and not match.tournament else []
        controls = [*again, replay_button(t, match.id)]
    elif notice.what == "you_fell":
        falls = [x for x in last.events if isinstance(x, Fell) and x.ship == notice.ship] if last else []
        if falls:
            lines = ["💥 " + t("Your ship has fallen."), f"{fall_line(t, falls[0], names)}."]
        lines.append(t("The battle goes on, and I will tell you how it ends."))
    elif notice.deadline and match.under_way:
        controls.insert(0, give_orders(t, match.id, match.round))
    return addressed(t, match, "\n".join(lines), mention, *controls)


def result_lines(t: Words, match: Match, ship_id: str, last: Scene | None) -> list[str]:
    """Say how the match ended for this ship's captain, and then why."""
    outcome, name = match.sky.outcome, match_name(t, match)
    unfought = unfought_verdict(t, match, names_in(t, match))
    if outcome is None and unfought:
        return ["🏁 " + t("{match} is over.", match=name), unfought]
    if outcome is None:
        return ["🏳️ " + t("{match}: called off, and nobody wins.", match=name)]
    if outcome.winner is None:
        lead = "🤝 " + t("A draw! {match} is over.", match=name)
    elif outcome.winner == match.sky.ship(ship_id).team:
        lead = "🏆 " + t("You win! {match} is over.", match=name)
    else:
        lead = "🏁 " + t("You lose this time. {match} is over.", match=name)
    ended = next((event for event in last.events if isinstance(event, Ended)), None) if last else None
    if not (last and ended):
        return [lead]
    return [lead, unfought or verdict_of(t, ended, last.sky, last.events, names_in(t, match))]


def push_line(t: Words, match: Match, seat: Seat) -> str:
    """Return what a lock screen shows when a round's panel arrives."""
    name = match_name(t, match) + against(t, match, seat)
    if seat.ready and not match.round:
        return "🧭 " + t("{match} begins. Your crew is placed.", match=name)
    if not match.round:
        return "🧭 " + t("{match} begins: place your crew.", match=name)
    return "🧭 " + t("{match}, round {round}: your orders, captain.", match=name, round=match.round)


def past_panel(t: Words, match: Header, round: int) -> Message:
    """Return what is left of a panel that takes no more orders."""
    stage = t("Round {round}", round=round) if round else t.within("epilogue", "Set-up")
    return Message().text(small(f"{match_name(t, match)} · {stage} · {t.within('panel', 'closed')}"))
