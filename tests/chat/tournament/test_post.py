"""The post's text fits one message, however many captains there are and whatever they are called."""

import pytest

from bot.chat.tournament.post import page, tournament_post
from bot.model.match import Listed
from bot.model.tournament import Duel, Result
from bot.outbox.message import TEXT_LIMIT
from bot.text.catalogue import words
from bot.text.story import length
from bot.tournaments.viewing import View
from tests.tournaments.fields import field, played

WORST = ("<@" * 16, "🎈" * 32, "_ש" * 16)
THREAD = 10**19


def viewed(tournament):
    tournament.name, duels = "*" * 60, {}
    for number, pairing in enumerate(tournament.pairings):
        if pairing.result:
            pairing.result = Result(how="ruling", winner=pairing.result.winner, drawn=pairing.result.drawn)
        else:
            pairing.duels = [Duel(match=number, ships={})]
            duels[number] = Listed(number, "running", THREAD, home=2)
    return View(tournament, duels, None)


def said(message):
    content = "".join(getattr(item, "content", "") for item in message.items)
    assert length(content) <= TEXT_LIMIT and "<@" not in content
    return content


@pytest.mark.parametrize("language", ["en", "pl"])
def test_the_largest_posts_fit_and_link_every_open_duel(language):
    t = words(language)
    for format, captains in (("knockout", 64), ("league", 12)):
        signing_up = field(format, captains, WORST)
        signing_up.status = "sign_up"
        assert said(tournament_post(t, viewed(signing_up), None)).count(" · ") == captains - 1
        for results in (0, 20, 45, 99):
            view = viewed(played(format, captains, results, WORST))
            assert said(tournament_post(t, view, None)).count(f"<#{THREAD}>") == len(view.duels)
            first_page = said(page(t, view, 0 if format == "knockout" else 1))
            assert first_page.count("\n") == 1 + (32 if format == "knockout" else 11)
