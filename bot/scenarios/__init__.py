"""Scenarios: TOML files that give a battle its board, starts, ruleset and goal. See docs/scenarios.md."""

from bot.scenarios.describe import class_blurb, class_name, class_numbers, differences
from bot.scenarios.errors import BadScenario
from bot.scenarios.parsing import parse_scenario
from bot.scenarios.scenario import AI_LEVELS, DEFAULT_CLASS, AiLevel, Scenario
from bot.scenarios.sources import (
    MAX_BYTES,
    MISSIONS,
    SHIPPED,
    check_size,
    find_scenario,
    load_scenario,
    mission_key,
    read_attachment,
    read_scenario,
    shipped,
    shipped_key,
    template,
)
from bot.scenarios.start import begin, lay_out

__all__ = [
    "AI_LEVELS",
    "DEFAULT_CLASS",
    "MAX_BYTES",
    "MISSIONS",
    "SHIPPED",
    "AiLevel",
    "BadScenario",
    "Scenario",
    "begin",
    "check_size",
    "class_blurb",
    "class_name",
    "class_numbers",
    "differences",
    "find_scenario",
    "lay_out",
    "load_scenario",
    "mission_key",
    "parse_scenario",
    "read_attachment",
    "read_scenario",
    "shipped",
    "shipped_key",
    "template",
]
