"""A tournament's dealings with matches: it starts a duel, reads its end, and never lets one stand still."""

from datetime import timedelta

from bot.engine.layout import SHIP_IDS
from bot.matches import state
from bot.matches.lobby.launch import launch
from bot.matches.lobby.lobbies import new_match
from bot.matches.lobby.seating import add_seat
from bot.matches.lobby.threads import ask_for_new_thread
from bot.matches.moderation import cancel_in
from bot.matches.play.rounds import forfeit
from bot.matches.unit_of_work import unit_of_work_in
from bot.model.match import Match, Seat, TournamentDuel, Venue
from bot.model.tournament import Duel, Pairing, Result, SeedPair, seeds_of
from bot.standings.corrections import correct
from bot.store import matches
from bot.text.names import tidy
from bot.tournaments.pairing import knockout
from bot.tournaments.work import TournamentNotice, TournamentWork

RESCUES = 3  # A duel that paused itself is resumed so many times before it is called off.
RESCUE_AFTER = timedelta(days=1)
MODERATORS_PAUSE = timedelta(days=30)  # A moderator's pause holds a tournament up no longer than this.


class Paired(TournamentNotice):
    """Tells a captain that their duel starts."""

    only_by_dm = True
    seeds: SeedPair


class DuelStuck(TournamentNotice):
    """A duel stayed paused, and was called off."""

    seeds: SeedPair


async def begin(work: TournamentWork, pairing: Pairing) -> None:
    """Start a pairing's next duel in a new thread. From one duel to the next, the captains swap ships.

    The seats were promised before, so no limit on matches refuses them. The duel has no maker, since whoever
    organises many duels is not to be told of each one's pauses.
    """
    tournament = work.tournament
    order = pairing.seeds[::-1] if len(pairing.duels) % 2 else pairing.seeds
    places = knockout.places_in_stage(tournament, pairing.seeds) if tournament.format == "knockout" else None
    # It is queued first, so that it arrives ahead of the order panel.
    await work.tell(Paired(tournament=tournament.id, seeds=pairing.seeds), *pairing.seeds)
    venue = Venue(guild=tournament.guild, channel=tournament.channel, home=tournament.channel)
    async with new_match(
        work.services, work.tx, venue, None, tournament.language, tournament.options
    ) as duel:
        duel.match.tournament = TournamentDuel(id=tournament.id, name=tournament.name, places=places)
        for captain in map(tournament.contestant, order):
            seat = add_seat(duel.match, Seat(user=captain.user, captain=tidy(captain.name)))
            await duel.bring_own_ship(seat)
        await launch(work.services, duel)
    pairing.duels.append(Duel(match=duel.match.id, ships=dict(zip(SHIP_IDS, order, strict=False))))


async def follow(work: TournamentWork, duel: Duel) -> Result | None:
    """Do what an open duel needs, and note if it has ended. Returns the pairing's result, if it gave one."""
    gone = [ship for ship, seed in duel.ships.items() if work.tournament.contestant(seed).withdrawn]
    match = await _match_of(work, duel)
    if match.under_way and gone and match.unreadable:
        await call_off(work, duel)
    elif match.under_way and gone:
        async with unit_of_work_in(work.services, work.tx, match) as battle:
            await forfeit(battle, [seat for seat in match.seats if seat.ship in gone], "withdrawn")
    elif match.status == "paused":
        await _rescue(work, duel, match)
    else:
        duel.paused_since = duel.resumes_at = None
    return _ending(work, duel, match) if match.over and duel.end is None else None


async def apply_ruling(work: TournamentWork, pairing: Pairing, winner: int | None, moderator: int) -> bool:
    """Give a moderator's result to a pairing's last duel. Returns whether that corrected a ladder.

    A duel that is open is stopped, and its last post says why.
    """
    duel = pairing.duels[-1]
    match = await _match_of(work, duel)
    if match.tournament:
        async with unit_of_work_in(work.services, work.tx, match) as battle:
            match.tournament.ruling = next(
                (ship for ship, seed in duel.ships.items() if seed == winner), "draw"
            )
            await battle.refresh_line()
    if duel.end is None:
        await call_off(work, duel, moderator)
        return False
    if match.unreadable and match.status == "cancelled":  # Nothing says who played it, or how.
        return False
    return await correct(work.tx, match.id, work.now)


async def thread_of(work: TournamentWork, duel: Duel) -> int | None:
    channel = (await _match_of(work, duel)).venue.channel
    return None if channel == work.tournament.channel else channel


async def call_off(work: TournamentWork, duel: Duel, moderator: int | None = None) -> None:
    await cancel_in(work.services, work.tx, duel.match, moderator)
    duel.end = "called_off"


def unplayable(pairing: Pairing) -> bool:
    """Whether a duel could not be rescued, and nor could the one that replaced it in a new thread."""
    return sum(duel.rescues > RESCUES for duel in pairing.duels) > 1


async def _match_of(work: TournamentWork, duel: Duel) -> Match:
    match = await matches.find(work.tx, duel.match)
    assert match
    return match


def _ending(work: TournamentWork, duel: Duel, match: Match) -> Result | None:
    outcome, forfeits = match.outcome, match.tournament.forfeits if match.tournament else {}
    ships = match.sky.ships if outcome else ()
    winner = next((duel.ships[ship.id] for ship in ships if outcome and ship.team == outcome.winner), None)
    if winner is None and not forfeits:
        duel.end = "drawn" if outcome else "called_off"
        return None
    duel.end = "decided"
    for ship, why in forfeits.items():
        if why == "left_server":
            work.tournament.contestant(duel.ships[ship]).withdrawn = True
    if not forfeits:
        return Result(how="battle", winner=winner)
    return Result(how="forfeit" if "absent" in forfeits.values() else "withdrawal", winner=winner)


async def _rescue(work: TournamentWork, duel: Duel, match: Match) -> None:
    """Resume a paused duel once it has waited long enough, and call it off if that keeps failing."""
    duel.paused_since = duel.paused_since or work.now
    lost_thread = match.pause == "channel_gone" and duel.rescues < RESCUES
    wait = MODERATORS_PAUSE if match.pause == "moderator" else timedelta() if lost_thread else RESCUE_AFTER
    duel.resumes_at = duel.paused_since + wait
    if work.now < duel.resumes_at:
        return
    duel.paused_since = duel.resumes_at = None
    # A duel that was refused a thread is sound, and can be played once the channel is free.
    duel.rescues += match.pause not in ("moderator", "no_thread")
    if duel.rescues > RESCUES or match.unreadable:
        await call_off(work, duel)
        await work.announce(DuelStuck(tournament=work.tournament.id, seeds=seeds_of(*duel.ships.values())))
        return
    async with unit_of_work_in(work.services, work.tx, match) as battle:
        if lost_thread:
            await ask_for_new_thread(battle, work.tournament.channel)
        await state.resume(battle, moved=lost_thread)
