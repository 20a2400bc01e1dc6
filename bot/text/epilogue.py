"""The last post: who won, what brought each ship down, and how the dice fell."""

from collections.abc import Sequence

from babel.numbers import format_decimal

from bot.engine.events import Ended, Event, Fell
from bot.engine.position import Sky
from bot.engine.record import Record, falls, luck
from bot.text.catalogue import Words
from bot.text.headlines import fall_line
from bot.text.names import Names, ship_label
from bot.text.narration import ending_line, event_line
from bot.text.terms import team_name


def verdict(t: Words, record: Record, names: Names) -> str:
    """Say in one line how a battle ended, or that it has not."""
    ended = next((event for _, event in record.events() if isinstance(event, Ended)), None)
    if ended is None:
        if record.cancelled:
            return t.within("epilogue", "The battle was cancelled, and nobody wins.")
        return t.within("epilogue", "The battle is not over yet.")
    return verdict_of(t, ended, record.setup, [event for _, event in record.events()], names)


def verdict_of(t: Words, ended: Ended, sky: Sky, events: Sequence[Event], names: Names) -> str:
    """Say who won and why. `events` must hold at least the last round's."""
    if ended.winner is None:
        return f"{ending_line(t, ended, '')}."
    winners = [ship.id for ship in sky.ships if ship.team == ended.winner]
    if len(winners) == 1:
        winner = ship_label(t, names, winners[0])
    else:
        winner = f"**{team_name(t, ended.winner)}** ({', '.join(winners)})"
    if fell := deciding_fall(sky, events):
        return t.within("epilogue", "{winner} wins! {fall}.", winner=winner, fall=fall_line(t, fell, names))
    return f"{ending_line(t, ended, winner)}."


def deciding_fall(sky: Sky, events: Sequence[Event]) -> Fell | None:
    """Return the fall that left the winners alone in the sky, which the verdict tells."""
    ended = next((event for event in events if isinstance(event, Ended)), None)
    if ended is None or ended.reason != "last_aloft":
        return None
    lost = (x for x in reversed(events) if isinstance(x, Fell) and sky.ship(x.ship).team != ended.winner)
    return next(lost, None)


def epilogue_lines(t: Words, record: Record, names: Names, *, after_verdict: bool = False) -> list[str]:
    """List the falls and each ship's luck. `after_verdict` leaves out the fall that the verdict tells.

    Ships are called by their letters, because six names would leave no room for the rest of the post.
    """
    told = deciding_fall(record.setup, [event for _, event in record.events()]) if after_verdict else None
    lines = []
    for number, fell in falls(record).values():
        when = t.within("epilogue", "Round {n}", n=number) if number else t.within("epilogue", "Set-up")
        if fell != told:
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
