"""Searches every table and every file of a data folder for what is left of a person or a server."""

import sqlite3
from contextlib import closing

# All that the person types has this word in it.
WORD = "quillon"
SCENARIO = b"""# A quillon comment
name = "Quillon strait"
blurb = "Quillon weather ahead."
[ruleset.classes.quillon_barge]
name = "Quillon barge"
blurb = "Slow as a quillon."
crew = 8
[ruleset.classes.cutter]
name = "Quillon cutter"
[opening.A]
class = "quillon_barge"
"""


def tables(database):
    """The rows of every table, each as one text."""
    with closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True)) as connection:
        names = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {name: list(map(repr, connection.execute(f"SELECT * FROM {name}"))) for (name,) in names}


def tables_holding(database, traces):
    rows = {name: "".join(rows).lower() for name, rows in tables(database).items()}
    return {name for name in rows if any(str(trace).lower() in rows[name] for trace in traces)}


def found_in(folder, traces):
    """Name each file that holds one of these ids or words, in its bytes or in one of its tables."""
    found = set()
    for file in sorted(folder.iterdir()):
        # Closing a file drops this process's locks on it, which matters only beside another process.
        data = file.read_bytes()
        lower = data.lower()
        for trace in traces:
            if str(trace).lower().encode() in lower or (isinstance(trace, int) and trace.to_bytes(8) in data):
                found.add(f"{file.name}: {trace}")
        if data.startswith(b"SQLite format 3"):  # A long row is split between pages.
            found |= {f"{file.name}: table {name}" for name in tables_holding(file, traces)}
    return found
