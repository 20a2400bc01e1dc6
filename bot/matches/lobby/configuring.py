"""What can be changed in a lobby: a seat's team, ship and crew, the options, and who sits there."""

from dataclasses import dataclass

from bot.engine.layout import Teams
from bot.engine.parts import PerPart, per_part
from bot.engine.placement import default_crew, is_full_crew
from bot.matches.lobby import checks, lobbies, seating
from bot.matches.lobby.invitations import RulesChanged
from bot.matches.lobby.menu import Menu, lobby_menu, with_pick
from bot.matches.lobby.options import (
    deal_ships,
    fixed_class,
    numbers_of,
    sides,
    teams_on_offer,
    with_rules,
)
from bot.matches.messages import Notice
from bot.matches.unit_of_work import load
from bot.matches.work import MatchWork
from bot.model.match import Match, Seat
from bot.model.request import Player, Refusal
from bot.runtime.services import Services
from bot.store import drafts, matches


@dataclass(frozen=True)
class AiSeat:
    """Names an AI's seat by its place among the AI seats, and by how many of those the tapper saw."""

    seen: int
    index: int


@dataclass(frozen=True)
class LobbyView:
    """All that a person's private pages of a lobby show."""

    match: Match
    seat: Seat | None
    crew: PerPart  # The reader's own, which is empty if they have no seat.
    in_charge: bool
    anyone_removed: bool
    scenarios: Menu


class RemovedFromLobby(Notice):
    """Tells someone that they were put out of the lobby."""


async def view(services: Services, match_id: int, player: Player) -> LobbyView:
    async with services.db.read() as tx:
        match = await load(tx, match_id)
        placed = (await drafts.placements(tx, match_id)).get(player.id)
        removed = await matches.bystanders(tx, match_id, "removed")
        scenarios = await lobby_menu(tx, match)
    checks.check_open(match)
    seat = match.seat_of(player.id)
    crew = (placed or default_crew(numbers_of(match, seat))) if seat else {}
    return LobbyView(match, seat, crew, checks.in_charge(match, player), bool(removed), scenarios)


async def pick_team(
    services: Services, match_id: int, player: Player, team: str | None, ai: AiSeat | None = None
) -> None:
    """Put the player's seat, or an AI's, in a team; with None, wherever there is room."""
    async with lobbies.in_lobby(services, match_id) as work:
        seat = _seat_to_change(work.match, player, ai)
        if team and team not in teams_on_offer(work.match):
            raise checks.changed_meanwhile()
        seat.picks.team = team
        deal_ships(work.match)
        if any(
            other.picks.team not in (None, side)
            for other, side in zip(work.match.seats, sides(work.match), strict=True)
        ):
            raise Refusal(lambda t: t("That side is full."))
        await _drop_unfit_placements(work)


async def pick_ship(
    services: Services, match_id: int, player: Player, ship_class: str, ai: AiSeat | None = None
) -> Match:
    async with lobbies.in_lobby(services, match_id) as work:
        seat, options = _seat_to_change(work.match, player, ai), work.match.options
        if not options.ship_choice:
            raise Refusal(lambda t: t("In this match, captains do not choose their ships."))
        if fixed_class(options.scenario, seat.ship):
            raise Refusal(lambda t: t("The scenario sets the class of that ship."))
        if ship_class not in options.scenario.classes:
            raise checks.changed_meanwhile()
        seat.picks.ship_class = ship_class
        await _drop_unfit_placements(work)
        return work.match


async def place_crew(services: Services, match_id: int, player: Player, crew: PerPart) -> None:
    """Keep a captain's placement for round 0, in which they will then be Ready."""
    async with lobbies.in_lobby(services, match_id) as work:
        seat = checks.own_seat(work.match, player)
        if not _fits(work.match, seat, crew):
            raise checks.changed_meanwhile()
        await drafts.save_placement(work.tx, match_id, player.id, per_part(crew))
        seat.this_round.ready = True


async def set_scenario(services: Services, match_id: int, player: Player, key: str) -> Match:
    """Change to a scenario of the lobby's menu. One that fixes the sides seats the AI by itself."""
    async with lobbies.in_lobby(services, match_id, run_by=player) as work:
        match = work.match
        if key not in await lobby_menu(work.tx, match):
            raise checks.changed_meanwhile()
        match.options = await with_pick(work.tx, match.options, key)
        if match.options.scenario.sides:
            match.seats = match.captains()
            if len(match.seats) > (room := len(match.options.scenario.open_ships)):
                raise Refusal(
                    lambda t: t("Too many have joined for that scenario, whose limit is {n}.", n=room)
                )
        _drop_unfit_picks(match)
        await _drop_unfit_placements(work)
        return match


async def set_rule(services: Services, match_id: int, player: Player, rule: str, value: object) -> Match:
    """Set a house rule or the first mate. Everyone else who is aboard must accept again."""
    async with lobbies.in_lobby(services, match_id, run_by=player) as work:
        match, before = work.match, work.match.options
        if before.mission:
            raise Refusal(lambda t: t("A mission is flown by its own rules."))
        match.options = with_rules(before, {rule: value})
        for seat in match.captains() if match.options != before else []:
            if seat.user and seat.user != player.id and not seat.invited:
                seat.invited = seat.asked_again = True
                await work.tell(seat.user, RulesChanged(user=seat.user))
        await work.close_questions()
        return match


async def set_teams(services: Services, match_id: int, player: Player, teams: Teams) -> None:
    """Change how ships are split into teams. A pick of a team that is no longer on offer lapses."""
    async with lobbies.in_lobby(services, match_id, run_by=player) as work:
        work.match.options.teams = teams
        _drop_unfit_picks(work.match)


async def set_ship_choice(services: Services, match_id: int, player: Player, allowed: bool) -> None:
    async with lobbies.in_lobby(services, match_id, run_by=player) as work:
        work.match.options.ship_choice = allowed
        await _drop_unfit_placements(work)


async def set_unrated(services: Services, match_id: int, player: Player, unrated: bool) -> None:
    async with lobbies.in_lobby(services, match_id, run_by=player) as work:
        if work.match.options.scenario_attached and not unrated:
            raise Refusal(lambda t: t("A match with a scenario of its own is never rated."))
        work.match.options.unrated = unrated


async def remove_captain(services: Services, match_id: int, player: Player, user: int) -> None:
    """Take someone out of a lobby, and keep them from joining it again."""
    async with lobbies.in_lobby(services, match_id, run_by=player) as work:
        seat = work.match.seat_of(user)
        if seat is None:
            raise checks.changed_meanwhile()
        await matches.add_bystander(work.tx, match_id, "removed", user)
        await seating.vacate(work, seat)
        if seat.joined:
            await work.tell(user, RemovedFromLobby())


async def readmit(services: Services, match_id: int, player: Player) -> None:
    """Let all who were removed from a lobby join it again."""
    async with lobbies.in_lobby(services, match_id, run_by=player) as work:
        await matches.drop_bystanders(work.tx, match_id, "removed")


def _seat_to_change(match: Match, player: Player, ai: AiSeat | None) -> Seat:
    if ai is None:
        return checks.own_seat(match, player)
    checks.check_in_charge(match, player)
    return checks.ai_seats(match, ai.seen)[ai.index]


def _fits(match: Match, seat: Seat, crew: PerPart) -> bool:
    """Whether a placement can be kept for the seat, with the lobby's present scenario and ship."""
    return match.options.scenario.captains_place_crews and is_full_crew(crew, numbers_of(match, seat))


def _drop_unfit_picks(match: Match) -> None:
    for seat in match.seats:
        seat.picks.team = seat.picks.team if seat.picks.team in teams_on_offer(match) else None
    deal_ships(match)


async def _drop_unfit_placements(work: MatchWork) -> None:
    """Ask again for the placement of any captain whose ship now has another number of crew."""
    match = work.match
    for user, crew in (await drafts.placements(work.tx, match.id)).items():
        seat = match.seat_of(user)
        if seat and not _fits(match, seat, crew):
            await drafts.discard_placements(work.tx, match.id, user)
            seat.this_round.ready = False
