"""Stores orders not yet carried out. Only its team's panels and the closing of a round read a draft."""

import hashlib
from contextlib import suppress

from pydantic import ValidationError

from bot.engine.choices import opening_sheet
from bot.engine.parts import PARTS, PerPart
from bot.engine.position import Position, Sky, Table
from bot.engine.sheet import Sheet
from bot.engine.standing_orders import CrewOrders, carried_on, still_open
from bot.model import Stored
from bot.store.errors import read_document
from bot.store.transaction import Transaction


class TeamNote(Stored):
    text: str
    round: int  # The round in which it was written.


class Draft(Stored):
    crew: Table  # It matters in round 0 only.
    sheet: Sheet = Sheet()
    crew_orders: CrewOrders = ()  # The sheet has this round's part of them.
    # Reset goes back to these.
    opening: Sheet = Sheet()
    opening_crew_orders: CrewOrders = ()
    note: TeamNote | None = None  # It is kept here so that it goes when the ship changes hands.

    @property
    def fingerprint(self) -> str:
        """A short digest of this round's orders, the same however they were arrived at."""
        sheet = self.sheet
        jobs = [sorted(sheet.set.items()), sorted(sheet.douse), sorted(sheet.repair)]
        orders = [[self.crew.get(part, 0) for part in PARTS], jobs, sheet.moves, sheet.within, sheet.target]
        return hashlib.sha256(repr(orders).encode()).hexdigest()[:12]


def fresh_draft(sky: Sky, ship_id: str, last: Draft | None = None) -> Draft:
    """Return the draft that a round opens with. `last` is the one that the captain played before it."""
    ship = sky.ship(ship_id)
    if not isinstance(sky, Position):
        return Draft(crew=ship.crew)
    orders = still_open(ship, last.crew_orders) if last else ()
    sheet = carried_on(sky, ship, opening_sheet(sky, ship_id, last.sheet if last else None), orders)
    return Draft(crew=ship.crew, sheet=sheet, crew_orders=orders, opening=sheet, opening_crew_orders=orders)


async def load(tx: Transaction, match_id: int, ship: str) -> Draft:
    row = await tx.row("SELECT draft FROM drafts WHERE match = ? AND ship = ?", match_id, ship)
    return read_document(Draft.model_validate_json, row, "draft", match_id, f"draft for ship {ship}")


async def save(tx: Transaction, match_id: int, ship: str, draft: Draft) -> None:
    await tx.run("INSERT OR REPLACE INTO drafts VALUES (?, ?, ?)", match_id, ship, draft.model_dump_json())


async def discard(tx: Transaction, match_id: int, ship: str | None = None) -> None:
    """Delete one ship's draft, or with None all of the match's."""
    await tx.run("DELETE FROM drafts WHERE match = ? AND ship = coalesce(?, ship)", match_id, ship)


async def placements(tx: Transaction, match_id: int) -> dict[int, PerPart]:
    """Return the crews placed in a lobby, by captain. One that cannot be read is asked for again."""
    crews: dict[int, PerPart] = {}
    for row in await tx.rows("SELECT user, crew FROM placements WHERE match = ?", match_id):
        with suppress(ValidationError):
            crews[row["user"]] = Draft.model_validate_json(row["crew"]).crew
    return crews


async def save_placement(tx: Transaction, match_id: int, user: int, crew: PerPart) -> None:
    document = Draft(crew=crew).model_dump_json(include={"crew"})
    await tx.run("INSERT OR REPLACE INTO placements VALUES (?, ?, ?)", match_id, user, document)


async def discard_placements(tx: Transaction, match_id: int, user: int | None = None) -> None:
    """Remove one captain's placement, or all of a match's."""
    await tx.run("DELETE FROM placements WHERE match = ? AND user = coalesce(?, user)", match_id, user)
