"""Whether a match is rated, and why not. The rule stands here alone."""

from datetime import datetime, timedelta

from bot.engine.record import Record
from bot.model.match import Match, Unrated
from bot.store import matches
from bot.store.transaction import Transaction

MATCHES_A_DAY = 3  # The same captains get at most so many rated matches.
_DAY = timedelta(hours=24)


def why_unrated(match: Match) -> Unrated | None:
    """Return why a match is not rated, or None if it is. A lobby is judged as if it started now."""
    if match.options.scenario.mission:
        return "mission"
    if match.scoring.unrated:
        return match.scoring.unrated
    if match.options.scenario_attached:
        return "scenario"
    if match.options.unrated:
        return "chosen"
    # Once a match has started, the AI taking a ship over changes nothing.
    if not match.started and any(seat.ai for seat in match.seats):
        return "ai"
    if match.status != "cancelled":
        return None
    return "unfinished" if match.settled_unfought else "cancelled"


async def rule_at_start(tx: Transaction, match: Match, now: datetime) -> None:
    """Settle whether a match is rated. Call it once, just before the match starts."""
    match.scoring.unrated = why_unrated(match)
    if match.scoring.unrated is None and await _at_daily_limit(tx, match, now):
        match.scoring.unrated = "daily_limit"


def rule_at_end(match: Match, record: Record) -> None:
    """Unrate a match that has ended before round 1 was played."""
    if not (match.scoring.unrated or any(played.orders for played in record.rounds)):
        match.scoring.unrated = "too_short"


async def _at_daily_limit(tx: Transaction, match: Match, now: datetime) -> bool:
    """Whether this match's captains already have all the rated matches that a day allows.

    Those under way count beside those of the last 24 hours, so that the answer given at the start holds.
    """
    starters = {seat.user for seat in match.captains() if seat.user}
    together = 0
    for other in await matches.recent_with(tx, match.venue.guild, starters, now - _DAY):
        if why_unrated(other) is None:
            theirs = [entrant.user for entrant in other.scoring.entrants if entrant.starter]
            # A forgotten captain counts as any of ours, since forgetting must not lift the limit.
            together += len(theirs) == len(starters) and {*filter(None, theirs)} <= starters
    return together >= MATCHES_A_DAY
