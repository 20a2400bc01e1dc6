"""Starts a solo battle of any kind, and plays the rounds of a self-paced one.

A solo battle is an ordinary match with `solo` set. What each kind changes stands in model/modes.py.
"""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import timedelta

from bot.engine.dice import commitment
from bot.engine.position import MIN_SHIPS, Sky
from bot.engine.record import PlayedRound
from bot.matches import attendance, history, state, viewing
from bot.matches.attendance import STAND_IN
from bot.matches.history import Scene
from bot.matches.lobby.invitations import check_may_rematch
from bot.matches.lobby.launch import launch
from bot.matches.lobby.lobbies import new_match
from bot.matches.lobby.seating import add_seat, seat_player
from bot.matches.play.orders import PanelState, panel_state
from bot.matches.play.rounds import ai_drafts, ai_levels, close_round, open_round
from bot.matches.unit_of_work import load, unit_of_work
from bot.matches.work import MatchWork
from bot.model.match import Battle, Match, Options, Picks, Seat, Solo, Venue
from bot.model.modes import SOLO_MODES, SoloKind
from bot.model.request import Player, Refusal
from bot.runtime.services import Services
from bot.scenarios import AiLevel, Scenario
from bot.store import battles, downtime, matches, people
from bot.store.battles import Absences, Seeds
from bot.store.transaction import Transaction
from bot.text.catalogue import Language

IDLE_LIMIT = timedelta(days=14)  # A self-paced battle that nobody plays for so long ends without a word.


@dataclass(frozen=True)
class Referee:
    """How a kind of self-paced battle is played. By default the AI fights on until the rules end it."""

    # This runs in the transaction of each round that is played, and may end the match.
    judge: Callable[[MatchWork], Awaitable[None]] | None = None
    fights_back: Callable[[Match], bool] = lambda _: True  # If not, the AI's ship gets no orders.


@dataclass(frozen=True)
class Ended:
    """A self-paced battle that is over: fought out, ended by its judge, or left unfinished."""

    match: Match
    last_round: Scene


async def start_practice(
    services: Services, player: Player, level: AiLevel, options: Options, *, placed: bool = False
) -> Match:
    """Start a battle against the AI in the player's DM. With `placed`, it opens in round 1."""
    async with services.transaction() as tx:
        # Two would share one DM, and nobody could tell their posts apart.
        if other := next((match for match in await matches.live_of(tx, player.id) if match.solo), None):
            raise Refusal(
                lambda t: t(
                    "{match} is still under way. Play on, or concede under your panel's **More**.",
                    match=other.title(t),
                ),
                orders_for=other.id,
            )
        language = (await people.load(tx, player.id)).language or player.language
        return await start(
            services, tx, player, Solo(kind=_kind_of(options.scenario)), options, level, language, placed
        )


def _kind_of(scenario: Scenario) -> SoloKind:
    if scenario.mission:
        return "mission"
    return "practice" if scenario.ship_counts[0] == MIN_SHIPS else "practice_battle"


async def practise_again(services: Services, match_id: int, player: Player) -> Match:
    """Start a solo battle like one that has ended."""
    old = await viewing.match(services, match_id)
    check_may_rematch(old, player)
    chosen = (seat.ai for seat in old.seats if seat.picks.team or not old.options.scenario.sides)
    level = next(filter(None, chosen), STAND_IN)
    return await start_practice(services, player, level, old.options)


async def start(
    services: Services,
    tx: Transaction,
    player: Player,
    solo: Solo,
    options: Options,
    level: AiLevel,
    language: Language = "en",  # An English match speaks each person's own language.
    placed: bool = True,
) -> Match:
    """Start a solo battle as its scenario lays it out, with the player in the first ship that is open."""
    async with _new_battle(services, tx, player, solo, options, language) as work:
        seat = await seat_player(work, player)
        seat.picks.team = next(iter(options.scenario.open_sides), None)
        for team in _rivals(options.scenario):
            add_seat(work.match, Seat(ai=level, picks=Picks(team=team)))
        await launch(services, work, placed=placed)
    return work.match


def _rivals(scenario: Scenario) -> list[str | None]:
    """Return the side of each ship whose level the player picks. None leaves that to the lobby."""
    if not scenario.sides:
        return [None] * (scenario.ship_counts[0] - 1)
    own, *others = (scenario.side_of(ship) for ship in scenario.open_ships)
    return [team for team in others if team != own]


async def start_from(
    services: Services,
    tx: Transaction,
    player: Player,
    solo: Solo,
    options: Options,
    setup: Sky,
    before: PlayedRound,
    ship: str,
    seeds: Seeds | None = None,
) -> Match:
    """Start a self-paced duel against `hard` in the position that the round `before` left.

    That round is the only earlier one that the match has. The player flies `ship`.
    """
    seeds = seeds or Seeds(dice=services.new_seed(), ai=services.new_seed())
    options = options.model_copy(update={"round_time": IDLE_LIMIT, "deadline_hour": None})
    async with _new_battle(services, tx, player, solo, options, "en") as work:
        for each in setup.ships:
            if each.id == ship:
                await seat_player(work, player)
            else:
                add_seat(work.match, Seat(ai="hard"))
        await state.start(work, Battle(commitment=commitment(seeds.dice), start=before.position, had_ai=True))
        await battles.begin(tx, work.match.id, seeds, setup)
        await battles.add_round(tx, work.match.id, before, Absences())
        work.match.round = before.round + 1
        await open_round(work, {})
    return work.match


async def play_on(services: Services, match_id: int, player: Player, referee: Referee) -> PanelState | Ended:
    """Play a self-paced battle's round if its player is ready, and return how the battle then stands."""
    async with services.db.read() as tx:
        seen = await load(tx, match_id)
        own_seat(seen, player)
        ai_seed = (await battles.seeds(tx, match_id)).ai
    ready, by_ai = attendance.closed_early(seen), {}
    if ready and referee.fights_back(seen):
        # The AI thinks outside any transaction, so that the database is free for other taps.
        by_ai = await services.think(lambda: ai_drafts(seen.sky, ai_levels(seen), ai_seed))
    async with unit_of_work(services, match_id) as work:
        match = work.match
        # A second tap may have played this round meanwhile.
        if ready and attendance.closed_early(match) and match.sky == seen.sky:
            await close_round(work, by_ai)
            if referee.judge:
                await referee.judge(work)
        if match.over:
            return Ended(match, await history.scene_after(work.tx, match, None))
        return await panel_state(work.tx, match, own_seat(match, player))


async def delete_old(services: Services) -> None:
    """Delete the solo battles that have been over for longer than their kind is kept, with all their rows."""
    await services.keep_pulse()  # That notices a jump of the clock.
    async with services.db.read() as tx:
        now = await downtime.surely_reached(tx, services.now())
        ends = {kind: now - mode.kept_for for kind, mode in SOLO_MODES.items() if mode.kept_for}
        old = [number for kind, end in ends.items() for number in await matches.solo_over_by(tx, kind, end)]
    for number in old:  # Each has its own transaction, so that taps get their turns in between.
        async with services.db.write() as tx:
            await matches.delete(tx, number)


def own_seat(match: Match, player: Player) -> Seat:
    """Return the player's seat in a solo battle, open or over, and refuse anyone else."""
    if seat := match.seat_of(player.id):
        return seat
    raise Refusal(lambda t: t("That battle is not yours. `/airship play` starts your own."))


@asynccontextmanager
async def _new_battle(
    services: Services, tx: Transaction, player: Player, solo: Solo, options: Options, language: Language
) -> AsyncIterator[MatchWork]:
    async with new_match(services, tx, Venue(), player.id, language, options) as work:
        work.match.solo, work.match.scoring.unrated = solo, "practice"
        yield work
