"""The ships of a match under way, by team, with their classes and points."""

from collections.abc import Mapping

from bot.engine.position import Sky
from bot.scenarios import Scenario, class_name
from bot.text.catalogue import Words
from bot.text.names import plain
from bot.text.terms import team_name


def roster_lines(
    t: Words, sky: Sky, scenario: Scenario, labels: Mapping[str, str], notes: Mapping[str, str]
) -> list[str]:
    """Return a line for each ship in `labels`, with its note last, under a line for each team."""
    lines, classes = [], any(ship.ship_class for ship in sky.ships)
    # Ships that fight alone come first, where no team's heading seems to cover them.
    alone = {ship.team for ship in sky.ships if ship.team == ship.id}
    for team in sorted(dict.fromkeys(ship.team for ship in sky.ships), key=lambda team: team not in alone):
        ships = [ship for ship in sky.ships if ship.team == team and ship.id in labels]
        score = f"🚩 {sky.points(team)}/{sky.beacon.goal}" if sky.beacon else ""
        if ships and team not in alone:
            lines.append(_joined(f"__{plain(team_name(t, team))}__", score))
        lines += [
            _joined(
                labels[ship.id],
                plain(class_name(t, ship.ship_class, scenario)) if classes else "",
                score if team in alone else "",
                notes.get(ship.id, ""),
            )
            for ship in ships
        ]
    return lines


def _joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))
