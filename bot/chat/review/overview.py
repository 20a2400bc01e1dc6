"""A review's first page: of a duel the accuracies and the swing, and of any other battle the luck."""

from discord import ui

from bot.chat.describe.results import signed
from bot.chat.posts.rounds import room_beside
from bot.chat.review.captains import captains_of, gave_all_orders, own_ship
from bot.chat.review.summary import accuracy_lines, add_chart, add_costly_rounds
from bot.chat.ui.answering import Answer
from bot.chat.ui.names import names_in, place_line
from bot.matches.reviewing import Reviewed
from bot.outbox.message import Message, small
from bot.text.catalogue import Words
from bot.text.headlines import headlines
from bot.text.names import in_round
from bot.text.review import damage_line, verdict_line, why_unjudged
from bot.text.story import fitting

_HEADLINES = 2  # So many tell a turning point.


async def overview(answer: Answer, reviewed: Reviewed) -> Message:
    t, ships = answer.t, ships_for(reviewed, answer.player.id)
    message = Message().text("## " + t("Review"), small(place_line(t, reviewed.match)))
    await add_chart(answer, message, reviewed, own_ship(reviewed.match, answer.player.id), "asked")
    (_add_duel if reviewed.review.last_chance else _add_unjudged)(answer, message, reviewed, ships)
    return message


def ships_for(reviewed: Reviewed, reader: int) -> list[str]:
    """Return the battle's ships, with the reader's own first."""
    own = own_ship(reviewed.match, reader)
    return sorted(reviewed.review.captains, key=lambda ship: ship != own)


def _add_duel(answer: Answer, message: Message, reviewed: Reviewed, ships: list[str]) -> None:
    for ship in ships:
        message.text(*accuracy_lines(answer, reviewed, ship)).add(ui.Separator())
    message.text(*_swing_lines(answer, reviewed, ships[0])).add(ui.Separator())
    for ship in ships:
        add_costly_rounds(answer, message, reviewed, ship, "review_page")


def _swing_lines(answer: Answer, reviewed: Reviewed, ship: str) -> list[str]:
    """Split the whole change in a ship's chance into the orders, the guessing and the dice."""
    t, (start, *parts, end) = answer.t, reviewed.review.in_points(ship)
    orders, guess, dice = map(signed, parts)
    return [
        t("Your winning chance went from {start}% to {end}%. This is what moved it:", start=start, end=end)
        if gave_all_orders(reviewed, answer.player.id, ship)
        else t(
            "For {who}, the winning chance went from {start}% to {end}%. This is what moved it:",
            who=captains_of(t, reviewed, ship),
            start=start,
            end=end,
        ),
        "- " + t("Both sides' orders: **{points}**", points=orders),
        "- " + t("Guessing the other's move: **{points}**", points=guess),
        "- " + t("The dice: **{points}**", points=dice),
    ]


def _add_unjudged(answer: Answer, message: Message, reviewed: Reviewed, ships: list[str]) -> None:
    t = answer.t
    luck = ["### " + t("Luck with the guns"), *(_luck_line(answer, reviewed, ship) for ship in ships)]
    only_duels = small(why_unjudged(t, len(ships)))
    title, rounds = "### " + t("Turning points"), reviewed.review.turning_points
    room = room_beside(title, *luck, only_duels) // max(len(rounds), 1)
    told = ["\n".join(fitting(_turning_point(t, reviewed, round), room - 1)) for round in rounds]
    message.text(title, *(told or [t("No round did enough damage to turn the battle.")]))
    message.add(ui.Separator()).text(*luck, only_duels)


def _turning_point(t: Words, reviewed: Reviewed, round: int) -> list[str]:
    played = next(each for each in reviewed.record.rounds if each.round == round)
    news = headlines(t, played.events, played.position, in_round(names_in(t, reviewed.match), round))
    return ["**" + t("Round {round}", round=round) + "**", *news[:_HEADLINES]]


def _luck_line(answer: Answer, reviewed: Reviewed, ship: str) -> str:
    t, captain = answer.t, reviewed.review.captains[ship]
    who, dealt, taken = captains_of(t, reviewed, ship), captain.dealt, captain.taken
    if not (dealt.expected or taken.expected):
        return f"{who}: " + t("No gunfire to speak of.")
    verdict = verdict_line(t, captain.verdict, own=gave_all_orders(reviewed, answer.player.id, ship))
    return f"{who}: {verdict}\n{small(damage_line(t, dealt, taken))}"
