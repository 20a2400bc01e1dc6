"""The lines that open every panel: its round, ship, match and deadline."""

from discord.utils import format_dt

from bot.chat.panel.lesson import lesson_head, lesson_of
from bot.chat.ui.message import small
from bot.chat.ui.places import against, linked_name, match_name
from bot.matches.play.attendance import open_deadline
from bot.matches.play.orders import PanelState
from bot.text.catalogue import Words
from bot.text.names import plain, ship_name


def head_lines(t: Words, state: PanelState) -> list[str]:
    """Return the title, and under it the match, linked to its post, and the deadline."""
    match = state.match
    if lesson := lesson_of(match):
        return lesson_head(t, lesson, match.round)
    deadline = open_deadline(match)
    due = t("due {due}", due=format_dt(deadline, "R")) if deadline else t("paused") if match.pause else ""
    what = t("Round {round}", round=match.round) if match.round else t("Place your crew")
    which = match_link(t, state) + against(t, match, state.seat)
    return [title(t, state, what), small(" · ".join(filter(None, [which, due])))]


def title(t: Words, state: PanelState, what: str) -> str:
    ship_id = state.seat.ship
    return f"### {what} · {ship_id} {plain(ship_name(t, state.match.names, ship_id))}"


def match_link(t: Words, state: PanelState) -> str:
    """Link the match's name to the post that opened this round, or to its channel until that is sent."""
    match, post, name = state.match, state.post, match_name(t, state.match)
    server = f"https://discord.com/channels/{match.guild or '@me'}"
    if post:
        return f"[{name}]({server}/{post.channel}/{post.message})"
    return linked_name(t, match)
