"""Whether a match is rated, and why not. The rule stands here alone."""

from contextlib import suppress
from datetime import datetime, timedelta

from bot.engine.record import Record
from bot.model.match import Match, Unrated
from bot.store import entrants, matches
from bot.store.errors import CorruptMatch
from bot.store.transaction import Transaction

MATCHES_A_DAY = 3  # rated ones, among the same captains
_DAY = timedelta(hours=24)


def why_unrated(match: Match) -> Unrated | None:
    """Return why a match is not rated, or None if it is. A lobby is judged as if it started now."""
    if match.practice:
        return "practice"
    if match.options.scenario_attached:
        return "scenario"
    if match.options.unrated:
        return "chosen"
    if not match.entrants and (match.had_ai or any(seat.ai for seat in match.seats)):
        return "ai"  # once a match has started, the AI taking a ship over changes nothing
    if match.ruled_unrated or match.status != "cancelled":
        return match.ruled_unrated
    return "unfinished" if match.settled_unfought else "cancelled"


async def rule_at_start(tx: Transaction, match: Match, now: datetime) -> None:
    """Settle whether a match is rated. Call it once, before the match has entrants."""
    match.ruled_unrated = why_unrated(match)
    if match.ruled_unrated is None and await _at_daily_limit(tx, match, now):
        match.ruled_unrated = "daily_limit"


def rule_at_end(match: Match, record: Record) -> None:
    """Unrate a match that has ended before round 1 was played."""
    if not (match.ruled_unrated or any(played.orders for played in record.rounds)):
        match.ruled_unrated = "too_short"


async def _at_daily_limit(tx: Transaction, match: Match, now: datetime) -> bool:
    """Whether this match's captains already have all the rated matches that a day allows.

    Those under way count beside those of the last 24 hours, so that the answer given at the start holds.
    """
    starters = {seat.user for seat in match.captains() if seat.user}
    together = 0
    for number in await entrants.recent_matches(tx, match.guild, starters, now - _DAY):
        with suppress(CorruptMatch):
            other = await matches.load(tx, number)
            if other and why_unrated(other) is None:
                theirs = [entrant.user for entrant in other.entrants if entrant.starter]
                # A forgotten captain may be any of ours, or forgetting would lift the limit.
                together += len(theirs) == len(starters) and {*filter(None, theirs)} <= starters
    return together >= MATCHES_A_DAY
