"""What the daily battle adds to the panel, and its last message."""

from discord import ButtonStyle
from discord.utils import format_dt

from bot.chat.daily.controls import daily_control, play_button
from bot.chat.describe.results import ending_lines
from bot.chat.panel.page import Framing
from bot.chat.review.summary import add_summary, last_round_line
from bot.chat.ui.answering import Answer
from bot.chat.ui.controls import button, row
from bot.matches.play.orders import PanelState
from bot.matches.reviewing import review_of
from bot.model.match import Venue
from bot.model.modes import DAILY_ROUNDS
from bot.outbox.message import Message, small
from bot.solo.battles import Ended, own_seat
from bot.solo.daily import tries
from bot.text.catalogue import Words
from bot.text.daily import daily_title, score_text, streak_text


def framing_of(t: Words, state: PanelState) -> Framing:
    match, flown = state.match, tries.rounds_flown(state.match)
    stage = t(
        "Round {round} ({n} of {rounds}) · you fly {ship}",
        round=match.round,
        n=flown + 1,
        rounds=DAILY_ROUNDS,
        ship=state.seat.ship,
    )
    opening = t(
        "Everyone flies these four rounds against the hard AI. Your first try is scored by how good your "
        "orders are, not by the dice."
    )
    if not tries.counts(match):
        stage, opening = f"{stage} · {t('does not count')}", ""
    return Framing(
        head=(f"### {daily_title(t, tries.day_of(match))}", small(stage)), hint="" if flown else opening
    )


async def last_message(answer: Answer, ended: Ended) -> Message:
    services, t, match = answer.services, answer.t, ended.match
    ship, title = own_seat(match, answer.player).ship, f"### {daily_title(t, tries.day_of(match))}"
    if not tries.flown_out(match):
        left = t("This try was left unfinished, so it has no score.")
        return Message().text(title, left).add(row(play_button(t)))
    reviewed = await review_of(services, match.id)
    await tries.score(services, match)
    scene = ended.last_round
    story = last_round_line(t, ended, ship)
    ending = ending_lines(t, match, scene) if match.outcome else [t("That was the last of the four rounds.")]
    message = Message().text(title, story, *ending)
    await add_summary(answer, message, reviewed, ship)
    await _add_score(answer, message, ended)
    return message


async def _add_score(answer: Answer, message: Message, ended: Ended) -> None:
    """Add the score that counts, the streak, and the ways on."""
    services, t, user, day = answer.services, answer.t, answer.player.id, tries.day_of(ended.match)
    here = Venue(guild=answer.interaction.guild_id, channel=answer.channel)
    first, now = await tries.find_try(services, user, day), await tries.standing(services, user, here.guild)
    onward = [play_button(t)] if day < now.today and not now.done else []
    if now.unfinished and now.unfinished != day:
        onward.append(button(t("Finish yesterday's"), daily_control("daily", now.unfinished)))
    if first is None:  # It is too old to be kept.
        message.add(row(play_button(t)))
        return
    venue = here if here.guild else now.last_venue
    message.text(
        None if tries.counts(ended.match) else t("This try does not count. Your first one stands:"),
        score_text(first.rounds, first.score or 0),
        small(t("Each square is one round's orders. Rounds in which the duel was close count the most.")),
        streak_text(t, now.streak) if now.streak else None,
        small(t("**Share** posts that in {channel}.", channel=f"<#{venue.channel}>")) if venue else None,
        small(t("The next daily battle: {when}", when=format_dt(now.next_at, "f"))) if now.done else None,
    )
    share = button(t("Share"), daily_control("daily_share", day, venue), ButtonStyle.success)
    tables = [button(t("Tables"), daily_control("daily_tables", day, venue))] if venue else []
    message.add(row(share, *tables, button(t("Play it again"), daily_control("daily_again", day)), *onward))
