"""Ways to make things go wrong, and to look at what is left."""

import asyncio
import shutil
import sqlite3
from contextlib import asynccontextmanager, closing, contextmanager
from datetime import timedelta
from types import SimpleNamespace

import discord
from simcord.backend import serializers

from bot.matches.lobby import lobbies
from bot.matches.play import orders
from bot.model.match import Options
from bot.store.restoring import restore
from tests.backend import as_bot
from tests.world import MINUTE


def sql(world, statement, *values):
    """Through a connection of its own, as another program would."""
    with closing(sqlite3.connect(world.settings.database, isolation_level=None)) as connection:
        return connection.execute(statement, values).fetchall()


def dump(world):
    """Everything but the bot's notes about itself, and the outbox's counter, which a probe moves."""
    left_out = 'INSERT INTO "facts"', "INSERT INTO \"sqlite_sequence\" VALUES('outbox'"
    with closing(sqlite3.connect(world.settings.database)) as connection:
        return [line for line in connection.iterdump() if not line.startswith(left_out)]


@contextmanager
def locked(world):
    with closing(sqlite3.connect(world.settings.database, isolation_level=None)) as connection:
        connection.execute("BEGIN IMMEDIATE")
        yield


@asynccontextmanager
async def full_disk(world):
    """The database may not grow, and any change to a match needs it to: on a disk, the log would grow."""
    db = world.services.db
    async with db.read() as tx:
        await tx.run("CREATE TABLE ballast (weight)")
        # After the row is written, so that a transaction fails halfway through.
        await tx.run(
            "CREATE TRIGGER grow AFTER UPDATE OF state ON matches"
            " BEGIN INSERT INTO ballast VALUES (zeroblob(20000)); END"
        )
        await tx.run("VACUUM")
        await tx.run("PRAGMA max_page_count = 1")  # SQLite raises this to the present size.
    yield
    async with db.read() as tx:
        await tx.run("PRAGMA max_page_count = 1000000")
        await tx.run("DROP TRIGGER grow")
        await tx.run("DROP TABLE ballast")


def http_error(status, code=0):
    kind = {403: discord.Forbidden, 404: discord.NotFound}.get(status, discord.HTTPException)
    return kind(SimpleNamespace(status=status, reason="Refused"), {"code": code, "message": "Refused"})


def intercept(world, meddle):
    """`meddle(route, send)` stands between the bot and Discord, for all but answers to interactions."""
    request = world.bot.http.request

    async def meddled(route, **options):
        return await meddle(route, lambda: request(route, **options))

    world.bot.http.request = meddled


def is_post(route, channel=None):
    to_channel = channel is None or route.channel_id == channel.id
    return route.method == "POST" and route.path.endswith("/messages") and to_channel


async def hang(world, until=None):
    await world.env.external_wait((until or asyncio.Event()).wait(), reason="Discord does not answer")


def requests_to(world, channel, method="POST"):
    return [r for r in world.env.http_requests if r.method == method and f"/channels/{channel.id}/" in r.path]


def tap(person, ship, round=1, match=1):
    return orders.Tap(match, round, ship, person.player)


async def ready_tap(world, person, ship, match=1):
    """Return a function that does what this captain's Ready button of round 1 does."""
    shown = (await world.draft(ship, match)).fingerprint
    return lambda: orders.confirm(world.services, tap(person, ship, 1, match), shown)


def copy_to_a_new_machine(backup, database):
    shutil.rmtree(database.parent)
    database.parent.mkdir()
    shutil.copy(backup, database)


async def go_back(world, backup, how=restore):
    """Restore a backup while the bot is stopped for ten minutes."""
    await world.stop_and_start(10 * MINUTE, lambda database: how(backup, database))


def take_snapshot(world):
    """Copy the whole data folder of the running bot. Returns a function that puts the copy back."""
    folder = world.settings.data_dir
    copy = shutil.copytree(folder, folder.with_name("snapshot"), dirs_exist_ok=True)

    def put_back(_):
        shutil.rmtree(folder)
        shutil.copytree(copy, folder)

    return lambda down=10 * MINUTE: world.stop_and_start(down, put_back)


async def hear_heartbeat(world):
    """Discord's gateway answers a heartbeat every 41 s, and simcord's never does."""
    await as_bot(world, world.bot.on_socket_raw_receive('{"op": 11}'))


@asynccontextmanager
async def refusing(world, status=503):
    """Discord refuses every request about a channel, a DM or a server."""
    for path in ("/channels/*", "/guilds/*"):
        world.env.inject_error("*", path, status=status, times=None)
    yield
    world.end_faults()
    await world.wait(5 * MINUTE)  # The bot tries again by then.


@asynccontextmanager
async def unavailable(world):
    """Discord marks the server as unavailable, though its API may still answer."""
    backend, guild = world.env.backend, world.guild.id
    backend.emit("GUILD_DELETE", {"id": str(guild), "unavailable": True})
    await world.env.settle()
    yield
    back = serializers.guild_create_payload(backend, backend.guilds[guild]) | {"unavailable": False}
    backend.emit("GUILD_CREATE", back)
    await world.env.settle()


async def many_duels(world, count):
    """Start duels in round 0 that are all due in an hour. Return each one's channel and captains."""
    tables = [
        (world.guild.create_text_channel(f"sky-{n}"), [world.person(f"Captain {s}{n}") for s in "AB"])
        for n in range(count)
    ]
    services, maker = world.services, world.moderator.player

    async def start_all():
        for channel, captains in tables:
            options = Options(round_time=timedelta(hours=1))
            match = await lobbies.open_lobby(services, world.guild.id, channel.id, maker, "en", options)
            for captain in captains:
                await lobbies.join(services, match.id, captain.player)
            await lobbies.start(services, match.id, maker)

    await as_bot(world, start_all())
    return tables


def visit(world, channel):
    """Play on in another channel."""
    world.channel = channel
    return channel


def another_channel(world, name="other"):
    return visit(world, world.guild.create_text_channel(name))
