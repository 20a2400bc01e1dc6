"""Sends a tournament's notices and its last post, and keeps its one post up to date."""

from contextlib import suppress
from functools import partial

import discord

from bot.chat.posts.sending import replay_if_quick
from bot.chat.sending import shut_out, words_for
from bot.chat.tournament.lines import captain, title
from bot.chat.tournament.notices import champion_line, tournament_sentence
from bot.chat.tournament.post import draw_standings, standings_button, tournament_post
from bot.chat.tournament.user_names import with_printable_names
from bot.chat.ui.access import has_left
from bot.chat.ui.controls import replay_button, row
from bot.matches.viewing import ending, find
from bot.model.request import Refusal
from bot.model.tournament import Tournament
from bot.outbox.delivery import Delivery
from bot.outbox.errors import DISCORD_FAILED, UNKNOWN_MESSAGE, blocked, passing
from bot.outbox.message import Composed, Message, Plain, replace_message, small
from bot.render import Picture
from bot.store.posts import SentMessage
from bot.text.catalogue import Words
from bot.tournaments import entering, viewing
from bot.tournaments.duels import Paired
from bot.tournaments.entering import Bye
from bot.tournaments.pairing import knockout, league
from bot.tournaments.progress import TournamentClosed, TournamentEnded
from bot.tournaments.work import TournamentNotice, TournamentPost

_MEDALS = ("🥇", "🥈", "🥉")


async def keep_tournament_post(delivery: Delivery, post: TournamentPost) -> SentMessage | None:
    """Edit the post. If it is gone, or Discord allows it no more edits, send a new one in its place."""
    view = await viewing.view(delivery.services, post.tournament)
    t = words_for(delivery, view.tournament.language)

    async def compose() -> Message:
        return tournament_post(t, view, await _standings(delivery, t, view.tournament))

    if view.post:
        old = delivery.message(delivery.item.to.address, view.post)
        try:
            await replace_message(old, await compose())
            return None
        except discord.HTTPException as error:
            if error.code != UNKNOWN_MESSAGE and (passing(error) or blocked(error)):
                raise
        with suppress(*DISCORD_FAILED):
            await old.delete()
    return await delivery.send(compose, silent=view.post is not None)


async def send_tournament_notice(delivery: Delivery, notice: TournamentNotice) -> SentMessage | None:
    services, item = delivery.services, delivery.item
    tournament = (await viewing.view(services, notice.tournament)).tournament
    guild = delivery.client.get_guild(tournament.guild)
    # Discord does not say when a member leaves, so it is asked whenever a captain is to play on.
    if isinstance(notice, Bye | Paired) and guild and item.reader and await has_left(guild, item.reader):
        with suppress(Refusal):  # They are out already.
            await entering.withdraw(services, tournament.id, item.reader, None)
        return None
    if item.person and await shut_out(delivery, tournament.venue, item.person):
        return None
    if isinstance(notice, TournamentEnded) and not item.reader:
        await _delete_last_post(delivery, tournament)
    return await delivery.send(partial(_compose, delivery, tournament, notice))


async def _delete_last_post(delivery: Delivery, tournament: Tournament) -> None:
    """Take down the post that named the champion before a correction."""
    if old := await viewing.last_post(delivery.services, tournament.id):
        try:
            await delivery.message(tournament.channel, old).delete()
        except discord.HTTPException as error:
            if error.code != UNKNOWN_MESSAGE and passing(error):
                raise


async def _compose(delivery: Delivery, tournament: Tournament, notice: TournamentNotice) -> Composed:
    t, item = words_for(delivery, tournament.language), delivery.item
    if isinstance(notice, TournamentEnded) and not item.reader:
        return await _last_post(delivery, t, tournament, notice.duel)
    reader = tournament.contestant_of(item.reader) if item.reader else None
    text = tournament_sentence(t, tournament, notice, item.actor, reader.seed if reader else None)
    if text is None:
        return None
    text = f"🏆 {title(tournament)}: {text}"
    controls = (standings_button(t, tournament.id),) if tournament.pairings else ()
    if item.to.place == "channel":
        return Plain(f"<@{item.reader}> {text}" if item.reader else text, controls, item.reader)
    lost = isinstance(notice, TournamentClosed) and notice.why == "lost_place"
    return Plain(text if lost else f"{text}\n{small(f'<#{tournament.channel}>')}", controls)


async def _last_post(delivery: Delivery, t: Words, tournament: Tournament, duel: int | None) -> Message:
    """Name the champion, with the final standings and the replay of this duel."""
    heading = f"## 🏆 {title(tournament)}: {champion_line(t, tournament, None)}"
    message = Message().text(heading, *_podium(t, tournament))
    message.picture(await _standings(delivery, t, tournament))
    buttons = [standings_button(t, tournament.id)]
    match = await find(delivery.services, duel) if duel else None
    ended = await ending(delivery.services, match) if match else None
    if match and ended and ended.record.rounds:
        caption = t("The final:") if tournament.format == "knockout" else t("The champion's last win:")
        if picture := await replay_if_quick(delivery, t, match, ended.record):
            message.text(caption).picture(picture)
        buttons.append(replay_button(t, match.id))
    return message.add(row(*buttons))


async def _standings(delivery: Delivery, t: Words, tournament: Tournament) -> Picture | None:
    shown = await with_printable_names(delivery.services, delivery.client, tournament)
    return await draw_standings(delivery.render_pool, "posts", t, shown)


def _podium(t: Words, tournament: Tournament) -> list[str]:
    if tournament.champion is None:
        return []
    if tournament.format == "league":
        seeds = [line.seed for line in league.table(tournament) if line.points]
    else:
        seeds = sorted(
            knockout.bracket(tournament)[-1][0].seeds, key=lambda seed: seed != tournament.champion
        )
    return [f"{medal} {captain(t, tournament, seed)}" for medal, seed in zip(_MEDALS, seeds, strict=False)]
