"""A person's record, in words."""

from discord.utils import format_dt

from bot.chat.describe.results import signed
from bot.chat.standings.ladder import ladder_button, name_of, place_lines
from bot.chat.ui.controls import row
from bot.outbox.message import Message, small
from bot.standings.ladder import Stats
from bot.store.careers import AiRecord, Career
from bot.store.results import Entry
from bot.text.catalogue import Words
from bot.text.epilogue import luck_text
from bot.text.terms import capital, level_name


def stats_message(t: Words, name: str, stats: Stats) -> Message:
    career, tally, ladder = stats.career, stats.career.tally, stats.ladder
    message = Message().text(f"## {name_of(t, name)}")
    if career.won + career.lost + career.drawn:
        message.text(
            _outcomes(t, career),
            t("Luck: {luck}", luck=luck_text(t, tally.shots, tally.hits, tally.expected_hits)),
            t("Rounds taken part in: {part} of {all}", part=tally.rounds_taken_part, all=tally.rounds),
        )
    elif not stats.against_ai:
        message.text(t("No finished match in this server yet.") if ladder else t("No finished match yet."))
    if stats.against_ai:
        message.text(
            "### " + t("Duels against the AI"),
            *(f"**{capital(level_name(t, one.level))}** · {_outcomes(t, one)}" for one in stats.against_ai),
            small(t("From practice and every server. Only you see your practice.")) if stats.own else None,
        )
    if stats.latest:
        message.text("### " + t("Recent results"), *(_result_line(t, entry) for entry in stats.latest))
    if stats.rivals:
        message.text(
            "### " + t("Head-to-head"),
            *(
                f"{name_of(t, rival.name)} · **{rival.won}–{rival.lost}–{rival.drawn}**"
                for rival in stats.rivals
            ),
            small(t("Wins–losses–draws against each.")),
        )
    if not ladder:
        return message.text(small(t("All servers and practice together. Ask in a server for its ladder.")))
    shown = list(dict.fromkeys(filter(None, [*ladder.places, ladder.own])))
    message.text("### " + t("This server's ladder"), *place_lines(t, shown, ladder.own))
    return message.add(row(ladder_button(t))) if shown else message


def _outcomes(t: Words, record: Career | AiRecord) -> str:
    return t("Won {won} · lost {lost} · drawn {drawn}", won=record.won, lost=record.lost, drawn=record.drawn)


def _result_line(t: Words, entry: Entry) -> str:
    result = {"won": "🏆 " + t("Win"), "lost": "🏁 " + t("Loss"), "drawn": "🤝 " + t("Draw")}[entry.result]
    change = "" if entry.change is None else f" **{signed(entry.change)}**"
    notes = [t("by a moderator's ruling")] * entry.ruled + [t("not rated")] * (not entry.rated)
    match, day = t("match {match}", match=entry.match), format_dt(entry.finished_at, "d")
    return " · ".join([f"{result}{change}", *notes, match, day])
