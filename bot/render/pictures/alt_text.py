"""The pictures' alt text. Ships are called by their letters, so that it holds nothing that a user typed."""

from collections.abc import Iterator, Sequence

from bot.engine.events import Event, Shot
from bot.engine.outlook import Outlook
from bot.engine.parts import PARTS, PerPart
from bot.engine.position import Position, Ship, Sky
from bot.engine.sheet import Sheet
from bot.render.pictures.action import in_sight
from bot.render.toolkit.palette import livery
from bot.text.catalogue import Words
from bot.text.terms import (
    counted,
    direction_name,
    move_name,
    part_name,
    setting_name,
    team_name,
    weather_name,
)


def letter(ship_id: str) -> str:
    return livery(ship_id).letter


def board(t: Words, title: str, sky: Sky, events: Sequence[Event], *, last: bool = False) -> str:
    sentences = [t.within("alt", "Chart of the sky. {title}.", title=title)]
    shown = in_sight(sky, events)
    sentences += [whereabouts(t, ship) for ship in sky.ships if ship in shown]
    if shots := [event for event in events if isinstance(event, Shot)]:
        sentences.append(tally(t, shots))
    sentences += beacon(t, sky)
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
    """Each ship's damage and fire, and in a duel its crew and cards too."""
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


def own_deck(t: Words, ship: Ship, sheet: Sheet) -> str:
    """Describe a captain's own deck. `ship` is as the sheet leaves it."""
    state = "; ".join(_state(t, ship, in_full=True))
    sentences = [t.within("alt", "Your deck after these orders: {state}.", state=state)]
    if sheet.moves:
        moves = counted(move_name(t, move) for move in sheet.moves)
        sentences.append(t.within("alt", "Crew moves: {moves}.", moves=moves))
    return " ".join(sentences)


def beacon(t: Words, sky: Sky) -> list[str]:
    """A sentence on the beacon's area and score, if there is a beacon."""
    if not sky.beacon:
        return []
    teams = dict.fromkeys(ship.team for ship in sky.ships)
    score = ", ".join(f"{team_name(t, team)} {sky.points(team)}" for team in teams)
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


def preview(t: Words, outlook: Outlook, plans: Sequence[Outlook]) -> str:
    """Where the captain's ship and their team-mates' land, what they aim at, and where the others are."""
    course = outlook.course
    sentences = [
        t.within(
            "alt",
            "Preview of your orders: you land at {x}, {y}, heading {heading}.",
            x=course.end[0],
            y=course.end[1],
            heading=direction_name(t, course.heading),
        )
    ]
    rock = t.within("picture", "collision")
    landings = (
        f"{setting_name(t, 'helm', helm)}: {landing.end[0]}, {landing.end[1]}"
        + (f" ({rock})" if landing.halt == "rock" else "")
        for helm, landing in outlook.landings.items()
    )
    sentences.append(t.within("alt", "Landings by helm: {landings}.", landings="; ".join(landings)))
    if aims := [f"{part_name(t, p)} → {letter(gun.target)}" for p, gun in outlook.guns.items() if gun.target]:
        sentences.append(t.within("alt", "Targets, if they hold course: {aims}.", aims=", ".join(aims)))
    for plan in plans:
        mate, (x, y) = letter(plan.ship.id), plan.course.end
        sentences.append(t.within("alt", "{ship} plans to land at {x}, {y}.", ship=mate, x=x, y=y))
        if targets := dict.fromkeys(letter(gun.target) for gun in plan.guns.values() if gun.target):
            sentences.append(t.within("alt", "{ship} aims at {ships}.", ship=mate, ships=", ".join(targets)))
    others = (ship for ship in outlook.before_moving.aloft() if ship.id != outlook.ship.id)
    return " ".join(
        [*sentences, *(whereabouts(t, ship) for ship in others), *beacon(t, outlook.before_moving)]
    )
