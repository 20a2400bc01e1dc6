"""Takes the matches up again after a restore, and turns away taps on messages from before it."""

import logging
from datetime import timedelta

from bot.engine.dice import commitment
from bot.matches import state
from bot.matches.deadlines import round_deadline
from bot.matches.messages import DeadlineNotice, MakeThread, Notice, Panel, Post, Refresh, Reminder
from bot.matches.unit_of_work import unit_of_work_in
from bot.matches.work import MatchWork
from bot.model.match import Match
from bot.model.request import Refusal
from bot.runtime.services import Services
from bot.store import battles, matches, metadata, outbox, probes, restoring, tournaments
from bot.store.outbox import OutboxItem
from bot.store.transaction import Transaction

log = logging.getLogger(__name__)


class Restored(Notice):
    """The match is back where a backup left it."""

    round: int | None = None  # It is None for a lobby.
    commitment: str | None = None  # The SHA-256 of the dice's new seed.


async def resume_if_restored(services: Services) -> None:
    """If the database was restored, reseal and announce every open match, all or none.

    Call it at the start: after the downtime is counted, and before any round can be played.
    """
    async with services.db.write() as tx:
        if await metadata.get(tx, "restored"):
            await _resume_all(services, tx)
        services.restored_at = await metadata.moment(tx, "restored_at")


async def look_for_snapshot(services: Services) -> None:
    """Have Discord asked whether the data has gone back in time. Each match waits for its own answers.

    A large bot asks about most places only when it next has something to play or to send there.
    """
    async with services.db.write() as tx:
        probe = await probes.as_of_now(tx)
        if probe.newest_message:
            services.unprobed = dict.fromkeys(await probes.places_in_use(tx), probe) | services.unprobed
            for place in await probes.likeliest_witnesses(tx):
                await services.probe(tx, place, "connected")


async def resume_after_snapshot(services: Services, probe: OutboxItem) -> None:
    """Treat the database as restored, since this probe has found messages that it has not heard of."""
    async with services.transaction() as tx:
        if await outbox.contains(tx, probe):  # If not, another probe has found them first.
            services.unprobed.clear()
            await restoring.leave_the_past(tx, {})
            await _resume_all(services, tx)
            services.restored_at = await metadata.moment(tx, "restored_at")


async def date_numbers(services: Services, interaction_id: int) -> None:
    """Note Discord's time at the first interaction after connecting, before it can begin a game."""
    async with services.db.write() as tx:
        await restoring.date_numbers(tx, interaction_id)


async def refuse_if_older_than_match(services: Services, match_id: int, user: int, written: int) -> None:
    """Refuse a tap on a message that is older than the match. `written` is its time as an id of Discord's."""
    async with services.db.read() as tx:
        if not await restoring.is_younger(tx, "matches", match_id, written):
            return
        match = await matches.find(tx, match_id)
        # One message shows one self-paced battle after another, and Discord may not date a tap's edit.
        if not (match and match.mode.self_paced and match.seat_of(user)):
            raise _match_lost()


async def refuse_if_older_than_tournament(services: Services, number: int, written: int) -> None:
    async with services.db.read() as tx:
        if await restoring.is_younger(tx, "tournaments", number, written):
            raise from_before_restore()


def refuse_if_from_before(services: Services, match: Match | None, age: timedelta) -> None:
    """Refuse a tap on a message that was last written `age` ago, if that was before the last restore.

    It may show orders and a position that have been undone, even once its round has come round again.
    """
    if not restored_within(services, age):
        return
    if match is None:
        raise _match_lost()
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


def _match_lost() -> Refusal:
    return Refusal(lambda t: t("That match was lost when I was restored from a backup. I am sorry."))


async def _resume_all(services: Services, tx: Transaction) -> None:
    live = [match for match in await matches.live_or_due(tx) if not match.over]
    for match in live:
        await _resume_match(services, tx, match)
    await tournaments.mark_restored(tx, services.now())
    await metadata.remove(tx, "restored")
    await metadata.put(tx, "restored_at", services.now().isoformat())
    log.info("The database is a restored one. Open matches taken up again: %d", len(live))


async def _resume_match(services: Services, tx: Transaction, match: Match) -> None:
    # The old seed may have been published, and both its dice and the AI's next orders have been seen.
    seeds = battles.Seeds(dice=services.new_seed(), ai=services.new_seed())
    if match.under_way:
        await battles.reseal(tx, match.id, match.round, seeds)
    if match.unreadable:  # It is paused when it falls due, as without a restore.
        return
    async with unit_of_work_in(services, tx, match, credit=not match.started) as work:
        if match.started:
            await _replay_round(work, commitment(seeds.dice))
        else:
            await work.announce(Restored())
            await work.refresh()


async def _replay_round(work: MatchWork, new_commitment: str) -> None:
    """Announce the restore, and show the open round again with its whole time."""
    match, round, timing = work.match, work.match.round, work.match.timing
    # What waited for the channel may have been sent since, to any that the match had moved to. And old news
    # of a seed or a deadline is no longer true.
    await outbox.drop_kinds(work.tx, match.id, "channel", (Post, Notice))
    await outbox.drop_kinds(work.tx, match.id, "user", (Restored, DeadlineNotice))
    if await outbox.is_queued(work.tx, match.id, MakeThread()):  # It is queued anew, ahead of the posts.
        await outbox.drop(work.tx, match.id, MakeThread())
        await work.announce(MakeThread())
    await work.announce(Restored(round=round, commitment=new_commitment))
    await work.repeat(Restored(round=round), match.humans_aloft())
    # Offers lapse, since the buttons that would answer them are on messages from before the restore.
    for seat in match.seats:
        seat.handover = None
    await work.end_offer()
    # The deadline is put off before the downtime is credited, so that its notice names the final one.
    whole_round = round_deadline(match.options, work.now)
    if match.status == "running":
        timing.deadline = max(timing.deadline, whole_round - timedelta(seconds=timing.owed))
    await state.credit_downtime(work)
    if match.status == "running":
        await state.set_deadline(work, max(timing.deadline, whole_round))
    await outbox.drop(work.tx, match.id, *(kind(round=round) for kind in (Post, Refresh, Panel, Reminder)))
    await work.post()
    for seat in match.humans_aloft():
        await work.send_to(seat.user or 0, Panel(round=round))
