"""The table from an item's kind to what composes and sends it, and what to do if that fails for good."""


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
    RollCall: call_roll,
    TournamentPost: keep_tournament_post,
    TournamentNotice: send_tournament_notice,
    Podium: send_podium,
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
