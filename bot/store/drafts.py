"""Orders not yet carried out. Only a seat's own panel and the closing of a round read them."""

from bot.engine.position import Table
from bot.engine.sheet import Sheet
from bot.store.errors import parsing
from bot.store.models import Stored
from bot.store.transaction import Transaction


class Draft(Stored):
    crew: Table  # matters in round 0 only
    sheet: Sheet = Sheet()
    opening: Sheet = Sheet()  # what Reset goes back to


async def load(tx: Transaction, match_id: int, ship: str) -> Draft:
    rows = await tx.rows("SELECT draft FROM drafts WHERE match = ? AND ship = ?", match_id, ship)
    with parsing(match_id, f"draft for ship {ship}"):
        return Draft.model_validate_json(rows[0]["draft"])


async def save(tx: Transaction, match_id: int, ship: str, draft: Draft) -> None:
    await tx.run("INSERT OR REPLACE INTO drafts VALUES (?, ?, ?)", match_id, ship, draft.model_dump_json())


async def discard(tx: Transaction, match_id: int, ship: str | None = None) -> None:
    """One ship's, or all."""
    await tx.run("DELETE FROM drafts WHERE match = ? AND ship = coalesce(?, ship)", match_id, ship)
