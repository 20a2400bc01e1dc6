"""/airship: what the bot stores, and how to reach its host."""

from discord.utils import escape_markdown

from bot.chat.ui.answering import Answer
from bot.cogs.group import Commands, command
from bot.solo.daily import tries
from bot.store.servers import KEPT_FOR
from bot.text.catalogue import Words, later


class Privacy(Commands):
    @command(later("What the bot stores about you, and how to reach its host"))
    async def privacy(self, answer: Answer) -> None:
        await answer.say(_privacy_text(answer.t, self.services.contact))


def _privacy_text(t: Words, contact: str | None) -> str:
    stored = [
        t("your Discord id, and your name in each server where you have played or been invited"),
        t("your orders, results and rating, and the matches and tournaments that you play, open or follow"),
        t("what you type for the game: names of ships and tournaments, notes to your team, and scenarios"),
        t(
            "your scores in the daily battle, and where you played or shared it, for {days} days",
            days=tries.KEPT_FOR.days,
        ),
        t("your settings, absences, lessons and stars, and whom you have declined or blocked"),
    ]
    lines = [
        f"**{t('What I store')}**",
        *(f"- {line}" for line in stored),
        "",  # Without a blank line, what follows would be part of the list's last item.
        t(
            "I use it only to run the game, and send it to nobody but Discord. It lies on my host's machine, "
            "where the host can read it. I cannot read what you write in channels."
        ),
        t(
            "`/airship forget` removes it, and so can the host. I delete a server's data {days} days after I "
            "leave it.",
            days=KEPT_FOR.days,
        ),
        t("To reach the host with a request or a problem: {contact}", contact=escape_markdown(contact))
        if contact
        else t("The host has left no contact. Ask a moderator of your server who runs me."),
    ]
    return "\n".join(lines)
