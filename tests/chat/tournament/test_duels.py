"""How the end of a tournament's duel is told."""

from types import SimpleNamespace

import pytest

from bot.chat.describe.results import rated_line, result_lines, tournament_result_lines
from bot.chat.describe.status import status_text
from bot.chat.notices.sending import compose_notice
from bot.chat.sending import About
from bot.matches.state import MatchResult
from bot.store.outbox import Destination
from bot.text.catalogue import words


def told(match, language="en"):
    t = words(language)
    return [
        *result_lines(t, match, "A", None, match.seats[0].user)[1:],
        status_text(t, match),
        rated_line(t, match),
    ]


async def test_a_double_forfeit_and_a_ruled_draw_are_not_told_as_called_off(cup):
    await cup.start("league", 3)
    await cup.rule(1, 2, drawn=True)
    ruled, forfeited = await cup.duel(1, 2), await cup.rounds((1, 3), 3)
    unrated = "Not rated: it was not fought to the end."
    assert told(ruled) == ["A moderator rules the duel a draw.", "⚖️ ruled by a moderator", unrated]
    assert told(forfeited) == ["Both captains forfeit, so nobody wins.", "🏳️ both lose", unrated]
    assert told(forfeited, "pl")[0] == "Obustronny walkower: nikt nie wygrywa."


async def test_a_captains_result_names_the_tournament_and_offers_no_rematch(cup):
    await cup.start("knockout", 4)
    await cup.rule(1, 4)
    match, item = await cup.duel(1, 4), SimpleNamespace(to=Destination("user", 1), reader=1, actor=None)
    for language, lead in [("en", "Tournament"), ("pl", "Turniej")]:
        dm = await compose_notice(
            About(cup.services, None, item, match, words(language)), MatchResult(ship="A")
        )
        assert f"{lead}: **{match.tournament.name}** · " in dm.content
        assert [control.custom_id.split(":")[1] for control in dm.controls] == ["review", "replay"]


@pytest.mark.parametrize(("format", "out"), [("knockout", [4]), ("league", [])])
async def test_only_the_loser_of_a_knockouts_battle_is_told_that_they_are_out(cup, format, out):
    await cup.start(format, 4)
    await cup.beat(1, 4)
    match = await cup.duel(1, 4)
    lines = {seat.user: tournament_result_lines(words("en"), match, seat.ship) for seat in match.seats}
    assert [user for user in lines if "You are out of the tournament." in lines[user]] == out
