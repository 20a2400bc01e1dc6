"""Where the messages are that ask someone to answer, so that their buttons can go once that is too late."""

from typing import NamedTuple

from bot.store.transaction import Transaction


class Question(NamedTuple):
    topic: str
    channel: int
    message: int


async def add(tx: Transaction, match_id: int, question: Question, user: int | None) -> None:
    """`user` is the one person who is asked, if it is not for a whole channel."""
    await tx.run("INSERT OR REPLACE INTO questions VALUES (?, ?, ?, ?, ?)", match_id, *question, user)


async def of_match(tx: Transaction, match_id: int) -> list[Question]:
    rows = await tx.rows("SELECT topic, channel, message FROM questions WHERE match = ?", match_id)
    return [Question(*row) for row in rows]


async def remove(tx: Transaction, match_id: int, question: Question) -> None:
    await tx.run("DELETE FROM questions WHERE match = ? AND message = ?", match_id, question.message)


async def forget(tx: Transaction, user: int) -> None:
    await tx.run("DELETE FROM questions WHERE user = ?", user)
