"""The lines that open every panel: its round, ship, match and deadline."""

from discord.utils import format_dt

from bot.chat.ui.message import small
from bot.chat.ui.places import place_line
from bot.matches.play.attendance import open_deadline
from bot.matches.play.orders import PanelState
from bot.model.match import Match
from bot.text.catalogue import Words
from bot.text.names import plain, ship_name


def head_lines(t: Words, state: PanelState, *, linked: bool = False) -> list[str]:
    """Return the title and the line under it, which with `linked` also leads to the post."""
    match = state.match
    deadline = open_deadline(match)
    due = t("due {due}", due=format_dt(deadline, "R")) if deadline else t("paused") if match.pause else ""
    what = t("Round {round}", round=match.round) if match.round else t("Place your crew")
    facts = [place_line(t, match), due, *([post_link(state, t("post"))] if linked else [])]
    return [title(t, match, state.seat.ship, what), small(" · ".join(filter(None, facts)))]


def title(t: Words, match: Match, ship_id: str, what: str) -> str:
    return f"### {what} · {ship_id} {plain(ship_name(t, match.names, ship_id))}"


def post_link(state: PanelState, label: str) -> str:
    """Link the label to the post that opened this round, or to its channel if that is still on its way."""
    match, post = state.match, state.post
    server = f"https://discord.com/channels/{match.guild or '@me'}"
    if post:
        return f"[{label}]({server}/{post.channel}/{post.message})"
    return f"[{label}]({server}/{match.channel})" if match.channel else label
