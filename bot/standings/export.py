"""A server's results as CSV, written so that a spreadsheet takes every name for text."""

import asyncio
import csv
import io
import re
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from babel import Locale
from babel.dates import get_month_names
from babel.numbers import get_decimal_symbol

from bot.model.request import Refusal
from bot.runtime.services import Services
from bot.standings.ladder import no_such_season
from bot.store import results, seasons
from bot.store.errors import sqlite_errors
from bot.store.results import Entry
from bot.store.sqlite_file import reader
from bot.text.catalogue import LANGUAGES

_COLUMNS = (
    *("match", "season", "finished_utc", "captain", "discord_id", "team", "place", "result"),
    *("points_change", "points", "rounds", "rounds_taken_part", "shots", "hits", "rated", "ruled"),
)
_TRUTH_VALUES = ("true", "false", "prawda", "fałsz")
_MONTHS = "|".join(
    month for language in LANGUAGES for month in get_month_names("abbreviated", locale=language).values()
)
_DATE = re.compile(rf"(?:{_MONTHS})[^\W\d]*[\s./-]*\d[\d\s.,/-]*", re.IGNORECASE)
# A spreadsheet that expects the other separator starts a new cell at each, quoted or not.
_FORMULA_INSIDE = re.compile(r"""[;,](?=[\s"]*[=+@-])""")


def separator_for(*locales: str) -> str:
    """Return what Excel expects between cells: a semicolon where decimals are written with a comma."""
    return ";" if any(get_decimal_symbol(Locale.parse(x, sep="-")) == "," for x in locales) else ","


async def results_csv(
    services: Services, guild: int, season: int | None = None, separator: str = ","
) -> bytes:
    """Return one row for each captain of each finished match: of one season, or by default of all."""
    async with services.db.read() as tx:
        current = await seasons.current(tx, guild)
    if season and season > current:
        raise no_such_season(season, current)
    table = await asyncio.to_thread(_table, services.db.path, guild, season, separator)
    if season and not table:
        raise Refusal(lambda t: t("No finished match in season {season} yet.", season=season))
    if not table:
        raise Refusal(lambda t: t("No finished match in this server yet."))
    return table


def _table(database: Path, guild: int, season: int | None, separator: str) -> bytes:
    """Write the file, or nothing if it would have no row. Its own connection holds up no other server."""
    data = io.BytesIO()
    # Without the byte order mark, Excel does not read the file as UTF-8.
    file = io.TextIOWrapper(data, "utf-8-sig", newline="", write_through=True)
    writer = csv.writer(file, delimiter=separator)
    writer.writerow(_COLUMNS)
    heading = data.tell()
    with sqlite_errors("cannot read the database"), reader(database) as connection:
        writer.writerows(map(_row, results.of_server(connection, guild, season)))
    return data.getvalue() if data.tell() > heading else b""


def zipped(name: str, table: bytes) -> bytes:
    data = io.BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED) as archive:
        archive.writestr(name, table)
    return data.getvalue()


def as_text(cell: str) -> str:
    """Put an apostrophe before what a spreadsheet would take for a formula, number, date or truth value."""
    cell = _FORMULA_INSIDE.sub(r"\g<0>'", cell)
    word = cell[:1].isalpha() and cell.casefold() not in _TRUTH_VALUES and not _DATE.fullmatch(cell)
    return cell if word or not cell else f"'{cell}"


def _row(entry: Entry) -> tuple[object, ...]:
    return (
        entry.match,
        entry.season,
        f"{entry.finished_at:%Y-%m-%d %H:%M}",
        as_text(entry.name),
        as_text(str(entry.user)),  # A spreadsheet would round off a number this long.
        as_text(entry.team or ""),
        entry.place,
        entry.result,
        entry.change,
        entry.points,
        entry.rounds,
        entry.rounds_taken_part,
        entry.shots,
        entry.hits,
        "yes" if entry.rated else "no",
        "yes" if entry.ruled else "no",
    )
