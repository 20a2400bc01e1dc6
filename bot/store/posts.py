"""Where a round's post is, so that it can be edited without drawing its pictures again."""

import sqlite3
from collections.abc import Mapping

from pydantic import Field, ValidationError

from bot.model.match import Stored
from bot.store.transaction import Transaction


class Post(Stored):
    channel: int
    message: int
    pictures: list[tuple[str, str]]  # file name and alt text
    uploads: Mapping[str, int] = Field(default_factory=dict)  # Discord's id for each file name
    short: bool = False  # only who is ready and by when, sent because the round's post refused an edit


async def save(tx: Transaction, match_id: int, round: int, post: Post) -> None:
    """Remember a round's post, and drop older ones: only the last two and the lobby's are ever edited."""
    await tx.run("DELETE FROM posts WHERE match = ? AND round BETWEEN 0 AND ?", match_id, round - 2)
    await tx.run("INSERT OR REPLACE INTO posts VALUES (?, ?, ?)", match_id, round, post.model_dump_json())


async def load(tx: Transaction, match_id: int, round: int) -> Post | None:
    row = await tx.row("SELECT post FROM posts WHERE match = ? AND round = ?", match_id, round)
    return _post(row)


async def oldest(tx: Transaction) -> Post | None:
    return _post(await tx.row("SELECT post FROM posts ORDER BY rowid LIMIT 1"))


async def forget(tx: Transaction, match_id: int) -> None:
    await tx.run("DELETE FROM posts WHERE match = ?", match_id)


def _post(row: sqlite3.Row | None) -> Post | None:
    try:
        return Post.model_validate_json(row["post"]) if row else None
    except ValidationError:
        return None  # that one post is no longer edited
