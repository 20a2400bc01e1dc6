import random

from bot.ai.sailing.routes import Routes
from bot.engine.compass import STEP
from bot.engine.position import Board


def test_steps_are_those_of_a_plain_search_square_by_square():
    rng, detours = random.Random(0), 0
    for _ in range(30):
        squares = [(x, y) for x in range(9) for y in range(7)]
        board = Board(9, 7, frozenset(rng.sample(squares, 22)))
        x, y = rng.randrange(8), rng.randrange(7)
        steps = {square: 0 for square in ((x, y), (x + 1, y)) if square not in board.rocks}
        for at in (queue := list(steps)):
            for near in ((at[0] + dx, at[1] + dy) for dx, dy in STEP.values()):
                if board.holds(near) and near not in board.rocks and near not in steps:
                    steps[near] = steps[at] + 1
                    queue.append(near)
        routes = Routes(board, ((x, y), (x + 1, y)))
        assert {square: routes.steps(square) for square in steps} == steps
        assert all(
            routes.steps(cut_off) > max(steps.values(), default=0) for cut_off in set(squares) - set(steps)
        )
        detours += any(n > max(abs(sx - x), abs(sy - y)) for (sx, sy), n in steps.items())
    assert detours > 10
