"""Format 2 makes the outbox anew. Letters are found in Discord by their numbers, so none may come twice."""

import sqlite3
from contextlib import closing

from bot.store.maintenance import migrate
from bot.store.schema import APPLICATION_ID, MIGRATIONS


def test_waiting_letters_and_their_counter_survive(tmp_path):
    path = tmp_path / "old.sqlite3"
    with closing(sqlite3.connect(path)) as old:
        old.executescript(
            f"""{MIGRATIONS[0]}
            PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = 1;
            INSERT INTO matches (language, status, round, saved_at, state) VALUES ('en', 'running', 3, 0, '');
            INSERT INTO outbox VALUES (7, 'post', 1, 3, 'channel', 5, 6, NULL, 1.5, 2, 9);
            UPDATE sqlite_sequence SET seq = 40 WHERE name = 'outbox';"""
        )
        letters = old.execute("SELECT * FROM outbox").fetchall()
    migrate(path)
    with closing(sqlite3.connect(path)) as new:
        assert new.execute("SELECT * FROM outbox").fetchall() == letters
        assert new.execute("SELECT seq FROM sqlite_sequence WHERE name = 'outbox'").fetchall() == [(40,)]
