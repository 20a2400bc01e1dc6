"""Tournaments built in memory, and played on paper."""

import itertools
import random
from datetime import UTC, datetime

from bot.model.match import Options
from bot.model.tournament import Contestant, Pairing, Result, Tournament
from bot.tournaments.pairing import verdicts

NAMES = ("Captain A", "Żółta Łódź", "W" * 32, "@everyone **x**", "🎈🎈", "Bo", "night_owl_1987", "שלום")


def field(format, captains, names=NAMES):
    named = zip(range(1, captains + 1), itertools.cycle(names))
    return Tournament(
        id=1,
        guild=1,
        channel=2,
        maker=3,
        status="running",
        name="Winter Cup",
        format=format,
        language="en",
        options=Options(),
        closes_at=datetime(2026, 1, 1, tzinfo=UTC),
        contestants=[Contestant(seed=seed, user=100 + seed, name=name) for seed, name in named],
    )


def pair(tournament):
    tournament.pairings += [Pairing(seeds=seeds) for seeds in verdicts.next_pairings(tournament)]
    return tournament.open_pairings()


def played(format, captains, results=10**6, names=NAMES, seed=0):
    """A tournament after this many random results, the earlier pairings first more often than not."""
    tournament, rng = field(format, captains, names), random.Random(seed)
    while (fought := pair(tournament)) and results:
        pairing, results = rng.choice(fought[: len(fought) // 2 + 1]), results - 1
        drawn = format == "league" and rng.random() < 0.2
        pairing.result = Result(
            how="battle", drawn=drawn, winner=None if drawn else rng.choice(pairing.seeds)
        )
    if not fought:
        tournament.status, tournament.champion = "finished", verdicts.champion(tournament)
    return tournament
