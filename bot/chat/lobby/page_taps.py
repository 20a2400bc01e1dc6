"""What the lobby's menus and its private pages do."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.chat.lobby.house_rules import picked_value, rules_page
from bot.chat.lobby.menus import ANY_TEAM
from bot.chat.lobby.pages import SPLITS, ai_page, crew_page, more_page
from bot.chat.panel.values import read_change
from bot.chat.ui.access import has_left
from bot.chat.ui.answering import Answer, Handler
from bot.chat.ui.controls import Control
from bot.engine.layout import Teams
from bot.matches.lobby import checks, configuring, lobbies
from bot.matches.lobby.configuring import AiSeat
from bot.matches.lobby.options import class_of, numbers_of
from bot.matches.play.draft_changes import PlaceCrew
from bot.outbox.errors import DISCORD_FAILED
from bot.outbox.message import Message
from bot.render.pictures.own_deck import draw_early_placement
from bot.scenarios import class_name
from bot.text.names import plain
from bot.text.terms import team_name


async def show_page(answer: Answer, control: Control) -> None:
    """Show More, or by the control's value the page for placing the crew or that of the house rules."""
    if control.value == "crew":
        await _show_crew(answer, control.match)
        return
    await notice_absent_maker(answer)
    if control.value == "rules":
        view = await configuring.view(answer.services, control.match, answer.player)
        checks.check_in_charge(view.match, answer.player)
        await answer.show(rules_page(answer.t, view.match))
    else:
        await _show_more(answer, control.match)


async def show_ai(answer: Answer, match_id: int, ai: AiSeat) -> None:
    view = await configuring.view(answer.services, match_id, answer.player)
    checks.check_in_charge(view.match, answer.player)
    await answer.show(ai_page(answer.t, view.match, ai))


async def notice_absent_maker(answer: Answer) -> None:
    """Pass the lobby on if its maker has left the server."""
    match, guild = answer.match, answer.granted.member and answer.granted.member.guild
    if not (match and guild and match.maker and match.status == "lobby") or match.maker == answer.player.id:
        return
    with suppress(*DISCORD_FAILED):  # The maker then stays in charge, and the next tap asks again.
        if await has_left(guild, match.maker):
            await lobbies.maker_left(answer.services, match.id, match.maker)


def whose_pick(value: str) -> tuple[AiSeat | None, str]:
    """Split a menu's value into the AI's seat that it is for, if any, and the pick."""
    *seat, pick = value.split(".")
    return AiSeat(*map(int, seat)) if seat else None, pick


async def _show_more(answer: Answer, match_id: int) -> None:
    await answer.show(more_page(answer.t, await configuring.view(answer.services, match_id, answer.player)))


async def _show_crew(answer: Answer, match_id: int, leaving: str = "") -> None:
    view = await configuring.view(answer.services, match_id, answer.player)
    seat = checks.own_seat(view.match, answer.player)
    ship = (class_of(view.match, seat), numbers_of(view.match, seat), view.crew)
    deck = await answer.render_pool.draw("taps", lambda: draw_early_placement(answer.t, *ship))
    await answer.show(crew_page(answer.t, view, seat, deck, leaving))


async def _confirm(answer: Answer, match_id: int, text: str, ai: AiSeat | None = None) -> None:
    """Answer a pick on the public post in words, and one on a private page by showing that anew."""
    if not answer.in_place:
        await answer.say(text)
    elif ai:
        await show_ai(answer, match_id, ai)
    else:
        await _show_more(answer, match_id)


async def _team(answer: Answer, control: Control) -> None:
    t, (ai, pick) = answer.t, whose_pick(control.value)
    team = None if pick == ANY_TEAM else pick
    await configuring.pick_team(answer.services, control.match, answer.player, team, ai)
    told = (
        t("Your team: {team}", team=f"**{team_name(t, team)}**") if team else t("You go where there is room.")
    )
    await _confirm(answer, control.match, told, ai)


async def _ship(answer: Answer, control: Control) -> None:
    t, (ai, pick) = answer.t, whose_pick(control.value)
    match = await configuring.pick_ship(answer.services, control.match, answer.player, pick, ai)
    name = plain(class_name(t, pick, match.options.scenario))
    await _confirm(answer, control.match, t("Your ship: {ship}", ship=f"**{name}**"), ai)


async def _scenario(answer: Answer, control: Control) -> None:
    await notice_absent_maker(answer)
    match = await configuring.set_scenario(answer.services, control.match, answer.player, control.value)
    name = plain(match.options.scenario.name(answer.t))
    await _confirm(answer, control.match, answer.t("Scenario: {name}", name=f"**{name}**"))


async def _rule(answer: Answer, control: Control) -> None:
    player, value = answer.player, picked_value(control)
    match = await configuring.set_rule(answer.services, control.match, player, control.page, value)
    await answer.show(rules_page(answer.t, match))


async def _crew(answer: Answer, control: Control) -> None:
    change = read_change("place", control.value)
    if not isinstance(change, PlaceCrew):
        raise checks.changed_meanwhile()
    await configuring.place_crew(answer.services, control.match, answer.player, change.crew)
    await _show_crew(answer, control.match)


async def _teams(answer: Answer, control: Control) -> None:
    split: Teams = next((split for split in SPLITS if split == control.value), "auto")
    await configuring.set_teams(answer.services, control.match, answer.player, split)


async def _close(answer: Answer, control: Control) -> None:
    await lobbies.call_off(answer.services, control.match, answer.player)
    await answer.show(Message().text(answer.t("This lobby is closed.")))


def _then_more(change: Callable[[Answer, Control], Awaitable[object]]) -> Handler:
    async def handle(answer: Answer, control: Control) -> None:
        await change(answer, control)
        await _show_more(answer, control.match)

    return handle


PAGE_TAPS: dict[str, Handler] = {
    "lobby_page": show_page,
    "lobby_team": _team,
    "lobby_ship": _ship,
    "lobby_scenario": _scenario,
    "lobby_rule": _rule,
    "lobby_crew": _crew,
    "lobby_lift": lambda answer, tap: _show_crew(answer, tap.match, tap.value),
    "lobby_close": _close,
    "lobby_teams": _then_more(_teams),
    "lobby_rated": _then_more(
        lambda answer, tap: configuring.set_unrated(
            answer.services, tap.match, answer.player, tap.value == "off"
        )
    ),
    "lobby_ships": _then_more(
        lambda answer, tap: configuring.set_ship_choice(
            answer.services, tap.match, answer.player, tap.value == "on"
        )
    ),
    "lobby_remove": _then_more(
        lambda answer, tap: configuring.remove_captain(
            answer.services, tap.match, answer.player, int(tap.value)
        )
    ),
    "lobby_readmit": _then_more(
        lambda answer, tap: configuring.readmit(answer.services, tap.match, answer.player)
    ),
}
