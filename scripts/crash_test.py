"""Kills a bot that is playing matches, with SIGKILL at random moments, and checks that nothing is lost.

Usage: python scripts/crash_test.py [--kills 200] [--seed 0]

Each life is a child process with the real bot: store, use cases, scheduler, courier and discord.py's
messages. Two things are replaced: Discord, by a file that outlives the kill, and drawing, which is left
out. The seed fixes how long each life lasts and whether Discord remembers nonces in it; what the child is
doing at that moment depends on the machine. Needs fork, so not Windows.
"""

import argparse
import asyncio
import json
import logging
import multiprocessing
import os
import random
import signal
import sqlite3
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import closing, suppress
from datetime import timedelta
from pathlib import Path

import discord

from bot.app import create_bot
from bot.chat.outbox.marks import mark_in
from bot.chat.ui.controls import Control
from bot.engine.parts import per_part
from bot.engine.position import MIN_ROUND_LIMIT, HouseRules
from bot.engine.setup import CREW_PRESETS
from bot.matches.lobby import lobbies
from bot.matches.play import orders
from bot.matches.play.draft_changes import FireWithin, PlaceCrew
from bot.matches.refusal import Refusal
from bot.model.match import Options
from bot.model.player import Player
from bot.settings import Settings
from bot.store import matches
from bot.store.maintenance import examine

GUILD = 1
DUEL, WITH_AI, BY_DEADLINE = CHANNELS = (10, 20, 30)
LONGEST_LIFE = 0.6  # seconds
BOT = {"id": "99", "username": "Airship", "discriminator": "0", "avatar": None, "bot": True}
APPLICATION = {"id": "99", "name": "Airship", "description": "", "icon": None, "owner": BOT, "verify_key": ""}


class Lost(Exception):
    """What the bot promises did not hold."""


def require(holds, problem):
    if not holds:
        raise Lost(problem)


class Journal:
    """Lines of JSON, each written at once."""

    def __init__(self, path):
        self.path = path
        path.touch()

    def add(self, **entry):
        with self.path.open("ab", buffering=0) as file:
            file.write(json.dumps(entry).encode() + b"\n")

    def entries(self):
        whole = self.path.read_bytes().rfind(b"\n") + 1
        os.truncate(self.path, whole)  # a line that the kill cut short never happened
        return [json.loads(line) for line in self.path.read_bytes().splitlines()]


class FileDiscord:
    """Answers discord.py's requests, with a delay both before and after a message is kept."""

    def __init__(self, journal, rng, remembers_nonces):
        self.journal, self.rng, self.remembers_nonces = journal, rng, remembers_nonces
        self.messages = shown(journal)

    async def request(self, route, *, form=None, params=None, **options):
        body = json.loads(form[0]["value"]) if form else options.get("json")
        await asyncio.sleep(self.rng.uniform(0, 0.005))
        match route.method, route.path:
            case "GET", "/users/@me":
                return BOT
            case "GET", "/oauth2/applications/@me":
                return APPLICATION | {"bot_public": False, "bot_require_code_grant": False}
            case _, "/applications/{application_id}/commands":
                return []
            case "POST", "/users/@me/channels":
                user = body["recipient_id"]
                return {"id": user * 1000, "type": 1, "recipients": [BOT | {"id": user}]}
            case "POST", "/channels/{channel_id}/messages":
                message = self._keep(route.channel_id, body)
                await asyncio.sleep(self.rng.uniform(0, 0.02))
                return self._payload(message)
            case "PATCH", "/channels/{channel_id}/messages/{message_id}":
                wanted = int(route.url.rpartition("/")[2])
                message = next(m for m in reversed(self.messages) if m["id"] == wanted)
                if message["content"] and "id" in body["components"][0]:  # a push text becomes its panel
                    message |= _contents(body)
                    self.journal.add(**message)
                return self._payload(message)
            case "GET", "/channels/{channel_id}/messages":
                later = [
                    m for m in self.messages if m["channel"] == route.channel_id and m["id"] > params["after"]
                ]
                return [self._payload(message) for message in reversed(later[: params["limit"]])]
        raise NotImplementedError(f"{route.method} {route.path}")

    def _keep(self, channel, body):
        if self.remembers_nonces and body["enforce_nonce"]:
            for message in self.messages:
                if message["nonce"] == body["nonce"]:
                    return message
        last_id = self.messages[-1]["id"] if self.messages else 0
        message = {
            "id": max(discord.utils.time_snowflake(discord.utils.utcnow()), last_id + 1),
            "channel": channel,
            "nonce": body["nonce"],
            **_contents(body),
        }
        self.journal.add(**message)
        self.messages.append(message)
        return message

    def _payload(self, message):
        frames = [] if message["content"] else [{"type": 17, "id": message["mark"], "components": []}]
        known = {"id": message["id"], "content": message["content"], "components": frames}
        return known | {"type": 0, "author": BOT}


def _contents(body):
    """What the checks need of a message, whether it is plain text or a frame."""
    if content := body.get("content"):
        return {"content": content, "mark": mark_in(content), "heading": "", "buttons": []}
    frame = body["components"][0]
    return {
        "content": "",
        "mark": frame["id"],
        "heading": frame["components"][0]["content"].partition("\n")[0],
        "buttons": [
            c["custom_id"]
            for part in frame["components"]
            for c in part.get("components", ())
            if "custom_id" in c
        ],
    }


def shown(journal):
    """Each message as it was last written."""
    return list({message["id"]: message for message in journal.entries()}.values())


async def live(folder, seed, remembers_nonces, new_matches):
    """One life of the bot. Without `new_matches` it ends once all are finished and told."""

    async def no_picture(lane, work):
        return None

    rng = random.Random(seed)
    async with create_bot(Settings(data_dir=folder)) as bot:
        bot.http.request = FileDiscord(Journal(folder / "discord.jsonl"), rng, remembers_nonces).request
        bot.render_pool.draw = no_picture
        await bot.login("stand-in")
        await bot.on_ready()
        journal = Journal(folder / "orders.jsonl")
        await asyncio.gather(
            *(play(bot.services, channel, journal, rng, new_matches) for channel in CHANNELS)
        )
        while True:
            async with bot.services.db.read() as tx:
                if not await tx.row("SELECT 1 FROM outbox"):
                    return
            await asyncio.sleep(0.02)


async def play(services, channel, journal, rng, new_matches):
    players = [Player(channel + n, f"Captain {letter}", moderator=True) for n, letter in enumerate("AB", 1)]
    round_time = timedelta(seconds=0.3 if channel == BY_DEADLINE else 3600)
    options = Options(round_time=round_time, rules=HouseRules(round_limit=MIN_ROUND_LIMIT))
    while True:
        await asyncio.sleep(rng.uniform(0.01, 0.04))
        async with services.db.read() as tx:
            header = await matches.live_in_channel(tx, channel)
            match = header and await matches.load(tx, header.id)
        player = rng.choice(players)
        with suppress(Refusal):  # the round may have closed meanwhile
            if match is None and not new_matches:
                return
            if match is None:
                ai_seats = ("easy",) if channel == WITH_AI else ()
                await lobbies.open_lobby(services, GUILD, channel, player, "en", options, ai_seats)
            elif not match.seat_of(player.id):
                await lobbies.join(services, match.id, player)
            elif match.status != "lobby":
                await give_order(services, match, player, journal, rng)
            elif all(match.seat_of(other.id) for other in players):
                await lobbies.start(services, match.id, player)


async def give_order(services, match, player, journal, rng):
    seat = match.seat_of(player.id)
    if seat.ready:
        return
    tap, key = orders.Tap(match.id, match.round, seat.ship, player), [match.id, match.round, seat.ship]
    order = rng.randrange(16) if match.round else dict(rng.choice(list(CREW_PRESETS.values())))
    journal.add(what="tried", key=key, order=order)
    await orders.change_draft(services, tap, FireWithin(order) if match.round else PlaceCrew(order))
    journal.add(what="confirmed", key=key, order=order)
    if match.channel != BY_DEADLINE and rng.random() < 0.7:
        await orders.ready(services, tap)
        journal.add(what="ready", key=key)


def run_child(folder, seed, remembers_nonces, new_matches):
    logging.basicConfig(filename=folder / "errors.log", level=logging.ERROR)
    asyncio.run(live(folder, seed, remembers_nonces, new_matches))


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
        elif key in allowed:  # the kill may have come between saving and confirming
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
    return draft["sheet"]["within"] if round else per_part(draft["crew"]), seat["ready"]


def sent_but_unrecorded(folder):
    marks = {message["mark"] for message in shown(Journal(folder / "discord.jsonl"))}
    with open_database(folder) as db:
        return any(1000 + letter in marks for (letter,) in db.execute("SELECT id FROM outbox"))


def check_posts(folder):
    """Returns how many matches and rounds were played."""
    messages = shown(Journal(folder / "discord.jsonl"))
    twice = [mark for mark, times in Counter(m["mark"] for m in messages).items() if times > 1]
    require(not twice, f"{len(twice)} letters arrived twice")
    told = defaultdict(list)
    for message in messages:
        controls = {control.action: control for control in map(Control.parse, message["buttons"])}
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


def crash_test(folder, kills, seed):
    rng, forks = random.Random(seed), multiprocessing.get_context("fork")

    def start(new_matches):
        life = (folder, rng.random(), rng.random() < 0.5, new_matches)
        child = forks.Process(target=run_child, args=life, daemon=True)
        child.start()
        return child

    def live_to_the_end():
        child = start(new_matches=False)
        child.join(120)
        child.kill()
        require(child.exitcode == 0, "the matches could not be played to their end")
        check_database(folder)

    live_to_the_end()  # of no match: it makes the database
    in_doubt = 0
    for _ in range(kills):
        child = start(new_matches=True)
        time.sleep(rng.uniform(0, LONGEST_LIFE))
        child.kill()
        child.join()
        require(child.exitcode == -signal.SIGKILL, "the bot stopped by itself")
        check_database(folder)
        check_orders(folder)
        in_doubt += sent_but_unrecorded(folder)
    live_to_the_end()
    played, rounds = check_posts(folder)
    return {
        "kills": kills,
        "kills between sending and recording": in_doubt,
        "matches finished": played,
        "rounds, each with one post": rounds,
        "confirmed orders, none lost": check_orders(folder),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        try:
            counts = crash_test(Path(folder), arguments.kills, arguments.seed)
        except Lost as error:
            sys.exit(f"FAILED: {error}")
    for name, count in counts.items():
        print(f"{name}: {count}")


if __name__ == "__main__":
    main()
