"""What a tournament announces in its channel, and tells its captains."""

from typing import assert_never

from bot.chat.posts.notices import names_in
from bot.chat.posts.rounds import replay
from bot.chat.tournament.lines import captain, how_decided, title
from bot.chat.tournament.post import draw_standings, standings_button, tournament_post
from bot.chat.ui.controls import replay_button, row
from bot.chat.ui.message import Message, Plain, small
from bot.matches.play import viewing as matches
from bot.matches.services import Services
from bot.model.match import Match
from bot.model.tournament import Tournament, TournamentNotice
from bot.runtime.render_pool import RenderPool
from bot.text.catalogue import Words
from bot.text.terms import stage_name
from bot.tournaments.pairing import knockout, league
from bot.tournaments.viewing import View

_PODIUM = ("🥇", "🥈", "🥉")


async def compose_notice(
    services: Services,
    render_pool: RenderPool,
    t: Words,
    view: View,
    notice: TournamentNotice,
    actor: int | None,
    *,
    by_dm: bool,
) -> Message | Plain | None:
    """Build a notice's message from the tournament as it stands, or None if it is no longer news."""
    tournament = view.tournament
    if notice.what == "post":
        return tournament_post(t, view, await draw_standings(render_pool, "posts", t, tournament))
    if notice.what == "ended" and notice.reader is None:
        return await _last_post(services, render_pool, t, tournament, notice.duel)
    text = sentence(t, tournament, notice, f"<@{actor}>" if actor else t("A moderator"), actor is not None)
    if text is None:
        return None
    text = f"🏆 {title(tournament)}: {text}"
    controls = (standings_button(t, tournament.id),) if tournament.pairings else ()
    if notice.reader is None:
        return Plain(text, controls)
    if by_dm:
        return Plain(
            f"{text}\n{small(f'<#{tournament.channel}>')}" if notice.what != "lost_place" else text,
            controls,
        )
    user = tournament.contestant(notice.reader).user
    return Plain(f"<@{user}> {text}", controls, user) if user else None


def sentence(
    t: Words, tournament: Tournament, notice: TournamentNotice, who: str, by_someone: bool
) -> str | None:
    """Word a notice. `who` is the moderator who acted, if `by_someone`."""
    names = [captain(t, tournament, seed) for seed in notice.seeds]
    match notice.what:
        case "post":
            return None
        case "started":
            return t("it has begun! Each duel gets its own thread, and its captains are told by DM.")
        case "bye":
            return t("it has begun. As a top seed you have a bye, and I will tell you when your duel starts.")
        case "paired":
            return _paired(t, tournament, notice)
        case "decided":
            return _decided(t, tournament, notice)
        case "ruled":
            ruling = _ruling(t, tournament, notice, who)
            return f"{ruling} {_prospect(t, tournament, notice)}".strip()
        case "withdrew" if by_someone:
            return t("{who} withdraws {name}, whose remaining duels are lost.", who=who, name=names[0])
        case "withdrew":
            return t("{name} withdraws, and loses any remaining duels.", name=names[0])
        case "left":
            return t("{name} has left the server, and loses any remaining duels.", name=names[0])
        case "stuck":
            return t(
                "the duel of {one} and {other} stayed paused, so I have called it off.",
                one=names[0],
                other=names[1],
            )
        case "restored":
            return t("I was restored from a backup. The standings show what still holds.")
        case "ended":
            return _ended(t, tournament, notice.reader)
        case "cancelled":
            return t("{who} calls the tournament off.", who=who)
        case "expired":
            return t("nobody started it in time, so the sign-up has closed.")
        case "lost_place":
            return t("I can no longer use its channel, so the tournament is called off.")
        case _:
            assert_never(notice.what)


def _paired(t: Words, tournament: Tournament, notice: TournamentNotice) -> str | None:
    pairing = tournament.pairing(*notice.seeds)
    if not (pairing and pairing.open_duel and notice.reader):
        return None
    name = captain(t, tournament, pairing.opponent_of(notice.reader))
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


def _decided(t: Words, tournament: Tournament, notice: TournamentNotice) -> str | None:
    result, reader = notice.result, notice.reader
    assert result and reader
    prospect = _prospect(t, tournament, notice)
    name = captain(t, tournament, next(seed for seed in notice.seeds if seed != reader))
    if result.how == "battle":  # the match has told its result, so only a wait is news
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


def _ruling(t: Words, tournament: Tournament, notice: TournamentNotice, who: str) -> str:
    assert notice.result
    winner = notice.result.winner
    one, other = (captain(t, tournament, x) for x in sorted(notice.seeds, key=lambda seed: seed != winner))
    if winner:
        return t("{who} rules that {winner} beats {loser}.", who=who, winner=one, loser=other)
    return t("{who} rules the duel of {one} and {other} a draw.", who=who, one=one, other=other)


def _prospect(t: Words, tournament: Tournament, notice: TournamentNotice) -> str:
    """Say what a knockout's result means for the reader, unless another letter is about to."""
    reader = notice.reader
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


def _ended(t: Words, tournament: Tournament, reader: int | None) -> str:
    if tournament.champion is None:
        return t("it has ended with no champion, as nobody was left to win it.")
    if tournament.champion == reader:
        return t("you are the champion!")
    return t("{name} is the champion!", name=captain(t, tournament, tournament.champion))


async def _last_post(
    services: Services, render_pool: RenderPool, t: Words, tournament: Tournament, duel: int | None
) -> Message:
    """Name the champion, with the final standings and the replay of this duel."""
    message = Message().text(
        f"## 🏆 {title(tournament)}: {_ended(t, tournament, None)}", *_podium(t, tournament)
    )
    message.picture(await draw_standings(render_pool, "posts", t, tournament))
    buttons = [standings_button(t, tournament.id)]
    match = await matches.as_much_as_readable(services, duel) if duel else None
    ending = await matches.ending(services, match) if match else None
    if isinstance(match, Match) and ending and ending.record.rounds:
        caption = t("The final:") if tournament.format == "knockout" else t("The champion's last win:")
        if replay_picture := await replay(render_pool, t, ending.record, names_in(t, match)):
            message.text(caption).picture(replay_picture)
        buttons.append(replay_button(t, match.id))
    return message.add(row(*buttons))


def _podium(t: Words, tournament: Tournament) -> list[str]:
    if tournament.champion is None:
        return []
    if tournament.format == "league":
        seeds = [line.seed for line in league.table(tournament) if line.points]
    else:
        seeds = sorted(
            knockout.bracket(tournament)[-1][0].seeds, key=lambda seed: seed != tournament.champion
        )
    return [f"{medal} {captain(t, tournament, seed)}" for medal, seed in zip(_PODIUM, seeds, strict=False)]
