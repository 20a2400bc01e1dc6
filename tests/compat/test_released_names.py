"""Every public name of a release imports from its old path, and takes its old arguments."""

import inspect
import re
from dataclasses import replace
from datetime import UTC, datetime
from importlib import import_module
from pathlib import Path
from unittest.mock import patch

import pytest

from bot.compat.table import NAMES

RELEASED = [
    re.fullmatch(r"([\w.]+):([\w.]+)(?:\((.*)\))?", line).groups()
    for line in Path(__file__).with_name("released-names.txt").read_text().splitlines()
    if not line.startswith("#")
]


def takes(function, arguments):
    """Whether the shortest and the longest released call still fit, by position and by keyword."""
    signature = inspect.signature(function)
    named = [word for word in arguments.split() if not word.startswith("*")]
    positional = [word.strip("/=") for word in named if not word.startswith(":")]
    for words in (named, [word for word in named if not word.endswith("=")]):
        by_position = [word for word in words if word.startswith("/")]
        try:
            signature.bind(*by_position, **{word.strip(":="): 0 for word in words if word not in by_position})
        except TypeError:
            return False
    in_order = [p.name for p in signature.parameters.values() if p.kind <= p.POSITIONAL_OR_KEYWORD]
    return in_order[: len(positional)] == positional


def problem(module, path, arguments):
    name, _, member = path.partition(".")
    try:
        value = getattr(import_module(module), name)
        if member and arguments is None and any(member in inspect.get_annotations(c) for c in value.__mro__):
            return None
        value = getattr(value, member) if member else value
    except (ImportError, AttributeError):
        return "is gone"
    return None if arguments is None or takes(value, arguments) else f"no longer takes ({arguments})"


def test_every_released_name_imports_and_takes_its_arguments():
    assert len(RELEASED) > 1000
    assert [f"{entry[0]}:{entry[1]} {what}" for entry in RELEASED if (what := problem(*entry))] == []


def test_the_walk_notices_a_lost_name_and_a_changed_argument():
    assert problem("bot.chat.card", "Postcard", None) == "is gone"
    assert problem("bot.chat.card", "small", "words") == "no longer takes (words)"
    assert problem("bot.chat.card", "small", "text=") == "no longer takes (text=)"


def test_the_table_holds_released_names_only():
    assert set(NAMES) - {f"{module}.{path}" for module, path, _ in RELEASED} == set()


def test_a_star_import_gives_the_released_constants_with_their_values():
    names = {}
    for module in ("parts", "movement", "weather", "position"):
        exec(f"from bot.engine.{module} import *", names)
    ship = ("CREW", "DURABILITY", "DISABLED_AT", "MAX_FIRE", "CREW_TO_DOUSE", "CREW_TO_REPAIR", "MAX_MOVES")
    assert [names[name] for name in ship] == [6, 6, 3, 3, 2, 3, 2]
    assert (names["CREW_TO_TURN"]["sails"], names["SETTINGS"]["helm"]) == (2, range(-2, 3))
    assert names["FULL_SAILS"][::3] == ((0, 0, 0, 0, 0), (4, 4, 3, 2, 0))
    assert (len(names["FULL_DECK"]), names["WEATHER"]["fog"].gun_range, names["MAX_RANGE"]) == (12, 6, 25)


def test_a_patch_at_the_old_path_takes_effect_and_is_undone():
    from bot.matches.play import rounds

    real = rounds.fresh_draft
    with patch("bot.matches.rounds.fresh_draft", "outer"):
        with patch("bot.matches.rounds.fresh_draft", "inner"):
            assert rounds.fresh_draft == "inner"
        assert rounds.fresh_draft == "outer"
    assert rounds.fresh_draft is real


def test_an_unknown_name_is_an_import_error():
    with pytest.raises(ImportError):
        from bot.matches.hall import Cellar  # noqa: F401


async def test_a_program_written_for_the_first_release_runs_a_match(world):
    from bot.matches.editing import editing
    from bot.matches.hall import Hall

    from bot.matches import finding, moderation

    await world.battle()
    hall = replace(world.bot.hall, now=world.env.now, wake=lambda: None)
    assert hall.online
    [header] = await finding.in_server(hall=hall, guild=world.guild.id)
    await moderation.pause(hall=hall, match_id=header.id, moderator=world.moderator.id)
    async with editing(hall=hall, match_id=header.id) as edit:
        assert edit.match.status == "paused"

    own = Hall(hall.db, lambda: datetime.now(UTC), lambda: None, online=False)
    assert not own.online
    own.online = True
    assert own.uptime.online
