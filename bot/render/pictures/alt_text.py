"""The pictures' alt text. It is plain text, so names stand in it as they were typed."""

from collections.abc import Iterator, Sequence

from bot.engine.events import Event, Shot
from bot.engine.parts import PARTS, PerPart
from bot.engine.position import Position, Ship, Sky
from bot.engine.sheet import Sheet
from bot.render.pictures.aftermath import fought, returned
from bot.render.pictures.goal import countdown
from bot.text.catalogue import Words
from bot.text.names import Names, called, side_called
from bot.text.terms import (
    counted,
    direction_name,
    listed,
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
    shown = {ship.id: ship for ship in fought(sky, events)}
    sentences += [whereabouts(t, shown[ship.id], names) for ship in sky.ships if ship.id in shown]
    sentences += [_return(t, ship, names) for ship in returned(sky, events)]
    if shots := [event for event in events if isinstance(event, Shot)]:
        sentences.append(tally(t, shots))
    sentences += goal(t, sky, names)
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


def _return(t: Words, ship: Ship, names: Names) -> str:
    (x, y), heading = ship.at, direction_name(t, ship.heading)
    name = called(t, names, ship.id)
    return t.within(
        "alt", "{ship} returns at {x}, {y}, heading {heading}.", ship=name, x=x, y=y, heading=heading
    )


def tally(t: Words, shots: Sequence[Shot]) -> str:
    hits = sum(shot.hit is not None for shot in shots)
    return t.within("alt", "Shots: {shots}, hits: {hits}.", shots=len(shots), hits=hits)


def decks(t: Words, sky: Sky, names: Names, events: Sequence[Event] = ()) -> str:
    """Each ship's damage and fire, and in a duel its crew and cards too."""
    duel = len(sky.aloft()) <= 2
    sentences, back = [t.within("alt", "Deck plans.")], returned(sky, events)
    for ship in sky.ships:
        state = [t.within("alt", "back after a fall")] * (ship in back) + [*_state(t, ship, duel)]
        sentences.append(f"{called(t, names, ship.id)}: {'; '.join(state)}.")
    return " ".join(sentences)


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


def score(t: Words, sky: Sky, names: Names) -> str:
    return ", ".join(f"{side_called(t, names, sky, team)} {sky.points(team)}" for team in sky.teams())


def goal(t: Words, sky: Sky, names: Names) -> Iterator[str]:
    """Tell the goal's area, score and ships, and the rounds that are left. The classic game has none."""

    def ships(ids: Sequence[str]) -> str:
        return listed(t, [called(t, names, ship_id) for ship_id in ids])

    start, end = (f"{x}, {y}" for x, y in sky.goal.marked.corners) if sky.goal.marked else ("", "")
    if sky.goal.points_to_win:
        yield t.within(
            "alt",
            "The beacon reaches from {start} to {end}. Points, with {goal} to win: {score}.",
            start=start,
            end=end,
            goal=sky.goal.points_to_win,
            score=score(t, sky, names),
        )
    elif sky.goal.keeps_score:
        yield t.within("alt", "Points: {score}.", score=score(t, sky, names))
    elif sky.mission and (harbour := sky.mission.open_harbour(sky)):
        bound = ships([ship.id for ship in harbour.runners(sky)])
        yield t.within(
            "alt",
            "The harbour reaches from {start} to {end}. Bound for it: {ships}.",
            start=start,
            end=end,
            ships=bound,
        )
    if protect := sky.goal.protect:
        team = team_name(t, sky.ship(protect[0]).team)
        yield t.within(
            "alt", "Protected by {team} and hunted by the enemy: {ships}.", team=team, ships=ships(protect)
        )
    if left := countdown(sky):
        yield t.within("alt", "Rounds left: {n}.", n=left)
