"""Stores orders not yet carried out. Only its team's panels and the closing of a round read a draft."""

import hashlib

from bot.engine.parts import PARTS
from bot.engine.position import Table
from bot.engine.sheet import Sheet
from bot.model.match import Stored
from bot.store.errors import read_document
from bot.store.transaction import Transaction


class TeamNote(Stored):
    text: str
    round: int  # in which it was written


class Draft(Stored):
    crew: Table  # matters in round 0 only
    sheet: Sheet = Sheet()
    opening: Sheet = Sheet()  # what Reset goes back to
    note: TeamNote | None = None  # kept here, so that it is thrown away when the ship changes hands

    @property
    def fingerprint(self) -> str:
        """A short digest of the orders, the same however they were arrived at."""
        sheet = self.sheet
        jobs = [sorted(sheet.set.items()), sorted(sheet.douse), sorted(sheet.repair)]
        orders = [[self.crew.get(part, 0) for part in PARTS], jobs, sheet.moves, sheet.within, sheet.target]
        return hashlib.sha256(repr(orders).encode()).hexdigest()[:12]


async def load(tx: Transaction, match_id: int, ship: str) -> Draft:
    row = await tx.row("SELECT draft FROM drafts WHERE match = ? AND ship = ?", match_id, ship)
    return read_document(Draft.model_validate_json, row, "draft", match_id, f"draft for ship {ship}")


async def save(tx: Transaction, match_id: int, ship: str, draft: Draft) -> None:
    await tx.run("INSERT OR REPLACE INTO drafts VALUES (?, ?, ?)", match_id, ship, draft.model_dump_json())


async def discard(tx: Transaction, match_id: int, ship: str | None = None) -> None:
    """Delete one ship's draft, or with None all of the match's."""
    await tx.run("DELETE FROM drafts WHERE match = ? AND ship = coalesce(?, ship)", match_id, ship)
