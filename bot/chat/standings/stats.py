"""A person's record and the server's ladder, in words."""

from bot.chat.ui.message import Message, small
from bot.matches.standings.ladder import Stats, points
from bot.text.catalogue import Words
from bot.text.epilogue import luck_text
from bot.text.names import plain

_PLACES_SHOWN = 10


def stats_message(t: Words, user: int, name: str, stats: Stats, *, in_server: bool) -> Message:
    career, tally = stats.career, stats.career.tally
    message = Message().text(f"## {plain(name) or t('Captain')}")
    if career.won + career.lost + career.drawn:
        message.text(
            t(
                "Won {won} · lost {lost} · drawn {drawn}",
                won=career.won,
                lost=career.lost,
                drawn=career.drawn,
            ),
            t("Luck: {luck}", luck=luck_text(t, tally.shots, tally.hits, tally.expected_hits)),
            t("Rounds taken part in: {part} of {all}", part=tally.rounds_taken_part, all=tally.rounds),
        )
    else:
        message.text(t("No finished match yet."))
    if not in_server:
        return message.text(small(t("All servers and practice together. Ask in a server for its ladder.")))
    places = [
        t.plural(
            "**{place}.** {name} · {points} · {n} match",
            "**{place}.** {name} · {points} · {n} matches",
            rating.matches,
            place=place,
            name=plain(rating.name),
            points=points(rating),
        )
        for place, rating in enumerate(stats.ladder, 1)
        if place <= _PLACES_SHOWN or rating.user == user
    ]
    rule = small(t("Practice, cancelled matches and matches with AI seats are not rated."))
    return message.text("### " + t("This server's ladder"), *(places or [t("No rated match yet.")]), rule)
