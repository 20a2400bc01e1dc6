"""Keeps the review of a match once it has been worked out. It names ships, and no person."""

from contextlib import suppress

from pydantic import ValidationError

from bot.model.review import Review
from bot.store.transaction import Transaction


async def find(tx: Transaction, match_id: int) -> Review | None:
    """Return a match's review. One that cannot be read counts as none, since it can be worked out again."""
    if row := await tx.row("SELECT CAST(review AS BLOB) FROM reviews WHERE match = ?", match_id):
        with suppress(ValidationError):
            return Review.model_validate_json(row[0])
    return None


async def save(tx: Transaction, match_id: int, review: Review) -> None:
    """Store a review, unless its match has been deleted meanwhile."""
    await tx.run(
        "INSERT OR REPLACE INTO reviews SELECT id, ? FROM matches WHERE id = ?",
        review.model_dump_json(),
        match_id,
    )
