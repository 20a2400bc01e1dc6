"""What a tap on a lobby's post, on an invitation or on Rematch does."""

import discord

from bot.chat.blocking import say_blocked
from bot.chat.describe.terms import terms
from bot.chat.lobby.channels import channel_for_match, channel_of_old_match
from bot.chat.lobby.page_taps import notice_absent_maker, show_ai, show_page, whose_pick
from bot.chat.lobby.post import place_crew_button, seat_answers
from bot.chat.ui.access import is_shut_out
from bot.chat.ui.answering import Answer, Handler, greet
from bot.chat.ui.controls import Control, button, give_orders, row
from bot.chat.ui.names import place_line
from bot.chat.ui.permissions import quarantine_cure
from bot.chat.ui.solo_start import announce_solo
from bot.matches.lobby import checks, invitations, lobbies
from bot.model.match import Match, Venue
from bot.model.request import Refusal
from bot.outbox.message import Message, Plain, small
from bot.scenarios import AI_LEVELS
from bot.solo import battles


async def _join(answer: Answer, control: Control) -> None:
    t = answer.t
    match, _ = await lobbies.join(answer.services, control.match, answer.player)
    aboard = t("Welcome aboard.")
    hello = Plain(
        f"{aboard} {t('Each round I will send your order panel here.')}\n{small(place_line(t, match))}"
    )
    match await greet(answer, hello):
        case None:
            how = t("Your order panels will come by DM.")
        case "closed":
            how = t("Your DMs are closed, which is fine: use **Give orders** under each round's post.")
        case "quarantined":
            how = f"{quarantine_cure(t)} {t('Until then, use **Give orders** in the channel.')}"
    await answer.say(f"{aboard} {how}", *place_crew_button(t, match))


async def _leave(answer: Answer, control: Control) -> None:
    await lobbies.leave(answer.services, control.match, answer.player)
    await answer.say(answer.t("You have left the lobby."))


async def _add_ai(answer: Answer, control: Control) -> None:
    await notice_absent_maker(answer)
    await lobbies.add_ai(answer.services, control.match, answer.player, int(control.value))
    await answer.say(answer.t("An AI captain has joined. The lobby's menu sets how well it plays."))


async def _change_ai(answer: Answer, control: Control) -> None:
    ai, pick = whose_pick(control.value)
    if ai is None:
        raise checks.changed_meanwhile()
    await notice_absent_maker(answer)
    if pick == "page":
        await show_ai(answer, control.match, ai)
        return
    level = next((level for level in AI_LEVELS if level == pick), None)
    await lobbies.change_ai(answer.services, control.match, answer.player, ai.seen, ai.index, level)
    await answer.say(answer.t("Done."))


async def _start(answer: Answer, control: Control) -> None:
    await notice_absent_maker(answer)
    await _free_seats_of_the_gone(answer)
    await _say_how_it_stands(answer, await lobbies.start(answer.services, control.match, answer.player))


async def _accept(answer: Answer, control: Control) -> None:
    await _free_seats_of_the_gone(answer)
    match = await invitations.accept(answer.services, control.match, answer.player, control.value)
    if match.started or match.lobby.by_invitation:
        await _say_how_it_stands(answer, match)
    else:
        await answer.say(answer.t("You are aboard. The match begins when the lobby's maker taps **Start**."))


async def _decline(answer: Answer, control: Control) -> None:
    t, block = answer.t, control.action == "block_seat"
    asker = int(control.value) if control.value else None
    left, blocked = await invitations.decline(
        answer.services, control.match, answer.player, block=block, asker=asker
    )
    if left:
        await say_blocked(answer, blocked, t("You have left the lobby."))
        return
    refuse_all = button(t("Refuse all challenges"), Control("no_challenges"))
    await say_blocked(answer, blocked, t("You have declined."), refuse_all)


async def _rematch(answer: Answer, control: Control) -> None:
    services, interaction = answer.services, answer.interaction
    if answer.match and answer.match.solo:
        await announce_solo(answer, await battles.practise_again(services, control.match, answer.player))
        return
    where = await channel_for_match(interaction) if answer.channel else await channel_of_old_match(answer)
    gone = await _gone_from(answer, Venue(guild=where.guild, channel=where.channel)) if where else []
    called = await invitations.rematch(services, control.match, answer.player, where, gone)
    await _say_how_it_stands(answer, called)


async def _gone_from(answer: Answer, venue: Venue) -> list[int]:
    """Return those of the match's other captains who have no sight of this place."""
    seats = answer.match.captains() if answer.match else []
    others = [seat.user for seat in seats if seat.user and seat.user != answer.player.id]
    client = answer.interaction.client
    return [user for user in others if await is_shut_out(client, venue, discord.Object(user))]


async def _free_seats_of_the_gone(answer: Answer) -> None:
    """Keep a match from starting with captains who have lost sight of its lobby since they joined."""
    match, player = answer.match, answer.player
    if not (
        match and match.status == "lobby" and (match.seat_of(player.id) or checks.in_charge(match, player))
    ):
        return
    if gone := await _gone_from(answer, match.venue):
        await lobbies.free_seats(answer.services, match.id, gone)
        raise Refusal(
            lambda t: t(
                "First I have freed the seats of those who have left, cannot see this channel, or are timed "
                "out: {names}. If the lobby is still open, tap again.",
                names=", ".join(f"<@{user}>" for user in gone),
            )
        )


async def _say_how_it_stands(answer: Answer, match: Match) -> None:
    await answer.now_about(match)
    t, aboard = answer.t, match.seat_of(answer.player.id) is not None
    if match.started:
        await answer.say(t("The match has started."), *([give_orders(t, match.id)] if aboard else []))
    elif match.lobby.by_invitation:
        waits = (
            t("The rematch starts when all its captains have accepted.")
            if match.lobby.origin == "rematch"
            else t("The rules were changed, so the duel starts when both of you have accepted.")
        )
        await answer.say(waits, *(place_crew_button(t, match) if aboard else []))
    else:
        await answer.say(
            t(
                "Not all of the captains can come, so this is now an open lobby. Its maker taps **Start** "
                "once all have joined."
            )
        )


def _or_show_new_terms(accept: Handler) -> Handler:
    """Answer a yes to terms that have since changed by showing the new ones, and asking again."""

    async def handle(answer: Answer, control: Control) -> None:
        try:
            await accept(answer, control)
        except invitations.TermsChanged as changed:
            await answer.now_about(lobby := changed.lobby)
            t, answers = answer.t, seat_answers(answer.t, lobby, lobby.seat_of(answer.player.id))
            message = Message().text(changed.reason(t), *terms(t, lobby)).add(row(*answers))
            await answer.show(message.text(small(place_line(t, lobby))), apart=True)

    return handle


LOBBY_TAPS: dict[str, Handler] = {
    "join": _join,
    "leave": _leave,
    "add_ai": _add_ai,
    "change_ai": _change_ai,
    "start": _start,
    "accept_seat": _or_show_new_terms(_accept),
    "decline_seat": _decline,
    "block_seat": _decline,
    "lobby_open": show_page,
    "rematch": _or_show_new_terms(_rematch),
}
