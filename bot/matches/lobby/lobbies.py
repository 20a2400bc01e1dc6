"""From a new lobby to round 0."""

import hashlib
import random
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import timedelta

from bot.engine.dice import commitment
from bot.engine.layout import SHIP_IDS, lay_out, team_ids
from bot.engine.position import MAX_SHIPS, MIN_SHIPS
from bot.matches.limits import MATCHES_PER_PERSON, MATCHES_PER_SERVER
from bot.matches.play.rounds import open_round
from bot.matches.refusal import Refusal
from bot.matches.services import Services
from bot.matches.unit_of_work import UnitOfWork, load, transaction, unit_of_work, unit_of_work_in
from bot.model.match import AiLevel, Match, Options, Seat
from bot.model.notice import Notice
from bot.model.player import Player
from bot.store import battles, matches, people
from bot.store.errors import CorruptMatch
from bot.store.outbox import LOBBY
from bot.store.transaction import Transaction
from bot.text.catalogue import Language
from bot.text.names import tidy

LOBBY_LIFE = timedelta(days=7)


async def open_lobby(
    services: Services,
    guild: int,
    channel: int,
    maker: Player,
    language: Language,
    options: Options,
    ai_seats: tuple[AiLevel, ...] = (),
    *,
    maker_plays: bool = False,
) -> Match:
    await _show_open_match(services, channel)
    async with transaction(services) as tx:
        await check_channel_free(tx, channel)
        if len(await matches.live_in_guild(tx, guild)) >= MATCHES_PER_SERVER:
            raise Refusal(
                lambda t: t(
                    "This server is at its limit of matches ({limit}). Finish or cancel one first.",
                    limit=MATCHES_PER_SERVER,
                )
            )
        async with _new_match(services, tx, guild, channel, maker, language, options) as work:
            if maker_plays:
                await _seat_player(work, maker)
            for level in ai_seats:
                _add_seat(work.match, Seat(ship="", ai=level))
            await work.send("post")
    return work.match


async def start_practice(services: Services, player: Player, level: AiLevel, options: Options) -> Match:
    async with transaction(services) as tx:
        # Two would share one DM, and nobody could tell their posts apart.
        if other := next((m for m in await matches.live_of(tx, player.id) if m.practice), None):
            raise Refusal(
                lambda t: t(
                    "You are already in a practice duel. Play on, or end it with `/airship concede`."
                ),
                orders_for=other.id,
            )
        language = (await people.load(tx, player.id)).language or player.language
        async with _new_match(services, tx, None, None, player, language, options) as work:
            await _seat_player(work, player)
            _add_seat(work.match, Seat(ship="", ai=level))
            await _begin(services, work)
    return work.match


async def rematch(services: Services, match_id: int, player: Player, channel: int | None) -> Match:
    async with services.db.read() as tx:
        old = await load(tx, match_id)
    levels = tuple(seat.ai for seat in old.seats if seat.ai)
    if not (player.moderator or old.seat_of(player.id)):
        raise Refusal(lambda t: t("Only this match's captains and moderators can call a rematch."))
    if old.guild is None:
        return await start_practice(services, player, levels[0], old.options)
    if channel is None:
        raise Refusal(lambda t: t("A rematch needs a channel: ask a moderator to run `/battle new`."))
    ai_seats, played = levels[: MAX_SHIPS - 1], old.seat_of(player.id) is not None
    return await open_lobby(
        services, old.guild, channel, player, old.language, old.options, ai_seats, maker_plays=played
    )


async def join(services: Services, match_id: int, player: Player) -> tuple[Match, Seat]:
    async with _in_lobby(services, match_id) as work:
        return work.match, await _seat_player(work, player)


async def leave(services: Services, match_id: int, player: Player) -> None:
    async with _in_lobby(services, match_id) as work:
        seat = work.match.seat_of(player.id)
        if seat is None:
            raise Refusal(lambda t: t("You have not joined this match."))
        remove_seat(work.match, seat)


async def add_ai(services: Services, match_id: int, player: Player, ai_seats_seen: int) -> None:
    async with _in_lobby(services, match_id) as work:
        _ai_seats(work.match, player, ai_seats_seen)
        _add_seat(work.match, Seat(ship="", ai="normal"))


async def change_ai(
    services: Services, match_id: int, player: Player, ai_seats_seen: int, index: int, level: AiLevel | None
) -> None:
    """Set the level of the lobby's AI number `index`, or with None remove it."""
    async with _in_lobby(services, match_id) as work:
        seat = _ai_seats(work.match, player, ai_seats_seen)[index]
        seat.ai = level
        if level is None:
            remove_seat(work.match, seat)


async def start(services: Services, match_id: int, player: Player) -> None:
    async with _in_lobby(services, match_id) as work:
        match = work.match
        _check_in_charge(match, player)
        if len(match.seats) < MIN_SHIPS:
            raise Refusal(lambda t: t("A battle needs at least two ships. Wait for a captain, or add an AI."))
        if not any(seat.user for seat in match.seats):
            raise Refusal(lambda t: t("A battle needs at least one human captain."))
        if team_ids(len(match.seats), match.options.teams) is None:
            raise Refusal(
                lambda t: t("These ships cannot be split into equal teams. Add or remove a captain.")
            )
        await _begin(services, work)


async def close_lobby(work: UnitOfWork, notice: Notice, actor: int | None = None) -> None:
    work.match.status = "cancelled"
    await work.announce(notice, actor)
    await work.refresh()


async def check_channel_free(tx: Transaction, channel: int) -> None:
    if other := await matches.live_in_channel(tx, channel):
        raise Refusal(
            lambda t: t(
                "Match {match} is already open here. Use another channel or a thread, or end it with "
                "`/battle cancel`.",
                match=other.id,
            )
        )


async def welcome(work: UnitOfWork, player: Player) -> None:
    """Check that the player can take a seat, and note how to write to them."""
    if len(await matches.live_of(work.tx, player.id)) >= MATCHES_PER_PERSON:
        raise Refusal(
            lambda t: t(
                "One person can be in only so many matches at once ({limit}). Finish one first.",
                limit=MATCHES_PER_PERSON,
            )
        )
    await people.update(work.tx, player.id, discord_language=player.language, dms_closed_at=None)


def remove_seat(match: Match, seat: Seat) -> None:
    match.seats.remove(seat)
    for ship, other in zip(SHIP_IDS, match.seats, strict=False):
        other.ship = ship


async def _show_open_match(services: Services, channel: int) -> None:
    """Whoever opens a lobby on top of a match may have lost its post. If it was deleted, it is sent again."""
    async with services.db.read() as tx:
        other = await matches.live_in_channel(tx, channel)
    if other:
        with suppress(CorruptMatch):
            async with unit_of_work(services, other.id) as work:
                await work.refresh()


@asynccontextmanager
async def _new_match(
    services: Services,
    tx: Transaction,
    guild: int | None,
    channel: int | None,
    maker: Player,
    language: Language,
    options: Options,
) -> AsyncIterator[UnitOfWork]:
    match = Match(
        id=await matches.new_id(tx),
        guild=guild,
        channel=channel,
        maker=maker.id,
        language=language,
        options=options,
        opened_at=services.now(),
        deadline=services.now() + LOBBY_LIFE,
    )
    async with unit_of_work_in(services, tx, match) as work:
        yield work


@asynccontextmanager
async def _in_lobby(services: Services, match_id: int) -> AsyncIterator[UnitOfWork]:
    async with unit_of_work(services, match_id) as work:
        if work.match.under_way:
            raise Refusal(lambda t: t("This match has already started."))
        if work.match.over:
            raise Refusal(lambda t: t("This lobby is closed."))
        work.match.deadline = work.now + LOBBY_LIFE
        await work.refresh(LOBBY)
        yield work


async def _seat_player(work: UnitOfWork, player: Player) -> Seat:
    if work.match.seat_of(player.id):
        raise Refusal(lambda t: t("You have already joined."))
    await welcome(work, player)
    return _add_seat(work.match, Seat(ship="", user=player.id, captain=tidy(player.name)))


def _add_seat(match: Match, seat: Seat) -> Seat:
    if len(match.seats) >= MAX_SHIPS:
        raise Refusal(lambda t: t("The lobby is full."))
    seat.ship = SHIP_IDS[len(match.seats)]
    match.seats.append(seat)
    return seat


def _check_in_charge(match: Match, player: Player) -> None:
    if not (player.moderator or player.id == match.maker):
        raise Refusal(lambda t: t("Only the lobby's maker or a moderator can do that."))


def _ai_seats(match: Match, player: Player, seen: int) -> list[Seat]:
    _check_in_charge(match, player)
    seats = [seat for seat in match.seats if seat.ai]
    if len(seats) != seen:
        raise Refusal(lambda t: t("The lobby has just changed. Look again, and tap once more if need be."))
    return seats


async def _begin(services: Services, work: UnitOfWork) -> None:
    match = work.match
    seeds = battles.Seeds(dice=services.new_seed(), ai=services.new_seed())
    # Hashed, so that the rocks tell nothing of either seed.
    rng = random.Random(hashlib.sha256(b"layout" + seeds.ai).digest())
    match.start = lay_out(len(match.seats), match.options.teams, match.options.rules, rng)
    match.status, match.commitment = "running", commitment(seeds.dice)
    match.had_ai = any(seat.ai for seat in match.seats)
    await battles.begin(work.tx, match.id, seeds, match.start)
    await open_round(work, {})
