"""A tournament's one post: first its sign-up, then its bracket or table."""

from collections.abc import Callable
from functools import partial

from discord import ButtonStyle

from bot.chat.describe.results import forfeit_rule
from bot.chat.describe.terms import schedule_lines
from bot.chat.tournament.lines import LISTED_STAGES, Lines, captain, title
from bot.chat.ui.controls import Button, Control, button, menu, row
from bot.model.tournament import FEWEST, MOST, Tournament
from bot.outbox.message import TEXT_LIMIT, Item, Message, small, when
from bot.render import Picture, draw_bracket, draw_table
from bot.runtime.render_pool import Lane, RenderPool
from bot.text.catalogue import Words
from bot.text.names import MAX_NAME, plain, tidy
from bot.text.story import length
from bot.text.terms import stage_name
from bot.tournaments.pairing import knockout, league
from bot.tournaments.viewing import View


def control(action: str, tournament: int, *more: object) -> Control:
    """Return a tournament's control. Its value is the tournament's number, then whatever else it means."""
    return Control(action, value=".".join(map(str, (tournament, *more))))


def standings_button(t: Words, tournament: int) -> Button:
    return button(t("Standings"), control("cup_standings", tournament))


async def draw_standings(
    render_pool: RenderPool, lane: Lane, t: Words, tournament: Tournament
) -> Picture | None:
    if not tournament.pairings:
        return None
    if tournament.format == "knockout":
        return await render_pool.draw(
            lane, partial(draw_bracket, t, tournament, knockout.bracket(tournament))
        )
    return await render_pool.draw(lane, partial(draw_table, t, tournament, league.table(tournament)))


def tournament_post(t: Words, view: View, picture: Picture | None) -> Message:
    tournament = view.tournament
    head = [f"## 🏆 {title(tournament)}", _status(t, tournament)]
    if not tournament.pairings:
        return _sign_up(t, tournament, head)
    foot = small(" ".join(_rules(t, tournament)))
    lines = _fitted(lambda letters: Lines(t, view, letters).overview(), *head, foot)
    return Message().text(*head).picture(picture).text(*lines).text(foot).add(*_pages(t, tournament))


def page(t: Words, view: View, number: int) -> Message:
    """Show one stage of a knockout in full, or the duels of the league's captain with this seed."""
    head, by_stage = f"**{title(view.tournament)}**", view.tournament.format == "knockout"
    listing = Lines.stage if by_stage else Lines.duels_of
    lines = _fitted(lambda letters: listing(Lines(t, view, letters), number), head)
    return Message().text(head, *(lines or [t("Nobody has reached that stage yet.")]))


def _sign_up(t: Words, tournament: Tournament, head: list[str]) -> Message:
    if tournament.over:
        return Message().text(*head)
    joined, seeds = len(tournament.contestants), tournament.seeds
    terms = [*schedule_lines(t, tournament.options), *_scenario(t, tournament)]
    count = "### " + t("Captains: {joined} of up to {most}", joined=joined, most=MOST[tournament.format])
    starting = t(
        "A moderator can start once {least} have joined. If not, the sign-up closes {when}.",
        least=FEWEST,
        when=when(tournament.closes_at),
    )
    foot = [small(" ".join(_rules(t, tournament))), small(starting)]
    names = _fitted(
        lambda n: [" · ".join(captain(t, tournament, x, n) for x in seeds)], *head, *terms, count, *foot
    )
    message = (
        Message()
        .text(*head, *terms)
        .text(count, *(names if joined else [t("No captain yet: tap **Join**.")]))
    )
    return message.text(*foot).add(
        row(
            button(t("Join"), control("cup_join", tournament.id), ButtonStyle.primary),
            button(t("Leave"), control("cup_leave", tournament.id)),
            button(t("Start"), control("cup_start", tournament.id), ButtonStyle.success),
        )
    )


def _status(t: Words, tournament: Tournament) -> str:
    if tournament.status == "cancelled":
        return t("This tournament was called off.")
    if tournament.champion:
        return t("The champion is {name}.", name=f"**{captain(t, tournament, tournament.champion)}**")
    if tournament.over:
        return t("This tournament has ended with no champion.")
    if tournament.format == "knockout":
        return t("A knockout of duels: win, and you go on.")
    return t("A league of duels: all against all.")


def _scenario(t: Words, tournament: Tournament) -> list[str]:
    options = tournament.options
    lines = [t("Scenario: {name}", name=plain(options.scenario.name(t)))] if options.other_scenario else []
    return [
        *lines,
        t("The first mate may advise.") if options.first_mate else t("The first mate keeps silent."),
    ]


def _rules(t: Words, tournament: Tournament) -> list[str]:
    seeding = t("Seeds go by the ladder at the start, then by last season's, then by lot.")
    if tournament.format == "knockout":
        draws = t("A draw is replayed once, and then the higher seed goes on.")
        return [seeding, t("The top seeds get any byes."), draws, forfeit_rule(t)]
    return [
        t("Points: {win} for a win, {draw} for a draw.", win=league.WIN, draw=league.DRAW),
        t("Ties go by head-to-head, then by most wins, then by seed."),
        seeding,
        t("Each captain has up to {duels} duels at once.", duels=league.AT_ONCE),
        forfeit_rule(t),
    ]


def _pages(t: Words, tournament: Tournament) -> list[Item]:
    if tournament.format == "league":
        prompt = t("One captain's duels")
        labels = {x.seed: tidy(x.name) or t("Captain {seed}", seed=x.seed) for x in tournament.contestants}
    else:
        prompt = t("One stage in full")
        labels = {n: stage_name(t, 2 * len(ties)) for n, ties in enumerate(knockout.bracket(tournament))}
        if len(labels) <= LISTED_STAGES:
            return []
    picks = [(label, control("", tournament.id, number).value) for number, label in labels.items()]
    return [menu(prompt, control("cup_page", tournament.id), picks)]


def _fitted(write: Callable[[int], list[str]], *beside: str) -> list[str]:
    """Return the lines with names as long as one message has room for. `write` is given that length."""
    for letters in (MAX_NAME, 20, 14, 10, 7, 5, 3, 1):
        if length("\n".join([*beside, *(lines := write(letters))])) <= TEXT_LIMIT:
            break
    return lines
