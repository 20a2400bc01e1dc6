"""The last post: who won and how, what brought each ship down, and how the dice fell."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import assert_never

from babel.numbers import format_decimal

from bot.engine.events import Ended, Event, Fell
from bot.engine.position import Sky
from bot.engine.record import Record, falls, luck, places, rounds_downed
from bot.text.catalogue import Words, later
from bot.text.goals import goal_wording
from bot.text.names import Name, Names, in_round, in_turn, plain, side, who
from bot.text.narration import event_line, fall_line
from bot.text.terms import listed

_PLACES = (later("1st"), later("2nd"), later("3rd"), later("4th"), later("5th"), later("6th"))


def verdict(t: Words, events: Sequence[Event], sky: Sky, names: Names) -> str:
    """Say who won and how, without a full stop. `events` and `sky` are those of a battle's last round."""
    ended = next(event for event in events if isinstance(event, Ended))
    fell = deciding_fall(sky, events)
    if not (fell and ended.winner):
        return event_line(t, ended, sky, names)
    values = {"winner": side(t, names, sky, ended.winner), "loser": who(t, names, fell.ship)}
    match fell.cause:
        case "guns":
            return t("{winner} shoots {loser} down and wins", **values)
        case "fire":
            return t("{winner} wins as {loser} goes down in flames", **values)
        case "rock":
            return t("{winner} wins as {loser} is wrecked on a rock", **values)
        case "collision":
            return t("{winner} wins as {loser} is wrecked in a collision", **values)
        case "conceded":
            return t("{winner} wins as {loser} concedes", **values)
    assert_never(fell.cause)


def standing_lines(t: Words, events: Sequence[Event], sky: Sky, names: Names) -> list[str]:
    """Name a winning team's captains, each once, and give the final score if there is one."""
    lines, winner = [], sky.outcome.winner if sky.outcome else None
    ships = [ship.id for ship in sky.ships if ship.team == winner]
    if len(ships) > 1:
        captains = [who(t, names, ship) for ship in ships if not names.get(ship, Name()).moved_on]
        lines.append(
            t.plural(
                "The winner is {captains}.",
                "The winners are {captains}.",
                len(captains),
                captains=listed(t, captains),
            )
        )
    return [*lines, *goal_wording(t, sky, names).final_standing(events)]


def deciding_fall(sky: Sky, events: Sequence[Event]) -> Fell | None:
    """Return the fall that the verdict tells: of the last enemy, or of a ship that had to stay aloft."""
    ended = next((event for event in events if isinstance(event, Ended)), None)
    if ended is None:
        return None
    deciding = {
        "last_aloft": tuple(ship.id for ship in sky.ships if ship.team != ended.winner),
        "protected_fell": sky.goal.protect,
    }.get(ended.reason, ())
    return next((x for x in reversed(events) if isinstance(x, Fell) and x.ship in deciding), None)


def epilogue_lines(t: Words, record: Record, names: Names) -> list[str]:
    """List each captain's luck, and the falls before the round that ended the battle."""
    lucks = {ship.id: luck(record, ship.id) for ship in record.setup.ships}
    lines = [
        f"{_flown_by(t, names, ship_id)}: {luck_text(t, own.shots, own.hits, own.expected_hits)}"
        for ship_id, own in lucks.items()
    ]
    if record.setup.goal.ships_return and record.last_sky().outcome:
        lines = _by_place(t, record, dict(zip(lucks, lines, strict=True)))
    elif not any(own.shots for own in lucks.values()):
        lines = [t("Not a shot was fired.")]
    last = next((number for number, event in record.events() if isinstance(event, Ended)), None)
    for number, fell in falls(record).values():
        when = t("Round {round}", round=number) if number else t.within("epilogue", "Set-up")
        if number != last:
            lines.append(f"{when} · {fall_line(t, fell, in_round(names, number))}.")
    return lines


def _by_place(t: Words, record: Record, lines: Mapping[str, str]) -> list[str]:
    """Put the ships' lines in the order of their places, each with its place and how often it fell."""
    placed = places(record)
    downed = {ship: len(rounds) for ship, rounds in rounds_downed(record).items()}
    return [
        f"{t(_PLACES[placed[ship.team]])} · {lines[ship.id]}, "
        + (t.plural("{n} fall", "{n} falls", downed[ship.id]) if downed[ship.id] else t("no falls"))
        for ship in sorted(record.setup.ships, key=lambda ship: placed[ship.team])
    ]


def _flown_by(t: Words, names: Names, ship_id: str) -> str:
    """Name all who flew a ship, in turn, and the ship if a captain has named it."""
    name = names.get(ship_id, Name())
    captains = [who(t, in_round(names, until - 1), ship_id) for _, until in name.earlier]
    told = in_turn(t, (captain for captain, _ in groupby([*captains, who(t, names, ship_id)])))
    return f"{told} ({plain(name.ship)})" if name.ship and name.human and name.captain else told


def luck_text(t: Words, shots: int, hits: int, expected: float) -> str:
    if not shots:
        return t.within("epilogue", "no shots")
    return t(
        "{shots}, {hits} ({expected} expected)",
        shots=t.plural("{n} shot", "{n} shots", shots),
        hits=t.plural("{n} hit", "{n} hits", hits),
        expected=format_decimal(expected, "0.0", locale=t.language),
    )
