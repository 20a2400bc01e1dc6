"""Remembers each person's most stars in each shipped mission."""

from bot.engine.record import Record, falls
from bot.model.match import Match
from bot.standings.rating import may_gain, team_of
from bot.store import people
from bot.store.transaction import Transaction


async def keep_stars(tx: Transaction, match: Match, record: Record) -> None:
    """Give a mission's stars to each captain who gave orders in half their rounds, and did not concede."""
    if (key := match.options.mission) is None:
        return
    conceded = {ship for ship, (_, fell) in falls(record).items() if fell.cause == "conceded"}
    for entrant in match.scoring.entrants:
        if entrant.user and may_gain(entrant) and entrant.first_ship not in conceded:
            earned = sum(match.options.scenario.stars.earned(match.sky, team_of(match, entrant)))
            best = (await people.load(tx, entrant.user)).stars
            if earned > best.get(key, 0):
                await people.update(tx, entrant.user, create=False, stars=best | {key: earned})
