"""Pictures and rules against the peers, timed in turns in this process."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import count, islice
from statistics import median
from typing import Generic, TypeVar

from bench import peers
from bench.battles import Round, battle, six_ship_rounds, twenty_round_battles
from bench.report import Figures
from bot.ai.review import review
from bot.engine.events import Shot
from bot.engine.position import MAX_SHIPS
from bot.engine.record import Record, play_round
from bot.render import (
    Picture,
    draw_board,
    draw_decks,
    draw_dice,
    draw_preview,
    draw_replay,
    draw_review_chart,
)
from bot.text.catalogue import Words, words

_T = TypeVar("_T")
_PICTURES, _REPLAYS, _ROUNDS = 60, 7, 200
_REVIEWED_ROUNDS = 15


class Turns(Generic[_T]):
    """Ours, then theirs, and so on: whatever else the machine is doing slows both."""

    def __init__(self, ours: Iterable[Callable[[], _T]], theirs: Iterator[peers.Work]) -> None:
        self.results: list[_T] = []
        self.ours_ms: list[float] = []
        self.theirs_ms: list[float] = []
        for work, peer in zip(ours, theirs, strict=False):
            start = time.perf_counter()
            self.results.append(work())
            middle = time.perf_counter()
            peer()
            self.theirs_ms.append((time.perf_counter() - middle) * 1000)
            self.ours_ms.append((middle - start) * 1000)

    def figures(self, name: str, peer: str) -> Figures:
        ours, theirs = median(self.ours_ms), median(self.theirs_ms)
        return {f"{name}_vs_{peer}": ours / theirs, f"{name}_ms": ours, f"{name}_peer_ms": theirs}


def pictures() -> Figures:
    t, chess = words("en"), peers.chess_boards()
    rounds = list(islice(six_ship_rounds(), _PICTURES))
    boards = Turns((partial(draw_board, t, r.played.position, r.played.events, {}) for r in rounds), chess)
    seats = [(r, r.before.ships[number % MAX_SHIPS].id) for number, r in enumerate(rounds)]
    previews = Turns(
        (partial(draw_preview, t, r.before, ship, r.played.orders[ship]) for r, ship in seats), chess
    )
    # Later rounds than the boards', so that none of their art is waiting in the cache.
    later = islice(six_ship_rounds(), _PICTURES, 2 * _PICTURES)
    posts = Turns((partial(_post, t, r) for r in later), chess)
    long = islice(twenty_round_battles(), _REPLAYS)
    whole = Turns((partial(draw_replay, t, record, {}) for record in long), chess)
    figures = posts.figures("post", "chess") | whole.figures("whole_replay", "chess")
    duels = (d for d in map(partial(battle, 2), count()) if d.rounds[-1].round == _REVIEWED_ROUNDS)
    reviews = Turns((partial(_review, t, duel) for duel in islice(duels, _REPLAYS)), chess)
    figures |= reviews.figures("review", "chess") | {"replay_kb": _largest(whole.results)}
    for name, turns in (("board", boards), ("preview", previews)):
        figures |= turns.figures(name, "chess") | {f"{name}_kb": _largest(turns.results)}
    return figures


def rules() -> Figures:
    with_shots = (r for r in six_ship_rounds() if any(isinstance(event, Shot) for event in r.played.events))
    rounds = [
        partial(play_round, r.before, r.seed, orders=r.played.orders) for r in islice(with_shots, _ROUNDS)
    ]
    return Turns(rounds, peers.diplomacy_phases()).figures("resolve", "diplomacy")


def cold_render() -> Figures:
    runs = [subprocess.check_output([sys.executable, "-m", "bench.cold"]) for _ in range(3)]
    return {"cold_board_ms": median(map(float, runs))}


def _post(t: Words, r: Round) -> None:
    sky, events = r.played.position, r.played.events
    draw_board(t, sky, events, {})
    draw_decks(t, sky, {}, events)
    draw_dice(t, events)


def _review(t: Words, duel: Record) -> None:
    draw_review_chart(t, review(duel), duel, {})


def _largest(drawn: list[Picture]) -> float:
    return max(len(picture.data) for picture in drawn) / 1000
