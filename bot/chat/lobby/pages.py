"""A person's private pages of a lobby: More, placing the crew, and an AI's seat."""

from discord import ButtonStyle

from bot.chat.describe.results import rated_line
from bot.chat.describe.terms import attach_scenario
from bot.chat.lobby.menus import scenario_menu, ship_menu, team_menu
from bot.chat.lobby.post import ai_name, place_crew_button, roster, teams_matter
from bot.chat.panel.placement import crew_rows
from bot.chat.panel.values import crew_value
from bot.chat.ui.controls import Button, Control, button, menu, row, rules_button
from bot.chat.ui.names import place_line
from bot.engine.cautions import unmanned
from bot.engine.layout import Teams
from bot.engine.parts import PARTS
from bot.matches.lobby.checks import ai_seats
from bot.matches.lobby.configuring import AiSeat, LobbyView
from bot.matches.lobby.options import class_of, numbers_of, ships_to_choose
from bot.model.match import Match, Seat
from bot.outbox.message import Item, Message, small
from bot.render import Picture
from bot.scenarios import class_name
from bot.text.catalogue import Words, later
from bot.text.names import plain
from bot.text.terms import capital, part_name
from bot.text.warnings import unmanned_line

SPLITS: dict[Teams, str] = {
    "auto": later("Two teams if four or six ships play"),
    "alone": later("Every ship alone"),
    "two": later("Two teams"),
    "three": later("Three teams"),
}


def more_page(t: Words, view: LobbyView) -> Message:
    """Return what the post leaves out: the reader's own seat, and for whoever runs the lobby its options."""
    match, seat = view.match, view.seat
    invitation = match.lobby.by_invitation
    message = Message().text(small(place_line(t, match)), *roster(t, match))
    buttons = [rules_button(t, match.id)]
    if seat:
        if match.lobby.origin == "rematch" or not (invitation or teams_matter(match)):
            message.add(*team_menu(t, match, t("Your team")))
        if invitation:
            message.add(*ship_menu(t, match, t("Your ship: {ship}", ship=_ship(t, match, seat))))
        buttons = place_crew_button(t, match, "lobby_page") + buttons
        if match.lobby.origin == "rematch" and seat.joined:
            buttons.append(button(t("Leave"), Control("leave", match.id)))
    message.add(row(*buttons))
    if view.in_charge:
        message.text("### " + t("Options"), rated_line(t, match), _options_line(t, match))
        message.add(*(scenario_menu(t, match, view.scenarios) if invitation else []))
        message.add(*([] if match.lobby.origin == "challenge" else _seating_menus(t, match, seat)))
        message.add(*(row(*each) for each in (_option_buttons(t, view), _start_and_close(t, match)) if each))
    attach_scenario(message, match)
    return message


def crew_page(t: Words, view: LobbyView, seat: Seat, deck: Picture | None, leaving: str = "") -> Message:
    """Return the page for placing the crew. `leaving` is the part that a hand is about to leave."""
    match, crew = view.match, view.crew
    message = Message().text(
        "## " + t("Place your crew"),
        t("Your ship: {ship}", ship=f"**{plain(_ship(t, match, seat))}**"),
    )
    hands = (f"{capital(part_name(t, part))} {crew[part]}" for part in PARTS if crew[part])
    message.picture(deck).text(
        None if deck else " · ".join(hands),
        *(f"⚠️ {unmanned_line(t, part)}" for part in unmanned(crew)),
    )
    place = Control("lobby_crew", match.id)
    message.add(*crew_rows(t, numbers_of(match, seat), crew, leaving, place, place.to("lobby_lift")))
    if seat.this_round.ready:
        done = t("Your crew is placed, so you will be Ready when the match starts. You can still change it.")
        return message.text(f"✅ {done}", small(place_line(t, match)))
    why = t("If all captains do this now, the match starts with round 1. Nobody else sees it until then.")
    keep = Control("lobby_crew", match.id, page="keep", value=crew_value(crew))
    return message.add(row(button(t("Ready"), keep, ButtonStyle.success))).text(small(why))


def ai_page(t: Words, match: Match, ai: AiSeat) -> Message:
    """Return the menus for an AI's team and ship."""
    name, whose = ai_name(t, match, ai_seats(match, ai.seen)[ai.index]), f"{ai.seen}.{ai.index}."
    return (
        Message()
        .text(small(place_line(t, match)), *roster(t, match))
        .add(*team_menu(t, match, t("{ai}: its team", ai=name), whose))
        .add(*ship_menu(t, match, t("{ai}: its ship", ai=name), whose))
    )


def close_button(t: Words, match: Match) -> Button:
    label = t("Withdraw") if match.lobby.by_invitation else t("Close the lobby")
    return button(label, Control("lobby_close", match.id), ButtonStyle.danger)


def _ship(t: Words, match: Match, seat: Seat) -> str:
    return class_name(t, class_of(match, seat), match.options.scenario)


def _options_line(t: Words, match: Match) -> str:
    if match.options.ship_choice and ships_to_choose(match.options):
        return t("Captains choose their ships.")
    return t("In this match, captains do not choose their ships.")


def _seating_menus(t: Words, match: Match, own: Seat | None) -> list[Item]:
    splits = [(t(label), split) for split, label in SPLITS.items()]
    split = menu(t("Who fights with whom"), Control("lobby_teams", match.id), splits, match.options.teams)
    menus = [] if match.options.scenario.sides else [split]
    if others := [(seat.captain or "?", str(seat.user)) for seat in match.captains() if seat != own]:
        menus.append(menu(t("Remove a captain"), Control("lobby_remove", match.id), others))
    return menus


def _option_buttons(t: Words, view: LobbyView) -> list[Button]:
    match, options = view.match, view.match.options
    rated, ships = Control("lobby_rated", match.id), Control("lobby_ships", match.id)
    buttons = (
        [] if options.mission else [button(t("House rules"), Control("lobby_page", match.id, value="rules"))]
    )
    if not (options.scenario_attached or options.mission):
        label, value = (t("Make it rated"), "on") if options.unrated else (t("Make it unrated"), "off")
        buttons.append(button(label, rated.to(rated.action, value)))
    label, value = (
        (t("Turn ship choice off"), "off") if options.ship_choice else (t("Turn ship choice on"), "on")
    )
    if ships_to_choose(options):
        buttons.append(button(label, ships.to(ships.action, value)))
    if view.anyone_removed:
        buttons.append(button(t("Let the removed rejoin"), Control("lobby_readmit", match.id)))
    return buttons


def _start_and_close(t: Words, match: Match) -> list[Button]:
    if match.lobby.by_invitation:
        return [close_button(t, match)]
    # The post's own Start may be far up the channel, or deleted.
    return [button(t("Start"), Control("start", match.id), ButtonStyle.success), close_button(t, match)]
