"""Opening a tournament, joining and leaving it, and starting it."""

import random
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from datetime import timedelta

from bot.matches.lobby.channels import WritableChannel, grant_threads
from bot.model.match import Options
from bot.model.request import Player, Refusal
from bot.model.tournament import FEWEST, LONGEST_NAME, MOST, Contestant, Format, Tournament, TournamentHeader
from bot.runtime.services import Services
from bot.standings.ladder import seeding
from bot.store import outbox, people, tournaments
from bot.store.outbox import Destination
from bot.store.transaction import Transaction
from bot.text.catalogue import Language
from bot.text.names import tidy
from bot.tournaments.pairing import knockout, verdicts
from bot.tournaments.progress import changing
from bot.tournaments.work import TournamentNotice, TournamentPost, TournamentWork, load

SIGN_UP_LIFE = timedelta(days=30)  # It counts from when the last captain joined.
TOURNAMENTS_PER_SERVER = 5  # So many can be open at once. Their duels are under no limit on matches.


class TournamentStarted(TournamentNotice):
    """Tells the channel that the first duels have begun."""


class Bye(TournamentNotice):
    """Tells a top seed that they skip the first stage."""

    only_by_dm = True


class Withdrew(TournamentNotice):
    seed: int
    left_server: bool = False


async def open_tournament(
    services: Services,
    where: WritableChannel,
    maker: int,
    name: str,
    format: Format,
    language: Language,
    options: Options,
) -> Tournament:
    """Post a sign-up in a channel where the bot can make threads."""
    if not (name := tidy(name, LONGEST_NAME)):
        raise Refusal(lambda t: t("Give the tournament a name that can be seen."))
    if not options.scenario.for_duel:
        raise Refusal(lambda t: t("That scenario is not for two ships, and a tournament is made of duels."))
    async with services.transaction() as tx:
        await _check_room(tx, where)
        tournament = Tournament(
            id=await tournaments.new_id(tx, where.guild, where.channel),
            guild=where.guild,
            channel=where.channel,
            maker=maker,
            name=name,
            format=format,
            language=language,
            options=options.model_copy(update={"teams": "auto"}),
            closes_at=services.now() + SIGN_UP_LIFE,
        )
        async with changing(services, tx, tournament):
            return tournament


async def join(services: Services, number: int, player: Player) -> Tournament:
    async with _signing_up(services, number) as work:
        tournament, most = work.tournament, MOST[work.tournament.format]
        if tournament.contestant_of(player.id):
            raise Refusal(lambda t: t("You have already joined."))
        if len(tournament.contestants) >= most:
            raise Refusal(lambda t: t("This tournament is full: it takes up to {most} captains.", most=most))
        await people.add_member(work.tx, tournament.guild, player.id, tidy(player.name))
        await people.update(work.tx, player.id, discord_language=player.language, dms_closed_at=None)
        seed = max(tournament.seeds, default=0) + 1
        tournament.contestants.append(Contestant(seed=seed, user=player.id, name=tidy(player.name)))
        tournament.closes_at = work.now + SIGN_UP_LIFE
        return tournament


async def leave(services: Services, number: int, user: int) -> None:
    """Take a name off the sign-up."""
    async with _signing_up(services, number) as work:
        work.tournament.contestants.remove(contestant_in(work.tournament, user))


async def start(services: Services, number: int, moderator: int) -> None:
    """Seed the captains by the ladder and then by lot, and start the first duels."""
    async with _signing_up(services, number) as work:
        tournament = work.tournament
        joined = {x.user: x for x in tournament.contestants if x.user}
        if len(joined) < FEWEST:
            raise Refusal(
                lambda t: t(
                    "A tournament needs at least {least} captains. Joined so far: {joined}.",
                    least=FEWEST,
                    joined=len(joined),
                )
            )
        ranked = await seeding(work.tx, tournament.guild, draw_lots(services, joined))
        tournament.contestants = [joined[user] for user in ranked]
        for seed, contestant in enumerate(tournament.contestants, 1):
            contestant.seed = seed
        tournament.status = "running"
        await work.announce(TournamentStarted(tournament=number), moderator)
        if tournament.format == "knockout":
            byes = [tie.seeds[0] for tie in knockout.bracket(tournament)[0] if len(tie.seeds) == 1]
            await work.tell(Bye(tournament=number), *byes)


def draw_lots(services: Services, users: Iterable[int]) -> list[int]:
    """Return these people in a random order, on which the order given has no bearing."""
    drawn = sorted(users)
    random.Random(services.new_seed()).shuffle(drawn)
    return drawn


async def withdraw(services: Services, number: int, user: int, by: int | None) -> None:
    """Take a captain out. `by` is themselves or a moderator, or None if they have left the server."""
    async with while_open(services, number) as work:
        tournament = work.tournament
        contestant = contestant_in(tournament, user)
        notice = Withdrew(tournament=number, seed=contestant.seed, left_server=by is None)
        if tournament.status == "running":
            moderator = None if by == user else by
            await work.announce(notice, moderator)
            if moderator:
                await work.tell(notice, contestant.seed, actor=moderator)
        contestant.withdrawn = True


def entered(tournament: Tournament, user: int) -> Contestant:
    contestant = tournament.contestant_of(user)
    if contestant is None:
        raise Refusal(lambda t: t("{who} is not in this tournament.", who=f"<@{user}>"))
    return contestant


def contestant_in(tournament: Tournament, user: int) -> Contestant:
    """Return someone who is still in the tournament, or refuse."""
    contestant, who = entered(tournament, user), f"<@{user}>"
    if verdicts.is_out(tournament, contestant.seed):
        raise Refusal(lambda t: t("{who} is already out of this tournament.", who=who))
    return contestant


def check_open(tournament: TournamentHeader) -> None:
    if tournament.over:
        raise Refusal(lambda t: t("This tournament is over."))


@asynccontextmanager
async def while_open(services: Services, number: int) -> AsyncIterator[TournamentWork]:
    """Let the caller change a tournament that is not over."""
    async with services.transaction() as tx:
        tournament = await load(tx, number)
        async with changing(services, tx, tournament) as work:
            check_open(tournament)
            yield work


@asynccontextmanager
async def _signing_up(services: Services, number: int) -> AsyncIterator[TournamentWork]:
    async with while_open(services, number) as work:
        if work.tournament.status != "sign_up":
            raise Refusal(
                lambda t: t(
                    "This tournament has already started. Its captains can use `/tournament withdraw`."
                )
            )
        yield work


async def _check_room(tx: Transaction, where: WritableChannel) -> None:
    if where.threads == "impossible":
        raise Refusal(lambda t: t("Each duel gets a thread, so open the tournament in a text channel."))
    if where.threads == "forbidden":
        raise Refusal(grant_threads)
    others = await tournaments.open_in_guild(tx, where.guild)
    if any(other.channel == where.channel for other in others):
        raise Refusal(
            lambda t: t("A tournament is already open here. Use another channel, or `/tournament cancel`.")
        )
    if len(others) >= TOURNAMENTS_PER_SERVER:
        raise Refusal(
            lambda t: t(
                "This server is at its limit of tournaments ({limit}). Finish or cancel one first.",
                limit=TOURNAMENTS_PER_SERVER,
            )
        )


async def refresh_post(services: Services, tournament: TournamentHeader) -> None:
    """Bring the post up to date, which also sends it again if it was deleted."""
    async with services.transaction() as tx:
        to = Destination("channel", tournament.channel)
        await outbox.add(tx, TournamentPost(tournament=tournament.id), to, services.now())
