"""A captain's short note to the team. It lasts for the round in which it is written, and the next."""

from collections.abc import Mapping

from bot.matches.messages import Redraw
from bot.matches.work import MatchWork
from bot.store import drafts
from bot.store.drafts import Draft, TeamNote
from bot.text.names import tidy

MAX_NOTE = 80


async def write(work: MatchWork, ship: str, text: str) -> None:
    """Replace the ship's note. Empty text removes it."""
    text = tidy(text, MAX_NOTE)
    await _keep(work, ship, TeamNote(text=text, round=work.match.round) if text else None)
    await show_team(work, ship)


async def show_team(work: MatchWork, ship: str) -> None:
    """Redraw the panels of the ship's team-mates, so that they show its note and plan.

    A panel that has been tapped this round is left alone, since its captain may be using it.
    """
    sky = work.match.sky
    for seat in work.match.humans_aloft():
        mate = seat.ship != ship and sky.ship(seat.ship).team == sky.ship(ship).team
        if seat.user and mate and not (seat.this_round.took_part or seat.absence.away):
            await work.send_to(seat.user, Redraw(round=work.match.round))


async def carry_over(work: MatchWork, played: Mapping[str, Draft]) -> None:
    """Copy the last round's notes to the new drafts, since a team-mate who was ready early missed them."""
    for seat in work.match.humans_aloft():
        note = played[seat.ship].note if seat.ship in played else None
        if note and note.round == work.match.round - 1:
            await _keep(work, seat.ship, note)


async def _keep(work: MatchWork, ship: str, note: TeamNote | None) -> None:
    draft = await drafts.load(work.tx, work.match.id, ship)
    await drafts.save(work.tx, work.match.id, ship, draft.model_copy(update={"note": note}))
