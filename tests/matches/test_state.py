"""One module changes a match's status."""

import ast
from pathlib import Path

import bot


def test_only_the_state_module_sets_the_status_or_the_pause_of_a_match():
    root = Path(bot.__file__).parent
    setting = {
        path.relative_to(root).as_posix()
        for path in root.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Attribute)
        and isinstance(node.ctx, ast.Store)
        and node.attr in ("status", "pause")
        and "tournament" not in ast.unparse(node.value)
    }
    assert setting == {"matches/state.py"}
