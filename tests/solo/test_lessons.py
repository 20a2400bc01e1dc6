"""The lessons with an enemy or with dice, over many seeds. The learners here do only what a hint says."""

import random
from collections import Counter

import pytest

from bot import scenarios
from bot.ai import CAPTAINS
from bot.ai.captains.first_mate import advise_on
from bot.engine.compass import distance
from bot.engine.dice import SeededDice
from bot.engine.events import Shot
from bot.engine.exchange import helm_choices
from bot.engine.gunnery import broadside
from bot.engine.outlook import look_ahead
from bot.engine.record import play_round
from bot.engine.standing_orders import CrewOrder
from bot.matches.history import Scene
from bot.matches.play.draft_changes import FireWithin, OrderCrew, Rewrite, SetCard, changed_draft
from bot.solo.lessons import LEARNER, LESSONS, OTHER
from bot.store.drafts import fresh_draft
from bot.text.catalogue import words
from bot.text.prospects import exchange_text

SEEDS = range(1000, 1030)


def tap(position, draft, change):
    return changed_draft(position, position.ship(LEARNER), draft, change)


def only_ready(lesson, position, draft, rng):
    return draft


def turn_once_loaded(lesson, position, draft, rng):
    return tap(position, draft, SetCard("helm", rng.choice([-2, 2]) if position.round == 2 else 0))


def first_mate(lesson, position, draft, rng):
    return tap(position, draft, Rewrite(advise_on(position, LEARNER, draft.sheet, rng)[0].sheet))


def best_lines(position, draft):
    """The helm settings whose words in the menu promise most: first a shot, and then safety."""

    def promise(helm):
        steered = tap(position, draft, SetCard("helm", helm)).sheet
        outlook = look_ahead(position, LEARNER, steered)
        mine, _, theirs = exchange_text(words("en"), outlook, steered, lines[helm].exchanges, str).partition(
            "of their courses"
        )
        shares = ("on a few", "on some", "on most", "on all")
        shot = next((n for n, share in enumerate(shares, 1) if f"You can hit B {share}" in mine), 0)
        return shot, shot == len(shares) and "Nobody" in theirs

    lines = helm_choices(position, LEARNER, draft.sheet)
    promises = {helm: promise(helm) for helm in lines}
    return [helm for helm in lines if promises[helm] == max(promises.values())]


def by_hand(lesson, position, draft, rng):
    for words_of_hint, job in (("Man both sides", "both"), ("Man the port guns", "port")):
        if words_of_hint in lesson.hint(position, draft):
            draft = tap(position, draft, OrderCrew(CrewOrder(job)))
    hint = lesson.hint(position, draft)
    if "Pick the helm line" in hint:
        return tap(position, draft, SetCard("helm", rng.choice(best_lines(position, draft))))
    if "Steer toward the enemy" in hint:
        lines, enemy = helm_choices(position, LEARNER, draft.sheet), position.ship(OTHER).at
        nearest = min(lines, key=lambda helm: (distance(lines[helm].course.end, enemy), rng.random()))
        return tap(position, draft, SetCard("helm", nearest))
    return draft


def either_way(lesson, position, draft, rng):
    return rng.choice([first_mate, by_hand])(lesson, position, draft, rng)


def aims_at_where_it_is(lesson, position, draft, rng):
    lines, enemy = helm_choices(position, LEARNER, draft.sheet), position.ship(OTHER).at
    bearing = [
        helm for helm, x in lines.items() if broadside(x.course.end, x.course.heading, enemy) == "port"
    ]
    return tap(position, draft, SetCard("helm", rng.choice(bearing or [0])))


def opening(lesson, rng):
    """Return the position of round 1, and the seed of the dice."""
    dice = rng.randbytes(32)
    sky = scenarios.lay_out(lesson.scenario, [LEARNER, OTHER], None, None, rng)
    crews = {ship.id: ship.crew for ship in sky.ships}
    return scenarios.begin(lesson.scenario, sky, crews, SeededDice(dice, 0))[0], dice


def play(lesson, position, dice, orders):
    played = play_round(position, dice, orders=orders)
    return played, lesson.verdict(Scene(played.round + 1, played.position, played.events))


def attempt(lesson, learner, seed):
    """Yield for each round its position, the learner's draft, what was played, and the verdict."""
    rng, draft, verdict = random.Random(seed), None, None
    position, dice = opening(lesson, rng)
    while not verdict:
        draft = learner(lesson, position, fresh_draft(position, LEARNER, draft), rng)
        orders = {LEARNER: draft.sheet}
        if lesson.fights_back:
            orders[OTHER] = CAPTAINS["easy"](position, OTHER, rng)
        played, verdict = play(lesson, position, dice, orders)
        yield position, draft, played, verdict
        position = played.position


def verdicts(number, learner, seeds=SEEDS):
    """Count the attempts by their verdict and their number of rounds."""
    attempts = (list(attempt(LESSONS[number], learner, seed)) for seed in seeds)
    return Counter((rounds[-1][-1], len(rounds)) for rounds in attempts)


def passes(counted):
    return sum(count for (verdict, _), count in counted.items() if verdict == "passed")


@pytest.mark.parametrize(
    ("number", "hinted"),
    [(3, turn_once_loaded), (5, first_mate), (5, by_hand), (5, either_way), (6, by_hand), (7, by_hand)],
)
def test_the_hint_passes_nearly_always(number, hinted):
    following = verdicts(number, hinted)
    assert passes(following) >= 0.95 * len(SEEDS)
    assert all(2 <= rounds <= 5 for _, rounds in following)


@pytest.mark.parametrize("number", [3, 5, 6, 7])
def test_ready_alone_never_passes(number):
    assert not passes(verdicts(number, only_ready))


def test_aiming_at_where_the_enemy_is_seldom_outguesses_it():
    assert passes(verdicts(7, aims_at_where_it_is)) <= len(SEEDS) / 4


def test_the_sure_helm_lines_outguess_every_choice_of_the_enemy():
    lesson = LESSONS[7]
    start, dice = opening(lesson, random.Random(1))

    def endings(position, last):
        draft = fresh_draft(position, LEARNER, last)
        plain = CAPTAINS["easy"](position, OTHER, random.Random(1))
        for helm in best_lines(position, draft):
            steered = tap(position, draft, SetCard("helm", helm))
            assert "Whichever speed" in lesson.hint(position, steered)
            for furnace in range(4):
                theirs = plain.with_setting(position.ship(OTHER), "furnace", furnace)
                played, verdict = play(lesson, position, dice, {LEARNER: steered.sheet, OTHER: theirs})
                yield from [verdict] if verdict else endings(played.position, steered)

    assert set(endings(start, None)) == {"passed"}


def wayward(lesson, position, draft, rng):
    """Mostly follow the hint, and then tap something else."""
    draft = by_hand(lesson, position, draft, rng) if rng.random() < 0.7 else draft
    strays = [
        *(
            SetCard(card, rng.randint(0, 2))
            for card in ("helm", "furnace")
            if position.ship(LEARNER).crew[card]
        ),
        OrderCrew(CrewOrder(rng.choice(["port", "starboard", "both", "set_sails"]))),
        FireWithin(rng.choice([0, 5, 25])),
    ]
    return tap(position, draft, rng.choice(strays)) if rng.random() < 0.5 else draft


@pytest.mark.parametrize(("number", "hints"), [(6, 4), (7, 3)])
def test_the_hints_are_true_for_a_learner_who_strays(number, hints):
    lesson, seen = LESSONS[number], set()
    for seed in range(60):
        for position, draft, played, verdict in attempt(lesson, wayward, seed):
            seen.add(hint := lesson.hint(position, draft))
            fired = [e.gun for e in played.events if isinstance(e, Shot) and e.ship == LEARNER]
            if "Tap **Ready**" in hint:
                assert verdict != "failed"
            if "cannot reach" in hint or "no shot" in hint:
                assert not {"port_fore", "port_aft"} <= set(fired)
            if "nobody at the helm" in hint:
                assert not position.ship(OTHER).crew["helm"]
                assert played.position.ship(OTHER).heading == position.ship(OTHER).heading
    assert len(seen) == hints
