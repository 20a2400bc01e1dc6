"""The pictures' alt text. It is plain text, so names stand in it as they were typed."""

from collections.abc import Iterator, Sequence

from bot.engine.events import Event, Shot
from bot.engine.parts import PARTS, PerPart
from bot.engine.position import Position, Ship, Sky
from bot.engine.sheet import Sheet
from bot.render.pictures.action import in_sight
from bot.text.catalogue import Words
from bot.text.names import Names, called
from bot.text.terms import (
    counted,
    direction_name,
    move_name,
    part_name,
    setting_name,
    team_name,
    weather_name,
)


def board(
    t: Words, title: str, sky: Sky, events: Sequence[Event], names: Names, *, last: bool = False
) -> str:
    sentences = [t.within("alt", "Chart of the sky. {title}.", title=title)]
    shown = in_sight(sky, events)
    sentences += [whereabouts(t, ship, names) for ship in sky.ships if ship in shown]
    if shots := [event for event in events if isinstance(event, Shot)]:
        sentences.append(tally(t, shots))
    sentences += beacon(t, sky, names)
    if isinstance(sky, Position) and not (sky.outcome or last):
        sentences.append(
            t.within(
                "alt",
                "Round {n}: wind toward the {wind}, strength {strength}; weather: {active}, die at {die}; "
                "forecast: {forecast}; initiative: {order}.",
                n=sky.round,
                wind=direction_name(t, sky.wind),
                strength=sky.conditions.wind_strength,
                active=weather_name(t, sky.weather.active),
                die=sky.weather.die,
                forecast=weather_name(t, sky.weather.next),
                order=", ".join(called(t, names, ship_id) for ship_id in sky.initiative),
            )
        )
    return " ".join(sentences)


def whereabouts(t: Words, ship: Ship, names: Names) -> str:
    name, (x, y) = called(t, names, ship.id), ship.at
    if not ship.aloft:
        return t.within("alt", "{ship} goes down at {x}, {y}.", ship=name, x=x, y=y)
    heading = direction_name(t, ship.heading)
    return t.within("alt", "{ship} is at {x}, {y}, heading {heading}.", ship=name, x=x, y=y, heading=heading)


def tally(t: Words, shots: Sequence[Shot]) -> str:
    hits = sum(shot.hit is not None for shot in shots)
    return t.within("alt", "Shots: {shots}, hits: {hits}.", shots=len(shots), hits=hits)


def decks(t: Words, sky: Sky, names: Names) -> str:
    """Each ship's damage and fire, and in a duel its crew and cards too."""
    duel = len(sky.aloft()) <= 2
    ships = (f"{called(t, names, ship.id)}: {'; '.join(_state(t, ship, duel))}." for ship in sky.ships)
    return " ".join([t.within("alt", "Deck plans."), *ships])


def _state(t: Words, ship: Ship, in_full: bool) -> Iterator[str]:
    if not ship.aloft:
        yield t.within("picture", "fallen")
        return
    yield t.within(
        "alt", "damage {damage}, fire {fire}", damage=sum(ship.damage.values()), fire=sum(ship.fire.values())
    )
    if disabled := [part_name(t, part) for part in PARTS if ship.disabled(part)]:
        yield t.within("alt", "disabled: {parts}", parts=", ".join(disabled))
    if in_full:
        yield crew(t, ship.crew)
        yield from (f"{part_name(t, p)}: {setting_name(t, p, ship.cards[p])}" for p in PARTS if ship.cards[p])


def crew(t: Words, hands: PerPart) -> str:
    places = ", ".join(f"{part_name(t, part)} {hands[part]}" for part in PARTS if hands.get(part))
    return t.within("alt", "crew: {places}", places=places or 0)


def placement(t: Words, hands: PerPart) -> str:
    return t.within("alt", "Deck plan; {crew}.", crew=crew(t, hands))


def own_deck(t: Words, ship: Ship, sheet: Sheet) -> str:
    """Describe a captain's own deck. `ship` is as the sheet leaves it."""
    state = "; ".join(_state(t, ship, in_full=True))
    sentences = [t.within("alt", "Your deck after these orders: {state}.", state=state)]
    if sheet.moves:
        moves = counted(move_name(t, move) for move in sheet.moves)
        sentences.append(t.within("alt", "Crew moves: {moves}.", moves=moves))
    return " ".join(sentences)


def side(t: Words, sky: Sky, names: Names, team: str) -> str:
    """A team's name, or its captain's if a ship fights alone."""
    return called(t, names, team) if any(ship.id == team for ship in sky.ships) else team_name(t, team)


def beacon(t: Words, sky: Sky, names: Names) -> list[str]:
    """A sentence on the beacon's area and score, if there is a beacon."""
    if not sky.beacon:
        return []
    teams = dict.fromkeys(ship.team for ship in sky.ships)
    score = ", ".join(f"{side(t, sky, names, team)} {sky.points(team)}" for team in teams)
    start, end = (f"{x}, {y}" for x, y in sky.beacon.corners)
    return [
        t.within(
            "alt",
            "The beacon reaches from {start} to {end}. Points, with {goal} to win: {score}.",
            start=start,
            end=end,
            goal=sky.beacon.goal,
            score=score,
        )
    ]
