"""/battle: the list of a server's matches."""

import discord
from discord import app_commands

from bot.chat.posts.notices import pause_line
from bot.chat.ui.message import Message, small
from bot.cogs.group import Commands, place_of
from bot.matches import lookup
from bot.model.match import Header
from bot.text.catalogue import Words, later

_LISTED = 40  # as many as fit in one message


class Listing(Commands):
    @app_commands.command(name="list", description=later("Show this server's open matches"))
    async def list_(self, interaction: discord.Interaction) -> None:
        async with self._answering(interaction) as answer:
            t = answer.t
            live = await lookup.in_server(self.services, place_of(interaction)[0])
            live.sort(key=lambda match: match.status != "paused")  # those need a moderator
            shown = live[:_LISTED]
            lines = [f"**{match.id}** <#{match.channel}> · {_state(t, match)}" for match in shown]
            if len(live) > _LISTED:
                lines.append(small(t("Not shown: {n}.", n=len(live) - _LISTED)))
            for why in dict.fromkeys(match.pause for match in shown if match.pause):
                numbers = ", ".join(str(match.id) for match in shown if match.pause == why)
                lines.append(f"⏸️ **{numbers}:** {pause_line(t, why)}")
            await answer.show(
                Message().text(*(lines or [t("No match is open. `/battle new` opens a lobby.")]))
            )


def _state(t: Words, match: Header) -> str:
    if match.status == "lobby":
        return t("lobby")
    playing = t("Round {round}", round=match.round)
    return f"{playing} · {t('paused')}" if match.status == "paused" else playing
