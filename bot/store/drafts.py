"""Orders not yet carried out. Only a seat's own panel and the closing of a round read them."""

from bot.engine.position import Table
from bot.engine.sheet import Sheet
from bot.model.match import Stored
from bot.store.errors import read_document
from bot.store.transaction import Transaction


class Draft(Stored):
    crew: Table  # matters in round 0 only
    sheet: Sheet = Sheet()
    opening: Sheet = Sheet()  # what Reset goes back to


async def load(tx: Transaction, match_id: int, ship: str) -> Draft:
    row = await tx.row("SELECT draft FROM drafts WHERE match = ? AND ship = ?", match_id, ship)
    return read_document(Draft.model_validate_json, row, "draft", match_id, f"draft for ship {ship}")


async def save(tx: Transaction, match_id: int, ship: str, draft: Draft) -> None:
    await tx.run("INSERT OR REPLACE INTO drafts VALUES (?, ?, ?)", match_id, ship, draft.model_dump_json())


async def discard(tx: Transaction, match_id: int, ship: str | None = None) -> None:
    """One ship's, or all."""
    await tx.run("DELETE FROM drafts WHERE match = ? AND ship = coalesce(?, ship)", match_id, ship)
