"""One life of the bot, with captains who play in three channels and note each order in a journal."""

import asyncio
import logging
import random
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

import discord

from bot.app import create_bot
from bot.engine.placement import crew_presets
from bot.engine.position import MIN_ROUND_LIMIT, HouseRules
from bot.engine.ruleset import CLASSIC
from bot.matches.lobby import lobbies
from bot.matches.play import orders
from bot.matches.play.draft_changes import FireWithin, PlaceCrew
from bot.model.match import Options
from bot.model.request import Player, Refusal
from bot.settings import Settings
from bot.store import matches
from crashing.file_discord import GUILD, FileDiscord, dm_of
from crashing.journal import Journal

DUEL, WITH_AI, BY_DEADLINE = CHANNELS = (10, 20, 30)
LONG_ROUND = timedelta(hours=1)  # Rounds are this long in the first two channels, where each ends by Ready.


@dataclass(frozen=True)
class Life:
    folder: Path
    seed: float
    remembers_nonces: bool
    clock_ahead: timedelta  # The clock is ahead by all the outages so far.
    new_matches: bool  # Without new matches, the life ends once every match is finished and told.
    confirming: bool  # Captains tap Ready.


def run(life, up):
    """The child process. It sets the shared flag `up` once the bot has started."""
    logging.basicConfig(filename=life.folder / "errors.log", level=logging.ERROR)
    true_time = discord.utils.utcnow
    discord.utils.utcnow = lambda: true_time() + life.clock_ahead
    asyncio.run(_live(life, up))


async def _live(life, up):
    async def no_picture(lane, work):
        return None

    rng, folder = random.Random(life.seed), life.folder
    stand_in = FileDiscord(Journal(folder / "discord.jsonl"), rng, life.remembers_nonces)
    async with create_bot(Settings(data_dir=folder)) as bot:
        bot.http.request = stand_in.request
        bot.render_pool.draw = no_picture
        await bot.login("stand-in")
        await bot.on_ready()
        up.value = True
        journal = Journal(folder / "orders.jsonl")
        await asyncio.gather(
            *(_play(bot.services, stand_in, channel, journal, rng, life) for channel in CHANNELS)
        )
        while True:
            async with bot.services.db.read() as tx:
                if not await tx.row("SELECT 1 FROM outbox"):
                    return
            await asyncio.sleep(0.02)


async def _play(services, stand_in, channel, journal, rng, life):
    players = [Player(channel + n, f"Captain {letter}", moderator=True) for n, letter in enumerate("AB", 1)]
    round_time = timedelta(seconds=0.3) if channel == BY_DEADLINE else LONG_ROUND
    options = Options(round_time=round_time, rules=HouseRules(round_limit=MIN_ROUND_LIMIT))
    while True:
        await asyncio.sleep(rng.uniform(0.01, 0.04))
        async with services.db.read() as tx:
            match = await matches.live_in_channel(tx, channel)
        player = rng.choice(players)
        with suppress(Refusal):  # The round may have closed meanwhile.
            if match is None and not life.new_matches:
                return
            if match is None:
                ai_seats = ("easy",) if channel == WITH_AI else ()
                await lobbies.open_lobby(services, GUILD, channel, player, "en", options, ai_seats)
            elif not match.seat_of(player.id):
                await lobbies.join(services, match.id, player)
            elif match.status != "lobby":
                # As people do, they play only once their panel has come.
                if (dm_of(player.id), match.id, match.round) in stand_in.panels:
                    await _give_order(services, match, player, journal, rng, life.confirming)
            elif all(match.seat_of(other.id) for other in players):
                await lobbies.start(services, match.id, player)


async def _give_order(services, match, player, journal, rng, confirming):
    seat = match.seat_of(player.id)
    if seat.this_round.ready:
        return
    tap, key = orders.Tap(match.id, match.round, seat.ship, player), [match.id, match.round, seat.ship]
    order = rng.randrange(16) if match.round else dict(rng.choice(list(crew_presets(CLASSIC.ship).values())))
    journal.add(what="tried", key=key, order=order)
    edit = await orders.edit_draft(services, tap, FireWithin(order) if match.round else PlaceCrew(order))
    journal.add(what="confirmed", key=key, order=order)
    # After a pause for silence even the short round lasts minutes, which nobody waits out.
    long_round = match.timing.deadline - services.now() > timedelta(seconds=1)
    if confirming and long_round and rng.random() < 0.7:
        shown = edit.state.draft.fingerprint
        result, _ = await orders.confirm(services, tap, shown)
        if result != "ready":  # The bot has asked about a danger, which this captain accepts.
            result, _ = await orders.confirm(services, tap, shown, accepted=result)
        assert result == "ready"
        journal.add(what="ready", key=key)
