"""Alt text. Ships go by letter, so nothing that a user typed gets in."""

from collections.abc import Iterator, Sequence

from bot.engine.events import Event, Shot
from bot.engine.parts import PARTS, PerPart
from bot.engine.position import Position, Ship, Sky
from bot.engine.weather import WEATHER
from bot.render.pictures.action import in_sight
from bot.render.toolkit.palette import livery
from bot.text.catalogue import Words
from bot.text.terms import direction_name, part_name, setting_name, weather_name


def letter(ship_id: str) -> str:
    return livery(ship_id).letter


def board(t: Words, title: str, sky: Sky, events: Sequence[Event]) -> str:
    sentences = [t.within("alt", "Chart of the sky. {title}.", title=title)]
    shown = in_sight(sky, events)
    sentences += [whereabouts(t, ship) for ship in sky.ships if ship in shown]
    if shots := [event for event in events if isinstance(event, Shot)]:
        sentences.append(tally(t, shots))
    if isinstance(sky, Position) and not sky.outcome:
        sentences.append(
            t.within(
                "alt",
                "Round {n}: wind toward the {wind}, strength {strength}; weather: {active}, die at {die}; "
                "forecast: {forecast}; initiative: {order}.",
                n=sky.round,
                wind=direction_name(t, sky.wind),
                strength=WEATHER[sky.weather.active].wind_strength,
                active=weather_name(t, sky.weather.active),
                die=sky.weather.die,
                forecast=weather_name(t, sky.weather.next),
                order=", ".join(map(letter, sky.initiative)),
            )
        )
    return " ".join(sentences)


def whereabouts(t: Words, ship: Ship) -> str:
    x, y = ship.at
    if not ship.aloft:
        return t.within("alt", "{ship} goes down at {x}, {y}.", ship=letter(ship.id), x=x, y=y)
    heading = direction_name(t, ship.heading)
    return t.within(
        "alt", "{ship} is at {x}, {y}, heading {heading}.", ship=letter(ship.id), x=x, y=y, heading=heading
    )


def tally(t: Words, shots: Sequence[Shot]) -> str:
    hits = sum(shot.hit is not None for shot in shots)
    return t.within("alt", "Shots: {shots}, hits: {hits}.", shots=len(shots), hits=hits)


def decks(t: Words, sky: Sky) -> str:
    """Few ships leave room to say more about each."""
    ships = (f"{letter(ship.id)}: {'; '.join(_state(t, ship, len(sky.aloft()) <= 2))}." for ship in sky.ships)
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
