"""Crews placed while a lobby fills. They are kept by captain, since the ships have no letters yet."""

from contextlib import suppress

from pydantic import ValidationError

from bot.engine.parts import PerPart
from bot.store.drafts import Draft
from bot.store.transaction import Transaction


async def of_match(tx: Transaction, match_id: int) -> dict[int, PerPart]:
    """Return the placements by captain. One that cannot be read is left out, and so asked for again."""
    crews: dict[int, PerPart] = {}
    for row in await tx.rows("SELECT user, crew FROM placements WHERE match = ?", match_id):
        with suppress(ValidationError):
            crews[row["user"]] = Draft.model_validate_json(row["crew"]).crew
    return crews


async def save(tx: Transaction, match_id: int, user: int, crew: PerPart) -> None:
    document = Draft(crew=crew).model_dump_json(include={"crew"})
    await tx.run("INSERT OR REPLACE INTO placements VALUES (?, ?, ?)", match_id, user, document)


async def discard(tx: Transaction, match_id: int, user: int | None = None) -> None:
    """Remove one captain's placement, or all of a match's."""
    await tx.run("DELETE FROM placements WHERE match = ? AND user = coalesce(?, user)", match_id, user)


async def forget(tx: Transaction, user: int) -> None:
    await tx.run("DELETE FROM placements WHERE user = ?", user)
