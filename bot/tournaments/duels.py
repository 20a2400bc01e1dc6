"""A tournament's dealings with matches: it starts a duel, reads its end, and never lets one stand still."""

from datetime import timedelta

from bot.engine.layout import SHIP_IDS
from bot.matches.lobby.lobbies import start_duel
from bot.matches.lobby.threads import ask_for_new_thread
from bot.matches.play import extra_time, moderation
from bot.matches.play.rounds import forfeit
from bot.matches.unit_of_work import unit_of_work_in
from bot.model.match import Header, Match, TournamentTag
from bot.model.player import Player
from bot.model.tournament import Duel, Pairing, Result
from bot.store import matches
from bot.tournaments.pairing import knockout
from bot.tournaments.work import TournamentWork

RESCUES = 3  # tries at a duel that paused itself, before it is called off
RESCUE_AFTER = timedelta(days=1)
MODERATORS_PAUSE = timedelta(days=30)  # the longest that a moderator's pause holds a tournament up


async def begin(work: TournamentWork, pairing: Pairing) -> None:
    """Start a pairing's next duel. From one to the next, the captains swap ships."""
    tournament = work.tournament
    order = pairing.seeds[::-1] if len(pairing.duels) % 2 else pairing.seeds
    first, second = (Player(x.user or 0, x.name) for x in map(tournament.contestant, order))
    places = knockout.places_in_stage(tournament, pairing.seeds) if tournament.format == "knockout" else None
    # Before the match's own letters, so that this comes ahead of the order panel.
    await work.tell(work.notice("paired", *pairing.seeds), *pairing.seeds)
    match = await start_duel(
        work.services,
        work.tx,
        tournament.guild,
        tournament.channel,
        (first, second),
        tournament.language,
        tournament.options,
        TournamentTag(id=tournament.id, name=tournament.name, places=places),
    )
    pairing.duels.append(Duel(match=match.id, ships=dict(zip(SHIP_IDS, order, strict=False))))


async def follow(work: TournamentWork, duel: Duel) -> Result | None:
    """Do what an open duel needs, and note if it has ended. Returns the pairing's result, if it gave one."""
    gone = [ship for ship, seed in duel.ships.items() if work.tournament.contestant(seed).withdrawn]
    match = await _read(work, duel, whole=bool(gone))
    if match.under_way and gone:
        await _forfeit(work, duel, match, gone)
    elif match.status == "paused":
        await _rescue(work, duel, match)
    else:
        duel.paused_since = duel.resumes_at = None
    return _ending(work, duel, match) if match.over and duel.end is None else None


async def end_by_ruling(work: TournamentWork, duel: Duel, winner: int | None, moderator: int) -> None:
    """Stop a duel whose result a moderator has given, and let its last post say so."""
    match = await _read(work, duel, whole=True)
    if isinstance(match, Match):
        async with unit_of_work_in(work.services, work.tx, match):
            match.ruling = next((ship for ship, seed in duel.ships.items() if seed == winner), "draw")
    await call_off(work, duel, moderator)


async def call_off(work: TournamentWork, duel: Duel, moderator: int | None = None) -> None:
    header = await matches.header(work.tx, duel.match)
    if header and not header.over:
        await moderation.cancel_in(work.services, work.tx, header, moderator)
    duel.end = "called_off"


def unplayable(pairing: Pairing) -> bool:
    """Whether a duel could not be rescued, and nor could the one that replaced it in a new thread."""
    return sum(duel.rescues > RESCUES for duel in pairing.duels) > 1


async def _read(work: TournamentWork, duel: Duel, *, whole: bool) -> Header:
    """Return the duel's match. It is only a header if unreadable, or if it runs and `whole` is not asked."""
    header = await matches.header(work.tx, duel.match)
    assert header
    needed = whole or header.status != "running"
    return await matches.whole_or_header(work.tx, header) if needed else header


def _ending(work: TournamentWork, duel: Duel, match: Header) -> Result | None:
    if not isinstance(match, Match):
        duel.end = "called_off"
        return None
    outcome = match.sky.outcome
    winner = next((duel.ships[x.id] for x in match.sky.ships if outcome and x.team == outcome.winner), None)
    if winner is None and not match.forfeits:
        duel.end = "drawn" if outcome else "called_off"
        return None
    duel.end = "decided"
    for ship, why in match.forfeits.items():
        if why == "left_server":
            work.tournament.contestant(duel.ships[ship]).withdrawn = True
    if not match.forfeits:
        return Result(how="battle", winner=winner)
    return Result(how="forfeit" if "absent" in match.forfeits.values() else "withdrawal", winner=winner)


async def _forfeit(work: TournamentWork, duel: Duel, match: Header, ships: list[str]) -> None:
    if not isinstance(match, Match):
        await call_off(work, duel)
        return
    async with unit_of_work_in(work.services, work.tx, match) as battle:
        await forfeit(battle, [seat for seat in match.seats if seat.ship in ships], "withdrawn")


async def _rescue(work: TournamentWork, duel: Duel, match: Header) -> None:
    """Resume a paused duel once it has waited long enough, and call it off if that keeps failing."""
    duel.paused_since = duel.paused_since or work.now
    lost_thread = match.pause == "channel_gone" and duel.rescues < RESCUES
    wait = MODERATORS_PAUSE if match.pause == "moderator" else timedelta() if lost_thread else RESCUE_AFTER
    duel.resumes_at = duel.paused_since + wait
    if work.now < duel.resumes_at:
        return
    duel.paused_since = duel.resumes_at = None
    duel.rescues += match.pause != "moderator"
    if duel.rescues > RESCUES or not isinstance(match, Match):
        await call_off(work, duel)
        await work.announce(work.notice("stuck", *sorted(duel.ships.values()), duel=duel.match))
        return
    async with unit_of_work_in(work.services, work.tx, match) as battle:
        if lost_thread:
            await ask_for_new_thread(battle, work.tournament.channel)
        await extra_time.resume_play(battle, None)
