"""Where sent messages are: each round's post, to edit it, and each question, to take its buttons off."""

import sqlite3
from collections.abc import Mapping
from typing import NamedTuple

from pydantic import Field, ValidationError

from bot.model import Stored
from bot.store.transaction import Transaction


class SentMessage(Stored):
    """A message in Discord, with enough about its files to edit it without drawing them again."""

    channel: int
    message: int
    mark: int | None = None  # Edits keep it, so that a probe still knows the message.
    pictures: list[tuple[str, str]]  # Each has its file name and its alt text.
    uploads: Mapping[str, int] = Field(default_factory=dict)  # Discord's id for each file name.
    short: bool = False  # It shows only who is ready and by when, because the round's post refused an edit.


class Asked(NamedTuple):
    """A message whose buttons answer a question."""

    topic: str
    channel: int
    message: int


async def save(tx: Transaction, match_id: int, round: int, post: SentMessage) -> None:
    """Remember a round's post, and drop older ones: only the last two and the lobby's are ever edited."""
    await tx.run("DELETE FROM posts WHERE match = ? AND round BETWEEN 0 AND ?", match_id, round - 2)
    await tx.run("INSERT OR REPLACE INTO posts VALUES (?, ?, ?)", match_id, round, post.model_dump_json())


async def load(tx: Transaction, match_id: int, round: int) -> SentMessage | None:
    row = await tx.row("SELECT post FROM posts WHERE match = ? AND round = ?", match_id, round)
    return _post(row)


async def forget(tx: Transaction, match_id: int) -> None:
    await tx.run("DELETE FROM posts WHERE match = ?", match_id)


def _post(row: sqlite3.Row | None) -> SentMessage | None:
    try:
        return SentMessage.model_validate_json(row["post"]) if row else None
    except ValidationError:
        return None  # The only harm is that this post is no longer edited.


async def add_question(tx: Transaction, match_id: int, asked: Asked, user: int | None) -> None:
    """`user` is the one person who is asked, if it is not for a whole channel."""
    await tx.run("INSERT OR REPLACE INTO questions VALUES (?, ?, ?, ?, ?)", match_id, *asked, user)


async def questions(tx: Transaction, match_id: int, user: int | None = None) -> list[Asked]:
    """Return a match's questions: all, or those that were put to one person."""
    sql = "SELECT topic, channel, message FROM questions WHERE match = ?1 AND (?2 IS NULL OR user = ?2)"
    rows = await tx.rows(sql, match_id, user)
    return [Asked(*row) for row in rows]


async def remove_question(tx: Transaction, match_id: int, asked: Asked) -> None:
    await tx.run("DELETE FROM questions WHERE match = ? AND message = ?", match_id, asked.message)
