"""The last post: who won, what brought each ship down, and how the dice fell."""

from babel.numbers import format_decimal

from bot.engine.events import Ended
from bot.engine.record import Record, falls, luck
from bot.text.catalogue import Words
from bot.text.names import Names, ship_label
from bot.text.narration import ending_line, event_line
from bot.text.terms import team_name


def verdict(t: Words, record: Record, names: Names) -> str:
    ended = next((event for _, event in record.events() if isinstance(event, Ended)), None)
    if ended is None:
        if record.cancelled:
            return t.within("epilogue", "The battle was cancelled, and nobody wins.")
        return t.within("epilogue", "The battle is not over yet.")
    if ended.winner is None:
        return f"{ending_line(t, ended, '')}."
    winners = [ship.id for ship in record.setup.ships if ship.team == ended.winner]
    if len(winners) == 1:
        winner = ship_label(t, names, winners[0])
    else:
        winner = f"**{team_name(t, ended.winner)}** ({', '.join(winners)})"
    last = [fell for _, fell in falls(record).values() if fell.ship not in winners][-1:]
    if ended.reason == "last_aloft" and last:
        return t.within("epilogue", "{winner} wins! {fall}.", winner=winner, fall=event_line(t, last[0]))
    return f"{ending_line(t, ended, winner)}."


def epilogue_lines(t: Words, record: Record, names: Names) -> list[str]:
    """Ships go by letter, whatever their `names`: six of those would crowd out the story."""
    lines = []
    for number, fell in falls(record).values():
        when = t.within("epilogue", "Round {n}", n=number) if number else t.within("epilogue", "Set-up")
        lines.append(f"{when} · {event_line(t, fell)}")
    lucks = {ship.id: luck(record, ship.id) for ship in record.setup.ships}
    if not any(own.shots for own in lucks.values()):
        return [*lines, t("Not a shot was fired.")]
    return lines + [
        f"**{ship_id}**: {luck_text(t, own.shots, own.hits, own.expected_hits)}"
        for ship_id, own in lucks.items()
    ]


def luck_text(t: Words, shots: int, hits: int, expected: float) -> str:
    if not shots:
        return t.within("epilogue", "no shots")
    return t(
        "{shots}, {hits} ({expected} expected)",
        shots=t.plural("{n} shot", "{n} shots", shots),
        hits=t.plural("{n} hit", "{n} hits", hits),
        expected=format_decimal(expected, "0.0", locale=t.language),
    )
