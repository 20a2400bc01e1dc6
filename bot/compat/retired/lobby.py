"""Retired names of bot.matches.lobby."""

from bot.matches.lobby import invitations
from bot.matches.lobby.channels import WritableChannel
from bot.matches.play import viewing
from bot.matches.services import Services
from bot.model.match import Match
from bot.model.player import Player


async def rematch(services: Services, match_id: int, player: Player, channel: int | None) -> Match:
    """Call a rematch in this channel, without a thread."""
    guild = (await viewing.match(services, match_id)).guild
    where = WritableChannel(guild, channel) if guild and channel else None
    return await invitations.rematch(services, match_id, player, where)
