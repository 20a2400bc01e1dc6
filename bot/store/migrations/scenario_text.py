"""Up to format 2, a match stored its scenario as the text of the file."""

from typing import Any

from bot.scenarios.parsing import build_scenario


def scenario_from_text(source: str) -> dict[str, Any]:
    """Return a stored text as the data that format 3 stores. It was found playable when it was stored."""
    return build_scenario(source).model_dump(mode="json")
