"""Review through the real bot."""

import re

from bot.chat.ui.controls import Control
from bot.matches import reviewing
from bot.store import servers
from tests.chat.review.duels import costly, costly_page, fought
from tests.resilience.mishaps import sql
from tests.world import controls, labels, text


async def test_it_stands_on_every_result_and_is_worked_out_once(world, monkeypatch):
    judged, judge = [], reviewing.judge_round
    monkeypatch.setattr(reviewing, "judge_round", lambda *round: judged.append(round) or judge(*round))
    _, bo = await fought(world, rounds=2)
    places = [
        world.ending(),
        *bo.told("MatchResult"),
        await bo.tap("replay"),
        await bo.run("airship matches"),
    ]
    assert len(places) == 4 and all("Review" in labels(place) for place in places)
    assert len({text(await bo.tap("review", place)) for place in places}) == 1
    await world.restart()
    assert "Your accuracy is" in text(await bo.tap("review")) and len(judged) == 2

    sql(world, "UPDATE reviews SET review = 'spoilt'")
    assert "Your accuracy is" in text(await bo.tap("review"))
    async with world.services.db.write() as tx:
        await servers.erase(tx, world.guild.id)
    assert not sql(world, "SELECT * FROM reviews")


async def test_a_captain_pages_through_every_costly_round_in_one_message(world):
    _, bo = await fought(world)
    first = await bo.tap("review")
    said = text(first)
    assert said.index("Your accuracy is") < said.index("**Captain A**: accuracy")

    order = [(ship, round) for ship in "BA" for round in costly(first, ship)]
    assert {ship for ship, _ in order} == {"A", "B"}
    page = first
    for ship, round in order:
        page = await bo.tap("review_page", page, ship=ship, round=round)
        assert page.id == first.id
        assert ("Your orders cost" if ship == "B" else "The orders of **Captain A** cost") in text(page)
        assert "orders**\n- " in text(page) and "better**\n- " in text(page)
        assert list(controls(page, "play_from")) == [Control("play_from", 1, round, ship)]
    assert labels(page) == ["Play from here", "Back to the review"]
    assert text(await bo.tap("review_page", page)) == said


async def test_the_swing_adds_up_and_the_words_agree_with_the_pictures(world, monkeypatch):
    monkeypatch.setattr("bot.ai.review.duel.MISTAKE", 0)
    _, bo = await fought(world, rounds=2)
    del world.bot.render_pool.draw  # Only the review's pictures are drawn.
    first = await bo.tap("review")
    start, end = map(int, re.search(r"from (\d+)% to (\d+)%", text(first)).groups())
    parts = [part.strip("±") for part in re.findall(r"^- .*\*\*(.+)\*\*", text(first), re.MULTILINE)]
    assert start + sum(int(part.replace("−", "-")) for part in parts) == end
    [chart] = first.attachments
    assert f"{start}% before round 1, and {end}%" in chart.description
    assert "orders {}, guessing the other’s move {}, dice {}.".format(*parts) in chart.description
    [picture] = (await bo.tap("review_page", first, ship="B", round=2)).attachments
    assert picture.description.startswith("Round 2: the orders of Captain B")


async def test_with_no_costly_round_it_says_so(world, monkeypatch):
    monkeypatch.setattr("bot.ai.review.duel.MISTAKE", 1)
    ada, _ = await fought(world, rounds=1)
    first = await ada.tap("review")
    assert "You had no costly round." in text(first) and "**Captain B** had no costly round." in text(first)
    assert not controls(first)


async def test_it_never_says_you_of_orders_that_another_gave(slow_pulse, world, monkeypatch):
    monkeypatch.setattr("bot.ai.review.duel.MISTAKE", 0)  # Every round then has its page.
    (ada, bo), cy = await world.played(scenario="skirmish"), world.person("Cy")
    await ada.run("airship handover", friend=cy.member)
    await cy.tap("take_ship")
    await bo.run("airship away", time="3d")
    await cy.ready()
    await cy.concede()
    for reader in (ada, bo, cy, world.moderator):
        said = text(await reader.tap("review"))
        assert "You" not in said and "your" not in said
        assert "**Captain A**, then **Cy**: accuracy" in said and "includes 1 round that the AI flew" in said
    for reader, ship, round, words in [
        (ada, "A", 1, "Your orders cost"),
        (ada, "A", 2, "The orders of **Cy** cost"),
        (cy, "A", 1, "The orders of **Captain A** cost"),
        (cy, "A", 2, "Your orders cost"),
        (bo, "B", 1, "Your orders cost"),
        (bo, "B", 2, "The AI flew for **Captain B**"),
    ]:
        assert words in text(await costly_page(reader, ship, round - 1))


async def test_a_match_under_way_has_none_and_a_cancelled_one_has(world):
    ada, _ = await world.played(scenario="skirmish")
    assert not controls(await ada.run("airship replay"), "review")
    await world.moderator.confirm("battle cancel")
    assert "Your accuracy" in text(await ada.tap("review"))
    sql(world, "UPDATE matches SET status = 'paused', pause = 'moderator'")  # A restore can do this.
    assert "once it is over" in text(await ada.tap("review"))


async def test_a_battle_with_no_round_or_a_spoilt_one_says_why_it_has_none(world):
    ada, _ = await fought(world, rounds=0)
    assert "before any round was fought" in text(await ada.tap("review"))
    sql(world, "UPDATE rounds SET played = '{}'")
    assert "cannot read this battle's record" in text(await ada.tap("review"))


async def test_new_reviews_have_a_lower_rate_than_pages(world):
    ada, _ = await fought(world, rounds=1)
    for _ in range(5):
        assert "accuracy" in text(await ada.tap("review"))
        sql(world, "DELETE FROM reviews")
    assert "up to 5 of these a minute" in text(await ada.tap("review"))
    await world.moderator.tap("review")
    assert "accuracy" in text(await ada.tap("review"))


async def test_six_long_names_get_turning_points_and_luck_in_polish(world, speak):
    names = [f"{letter}{'*_' * 15}" for letter in "ABCDEF"]
    captains = await world.battle(names, scenario="skirmish", teams="alone")
    for captain in captains[1:]:
        await captain.run("airship away", time="3d")
    for _ in range(4):
        await captains[0].ready()
    await world.moderator.confirm("battle cancel")
    speak("pl")
    said = text(await captains[0].tap("review"))
    assert said.count("Zadane uszkodzenia") + said.count("bez wymiany ognia") == 6
    assert re.search(r"Punkty zwrotne\n\*\*Runda \d+\*\*\n.+\*\*", said)
    assert "tylko w pojedynkach" in said and "okładność" not in said
