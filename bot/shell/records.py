"""`airship verify` and `airship replay`: what anyone can do with a battle's record."""

from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from bot.engine.audit import first_difference
from bot.engine.events import Ended
from bot.engine.formats import BadRecord, load_record, shown
from bot.engine.position import round_number
from bot.engine.record import Record
from bot.engine.ruleset import CLASSIC
from bot.shell import fail, open_input, say
from bot.shell.output import format_of, save
from bot.text.catalogue import Language, words
from bot.text.goals import goal_summary
from bot.text.names import Name, Names, tidy
from bot.text.narration import event_line

MAX_RECORD = 16_000_000  # In characters. 200 rounds of six ships take about a quarter of it when indented.


def verify(file: Path) -> int:
    """Say whether the record is true, and return the exit status."""
    record = _read(file)
    if difference := first_difference(record):
        say(f"NOT VERIFIED: {difference}")
        return 1
    say("Verified: every roll comes from the seed, and every round follows the rules.")
    for line in (_ending(record), *_goal_lines(record)):
        say(line)
    if (ruleset := record.setup.ruleset) != CLASSIC:
        called = f" ({shown(ruleset.name)})" if ruleset.name else ""
        say(f"It was played under a ruleset of its own{called}, from the set-up that the record gives.")
    say(f"Commitment: {record.commitment}")
    say("Check that this is the commitment which was posted when the match began.")
    for later in record.later_seeds:
        say(f"Commitment from round {later.from_round} on: {later.commitment}")
    if record.later_seeds:
        say("Check that each of those was posted before the round that it names was played.")
    return 0


def replay(file: Path, out: Path, language: Language) -> None:
    """Draw a record that verifies as an animation."""
    format: Literal["gif", "webp"] = format_of(out, "--out", "gif", "webp")
    record = read_verified(file, "drawn")

    from bot.render import draw_replay

    picture = draw_replay(words(language), record, names_of(record), format)
    save(out, picture.data)
    say(f"Wrote {out} ({len(picture.data) / 1000:,.0f} KB).")


def read_verified(file: Path, to_be: str) -> Record:
    """Read a record, or end the command with the reason why it is not `to_be` drawn or reviewed."""
    record = _read(file)
    if difference := first_difference(record):
        fail(f"{file} is not {to_be}, because it does not verify: {difference}")
    return record


def names_of(record: Record) -> Names:
    return {ship_id: Name(ship=tidy(name)) for ship_id, name in record.names.items()}


def _read(file: Path) -> Record:
    with open_input(file) as opened:
        text = opened.read(MAX_RECORD + 1)
    if len(text) > MAX_RECORD:
        fail(f"cannot read {file}: it is longer than the limit of {MAX_RECORD:,} characters", 2)
    try:
        return load_record(text)
    except BadRecord as error:
        fail(f"cannot read {file}: {error}", 2)


def _ending(record: Record) -> str:
    sky = record.last_sky()
    if sky.outcome is None:
        return f"The match was cancelled in round {round_number(sky)}."
    result = "a draw" if sky.outcome.winner is None else f"a win for {sky.outcome.winner}"
    if record.rounds[-1].agreed_draw:
        result += " by agreement"
    return f"The battle ended in round {round_number(sky)} with {result}."


def _goal_lines(record: Record) -> Iterator[str]:
    """What was fought for, how that came out, and the score. The classic game needs none of it."""
    t, sky = words("en"), record.last_sky()
    if not (summary := goal_summary(t, sky.goal, sky.rules.round_limit)):
        return
    yield f"Goal: {summary}"
    letters = {ship.id: Name(ship=ship.id) for ship in sky.ships}
    for _, event in record.events():
        if isinstance(event, Ended):
            yield f"Result: {event_line(t, event, sky, letters).replace('**', '')}."
    if sky.goal.keeps_score:
        teams = sorted(sky.teams(), key=sky.points, reverse=True)
        yield f"Points: {', '.join(f'{team} {sky.points(team)}' for team in teams)}."
