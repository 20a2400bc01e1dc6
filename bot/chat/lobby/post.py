"""The lobby's post: an open lobby, a challenge or a rematch; and once that is over, what is left of it."""

from discord import ButtonStyle, ui

from bot.chat.blocking import block_button
from bot.chat.describe.status import closed_line, match_line
from bot.chat.describe.terms import match_title, terms
from bot.chat.lobby.menus import scenario_menu, ship_menu, team_menu
from bot.chat.ui.controls import Button, Control, button, menu, row, rules_button
from bot.engine.layout import TEAM_IDS
from bot.engine.position import MIN_SHIPS
from bot.matches.lobby.menu import Menu, menu_of_lobby
from bot.matches.lobby.options import class_of, fight_alone, sides, terms_mark
from bot.model.match import Match, Seat
from bot.outbox.message import Item, Message, Plain, small
from bot.runtime.services import Services
from bot.scenarios import AI_LEVELS, DEFAULT_CLASS, class_name
from bot.text.catalogue import Words
from bot.text.names import plain
from bot.text.terms import level_name, team_name

_CROWD = 3  # With so many fighting alone, the first to fall has a long wait.


async def lobby_message(services: Services, t: Words, match: Match) -> Message:
    if match.started:
        return Message().text(
            match_line(t, match) if match.venue.home else small(t("The match has started."))
        )
    if match.over:
        return Message().text(small(closed_line(t, match)))
    if match.lobby.origin == "challenge":
        message = Message().text("## " + t("A challenge"), _challenge(t, match), *terms(t, match))
        if any(
            class_of(match, seat) != DEFAULT_CLASS or seat.this_round.ready or seat.asked_again
            for seat in match.seats
        ):
            message.text(*roster(t, match))
        return message.add(row(*seat_answers(t, match), more_button(t, match)))
    heading = "## " + t("Rematch") if match.lobby.origin == "rematch" else match_title(t, match)
    message = Message().text(heading, *terms(t, match)).add(ui.Separator())
    if match.lobby.origin == "rematch":
        starts = small(t("The rematch starts when all its captains have accepted."))
        return message.text(*roster(t, match), starts).add(
            row(*seat_answers(t, match), more_button(t, match))
        )
    return _open_lobby(t, match, message, await menu_of_lobby(services, match))


def challenge_push(t: Words, match: Match) -> Plain | None:
    """Return a challenge as plain text that pings the opponent, or None if the match is no open challenge."""
    if match.lobby.origin != "challenge" or match.status != "lobby":
        return None
    return Plain(_challenge(t, match), seat_answers(t, match), match.seats[1].user)


def roster(t: Words, match: Match) -> list[str]:
    """List a lobby's seats by team. They have no letters, since those change until the start."""
    teams, lines = sides(match), []
    if not set(teams) & set(TEAM_IDS):
        return [_seat_line(t, match, seat) for seat in match.seats]
    for team in sorted(set(teams), key=TEAM_IDS.index):
        lines.append(f"__{team_name(t, team)}__")
        lines += [
            _seat_line(t, match, seat) for seat, own in zip(match.seats, teams, strict=True) if own == team
        ]
    return lines


def ai_name(t: Words, match: Match, seat: Seat) -> str:
    return t("AI {number}", number=[other for other in match.seats if other.ai].index(seat) + 1)


def teams_matter(match: Match) -> bool:
    """Whether the post offers the menu of teams. A duel has no use for it."""
    if match.options.scenario.sides:
        return True
    chosen = match.options.teams != "auto" or any(seat.picks.team for seat in match.seats)
    return chosen or len(match.seats) > MIN_SHIPS


def _open_lobby(t: Words, match: Match, message: Message, scenarios: Menu) -> Message:
    runs = t("{who} runs this lobby.", who=f"<@{match.maker}>") if match.maker else ""
    waiting = None if match.seats else t("No captain yet: tap **Join**.")
    message.text(*roster(t, match), waiting, small(f"{_room(t, match)} {runs}".strip()))
    if "melee" in scenarios and fight_alone(match) >= _CROWD and not match.options.scenario.goal.ships_return:
        play = button(t("Play a melee"), Control("lobby_scenario", match.id, value="melee"))
        message.add(
            ui.Section(
                t("The first to fall may wait for weeks. In a melee, ships come back."), accessory=play
            )
        )
    here = Control("join", match.id)
    ai_seats = sum(seat.ai is not None for seat in match.seats)
    add_ai = [] if match.options.scenario.sides else [button(t("Add AI"), here.to("add_ai", ai_seats))]
    message.add(
        row(
            button(t("Join"), here, ButtonStyle.primary),
            button(t("Leave"), here.to("leave")),
            *add_ai,
            button(t("Start"), here.to("start"), ButtonStyle.success),
        ),
        *(team_menu(t, match, t("Your team")) if teams_matter(match) else []),
        *ship_menu(t, match, t("Your ship")),
        *scenario_menu(t, match, scenarios),
        *([_ai_menu(t, match, here)] if ai_seats else []),
    )
    return message.add(row(*place_crew_button(t, match), more_button(t, match), rules_button(t, match.id)))


def _room(t: Words, match: Match) -> str:
    """Say how many can play."""
    scenario = match.options.scenario
    least, most = scenario.ship_counts[0], scenario.ship_counts[-1]
    if scenario.sides:
        return t.plural(
            "There is room for {n} captain, and the AI flies the other ships.",
            "There is room for {n} captains, and the AI flies the other ships.",
            len(scenario.open_ships),
        )
    if least == most:
        return t.plural("It takes {n} ship.", "It takes {n} ships.", most)
    return t(
        "{least} to {most} ships. Orders are secret, and all ships move at once.", least=least, most=most
    )


def place_crew_button(t: Words, match: Match, action: str = "lobby_open") -> list[Button]:
    """Return the button to the page for placing the crew, unless the scenario places them."""
    place = button(t("Place crew"), Control(action, match.id, value="crew"))
    return [place] if match.options.scenario.captains_place_crews else []


def _challenge(t: Words, match: Match) -> str:
    challenger, opponent = match.seats
    return t(
        "{opponent}, **{challenger}** challenges you to a duel of airships!",
        opponent=f"<@{opponent.user}>",
        challenger=plain(challenger.captain),
    )


def seat_answers(
    t: Words, match: Match, seat: Seat | None = None, asker: int | None = None, page: str = ""
) -> tuple[Button, ...]:
    """Return the answers to the terms that a message shows. `seat` is the reader's, in a private message."""
    yes = Control("accept_seat", match.id, page=page, value=terms_mark(match.options))
    accept, no = button(t("Accept"), yes, ButtonStyle.success), yes.to("decline_seat", asker or "")
    if seat and seat.asked_again:
        return accept, button(t("Leave"), no)
    return accept, button(t("Decline"), no), block_button(t, no.to("block_seat", no.value))


def unseen_rules_answers(t: Words, match: Match) -> list[Button]:
    """Return the answers for a message that shows no terms. Its mark fits none, so a yes shows them first."""
    yes = Control("accept_seat", match.id, value="unseen")
    return [button(t("See the rules"), yes, ButtonStyle.primary), button(t("Leave"), yes.to("decline_seat"))]


def more_button(t: Words, match: Match) -> Button:
    return button(t("More"), Control("lobby_open", match.id, value="more"))


def _seat_line(t: Words, match: Match, seat: Seat) -> str:
    who = f"{ai_name(t, match, seat)} ({level_name(t, seat.ai)})" if seat.ai else plain(seat.captain)
    parts = [f"**{who}**"]
    if any(class_of(match, other) != DEFAULT_CLASS for other in match.seats):
        parts.append(plain(class_name(t, class_of(match, seat), match.options.scenario)))
    if seat.invited:
        parts.append("⏳ " + t("yet to accept"))
    elif seat.this_round.ready:
        parts.append("✅ " + t("crew placed"))
    return " · ".join(parts)


def _ai_menu(t: Words, match: Match, here: Control) -> Item:
    seats = [seat for seat in match.seats if seat.ai]
    options = []
    for index, seat in enumerate(seats):
        name, whose = ai_name(t, match, seat), f"{len(seats)}.{index}."
        options += [
            (f"{name}: {level_name(t, level)}", whose + level) for level in AI_LEVELS if level != seat.ai
        ]
        options.append((t("{ship}: team and ship", ship=name), whose + "page"))
        options.append((t("{ship}: remove", ship=name), whose + "remove"))
    return menu(t("Change or remove an AI captain"), here.to("change_ai"), options)
