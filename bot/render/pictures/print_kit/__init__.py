"""The print kit: a scenario as a PDF of everything needed to play it at a table."""

from collections.abc import Sequence

from bot.render.pictures.print_kit.aids import print_aids, print_order_sheets
from bot.render.pictures.print_kit.board import print_board
from bot.render.pictures.print_kit.booklet import Booklet, Paper
from bot.render.pictures.print_kit.mats import mats_needed, print_mat
from bot.render.pictures.print_kit.pieces import print_tokens, print_weather_cards
from bot.render.pictures.print_kit.rules import print_rules
from bot.render.pictures.scenario_texts import printable_scenario
from bot.scenarios import Scenario
from bot.text.catalogue import Words

__all__ = ["Paper", "draw_print_kit"]


def draw_print_kit(
    t: Words, scenario: Scenario, paper: Paper = "a4", classes: Sequence[str] | None = None
) -> bytes:
    """Make the PDF. `classes` has an entry for each ship mat; by default, see `mats_needed`."""
    title, scenario = scenario.name(t), printable_scenario(t, scenario)
    book = Booklet(t, paper, title, scenario.name(t))
    print_rules(t, book, scenario)
    print_board(t, book, scenario)
    mats = classes or mats_needed(scenario)
    for ship_class in mats:
        print_mat(t, book, scenario, ship_class)
    print_weather_cards(t, book, scenario.ruleset)
    print_tokens(t, book, scenario, mats)
    print_aids(t, book, scenario)
    print_order_sheets(t, book, max(scenario.ship_counts))
    return book.finish()
