"""The sums of each person's results. They are kept as matches are counted, so no page reads a whole history.

A career's `guild` is 0 for practice, and its `ai_level` is empty unless it sums duels against the AI.
"""

from dataclasses import dataclass

from bot.scenarios import AI_LEVELS, AiLevel
from bot.store.transaction import Transaction


@dataclass(frozen=True)
class Tally:
    shots: int
    hits: int
    expected_hits: float
    rounds: int
    rounds_taken_part: int


@dataclass(frozen=True)
class Career:
    won: int
    lost: int
    drawn: int
    tally: Tally


@dataclass(frozen=True)
class Rivalry:
    """How often someone finished ahead of, behind and level with this opponent."""

    user: int
    name: str
    won: int
    lost: int
    drawn: int


@dataclass(frozen=True)
class AiRecord:
    """How someone's duels against one level of the AI have ended."""

    level: AiLevel
    won: int
    lost: int
    drawn: int


_OUTCOMES = ("won", "lost", "drawn")
_SUMS = (*_OUTCOMES, *Tally.__dataclass_fields__)
_WHOSE = "FROM careers WHERE user = ?1 AND (?2 IS NULL OR guild = ?2)"
_RIVALRIES = """
    SELECT rival, coalesce(name, ''), won, lost, drawn
    FROM rivalries LEFT JOIN members ON members.user = rival AND members.guild = rivalries.guild
    WHERE rivalries.user = ? AND rivalries.guild = ?
"""


async def count(tx: Transaction, match_id: int, times: int) -> None:
    """Add a match's stored results to the sums, or with `times` of -1 take them out."""
    for table, view, keys, sums in (
        ("careers", "career_steps", "user, guild, ai_level", _SUMS),
        ("rivalries", "meetings", "user, guild, rival", _OUTCOMES),
    ):
        await tx.run(
            f"INSERT INTO {table} SELECT {keys}, {', '.join(f'?2 * {name}' for name in sums)} FROM {view}"
            f" WHERE match = ?1 ON CONFLICT ({keys}) DO UPDATE"
            f" SET {', '.join(f'{name} = {name} + excluded.{name}' for name in sums)}",
            match_id,
            times,
        )


async def career(tx: Transaction, user: int, guild: int | None) -> Career:
    """Return a person's totals in one server, or with None everywhere, practice included."""
    sums = ", ".join(f"coalesce(sum({name}), 0)" for name in _SUMS)
    [(won, lost, drawn, *tally)] = await tx.rows(f"SELECT {sums} {_WHOSE}", user, guild)
    return Career(won, lost, drawn, Tally(*tally))


async def against_ai(tx: Transaction, user: int, guild: int | None) -> list[AiRecord]:
    """Return a person's duels against each level that they have met: in one server, or with None anywhere."""
    sql = f"SELECT ai_level, sum(won), sum(lost), sum(drawn) {_WHOSE} GROUP BY ai_level"
    counts = {level: rest for level, *rest in await tx.rows(sql, user, guild)}
    return [AiRecord(level, *counts[level]) for level in AI_LEVELS if level in counts]


async def rivalries(
    tx: Transaction, user: int, guild: int, limit: int, first: int | None = None
) -> list[Rivalry]:
    """Return a person's record against opponents in a server: against `first`, then the most often met."""
    rows = await tx.rows(f"{_RIVALRIES} AND rival = ?", user, guild, first)
    sql = f"{_RIVALRIES} AND rival IS NOT ? ORDER BY won + lost + drawn DESC, rival LIMIT ?"
    return [Rivalry(*row) for row in rows + await tx.rows(sql, user, guild, first, limit - len(rows))]
