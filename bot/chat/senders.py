"""The table from an item's kind to what composes and sends it, and what to do if that fails for good."""

import logging
from typing import Any

from bot.chat.daily.sharing import send_share
from bot.chat.daily.tables import send_daily_post
from bot.chat.lobby.thread_titles import rename_thread
from bot.chat.lobby.threads import add_to_thread, make_thread
from bot.chat.members import call_roll, tell_follower
from bot.chat.notices.sending import compose_notice, remove_buttons
from bot.chat.panel.sending import compose_panel, compose_reminder, redraw_panel
from bot.chat.posts.sending import refresh_post, send_last_post, send_post
from bot.chat.probing import send_probe
from bot.chat.sending import Sender, composed_by
from bot.chat.standings.taps import send_podium
from bot.chat.tournament.sending import keep_tournament_post, send_tournament_notice
from bot.matches.forgetting import RenameThread
from bot.matches.messages import (
    AddToThread,
    Followed,
    LastPost,
    MakeThread,
    Notice,
    Panel,
    Post,
    Redraw,
    Refresh,
    Reminder,
    RemoveButtons,
    RollCall,
)
from bot.matches.timing.auto_pause import halt
from bot.model.request import Refusal
from bot.outbox.delivery import Delivery
from bot.outbox.errors import blocked
from bot.runtime.services import Services
from bot.solo.daily.posts import DailyPost
from bot.solo.daily.tables import DailyShare
from bot.standings.ladder import Podium
from bot.store.outbox import OutboxItem
from bot.store.posts import SentMessage
from bot.store.probes import Probe
from bot.tournaments.moderation import cancel_in_lost_channel
from bot.tournaments.work import TournamentNotice, TournamentPost

log = logging.getLogger(__name__)

# A kind that is not listed is sent as its nearest base class is.
SENDERS: dict[type, Sender[Any]] = {
    Post: send_post,
    Refresh: refresh_post,
    LastPost: send_last_post,
    Panel: composed_by(compose_panel),
    Redraw: redraw_panel,
    Reminder: composed_by(compose_reminder),
    Notice: composed_by(compose_notice),
    RemoveButtons: remove_buttons,
    Followed: tell_follower,
    MakeThread: make_thread,
    AddToThread: add_to_thread,
    RenameThread: rename_thread,
    RollCall: call_roll,
    Probe: send_probe,
    TournamentPost: keep_tournament_post,
    TournamentNotice: send_tournament_notice,
    Podium: send_podium,
    DailyPost: send_daily_post,
    DailyShare: send_share,
}


async def send(delivery: Delivery) -> SentMessage | None:
    content = delivery.item.content
    return await next(SENDERS[kind] for kind in type(content).mro() if kind in SENDERS)(delivery, content)


async def undeliverable(services: Services, item: OutboxItem, error: Exception) -> None:
    """Pause the match whose item cannot be sent. Any other item is dropped."""
    why = blocked(error)
    if why or isinstance(error, Refusal):
        log.warning("The %s cannot be sent: %s", item, error)
    else:
        log.error("The %s could not be sent", item, exc_info=error)
    if why == "channel_gone":
        await cancel_in_lost_channel(services, item.to.address)
    await halt(services, item.match or 0, why or "fault", item)
