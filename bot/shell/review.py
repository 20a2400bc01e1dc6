"""`airship review`: the review of a battle's record, in words, as JSON or as a chart."""

from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from bot.ai.review import fought_rounds, review
from bot.engine.record import Record
from bot.model.review import Review, percent
from bot.shell import say, write_line
from bot.shell.output import format_of, save, shell_words
from bot.shell.records import names_of, read_verified
from bot.text.better_orders import better_order_lines
from bot.text.catalogue import Words
from bot.text.names import called
from bot.text.review import damage_line, reason_lines, verdict_line, why_unjudged


def review_record(file: Path, as_json: bool, chart: Path | None) -> None:
    format: Literal["png", "webp"] = format_of(chart, "--chart", "png", "webp") if chart else "png"
    t, record = shell_words(), read_verified(file, "reviewed")
    found = review(record)
    if chart:
        from bot.render import review_chart_file

        save(chart, review_chart_file(t, found, record, names_of(record), format=format).data)
    if as_json:
        write_line(found.model_dump_json(indent=2))
        return
    for line in _lines(t, found, record):
        say(line.replace("**", ""))


def _lines(t: Words, found: Review, record: Record) -> Iterator[str]:
    if not found.rounds:
        yield t("This battle ended before any round was fought, so it has no review.")
        return
    yield from _duel_table(t, found) if found.last_chance else _turning_points(t, found)
    positions = {fought.played.round: fought.position for fought in fought_rounds(record)}
    for ship, captain in found.captains.items():
        who = f"{ship} {called(t, names_of(record), ship)}"
        yield ""
        if captain.accuracy is None:
            yield f"{who}:"
        else:
            yield t("{who}: accuracy **{n}** out of 100.", who=who, n=round(captain.accuracy))
        yield f"  {verdict_line(t, captain.verdict, own=False)}"
        yield f"  {damage_line(t, captain.dealt, captain.taken)}"
        for mistake in captain.mistakes:
            points = round(100 * mistake.cost)
            cost = t.plural("**{n} point** of winning chance", "**{n} points** of winning chance", points)
            yield "  " + t("Round {round} cost {cost}. Better orders:", round=mistake.round, cost=cost)
            orders = better_order_lines(
                t, positions[mistake.round].ship(ship), mistake.played, mistake.better
            )
            yield from (f"    {line}" for line in (*orders, *reason_lines(t, mistake.differences)))


def _duel_table(t: Words, found: Review) -> Iterator[str]:
    assert found.last_chance
    ship, _ = found.last_chance
    yield t("The winning chance of ship {ship} before each round, in percent, and what moved it:", ship=ship)
    heads = [t("Round"), t("Chance"), t("Own orders"), t("Enemy's orders"), t("Guessing"), t("Dice")]
    rows = [heads]
    for each in found.rounds:
        assert each.chance and each.swing
        parts = [f"{round(100 * part):+}" for _, part in each.swing[ship]]
        rows.append([str(each.round), str(percent(each.chance[ship])), *parts])
    rows.append([t("End"), str(percent(found.last_chance[ship]))])
    for row in rows:
        yield "  ".join(cell.rjust(len(head)) for cell, head in zip(row, heads, strict=False))


def _turning_points(t: Words, found: Review) -> Iterator[str]:
    yield why_unjudged(t, len(found.captains))
    if rounds := ", ".join(map(str, found.turning_points)):
        yield t("The battle turned in these rounds: {rounds}.", rounds=rounds)
    else:
        yield t("No round did enough damage to turn the battle.")
