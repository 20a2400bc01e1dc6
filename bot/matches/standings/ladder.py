"""People's records, and each server's ladder."""

from dataclasses import dataclass

from openskill.models import PlackettLuce

from bot.engine.ending import standing
from bot.engine.record import Record, falls, luck
from bot.matches.services import Services
from bot.matches.unit_of_work import UnitOfWork
from bot.store import battles, results
from bot.store.results import Career, Rating, Result, Tally

_MODEL = PlackettLuce()


@dataclass(frozen=True)
class Stats:
    career: Career
    ladder: list[Rating]  # best first


def points(rating: Rating) -> int:
    """Openskill's cautious estimate, scaled so that a newcomer has 1000."""
    return round(1000 + 40 * _MODEL.rating(rating.mu, rating.sigma).ordinal())


async def stats(services: Services, user: int, guild: int | None) -> Stats:
    async with services.db.read() as tx:
        ladder = await results.ratings(tx, guild) if guild else []
        return Stats(await results.career(tx, user, guild), sorted(ladder, key=points, reverse=True))


async def count_match(work: UnitOfWork) -> None:
    """Runs in the transaction that finishes the match, and so exactly once."""
    match = work.match
    record = await battles.record(work.tx, match.id)
    places = _places(record)
    for seat in match.seats:
        if seat.user:
            first = places[match.sky.ship(seat.ship).team] == 0
            result: Result = "lost" if not first else "won" if [*places.values()].count(0) == 1 else "drawn"
            guns = luck(record, seat.ship)
            tally = Tally(guns.shots, guns.hits, guns.expected_hits, seat.rounds, seat.rounds_taken_part)
            await results.add(work.tx, match.id, seat.user, match.guild, result, tally)
    if match.guild and not match.had_ai:
        await _rate(work, match.guild, places)


def _places(record: Record) -> dict[str, int]:
    """For each team, how many did better: by what is aloft, then by how long it lasted."""
    sky = record.last_sky()
    fallen = falls(record)
    last_fall = {}
    for order, (ship_id, (number, fell)) in enumerate(fallen.items()):
        # Concessions come one by one, before the ships that fall together in that round.
        last_fall[sky.ship(ship_id).team] = (number, order if fell.cause == "conceded" else len(fallen))
    aloft = {ship.team for ship in sky.aloft()}
    scores = {
        ship.team: (standing(sky, ship.team), (0, 0) if ship.team in aloft else last_fall[ship.team])
        for ship in sky.ships
    }
    return {team: sum(other > score for other in scores.values()) for team, score in scores.items()}


async def _rate(work: UnitOfWork, guild: int, places: dict[str, int]) -> None:
    match, newcomer = work.match, _MODEL.rating()
    teams: dict[str, list[Rating]] = {team: [] for team in places}
    for seat in match.seats:
        assert seat.user
        old = await results.rating(work.tx, guild, seat.user)
        mu, sigma, played = (old.mu, old.sigma, old.matches) if old else (newcomer.mu, newcomer.sigma, 0)
        teams[match.sky.ship(seat.ship).team].append(Rating(seat.user, seat.captain, mu, sigma, played))
    rated = _MODEL.rate(
        [[_MODEL.rating(old.mu, old.sigma) for old in team] for team in teams.values()],
        ranks=[float(place) for place in places.values()],
    )
    for before, after in zip(teams.values(), rated, strict=True):
        for was, now in zip(before, after, strict=True):
            await results.save_rating(
                work.tx, guild, Rating(was.user, was.name, now.mu, now.sigma, was.matches + 1)
            )
