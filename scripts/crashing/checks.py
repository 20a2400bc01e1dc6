"""What must hold after a kill and at the end. Each check reads only what is on the disk."""

import json
import sqlite3
from collections import Counter, defaultdict
from contextlib import closing
from datetime import timedelta

from bot.engine.parts import per_part
from bot.matches.attendance import to_remind
from bot.settings import Settings
from bot.standings.rated import why_unrated
from bot.store.maintenance import examine
from bot.store.matches import match_from
from crashing.file_discord import controls_of, dm_of, panels, shown
from crashing.journal import Journal
from crashing.life import BY_DEADLINE, CHANNELS, DUEL, LONG_ROUND


class Lost(Exception):
    """What the bot promises did not hold."""


def require(holds, problem):
    if not holds:
        raise Lost(problem)


def open_database(folder):
    """Read-only, so that recovering from the kill is left to the bot."""
    connection = sqlite3.connect(f"{Settings(data_dir=folder).database.as_uri()}?mode=ro", uri=True)
    connection.row_factory = sqlite3.Row
    return closing(connection)


def check_database(folder):
    problems = examine(Settings(data_dir=folder).database).problems
    require(not problems, f"the database is not whole: {problems}")
    errors = (folder / "errors.log").read_text()
    require(not errors, f"the bot logged errors:\n{errors}")
    with open_database(folder) as db:
        require(not db.execute("PRAGMA foreign_key_check").fetchall(), "a row has lost its match")
        for match in db.execute("SELECT * FROM matches").fetchall():
            number, finished = match["id"], match["status"] == "finished"
            # Silence is a pause that the next tap ends; short lives can bring it about.
            goes_on = finished or match["due_at"] or match["pause"] == "silence"
            require(goes_on, f"match {number} has stalled: {match['status']}, {match['pause']}")
            played = [n for (n,) in db.execute("SELECT round FROM rounds WHERE match = ?", (number,))]
            require(sorted(played) == list(range(match["round"] + finished)), f"match {number}: {played}")


def check_orders(folder):
    """Returns how many orders have been confirmed."""
    entries = Journal(folder / "orders.jsonl").entries()
    allowed, ready = {}, set()
    for entry in entries:
        key = tuple(entry["key"])
        if entry["what"] == "ready":
            ready.add(key)
        elif entry["what"] == "confirmed":
            allowed[key] = [entry["order"]]
        elif key in allowed:  # The kill may have come between saving and confirming.
            allowed[key].append(entry["order"])
    with open_database(folder) as db:
        for key, expected in allowed.items():
            order, was_ready = stored_order(db, *key)
            require(order in expected, f"{key}: confirmed {expected[0]}, but stored {order}")
            require(was_ready or key not in ready, f"{key}: a confirmed Ready is lost")
    return sum(entry["what"] == "confirmed" for entry in entries)


def stored_order(db, match, round, ship):
    row = db.execute("SELECT * FROM rounds WHERE match = ? AND round = ?", (match, round)).fetchone()
    if row:
        played = json.loads(row["played"])
        order = played["orders"][ship]["within"] if round else per_part(played["crews"][ship])
        return order, ship not in json.loads(row["absences"])["late"]
    sql = "SELECT draft, state FROM drafts JOIN matches ON id = match WHERE match = ? AND ship = ?"
    draft, state = map(json.loads, db.execute(sql, (match, ship)).fetchone())
    seat = next(seat for seat in state["seats"] if seat["ship"] == ship)
    return draft["sheet"]["within"] if round else per_part(draft["crew"]), seat["this_round"]["ready"]


def check_panels(folder):
    """Each captain aloft has this round's panel or will get it, and none twice. Returns how many."""
    sent = Counter(panels(shown(Journal(folder / "discord.jsonl"))))
    twice = [panel for panel, times in sent.items() if times > 1]
    require(not twice, f"panels arrived twice: {twice}")
    with open_database(folder) as db:
        queued = db.execute("SELECT address, match, content FROM outbox WHERE kind = 'Panel'")
        coming = {(dm_of(user), match, json.loads(content)["round"]) for user, match, content in queued}
    for match in stored_matches(folder, "running"):
        for seat in match.humans_aloft():
            panel = dm_of(seat.user), match.id, match.round
            require(panel in sent or panel in coming, f"match {match.id}: no panel for round {match.round}")
    return len(sent)


def check_stats(folder):
    """Every finished match, and no other, is counted once for each captain. Returns how many results."""
    with open_database(folder) as db:
        results = db.execute("SELECT * FROM results").fetchall()
        ratings = dict(db.execute("SELECT user, matches FROM ratings").fetchall())
    due, rated = {}, Counter()
    for match in stored_matches(folder, "finished"):
        for seat in match.captains():
            due[match.id, seat.user] = match.sky.outcome.winner == match.sky.ship(seat.ship).team
            # One who gave too few orders keeps their points as they were.
            rated[seat.user] += why_unrated(match) is None and not match.scoring.entrant(seat.user).withheld
    counted = {(row["match"], row["user"]): row["result"] == "won" for row in results}
    wrong = sorted(due.items() ^ counted.items())
    require(not wrong, f"the stats are wrong for these matches and captains: {[key for key, _ in wrong]}")
    require(ratings == +rated, f"the ladder counts the matches {ratings}, but these were rated: {+rated}")
    return len(results)


def check_downtime(folder, now):
    """No long round has reached its deadline, though outages last longer, and none has gained by them."""
    with open_database(folder) as db:
        sql = "SELECT match, rounds.round, absences FROM rounds JOIN matches ON id = match WHERE channel != ?"
        for match, round, absences in db.execute(sql, (BY_DEADLINE,)):
            require(not json.loads(absences)["late"], f"match {match}: round {round} ran out in the downtime")
    for match in long_rounds_awaited(folder):
        left = match.timing.deadline + timedelta(seconds=match.timing.owed) - now
        require(left < 1.5 * LONG_ROUND, f"match {match.id} got more back than the downtime: {left} is left")


def long_rounds_awaited(folder):
    """The matches that an outage would surely cost a round, if its time were not given back.

    Not those with an AI, whose captains may tap Ready while it thinks.
    """
    # Matches first: read the other way round, one that starts in between would seem to have its post.
    running = stored_matches(folder, "running")
    with open_database(folder) as db:  # A round whose post has not gone out waits for it anyway.
        unposted = {match for (match,) in db.execute("SELECT match FROM outbox WHERE kind = 'Post'")}
    return [m for m in running if m.id not in unposted and m.venue.channel == DUEL and to_remind(m)]


def every_channel_plays(folder):
    with open_database(folder) as db:
        return db.execute("SELECT count(DISTINCT channel) FROM matches").fetchone()[0] == len(CHANNELS)


def stored_matches(folder, status):
    with open_database(folder) as db:
        return [match_from(row) for row in db.execute("SELECT * FROM matches WHERE status = ?", (status,))]


def sent_but_unrecorded(folder):
    marks = {message["mark"] for message in shown(Journal(folder / "discord.jsonl"))}
    with open_database(folder) as db:
        return any(1000 + item in marks for (item,) in db.execute("SELECT id FROM outbox"))


def check_posts(folder):
    """Returns how many matches and rounds were played."""
    messages = shown(Journal(folder / "discord.jsonl"))
    twice = [mark for mark, times in Counter(m["mark"] for m in messages).items() if times > 1]
    require(not twice, f"{len(twice)} messages arrived twice")
    told = defaultdict(list)
    for message in messages:
        controls = controls_of(message)
        if "rematch" in controls:
            told[controls["rematch"].match].append("end")
        elif message["channel"] in CHANNELS and "rules" in controls and "join" not in controls:
            told[controls["rules"].match].append(round_opened_by(message["heading"]))
    with open_database(folder) as db:
        played = db.execute("SELECT id, status, round FROM matches").fetchall()
    for number, status, last in played:
        require(status == "finished", f"match {number} is {status}")
        require(told[number] == [*range(last + 1), "end"], f"match {number} was told as {told[number]}")
    return len(played), sum(match["round"] + 1 for match in played)


def round_opened_by(heading):
    if heading.startswith("## Round "):
        return int(heading.split()[-1]) + 1
    return 1 if heading == "## The battle begins" else 0
