"""What the database holds between two steps, read through a connection of its own."""

import json
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache

from bot.model.match import Match
from bot.model.tournament import Tournament
from bot.store.drafts import Draft
from bot.store.matches import match_from
from bot.store.people import Person
from tests.standings.sums import MISCOUNTED


@dataclass(frozen=True)
class Snapshot:
    now: datetime  # This is the bot's clock.
    matches: dict[int, Match]
    due: dict[int, float | None]  # The key is the match.
    drafts: dict[tuple[int, str], Draft]  # The key is the match and the ship.
    seeds: list[tuple[int, bytes]]  # Each comes with its match.
    tournaments: dict[int, Tournament]
    people: dict[int, Person]
    reviewed: set[int]  # These matches have a stored review.
    daily_tries: dict[tuple[int, int], dict]  # The key is the person and the day.
    daily_entries: set[tuple[int, int, int]]  # Each is a server, a day and a person.
    queued: list[dict]
    results: list[dict]
    ratings: list[dict]
    seasons: list[dict]
    season_places: list[dict]
    miscounted: list[tuple]  # There is a row for each kept sum that its results do not bear out.

    def having(self, *statuses):
        return [match for match in self.matches.values() if match.status in statuses]


def rows(database, sql, *values):
    with closing(_connect(database)) as connection:
        return [dict(row) for row in connection.execute(sql, values)]


def take(database, now):
    with closing(_connect(database)) as connection:

        def table(name):
            return [dict(row) for row in connection.execute(f"SELECT * FROM {name}")]

        matches, contestants = table("matches"), table("contestants")
        return Snapshot(
            now=now,
            matches={row["id"]: _match(tuple(row.items())) for row in matches},
            due={row["id"]: row["due_at"] for row in matches},
            drafts={(r["match"], r["ship"]): Draft.model_validate_json(r["draft"]) for r in table("drafts")},
            seeds=[(row["match"], row["seed"]) for row in table("battles") + table("later_seeds")],
            tournaments={row["id"]: _tournament(row, contestants) for row in table("tournaments")},
            people={row["user"]: _person(row["person"]) for row in table("people")},
            reviewed={row["match"] for row in table("reviews")},
            daily_tries={(row["user"], row["day"]): row for row in table("daily_tries")},
            daily_entries={(row["guild"], row["day"], row["user"]) for row in table("daily_entries")},
            queued=table("outbox"),
            results=table("results"),
            ratings=table("ratings"),
            seasons=table("seasons"),
            season_places=table("season_places"),
            miscounted=[tuple(row) for row in connection.execute(MISCOUNTED)],
        )


def _connect(database):
    connection = sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True)
    connection.row_factory = sqlite3.Row
    return connection


@lru_cache(maxsize=1000)
def _match(columns):
    return match_from(dict(columns))


_person = lru_cache(maxsize=100)(Person.model_validate_json)


def _tournament(row, contestants):
    own = [
        {k: x[k] for k in ("seed", "user", "withdrawn")} for x in contestants if x["tournament"] == row["id"]
    ]
    columns = {name: value for name, value in row.items() if name in Tournament.model_fields}
    return Tournament.model_validate(json.loads(row["state"]) | columns | {"contestants": own})
