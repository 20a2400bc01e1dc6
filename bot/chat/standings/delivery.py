"""Gets a closed season's podium to Discord exactly once."""

from bot.chat.outbox.delivery import Delivery
from bot.chat.standings.ladder import podium, podium_post
from bot.chat.standings.renames import look_up_names
from bot.chat.ui.message import Message
from bot.matches.standings import ladder
from bot.store.posts import Post
from bot.text.catalogue import chat_words


class PodiumDelivery(Delivery):
    """Sends as a match's letter is sent, but composes from a season's ladder."""

    async def _compose(self, posted: Post | None = None) -> Message:
        services, notice = self.services, self.letter.podium
        assert notice
        closed = await ladder.of_season(services, notice.guild, notice.season)
        if await look_up_names(services, self.client, notice.guild, [one.user for one in podium(closed)]):
            closed = await ladder.of_season(services, notice.guild, notice.season)
        return podium_post(chat_words(notice.language, services.commands), closed, self.letter.actor)
