"""Each way in which a battle can end, in words."""

from typing import assert_never

from bot.engine.events import Ended
from bot.engine.position import Sky
from bot.text.catalogue import Words
from bot.text.names import Names, side, who
from bot.text.terms import listed, points_name


def ending_text(t: Words, ended: Ended, sky: Sky, names: Names) -> str:
    """Say who won and why, without a full stop. `sky` is the battle's last."""
    winner = side(t, names, sky, ended.winner) if ended.winner else ""
    for_points = "most_ships" not in sky.goal.tie_breaks
    match ended.reason:
        case "last_aloft":
            return t("{winner} wins: no enemy is left aloft", winner=winner)
        case "none_aloft":
            return t("A draw: no ship is left aloft")
        case "agreed":
            return t("A draw, by agreement")
        case "beacon":
            return t("{winner} wins by holding the beacon", winner=winner)
        case "harbour":
            return _arrival(t, winner, sky, names)
        case "protected_fell":
            return t("{winner} wins: the enemy has lost a ship that had to stay aloft", winner=winner)
        case "held_out":
            return t("{winner} holds out to the end and wins", winner=winner)
        case "out_of_time":
            loser = next(ship.team for ship in sky.ships if ship.team != ended.winner)
            return t(
                "{loser} runs out of time, and {winner} wins", loser=side(t, names, sky, loser), winner=winner
            )
        case "most_points" if for_points and ended.winner:
            points = points_name(t, sky.points(ended.winner))
            return t("{winner} wins with {points}", winner=winner, points=points)
        case "most_points":
            return t("{winner} wins at the round limit, with the most points", winner=winner)
        case "most_ships":
            return t("{winner} wins at the round limit, with the most ships aloft", winner=winner)
        case "least_damage" if for_points:
            return t("{winner} wins a tie on points, with less damage", winner=winner)
        case "least_damage":
            return t("{winner} wins at the round limit, with the least damage", winner=winner)
        case "level" if for_points:
            return t("A draw: the leaders are level on points and on damage")
        case "level":
            return t("A draw at the round limit: level on ships and on damage")
    assert_never(ended.reason)


def _arrival(t: Words, winner: str, sky: Sky, names: Names) -> str:
    bound = ((ship, sky.goal.bound_for(ship)) for ship in sky.aloft())
    ships = [who(t, names, ship.id) for ship, area in bound if area and area.holds(ship.at)]
    if ships in ([], [winner]):
        return t("{winner} reaches the harbour and wins", winner=winner)
    return t.plural(
        "{ships} is safe in the harbour, and {winner} wins",
        "{ships} are safe in the harbour, and {winner} wins",
        len(ships),
        ships=listed(t, ships),
        winner=winner,
    )
