"""Finds the Discord user names that stand in a picture for names that its font lacks."""

import asyncio
from contextlib import suppress

import discord

from bot.model.tournament import Contestant, Tournament
from bot.outbox.errors import DISCORD_FAILED
from bot.render.pictures.tournament import can_print
from bot.runtime.services import Services


async def with_printable_names(
    services: Services, client: discord.Client, tournament: Tournament
) -> Tournament:
    """Return a copy of a tournament to draw. One that has not started has no picture, and needs no names."""

    async def named(contestant: Contestant) -> Contestant:
        user = contestant.user
        if user is None or not tournament.pairings or can_print(contestant.name):
            return contestant
        if user not in services.user_names:
            with suppress(*DISCORD_FAILED):  # The next picture asks again.
                services.user_names[user] = (await client.fetch_user(user)).name
        return contestant.model_copy(update={"name": services.user_names.get(user, contestant.name)})

    contestants = await asyncio.gather(*map(named, tournament.contestants))
    return tournament.model_copy(update={"contestants": contestants})
