"""A lobby's options, and what they make of its seats: each one's ship and team."""

import zlib
from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict, fields, replace
from datetime import timedelta

from bot.engine.formats import adapter
from bot.engine.layout import SHIP_IDS, TEAM_IDS, team_ids
from bot.engine.position import HouseRules
from bot.engine.ruleset import ShipNumbers
from bot.model.match import Match, Options, Seat
from bot.model.request import Refusal
from bot.scenarios import DEFAULT_CLASS, Scenario, shipped
from bot.text.durations import duration_text


def with_scenario(
    options: Options, scenario: Scenario, *, attached_by: int | None = None, from_shelf: bool = False
) -> Options:
    """Return the options with another scenario. Its house rules apply, but for those that were chosen.

    `attached_by` is the moderator from whose file it comes.
    """
    attached, before = attached_by is not None, options.scenario.rules
    rules = {field.name: getattr(options.rules, field.name) for field in fields(before)}
    chosen = {name: value for name, value in rules.items() if value != getattr(before, name)}
    changes = {
        "other_scenario": None if scenario == shipped() and not attached else scenario,
        "scenario_attached": attached,
        "attached_by": attached_by,
        "from_shelf": from_shelf,
        "rules": replace(scenario.rules, **chosen),
    }
    return options.model_copy(update=changes)


def with_time(options: Options, round_time: timedelta | None) -> Options:
    """Return the options with this time per round, or their own. Short rounds lose any fixed hour."""
    round_time = round_time or options.round_time
    hour = options.deadline_hour if _can_keep_an_hour(round_time) else None
    return options.model_copy(update={"round_time": round_time, "deadline_hour": hour})


def with_hour(options: Options, hour: int | None, zone: str) -> Options:
    """Return the options with this fixed hour, or with none. Short rounds refuse one."""
    if hour is not None and not _can_keep_an_hour(options.round_time):
        raise Refusal(
            lambda t: t(
                "A fixed hour comes once a day, so it needs rounds of a day or more, not {time}. "
                "Set a longer `time`, or leave the hour out.",
                time=duration_text(t, options.round_time, whole=True),
            )
        )
    return options.model_copy(update={"deadline_hour": hour, "time_zone": zone})


def with_rules(options: Options, changes: Mapping[str, object]) -> Options:
    """Return the options with other values for some house rules, or for `first_mate`."""
    rules = asdict(options.rules) | {"first_mate": options.first_mate, **changes}
    first_mate = rules.pop("first_mate")
    checked = adapter(HouseRules).validate_python(rules)
    return options.model_copy(update={"rules": checked, "first_mate": first_mate})


def terms_mark(options: Options) -> str:
    """Return a checksum of what a captain accepts with a seat."""
    terms = options.scenario.name.en, options.rules, options.first_mate, options.unrated
    file = options.scenario.source if options.from_shelf else ""  # Another may be saved under its name.
    return f"{zlib.crc32((repr(terms) + file).encode()):08x}"


def _can_keep_an_hour(round_time: timedelta) -> bool:
    return round_time >= timedelta(days=1)


def class_of(match: Match, seat: Seat) -> str:
    """Return the class of ship that a seat of a lobby would start with."""
    scenario = match.options.scenario
    picked = (
        seat.picks.ship_class
        if match.options.ship_choice and seat.picks.ship_class in scenario.classes
        else None
    )
    return fixed_class(scenario, seat.ship) or picked or DEFAULT_CLASS


def fixed_class(scenario: Scenario, ship: str) -> str | None:
    opening = scenario.opening.ships.get(ship)
    return opening.ship_class if opening else None


def ships_to_choose(options: Options) -> bool:
    """Whether the scenario leaves the class of any person's ship open."""
    return not all(fixed_class(options.scenario, ship) for ship in options.scenario.open_ships)


def numbers_of(match: Match, seat: Seat) -> ShipNumbers:
    return match.options.scenario.ruleset.numbers(class_of(match, seat))


def sides(match: Match) -> tuple[str, ...]:
    """Return each seat's team as the lobby stands. A ship that fights alone has its letter for a team.

    Whoever has not picked fills up the smallest team, in the order of joining.
    """
    if match.options.scenario.sides:
        return tuple(match.options.scenario.side_of(seat.ship) for seat in match.seats)
    split, picks = match.options.teams, [seat.picks.team for seat in match.seats]
    alone = tuple(SHIP_IDS[: len(picks)])
    if split == "alone":
        return alone
    if split == "auto" and not any(picks):
        return team_ids(len(picks), split) or alone
    teams = TEAM_IDS if split == "three" or TEAM_IDS[-1] in picks else TEAM_IDS[:2]
    sizes, vacancies = Counter(picks), []
    for _ in range(sizes[None]):
        smallest = min(teams, key=sizes.__getitem__)
        sizes[smallest] += 1
        vacancies.append(smallest)
    free = iter(sorted(vacancies, key=teams.index))
    filled = tuple(pick or next(free) for pick in picks)
    return alone if not any(picks) and len(set(filled)) == len(filled) else filled


def teams_on_offer(match: Match) -> tuple[str, ...]:
    """Return the teams that a captain can pick."""
    if open_sides := match.options.scenario.open_sides:
        return open_sides if len(open_sides) > 1 else ()
    return {"alone": (), "two": TEAM_IDS[:2]}.get(match.options.teams, TEAM_IDS)


def deal_ships(match: Match) -> None:
    """Give each seat of a lobby its ship: in the order of joining, and with fixed sides on its own side.

    A pick of a side counts while that has room. The others go to the side with the fewest captains.
    """
    scenario = match.options.scenario
    if not scenario.sides:
        for ship, seat in zip(SHIP_IDS, match.seats, strict=False):
            seat.ship = ship
        return
    free = {ship: scenario.side_of(ship) for ship in scenario.open_ships}
    seated = Counter[str]()
    for seat in sorted(match.seats, key=lambda seat: seat.picks.team is None):
        seat.ship = min(free, key=lambda ship: (free[ship] != seat.picks.team, seated[free[ship]]))
        seated[free.pop(seat.ship)] += 1


def fight_alone(match: Match) -> int:
    """Return how many of a lobby's ships would have no team-mate."""
    return [*Counter(match.options.scenario.sides or sides(match)).values()].count(1)
