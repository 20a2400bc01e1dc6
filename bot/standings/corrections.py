"""Follows a ruling on a duel that had ended into its results, and into the ladder of its season."""

from collections import Counter
from datetime import datetime
from itertools import dropwhile

from bot.model.match import Entrant, Match, UnreadableMatch
from bot.standings.counting import count_match, finish_of, place_by_battle, place_by_ruling
from bot.standings.points import UNKNOWN, Strength, points_of, with_points
from bot.standings.rated import why_unrated
from bot.standings.rating import rate
from bot.store import battles, ladders, matches, people, results, seasons
from bot.store.errors import if_readable
from bot.store.ladders import Rating
from bot.store.transaction import Transaction


async def correct(tx: Transaction, match_id: int, now: datetime) -> bool:
    """Count a duel as if its stored ruling had been its result. Returns whether that reached a ladder."""
    match, season = await _readable(tx, match_id), await results.season_of(tx, match_id)
    guild = match.venue.guild
    if season is None:  # It was called off, and so had no result until now.
        await count_match(tx, match, now)
        await results.save_scoring(tx, match)
        return False
    if guild is None or why_unrated(match):
        place_by_ruling(match)
        await _amend(tx, match)
        return False
    if not match.scoring.places:
        await _recover_scoring(tx, guild, season)
        match = await _readable(tx, match_id)
    place_by_ruling(match)
    if match.scoring.agreed_draw and match.outcome and match.outcome.winner is None:
        # The ruling gives back the battle's own draw, which may have been fought out.
        place_by_battle(match, await battles.record(tx, match_id))
    await _rate_again(tx, guild, season, match)
    return True


async def _rate_again(tx: Transaction, guild: int, season: int, corrected: Match) -> None:
    """Rate the duel again, and each later match of the season whose captains that has reached.

    Nothing ties the matches of someone forgotten together, so they are as strong in each as they were then.
    """
    reached: dict[int, Strength] = {}
    more_matches: Counter[int] = Counter()
    counted = await results.in_counted_order(tx, guild, season, corrected.id)
    for number in dropwhile(lambda number: number != corrected.id, counted):
        if number != corrected.id and reached.keys().isdisjoint(counted[number]):
            continue
        match = corrected if number == corrected.id else await _readable(tx, number)
        if why_unrated(match):
            continue
        for entrant in match.scoring.entrants:
            if entrant.user:
                entrant.strength = reached.setdefault(entrant.user, _strength_then(entrant, UNKNOWN))
                more_matches[entrant.user] -= entrant.change is not None
        moved = rate(match)
        reached |= moved
        more_matches.update(moved.keys())
        await _amend(tx, match)
    await _amend_ladder(tx, guild, season, reached, more_matches)


async def _amend(tx: Transaction, match: Match) -> None:
    await results.save_scoring(tx, match)
    finishes = {entrant.user: finish_of(match, entrant) for entrant in match.scoring.entrants if entrant.user}
    await results.amend(tx, match.id, finishes)


async def _amend_ladder(
    tx: Transaction, guild: int, season: int, strengths: dict[int, Strength], more_matches: Counter[int]
) -> None:
    if await seasons.closed_at(tx, guild, season):
        changes = {user: (points_of(strength), more_matches[user]) for user, strength in strengths.items()}
        await ladders.amend_closed(tx, guild, season, changes)
        return
    for user, strength in strengths.items():
        old = await ladders.rating(tx, guild, user)
        name = old.name if old else await people.member_name(tx, guild, user) or ""
        played = (old.matches if old else 0) + more_matches[user]
        await ladders.save_rating(tx, guild, Rating(user, name, *strength, played))


async def _recover_scoring(tx: Transaction, guild: int, season: int) -> None:
    """Give places and strengths to the season's matches from before database format 4, which kept neither.

    The strengths come from rating those matches again, from the season's first.
    """
    strengths: dict[int | None, Strength] = {}
    for number in await results.in_counted_order(tx, guild, season):
        match = await if_readable(_readable(tx, number))
        if match is None or match.scoring.places or why_unrated(match):
            continue
        if (record := await if_readable(battles.record(tx, number))) is None:
            continue
        place_by_battle(match, record)
        for entrant in match.scoring.entrants:
            entrant.strength = _strength_then(entrant, strengths.get(entrant.user, UNKNOWN))
        await results.save_scoring(tx, match)
        # Format 1 kept no entrants, and rated whoever held a seat at the end.
        match.scoring.entrants = match.scoring.entrants or [
            Entrant(
                user=x.user, first_ship=x.ship, starter=True, rounds_played=1, strength=strengths.get(x.user)
            )
            for x in match.seats
        ]
        strengths.update(rate(match).items())


def _strength_then(entrant: Entrant, guess: Strength) -> Strength:
    """Return the strength from which someone was rated. If it was not kept, hold a guess to their points."""
    if entrant.strength or entrant.points is None or entrant.change is None:
        return entrant.strength or guess
    return with_points(guess, entrant.points - entrant.change)


async def _readable(tx: Transaction, match_id: int) -> Match:
    match = await matches.find(tx, match_id)
    if match is None or match.unreadable:
        raise UnreadableMatch(match_id, "state")
    return match
