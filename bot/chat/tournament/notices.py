"""The wording of every notice about a tournament."""

from functools import partial

from bot.chat.tournament.lines import captain, how_decided
from bot.model.tournament import Tournament
from bot.text.catalogue import Words
from bot.text.terms import stage_name
from bot.tournaments.duels import DuelStuck, Paired
from bot.tournaments.entering import Bye, TournamentStarted, Withdrew
from bot.tournaments.moderation import Ruled
from bot.tournaments.pairing import knockout
from bot.tournaments.progress import Decided, TournamentClosed, TournamentEnded
from bot.tournaments.scheduler import TournamentRestored
from bot.tournaments.work import TournamentNotice


def tournament_sentence(
    t: Words, tournament: Tournament, notice: TournamentNotice, actor: int | None, reader: int | None
) -> str | None:
    """Word a notice, or return None if it is no longer news. `reader` is the seed of whom it is for."""
    who, name = f"<@{actor}>" if actor else t("A moderator"), partial(captain, t, tournament)
    match notice:
        case TournamentStarted():
            return t("it has begun! Each duel gets its own thread, and its captains are told by DM.")
        case Bye():
            return t("it has begun. As a top seed you have a bye, and I will tell you when your duel starts.")
        case Paired() if reader:
            return _paired(t, tournament, notice, reader)
        case Decided() if reader:
            return _decided(t, tournament, notice, reader)
        case Ruled():
            ladder = t("The ladder has been corrected.") if notice.ladder_corrected else ""
            said = _ruling(t, tournament, notice, who), ladder, _prospect(t, tournament, reader)
            return " ".join(filter(None, said))
        case Withdrew(seed=seed, left_server=True):
            return t("{name} has left the server, and loses any remaining duels.", name=name(seed))
        case Withdrew(seed=seed) if actor:
            return t("{who} withdraws {name}, whose remaining duels are lost.", who=who, name=name(seed))
        case Withdrew(seed=seed):
            return t("{name} withdraws, and loses any remaining duels.", name=name(seed))
        case DuelStuck(seeds=(one, other)):
            return t(
                "the duel of {one} and {other} stayed paused, so I have called it off.",
                one=name(one),
                other=name(other),
            )
        case TournamentRestored():
            return t("I was restored from a backup. The standings show what still holds.")
        case TournamentEnded():
            return champion_line(t, tournament, reader)
        case TournamentClosed(why="cancelled"):
            return t("{who} calls the tournament off.", who=who)
        case TournamentClosed(why="expired"):
            return t("nobody started it in time, so the sign-up has closed.")
        case TournamentClosed(why="lost_place"):
            return t("I can no longer use its channel, so the tournament is called off.")
    raise LookupError(f"{type(notice).__name__} has no wording")


def _paired(t: Words, tournament: Tournament, notice: Paired, reader: int) -> str | None:
    pairing = tournament.pairing(*notice.seeds)
    if not (pairing and pairing.open_duel):
        return None
    name = captain(t, tournament, pairing.opponent_of(reader))
    lead = t("your duel with {name} starts now.", name=name)
    if tournament.format == "knockout":
        lead += f" ({stage_name(t, knockout.places_in_stage(tournament, pairing.seeds))})"
    if len(pairing.duels) == 1:
        return lead
    if pairing.duels[-2].end == "called_off":
        return f"{lead} {t('The last one was called off, so it is played again.')}"
    higher = captain(t, tournament, pairing.seeds[0])
    return f"{lead} " + t(
        "It replays your draw. After another, {name} goes on as the higher seed.", name=higher
    )


def _decided(t: Words, tournament: Tournament, notice: Decided, reader: int) -> str | None:
    result, prospect = notice.result, _prospect(t, tournament, reader)
    name = captain(t, tournament, next(seed for seed in notice.seeds if seed != reader))
    if result.how == "battle":  # The match has told its result, so only a wait is news.
        return f"{t('you have beaten {name}.', name=name)} {prospect}" if prospect else None
    how = how_decided(t, tournament, result)
    if result.drawn:
        lead = t("your duel with {name} counts as a draw ({how}).", name=name, how=how)
    elif result.winner == reader:
        lead = t("you win your duel with {name} ({how}).", name=name, how=how)
    elif result.winner:
        lead = t("{name} wins your duel ({how}).", name=name, how=how)
    else:
        lead = t("you and {name} both lose your duel ({how}).", name=name, how=how)
    return f"{lead} {prospect}".strip()


def _ruling(t: Words, tournament: Tournament, notice: Ruled, who: str) -> str:
    winner = notice.result.winner
    one, other = (captain(t, tournament, x) for x in sorted(notice.seeds, key=lambda seed: seed != winner))
    if winner:
        return t("{who} rules that {winner} beats {loser}.", who=who, winner=one, loser=other)
    return t("{who} rules the duel of {one} and {other} a draw.", who=who, one=one, other=other)


def _prospect(t: Words, tournament: Tournament, reader: int | None) -> str:
    """Say what a knockout's result means for the reader, unless another notice is about to."""
    if (
        reader is None
        or tournament.format != "knockout"
        or tournament.over
        or tournament.open_pairings(reader)
    ):
        return ""
    if knockout.still_in(tournament, reader):
        return t("You go on, and I will tell you when your next opponent is known.")
    return t("You are out of the tournament.")


def champion_line(t: Words, tournament: Tournament, reader: int | None) -> str:
    if tournament.champion is None:
        return t("it has ended with no champion, as nobody was left to win it.")
    if tournament.champion == reader:
        return t("you are the champion!")
    return t("{name} is the champion!", name=captain(t, tournament, tournament.champion))
