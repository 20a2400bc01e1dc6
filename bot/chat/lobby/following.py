"""Following a match that one does not play in."""

from bot.chat.lobby.line import opponents, status_text
from bot.chat.posts.notices import addressed
from bot.chat.ui.answering import Answer, Handler
from bot.chat.ui.controls import Button, Control, board_button, button, replay_button
from bot.chat.ui.message import Plain
from bot.chat.ui.places import match_name
from bot.matches.lobby import listing
from bot.model.match import Match
from bot.text.catalogue import Words


def followed_news(t: Words, match: Match, round: int) -> Plain | None:
    """Tell a follower that a round has opened, or the result. None if the match has moved on since."""
    if round != match.round:
        return None
    text = f"🔭 {match_name(t, match)} · {status_text(t, match)}\n{opponents(t, match)}"
    if match.over:
        return addressed(t, match, text, None, replay_button(t, match.id))
    return addressed(t, match, text, None, board_button(t, match.id), _stop(t, match.id))


def _stop(t: Words, match_id: int) -> Button:
    return button(t("Stop following"), Control("unfollow", match_id))


async def _unfollow(answer: Answer, control: Control) -> None:
    await listing.unfollow(answer.services, control.match, answer.player.id)
    await answer.say(answer.t("You no longer follow this match."))


FOLLOW_TAPS: dict[str, Handler] = {"unfollow": _unfollow}
