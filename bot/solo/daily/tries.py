"""A person's tries at the daily battle: starting one, ending it, and scoring the one that counts."""

import logging
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from bot.matches import state, viewing
from bot.matches.reviewing import review_of
from bot.matches.unit_of_work import load
from bot.matches.work import MatchWork
from bot.model.match import Match, Solo, Venue
from bot.model.modes import DAILY_ROUNDS
from bot.model.request import Player, Refusal
from bot.model.review import Review
from bot.runtime.services import Services
from bot.solo import battles
from bot.solo.battles import Referee
from bot.solo.daily.dates import date_in, moment_in, zone_of
from bot.solo.daily.duels import Duel, duel_of, seeds_of
from bot.store import daily, downtime, matches, people
from bot.store.daily import Try
from bot.store.transaction import Transaction
from bot.text.names import tidy

log = logging.getLogger(__name__)

DAY = timedelta(days=1)
KEPT_FOR = 30 * DAY  # A date's duel and scores are deleted so long after it.


@dataclass(frozen=True)
class Standing:
    """Where a person stands with the daily battle just now."""

    today: date
    next_at: datetime  # Their next date begins then.
    done: bool  # They have finished today's.
    streak: int
    unfinished: date | None  # It is yesterday, if that try is still open.
    last_venue: Venue | None


def day_of(match: Match) -> date:
    assert match.solo
    return date.fromordinal(match.solo.number)


def counts(match: Match) -> bool:
    return match.solo is not None and match.solo.kind == "daily"


def rounds_flown(match: Match) -> int:
    return match.scoring.entrants[0].rounds


def flown_out(match: Match) -> bool:
    """Whether all its rounds were played, or the duel was decided sooner."""
    return match.outcome is not None or rounds_flown(match) >= DAILY_ROUNDS


async def _judge(work: MatchWork) -> None:
    if flown_out(work.match) and not work.match.over:
        await state.end(work)


REFEREE = Referee(_judge)


async def standing(services: Services, user: int, guild: int | None) -> Standing:
    async with services.db.read() as tx:
        zone = await zone_of(tx, user, guild)
        today = date_in(zone, services.now())
        latest, before = [await daily.try_of(tx, user, day) for day in (today, today - DAY)]
        left = await matches.find(tx, before.match) if before and before.score is None else None
        venue = await daily.last_venue(tx, user, today)
    scored = [each for each in (latest, before) if each and each.score is not None]
    return Standing(
        today,
        moment_in(zone, today + DAY),
        latest in scored,
        scored[0].streak if scored else 0,
        today - DAY if left and left.under_way else None,
        venue,
    )


async def open_counted(services: Services, player: Player, venue: Venue, day: date | None = None) -> Match:
    """Return the try that counts for today, and start it if there is none. `day` names one that was begun.

    A try that is played from a server's channel stands in that server's tables.
    """
    duel = None
    if day is None:
        day = (await standing(services, player.id, venue.guild)).today
        duel = await duel_of(services, day)
    async with services.transaction() as tx:
        if first := await daily.try_of(tx, player.id, day):
            match = await load(tx, first.match)
        elif await daily.tried_before_forgotten(tx, player.id, day):
            raise Refusal(
                lambda t: t(
                    "You had your try at this battle before you were forgotten. Tomorrow brings a new one."
                )
            )
        elif duel:
            match = await _start(services, tx, player, Solo(kind="daily", number=day.toordinal()), duel)
            await daily.begin_try(tx, player.id, day, match.id)
        else:
            raise no_such_try()
        if not match.over:
            await enter(tx, player, day, venue, services.now())
    return match


async def open_again(services: Services, player: Player, day: date) -> Match:
    """Return a later try at a date's duel, which counts for nothing. An open one is taken up again."""
    await scored_try(services, player.id, day)
    solo, duel = Solo(kind="daily_again", number=day.toordinal()), await duel_of(services, day)
    async with services.transaction() as tx:
        begun = [match for match in await matches.self_paced_of(tx, player.id) if match.solo == solo]
        return begun[0] if begun else await _start(services, tx, player, solo, duel)


async def enter(tx: Transaction, player: Player, day: date, venue: Venue, now: datetime) -> None:
    """Show a person's try in the tables of the venue's server, if it has one."""
    if venue.guild:
        await people.add_member(tx, venue.guild, player.id, tidy(player.name))
        await daily.enter(tx, player.id, day, venue, now)


async def find_try(services: Services, user: int, day: date) -> Try | None:
    async with services.db.read() as tx:
        return await daily.try_of(tx, user, day)


async def scored_try(services: Services, user: int, day: date) -> Try:
    """Return the person's counted try at a date, or refuse if they have no score for it."""
    found = await find_try(services, user, day)
    if found is None or found.score is None:
        raise no_such_try()
    return found


def no_such_try() -> Refusal:
    return Refusal(
        lambda t: t("I have no score of yours for that day. `/airship daily` opens today's battle.")
    )


def accuracies(review: Review, ship: str) -> tuple[int, list[int]]:
    """Return a ship's score, and the accuracy of each of its rounds."""
    rounds = [round(each.accuracy[ship]) for each in review.rounds if each.accuracy]
    return round(review.captains[ship].accuracy or 0), rounds


async def score(services: Services, match: Match) -> None:
    """Store the score of a try that counts and was flown out. One that is stored never changes."""
    if counts(match) and flown_out(match):
        review = (await review_of(services, match.id)).review
        for seat in match.captains():
            async with services.transaction() as tx:
                await daily.save_score(tx, seat.user or 0, day_of(match), *accuracies(review, seat.ship))


async def catch_up(services: Services) -> None:
    """Delete the dates that are too old, and score each try that a crash has left without its score."""
    async with services.db.read() as tx:
        if not await daily.in_use(tx):
            return
    async with services.transaction() as tx:
        now = await downtime.surely_reached(tx, services.now())
        await daily.delete_before(tx, (now - KEPT_FOR).date())
        unscored = await daily.unscored(tx)
    for each in unscored:
        try:
            await score(services, await viewing.match(services, each.match))
        except Exception as error:  # Nothing that goes wrong here may cost the backup that follows.
            log.warning("The daily battle in match %d has no score yet: %r", each.match, error)


async def _start(services: Services, tx: Transaction, player: Player, solo: Solo, duel: Duel) -> Match:
    seeds = await seeds_of(services, tx, date.fromordinal(solo.number))
    return await battles.start_from(
        services, tx, player, solo, duel.options, duel.setup, duel.before, duel.ship, seeds
    )
