"""The lobby's message."""

from discord import ButtonStyle

from bot.chat.posts.notices import names_in
from bot.chat.ui.controls import Control, Item, button, menu, row, rules_button
from bot.chat.ui.message import Message, small
from bot.engine.layout import team_ids
from bot.engine.position import MAX_SHIPS, MIN_SHIPS
from bot.model.match import AI_LEVELS, Match
from bot.text.briefing import house_rules_line
from bot.text.catalogue import Words
from bot.text.durations import duration_text
from bot.text.names import ship_label
from bot.text.terms import level_name, team_name


def lobby_message(t: Words, match: Match) -> Message:
    if match.status != "lobby":
        return Message().text(
            small(t("The match has started.") if match.start else t("This lobby is closed."))
        )
    waiting = None if match.seats else t("No captain yet: tap **Join**.")
    how = t(
        "{least} to {most} ships. Orders are secret, and all ships move at once.",
        least=MIN_SHIPS,
        most=MAX_SHIPS,
    )
    message = Message().text(title(t, match), *terms(t, match)).text(*roster(t, match), waiting, small(how))
    here = Control("join", match.id)
    ai_seats = sum(seat.ai is not None for seat in match.seats)
    message.add(
        row(
            button(t("Join"), here, ButtonStyle.primary),
            button(t("Leave"), here.to("leave")),
            button(t("Add AI"), here.to("add_ai", ai_seats)),
            button(t("Start"), here.to("start"), ButtonStyle.success),
            rules_button(t, match.id),
        )
    )
    return message.add(_ai_menu(t, match, here)) if ai_seats else message


def title(t: Words, match: Match) -> str:
    name = t("Practice duel") if match.practice else t("Airship Battle · match {match}", match=match.id)
    return f"## {name}"


def terms(t: Words, match: Match) -> list[str]:
    options = match.options
    lines = [t("Time per round: {time}.", time=duration_text(t, options.round_time))]
    if options.deadline_hour is not None:
        lines.append(
            t(
                "Deadlines fall at {hour}:00, `{zone}` time.",
                hour=options.deadline_hour,
                zone=options.time_zone,
            )
        )
    lines.append(house_rules_line(t, options.rules))
    if not options.first_mate:
        lines.append(t("The first mate keeps silent in this match."))
    if match.status == "lobby":
        teams = {
            "auto": t("Four or six ships play as two teams, in the order of joining."),
            "alone": t("Every ship fights alone."),
            "two": t("Two teams, in the order of joining."),
            "three": t("Three teams, in the order of joining."),
        }
        lines.append(teams[options.teams])
    return lines


def roster(t: Words, match: Match) -> list[str]:
    names = names_in(t, match)
    teams = team_ids(len(match.seats), match.options.teams) or [seat.ship for seat in match.seats]
    return [
        ship_label(t, names, seat.ship) + (f" · {team_name(t, team)}" if team != seat.ship else "")
        for seat, team in zip(match.seats, teams, strict=True)
    ]


def _ai_menu(t: Words, match: Match, here: Control) -> Item:
    seats = [seat for seat in match.seats if seat.ai]
    options = []
    for index, seat in enumerate(seats):
        for level in AI_LEVELS:
            if level != seat.ai:
                label = t("{ship}: AI, {level}", ship=seat.ship, level=level_name(t, level))
                options.append((label, f"{len(seats)}.{index}.{level}"))
        options.append((t("{ship}: remove", ship=seat.ship), f"{len(seats)}.{index}.remove"))
    return menu(t("Change or remove an AI captain"), here.to("change_ai"), options)
