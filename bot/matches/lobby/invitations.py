"""Matches that members start themselves: a challenge, an open lobby, a rematch."""

from collections.abc import AsyncIterator, Container
from contextlib import asynccontextmanager
from typing import NamedTuple

from bot.matches import asking, state
from bot.matches.checks import check_started
from bot.matches.limits import MATCHES_PER_PERSON, check_person_has_room, matches_in_play
from bot.matches.lobby import lobbies, seating
from bot.matches.lobby.channels import WritableChannel, check_may_start, gets_thread
from bot.matches.lobby.launch import launch, obstacle
from bot.matches.lobby.options import terms_mark
from bot.matches.messages import LOBBY, Notice, Question
from bot.matches.unit_of_work import load, unit_of_work_in
from bot.matches.work import MatchWork
from bot.model.match import Match, Options, Origin, Picks, Seat
from bot.model.request import Player, Refusal
from bot.runtime.services import Services
from bot.store import matches
from bot.store.transaction import Transaction
from bot.text.catalogue import Language
from bot.text.names import plain, tidy

OPEN_LOBBIES = 3  # One person may have so many challenges, lobbies and rematches that have yet to start.
UNANSWERED_CHALLENGES = 5  # One person gets no more than this at a time.


class _SeatKept(Notice):
    """Asks someone to accept the seat that is kept for them."""

    user: int

    @property
    def asks(self) -> Question:
        return Question("seat", self.user)


class Invited(_SeatKept):
    """Invites a captain to a rematch, which the item's actor has called."""


class RulesChanged(_SeatKept):
    """Asks a captain who had joined to accept again."""


class LeftOverRules(Notice):
    """Tells a lobby's maker that someone, who is the item's actor, has left rather than accept new rules."""


class InvitationDeclined(Notice):
    """Tells a lobby's maker that someone, who is the item's actor, has said no."""


class Declined(NamedTuple):
    left: bool  # They had joined, so this was no answer to an invitation.
    blocked: int | None


class TermsChanged(Refusal):
    """Someone has accepted other terms than the lobby now has."""

    def __init__(self, lobby: Match) -> None:
        super().__init__(lambda t: t("The terms have changed, and are now as follows. Do you accept them?"))
        self.lobby = lobby


async def open_to_all(
    services: Services, where: WritableChannel, maker: Player, language: Language, options: Options
) -> Match:
    """Open a lobby that anyone can join, with its maker aboard."""
    async with services.transaction() as tx:
        async with _opening(services, tx, where, maker, language, options, "member") as work:
            await seating.seat_player(work, maker)
            await work.post()
        return work.match


async def challenge(
    services: Services,
    where: WritableChannel,
    maker: Player,
    opponent: Player,
    language: Language,
    options: Options,
) -> Match:
    """Post an invitation to a duel that only the opponent can answer."""
    if opponent.id == maker.id:
        raise Refusal(
            lambda t: t("You cannot challenge yourself. `/airship practice` gives you an AI to fight.")
        )
    if not options.scenario.for_duel:
        raise Refusal(
            lambda t: t("That scenario is not a duel. Name no opponent, and I will open a lobby for it.")
        )
    async with services.transaction() as tx:
        async with _opening(services, tx, where, maker, language, options, "challenge") as work:
            await _check_challengeable(work, maker, opponent)
            await seating.seat_player(work, maker)
            seating.add_seat(work.match, Seat(user=opponent.id, captain=tidy(opponent.name), invited=True))
            await asking.note_invited(work, maker.id, opponent.id)
            await work.post()
        return work.match


async def accept(services: Services, match_id: int, player: Player, seen: str = "") -> Match:
    """Take the seat that is kept for the player. The last to accept starts the match.

    `seen` is the mark of the terms that they were shown, which an earlier release's button lacks.
    """
    async with lobbies.in_lobby(services, match_id) as work:
        await _accept(services, work, player, seen)
        return work.match


async def decline(
    services: Services, match_id: int, player: Player, *, block: bool = False, asker: int | None = None
) -> Declined:
    """Give up the seat that is kept for the player, which ends a duel's lobby. A captain aboard leaves.

    `asker` is who sent the invitation, as they may have left the lobby to another maker since.
    """
    async with lobbies.in_lobby(services, match_id) as work:
        match, seat = work.match, _kept_seat(work.match, player)
        asker, left = asker or match.maker, seat.asked_again
        if asker and (block or not left):
            await asking.say_no(work, asker, player.id, "seat", block=block)
        if match.maker and match.maker != player.id:
            await work.tell(match.maker, LeftOverRules() if left else InvitationDeclined(), player.id)
        if match.lobby.by_invitation and len(match.seats) == 2 and not left:
            await state.close_lobby(work, "declined")
        else:
            await seating.vacate(work, seat)
        return Declined(left, asker if block else None)


async def rematch(
    services: Services,
    match_id: int,
    player: Player,
    where: WritableChannel | None,
    gone: Container[int] = (),
) -> Match:
    """Invite a match's captains to the same battle again. If one of them already has, accept that.

    Those who are `gone` have no sight of the channel.
    """
    async with services.transaction() as tx:
        old = await load(tx, match_id)
        check_may_rematch(old, player)
        called = await load(tx, old.rematch) if old.rematch else None
        if called and not called.over:
            async with unit_of_work_in(services, tx, called) as work:
                await _join_called(services, work, player, terms_mark(old.options))
            return called
        if where is None:
            raise Refusal(
                lambda t: t(
                    "We cannot both write in that match's channel. Use `/airship challenge` in another."
                )
            )
        thread = old.venue.home is not None or old.lobby.origin == "challenge"
        async with _opening(
            services, tx, where, player, old.language, old.options, "rematch", thread=thread
        ) as work:
            await _seat_as_before(services, work, old, player, gone)
        async with unit_of_work_in(services, tx, old):
            old.rematch = work.match.id
        return work.match


def check_may_rematch(old: Match, player: Player) -> None:
    check_started(old)
    if old.mode.no_rematch:
        raise Refusal(lambda t: t(old.mode.no_rematch))
    if not (player.moderator or old.seat_of(player.id)):
        raise Refusal(lambda t: t("Only this match's captains and moderators can call a rematch."))


async def _seat_as_before(
    services: Services, work: MatchWork, old: Match, caller: Player, gone: Container[int]
) -> None:
    match = work.match
    human = {entrant.first_ship for entrant in old.scoring.entrants if entrant.starter}
    others = [seat.user for seat in old.captains() if seat.user and seat.user != caller.id]
    left_out = {}
    for user in others:
        refusal = _is_gone(user) if user in gone else await asking.obstacle(work, caller.id, user, "seat")
        if refusal:
            left_out[user] = refusal
    if others and len(left_out) == len(others):
        raise left_out[others[0]]
    for was in old.seats:
        ai_from_start = was.ai and old.battle and old.battle.had_ai and was.ship not in human
        if ai_from_start and old.options.scenario.sides:
            continue  # The start fills that seat again.
        if not (ai_from_start or was in old.captains()) or was.user in left_out:
            match.lobby.origin = "member"  # The seat's captain is not coming, so it is open to anyone.
            continue
        ship = old.sky.ship(was.ship)
        team = ship.team if ship.in_team else None
        seat = seating.add_seat(match, Seat(picks=Picks(team=team, ship_class=ship.ship_class)))
        seat.user, seat.ai, seat.invited = was.user, was.ai, was.user is not None
        seat.captain = was.captain
        if was.ship_name and _chose_name(old, was):
            seat.ship_name, seat.named_by = was.ship_name, was.user
    if match.seat_of(caller.id):
        await seating.seat_player(work, caller)
    await work.post()
    for seat in match.seats:
        if seat.user and seat.invited:
            await asking.note_invited(work, caller.id, seat.user)
            await work.tell(seat.user, Invited(user=seat.user), caller.id)
    await _start_if_agreed(services, work)


def _chose_name(match: Match, seat: Seat) -> bool:
    """Whether a ship's name is its present captain's choice. Before format 4, a seat did not say whose."""
    if seat.named_by:
        return seat.named_by == seat.user
    return any(
        x.user == seat.user and x.starter and x.first_ship == seat.ship for x in match.scoring.entrants
    )


def _is_gone(user: int) -> Refusal:
    return Refusal(lambda t: t("{name} cannot see the match's channel, or is timed out.", name=f"<@{user}>"))


async def _join_called(services: Services, work: MatchWork, player: Player, seen: str) -> None:
    called, seat = work.match, work.match.seat_of(player.id)
    if not (called.status == "lobby" and seat and seat.invited):
        where = f"<#{called.venue.channel}>"
        raise Refusal(
            lambda t: t(
                "A rematch is already open: match {match} in {channel}.", match=called.id, channel=where
            )
        )
    await work.refresh(LOBBY)
    await _accept(services, work, player, seen)


async def _accept(services: Services, work: MatchWork, player: Player, seen: str) -> None:
    _kept_seat(work.match, player)
    if seen and seen != terms_mark(work.match.options):
        raise TermsChanged(work.match)
    await seating.seat_player(work, player)
    await _start_if_agreed(services, work)
    await seating.tell_if_all_answered(work)


async def _start_if_agreed(services: Services, work: MatchWork) -> None:
    match = work.match
    if not match.lobby.by_invitation or any(seat.invited for seat in match.seats):
        return
    if match.lobby.origin == "rematch" and obstacle(match):
        match.lobby.origin = "member"  # Its post then has the controls to put that right, and Start.
    else:
        await launch(services, work)


def _kept_seat(match: Match, player: Player) -> Seat:
    seat = match.seat_of(player.id)
    if seat and seat.invited:
        return seat
    if seat:
        raise Refusal(lambda t: t("You are aboard already. To back out, look under **More**."))
    raise Refusal(lambda t: t("This invitation is not for you. `/airship challenge` makes your own."))


@asynccontextmanager
async def _opening(
    services: Services,
    tx: Transaction,
    where: WritableChannel,
    maker: Player,
    language: Language,
    options: Options,
    origin: Origin,
    *,
    thread: bool = True,
) -> AsyncIterator[MatchWork]:
    """Create a member's lobby, if the server's settings and the member's limits allow it."""
    await check_may_start(tx, where, maker)
    lobbies_made = [match for match in await matches.live_made_by(tx, maker.id) if match.status == "lobby"]
    if sum(match.lobby.origin != "moderator" for match in lobbies_made) >= OPEN_LOBBIES:
        raise Refusal(
            lambda t: t(
                "You are at the limit of open invitations ({limit}). Wait for an answer, or withdraw one "
                "from `/airship matches`.",
                limit=OPEN_LOBBIES,
            )
        )
    thread = await gets_thread(tx, where, wanted=thread)
    venue = await lobbies.free_venue(tx, where.guild, where.channel, thread=thread)
    async with lobbies.new_match(services, tx, venue, maker.id, language, options) as work:
        work.match.lobby.origin = origin
        await check_person_has_room(work, maker.id)
        yield work


async def _check_challengeable(work: MatchWork, maker: Player, opponent: Player) -> None:
    tx, name = work.tx, plain(opponent.name)
    await asking.check(work, maker.id, opponent.id, "seat")
    in_play, guild = await matches_in_play(tx, opponent.id), work.match.venue.guild
    challenges = [match for match in in_play if match.status == "lobby" and match.lobby.origin == "challenge"]
    if same := next((m for m in challenges if m.venue.guild == guild and m.seat_of(maker.id)), None):
        where = f"<#{same.venue.channel}>"
        raise Refusal(
            lambda t: t(
                "A challenge between you and {name} is already open in {channel}.", name=name, channel=where
            )
        )
    unanswered = sum(match.maker != opponent.id for match in challenges)
    if unanswered >= UNANSWERED_CHALLENGES or len(in_play) >= MATCHES_PER_PERSON:
        raise Refusal(lambda t: t("{name} has too many matches or challenges open for another.", name=name))
