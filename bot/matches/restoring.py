"""Takes the matches up again after a restore, and turns away taps on messages from before it."""

import logging
from datetime import timedelta

from bot.engine.dice import commitment
from bot.matches.refusal import Refusal
from bot.matches.services import Services
from bot.matches.timing.deadlines import round_deadline
from bot.matches.unit_of_work import UnitOfWork, load, unit_of_work_in
from bot.model.match import Header
from bot.model.notice import Notice
from bot.store import battles, matches, metadata, outbox
from bot.store.errors import CorruptMatch
from bot.store.transaction import Transaction

log = logging.getLogger(__name__)


async def resume_if_restored(services: Services) -> None:
    """If the database was restored, reseal and announce every open match, all or none.

    Call it at the start: after the downtime is counted, and before any round can be played.
    """
    async with services.db.write() as tx:
        if await metadata.get(tx, "restored"):
            live = await matches.live(tx)
            for header in live:
                await _resume_match(services, tx, header)
            await metadata.remove(tx, "restored")
            await metadata.put(tx, "restored_at", services.now().isoformat())
            log.info("The database is a restored one. Open matches taken up again: %d", len(live))
        services.restored_at = await metadata.moment(tx, "restored_at")


def refuse_if_from_before(services: Services, match: Header | None, age: timedelta) -> None:
    """Refuse a tap on a message that was last written `age` ago, if that was before the last restore.

    It may show orders and a position that have been undone, even once its round has come round again.
    """
    if not restored_within(services, age):
        return
    if match is None:
        raise Refusal(lambda t: t("That match was lost when I was restored from a backup. I am sorry."))
    if match.under_way:
        raise from_before_restore(orders_for=match.id)


def restored_within(services: Services, age: timedelta) -> bool:
    now, restored_at = services.now(), services.restored_at
    return restored_at is not None and now - age < restored_at <= now


def from_before_restore(orders_for: int | None = None) -> Refusal:
    return Refusal(
        lambda t: t("That message is from before I was restored from a backup, so it changed nothing."),
        orders_for=orders_for,
    )


async def _resume_match(services: Services, tx: Transaction, header: Header) -> None:
    # The old seed may have been published, and both its dice and the AI's next orders have been seen.
    seeds = battles.Seeds(dice=services.new_seed(), ai=services.new_seed())
    if header.under_way:
        await battles.reseal(tx, header.id, header.round, seeds)
    try:
        match = await load(tx, header.id)
    except CorruptMatch as error:  # it is paused when it falls due, as without a restore
        log.warning("Not announced as restored: %s", error)
        return
    if not match.under_way:
        async with unit_of_work_in(services, tx, match) as work:
            await work.announce(Notice(what="restored"))
            await work.refresh()
        return

    # These lapse, since the buttons that would answer them are on messages from before the restore.
    match.offer = None
    for seat in match.seats:
        seat.invitation = None
    notice = Notice(what="restored", round=match.round, commitment=commitment(seeds.dice))
    await _announce(UnitOfWork(tx, match, services.now()), notice)
    # A whole round to look again. Set first, so that the notice of time given back names the right deadline.
    whole_round = round_deadline(match.options, services.now())
    if match.status == "running":
        match.deadline = max(match.deadline, whole_round - timedelta(seconds=match.owed))
    async with unit_of_work_in(services, tx, match) as work:
        if match.status == "running":
            await work.set_deadline(max(match.deadline, whole_round))
        await outbox.drop_round(tx, match.id, match.round)
        await work.send("post")
        for user in _captains_aloft(work):
            await work.send_to(user, "panel")


async def _announce(work: UnitOfWork, notice: Notice) -> None:
    await work.announce(notice)
    if not work.match.practice:  # whose notices go to the DM already
        for user in _captains_aloft(work):
            await work.tell(user, notice.model_copy(update={"commitment": None}))


def _captains_aloft(work: UnitOfWork) -> list[int]:
    return [seat.user for seat in work.match.humans_aloft() if seat.user]
