"""The paged list of matches, for /airship matches and /battle list, and its first entries for the card."""

import asyncio
from collections.abc import Sequence
from contextlib import aclosing
from math import ceil

import discord
from discord import ButtonStyle

from bot.chat.describe.status import opponents, pause_line, status_text
from bot.chat.describe.terms import short_terms
from bot.chat.lobby.post import more_button
from bot.chat.notices.answers import answers_to
from bot.chat.notices.sentences import offer_line
from bot.chat.ui.access import find_channel
from bot.chat.ui.answering import Answer, Handler
from bot.chat.ui.controls import (
    Button,
    Control,
    board_button,
    button,
    give_orders,
    replay_button,
    review_button,
    row,
)
from bot.chat.ui.names import linked_name
from bot.chat.ui.permissions import may_read
from bot.matches import attendance, listing, lookup
from bot.matches.listing import ListEntry
from bot.matches.messages import ORDERS
from bot.model.match import Listed, Match
from bot.outbox.message import Message, small, when
from bot.text.catalogue import Words
from bot.text.names import plain, tidy

PAGE = 5  # With their buttons and headings, so many matches nearly fill the parts that a message may have.
_SHORT_NAME = 20  # Names are cut so that a page of full matches stays within Discord's limit on text.


async def send_list(answer: Answer, page: int = 0, *, moderating: bool = False) -> None:
    """Show a page of the reader's own matches, then the server's. `moderating` shows the server's alone."""
    t, user = answer.t, answer.player.id
    waiting, rest = ([], []) if moderating else await listing.own_numbers(answer.services, user)
    own = waiting + rest
    others, whole = await _others(answer, own, (page + 1) * PAGE + 1 - len(own))
    if moderating:
        others.sort(key=lambda listed: listed.status != "paused")  # Paused matches need a moderator.
    everything = [*own, *(listed.id for listed in others)]
    pages = ceil(len(everything) / PAGE)
    page = max(0, min(page, pages - 1))
    message = Message()
    if not own and all(listed.status == "finished" for listed in others):
        message.text(
            t("No match is open. `/battle new` opens a lobby.")
            if moderating
            else t("No match is open. `/airship play` starts one.")
        )
    here, last_heading = Control("matches", page="all" if moderating else "", round=page), None
    for entry, seen in await _entries(answer, everything[page * PAGE :][:PAGE]):
        heading = t("Your matches") if entry.match.id in own else _heading(t, entry.match)
        waits = "⏳ **" + t("It waits for you.") + "**" if entry.asks and seen else None
        title, *lines = _lines(t, entry, user, seen=seen)
        message.text(f"### {heading}" if heading != last_heading else None, title, waits, *lines)
        if seen and (buttons := _buttons(t, entry, user, here)):
            message.add(row(*buttons))
        last_heading = heading
    if pages > 1:
        number = (
            t("Page {page} of {pages}", page=page + 1, pages=pages) if whole else t("Page {n}", n=page + 1)
        )
        message.text(small(number)).add(
            row(
                button(t.within("list", "Previous"), here.to("matches", page - 1), disabled=page == 0),
                button(t.within("list", "Next"), here.to("matches", page + 1), disabled=page == pages - 1),
            )
        )
    await answer.show(message)


async def add_waiting(answer: Answer, message: Message, numbers: Sequence[int], page: str) -> None:
    """Add these matches, which wait for the reader, each with the buttons that answer it, on this `page`."""
    t, user = answer.t, answer.player.id
    for entry, seen in await _entries(answer, numbers):
        message.text(*_lines(t, entry, user, seen=seen))
        if seen and entry.asks and (buttons := _buttons(t, entry, user, Control("matches", page=page))):
            message.add(row(*buttons))


async def _entries(answer: Answer, numbers: Sequence[int]) -> list[tuple[ListEntry, bool]]:
    """Load these matches, each with whether the reader may see it."""
    entries = await listing.entries(answer.services, numbers, answer.player.id)
    in_sight = await asyncio.gather(*(answer.may(entry.match) for entry in entries))
    return list(zip(entries, in_sight, strict=True))


def _heading(t: Words, match: Match) -> str:
    if match.over:
        return t.within("list", "Finished")
    if match.status == "paused":
        return t.within("list", "Paused")
    return t.within("list", "Under way") if match.under_way else t.within("list", "Open lobbies")


def _lines(t: Words, entry: ListEntry, user: int, *, seen: bool) -> list[str]:
    match = entry.match
    if not seen:
        return [f"**{match.title(t)}** · {t('I cannot show it to you now')}"]
    if match.venue.home and not match.venue.awaits_thread:  # Its thread's name would repeat the captains.
        lines = [f"**{linked_name(t, match)}** · {status_text(t, match)}"]
    else:
        where = f" · <#{match.venue.channel}>" if match.venue.channel else ""
        lines = [f"**{match.title(t)}** · {status_text(t, match)}{where}"]
    lines.append(opponents(t, match, _short))
    seat = match.seat_of(user)
    if match.status == "lobby" and not match.unreadable and (seat is None or seat.invited):
        return [*lines, *short_terms(t, match)]  # Its button gives the reader a seat on these terms.
    for about, _ in entry.asks:
        if about == "offer" and match.offer:
            lines.append(f"🤝 {offer_line(t, match, match.offer)}")
        elif about == "ship":
            lines.append("🔁 " + t("You are asked to take over a ship."))
    if names := ", ".join(_short(x.captain) for x in attendance.waited_for(match) if x.user != user):
        too = ORDERS in entry.asks
        lines.append(t("Also awaited: {names}", names=names) if too else t("Awaited: {names}", names=names))
    if due := attendance.open_deadline(match):
        lines.append(t("Orders are due {due}.", due=when(due)))
    if match.status == "paused":
        lines.append(small(f"⏸️ {pause_line(t, match.pause)}"))
    return lines


def _short(name: str) -> str:
    shown = plain(name, _SHORT_NAME)
    return f"{shown}…" if len(tidy(name)) > _SHORT_NAME else shown


def _buttons(t: Words, entry: ListEntry, user: int, here: Control) -> list[Button]:
    match = entry.match
    if match.over:
        return [*([] if match.unreadable else [review_button(t, match.id)]), replay_button(t, match.id)]
    if match.unreadable:
        return []
    seat, this = match.seat_of(user), Control("", match.id, here.round, page=here.page)
    # A page has room for one question's buttons a match.
    answers = answers_to(t, match, entry.asks[-1], user, here.page) if entry.asks else []
    if not match.started:
        if seat and seat.invited:
            return answers
        if seat or answers or match.lobby.by_invitation:
            return [*answers, more_button(t, match)] if seat or match.maker == user else []
        return [button(t("Join"), this.to("join"), ButtonStyle.primary)]
    flying = [give_orders(t, match.id, match.round)] if seat in match.humans_aloft() else []
    if entry.asks and entry.asks[-1] != ORDERS:
        return [*flying, *answers]
    if seat:
        return [*flying, board_button(t, match.id)]
    label, value = (t("Stop following"), "off") if entry.followed else (t("Follow"), "on")
    return [board_button(t, match.id), button(label, this.to("follow", value))]


async def _others(answer: Answer, own: Sequence[int], needed: int) -> tuple[list[Listed], bool]:
    """Return at least so many matches that are not the reader's own, and whether they are all there are."""
    others: list[Listed] = []
    seen: dict[int, bool] = {}
    batches = listing.other_matches(answer.services, answer.interaction.guild_id, answer.player.id)
    async with aclosing(batches):
        async for batch in batches:
            if others and len(others) >= needed and batch:
                return others, False
            others += await _worth_listing(answer, [listed for listed in batch if listed.id not in own], seen)
    return others, True


async def _worth_listing(answer: Answer, found: list[Listed], seen: dict[int, bool]) -> list[Listed]:
    """Leave out the matches in channels that the reader cannot see, unless they played in them.

    This only thins out a long list cheaply. Each match on the page is then asked of the rule. `seen` keeps
    what is known of each channel.
    """
    member = answer.interaction.user
    if not isinstance(member, discord.Member):
        return found  # In a DM only the reader's own are listed.
    shown = []
    for listed in found:
        over = listed.status in ("finished", "cancelled")
        # The threads of finished matches are archived, so the channel that holds them answers for them.
        place = (listed.home if over else None) or listed.channel or 0
        if place not in seen:
            seen[place] = place == answer.channel or await _sees(member, place, ask=not over)
        if seen[place] or listed.played:
            shown.append(listed)
    return shown


async def _sees(member: discord.Member, place: int, *, ask: bool) -> bool:
    """Whether a member can read a channel. An archived thread takes a request, made only with `ask`."""
    channel = await find_channel(member.guild, place) if ask else member.guild.get_channel_or_thread(place)
    # A match whose channel is lost waits for one of the server's moderators.
    return may_read(member, channel) if channel else ask and member.guild_permissions.manage_messages


async def _turn(answer: Answer, control: Control) -> None:
    await send_list(answer, int(control.value), moderating=control.page == "all")


async def _follow(answer: Answer, control: Control) -> None:
    user, moderating = answer.player.id, control.page == "all"
    if control.value == "off":
        await listing.unfollow(answer.services, control.match, user)
    else:
        await listing.follow(answer.services, control.match, answer.player)
    # The list keeps the language that it was opened in, whatever this one match speaks.
    answer.speak(*await lookup.person_and_match(answer.services, user, answer.channel))
    await send_list(answer, control.round, moderating=moderating)
    if control.value != "off":
        await answer.say(answer.t("I will tell you by DM of each round, and of the result."))


async def _unfollow(answer: Answer, control: Control) -> None:
    await listing.unfollow(answer.services, control.match, answer.player.id)
    await answer.say(answer.t("You no longer follow this match."))


LIST_TAPS: dict[str, Handler] = {"matches": _turn, "follow": _follow}
FOLLOW_TAPS: dict[str, Handler] = {"unfollow": _unfollow}
