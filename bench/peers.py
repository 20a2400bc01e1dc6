"""What the bot is timed against. Each function gives new pieces of work without end, ready to be timed."""

import random
from collections.abc import Callable, Iterator

import chess
import chess.svg
import diplomacy

from bench import CannotMeasure

try:
    import cairosvg
except OSError:
    raise CannotMeasure(
        "CairoSVG needs the Cairo library: `apt install libcairo2`, or `dnf install cairo`."
    ) from None

Work = Callable[[], object]
_PIXELS = 1200
_PLIES = 40  # Each game has so many half-moves, which leaves the board well filled.
_PHASES = 10


def chess_boards() -> Iterator[Work]:
    rng = random.Random(1)
    board = chess.Board()
    while True:
        if board.is_game_over() or board.ply() >= _PLIES:
            board.reset()
        board.push(rng.choice(list(board.legal_moves)))
        yield lambda: cairosvg.svg2png(chess.svg.board(board, size=_PIXELS).encode())


def diplomacy_phases() -> Iterator[Work]:
    """`process()` of a movement phase. The orders are set beforehand, and other phases pass untimed."""
    rng = random.Random(1)
    while True:
        game = diplomacy.Game()
        for _ in range(_PHASES):
            legal = game.get_all_possible_orders()
            for power in game.powers:
                places = sorted(game.get_orderable_locations(power))
                game.set_orders(power, [rng.choice(sorted(legal[place])) for place in places if legal[place]])
            if game.phase_type == "M":
                yield game.process
            else:
                game.process()
