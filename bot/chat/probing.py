"""Carries out a probe: asks Discord for a place's latest messages, and acts on what the answer shows."""

import logging

import discord

from bot.matches import restoring
from bot.matches.timing import outages
from bot.outbox.delivery import SEARCHED, Delivery
from bot.outbox.errors import blocked, passing
from bot.outbox.sent import is_unheard_of
from bot.store.errors import StoreError
from bot.store.probes import Probe

log = logging.getLogger(__name__)


async def send_probe(delivery: Delivery, probe: Probe) -> None:
    services = delivery.services
    try:
        await _ask(delivery, probe)
    except Exception as error:
        if passing(error) or isinstance(error, StoreError):
            raise
        log.exception("A probe failed, and counts as answered")  # Otherwise it would be repeated for ever.
    services.answered_at[delivery.item.to] = services.now()


async def _ask(delivery: Delivery, probe: Probe) -> None:
    to = delivery.item.to
    channel = to.address if to.place == "channel" else delivery.person.dm_channel
    try:
        if channel and await _shows_a_later_past(delivery.client, channel, probe):
            await restoring.resume_after_snapshot(delivery.services, delivery.item)
    except discord.HTTPException as error:
        if passing(error):
            raise
        if probe.reason == "deadline" and to.place == "channel":
            await _pause_if_lost(delivery)


async def _shows_a_later_past(client: discord.Client, channel: int, probe: Probe) -> bool:
    """Whether the bot has sent messages there that the database has not heard of."""
    # With no message on record, nothing can be told from the answer but that there is one.
    known = discord.Object(probe.newest_message or 0)
    history = client.get_partial_messageable(channel).history(
        limit=SEARCHED if known.id else 1, after=known, oldest_first=False
    )
    async for message in history:
        if known.id and message.author == client.user and is_unheard_of(message, probe):
            return True
    return False


async def _pause_if_lost(delivery: Delivery) -> None:
    """Ask for the channel itself, since a voice channel may refuse its history and still take posts."""
    channel = delivery.item.to.address
    try:
        await delivery.client.http.get_channel(channel)
    except discord.HTTPException as error:
        if passing(error):
            raise
        if why := blocked(error):
            await outages.shut_out(delivery.services, channel, why)
