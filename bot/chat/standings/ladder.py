"""A server's ladder as messages: its pages, the post for the channel, and a season's podium."""

from collections.abc import Iterable

from discord import ButtonStyle
from discord.utils import format_dt

from bot.chat.ui.controls import Button, Control, button, row
from bot.outbox.message import Message, small
from bot.standings.ladder import Ladder
from bot.store.ladders import Place
from bot.text.catalogue import Words
from bot.text.names import plain

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def ladder_message(t: Words, ladder: Ladder) -> Message:
    """Show a page with the reader's own place, and the buttons that turn it."""
    page, last, own = ladder.page, ladder.last_page, ladder.own
    message = _page(t, ladder)
    if not ladder.places:
        return message.text(_about_seasons(t, ladder))
    message.text(
        t("Your place: **{place}**, with {points}.", place=own.place, points=_points(t, own))
        if own
        else t("You are not on this ladder."),
        _about_seasons(t, ladder),
    )

    def turn(label: str, name: str, to: int) -> Button:
        to = max(0, min(to, last))
        # The name keeps apart the ids of two buttons that lead to the same page.
        control = Control("ladder_page", round=ladder.season, page=name, value=str(to))
        return button(label, control, disabled=to == page)

    if last:
        to_own = Control("ladder_page", round=ladder.season, page="own")
        mine = [button(t("My place"), to_own, disabled=own in ladder.places)] if own else []
        message.add(row(turn("◀", "back", page - 1), turn("▶", "next", page + 1), *mine))
    post = Control("ladder_post", round=ladder.season, value=str(page))
    return message.add(row(button(t("Post to the channel"), post)))


def ladder_post(t: Words, ladder: Ladder, poster: int) -> Message:
    """Show one page to the whole channel."""
    message = _page(t, ladder)
    message.text(small(t("Posted by {who}.", who=f"<@{poster}>")))
    return message.add(row(ladder_button(t, ladder.season)))


def podium_post(t: Words, ladder: Ladder, moderator: int | None) -> Message:
    message = Message().text("## 🏆 " + t("Season {season} is over", season=ladder.season))
    message.text(*podium_lines(t, ladder))
    next_season = t(
        "{who} closed it. Season {season} starts now, with an empty ladder.",
        who=f"<@{moderator}>" if moderator else t("A moderator"),
        season=ladder.season + 1,
    )
    return message.text(next_season).add(row(ladder_button(t, ladder.season)))


def podium_lines(t: Words, ladder: Ladder) -> list[str]:
    return [
        f"{_MEDALS[place.place]} **{name_of(t, place.name)}** · {_points(t, place)}"
        for place in ladder.podium
    ]


def place_lines(t: Words, places: Iterable[Place], marked: Place | None) -> list[str]:
    """Return a line for each place, with a pointer at the `marked` one."""
    lines = [
        t.plural(
            "**{place}.** {name} · {points} · {n} match",
            "**{place}.** {name} · {points} · {n} matches",
            place.matches,
            place=place.place,
            name=name_of(t, place.name),
            points=place.points,
        )
        + (" 👈" if place == marked else "")
        for place in places
    ]
    return lines or [t("No rated match yet.")]


def ladder_button(t: Words, season: int = 0) -> Button:
    """Return the button that opens a season's ladder privately; with 0, the current one."""
    return button(t("Whole ladder"), Control("ladder", round=season), ButtonStyle.primary)


def name_of(t: Words, name: str) -> str:
    return plain(name) or t("Captain")


def _page(t: Words, ladder: Ladder) -> Message:
    notes = [t("Closed on {date}", date=format_dt(ladder.closed_at, "D"))] if ladder.closed_at else []
    if ladder.last_page:
        notes.append(t("Page {page} of {pages}", page=ladder.page + 1, pages=ladder.last_page + 1))
    return Message().text(
        "## " + t("Ladder · season {season}", season=ladder.season),
        *place_lines(t, ladder.places, ladder.own),
        small(" · ".join(notes)) if notes else None,
    )


def _points(t: Words, place: Place) -> str:
    return t.plural("{n} point", "{n} points", place.points)


def _about_seasons(t: Words, ladder: Ladder) -> str | None:
    if ladder.closed_at or ladder.season == 1:
        return None
    return small(t("For an earlier season, give `/airship ladder` its number."))
