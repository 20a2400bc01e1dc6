"""The foot of a post: the coming round's weather, firing order and deadline, and who is ready."""

from collections.abc import Mapping

from bot.chat.describe.results import ending_lines
from bot.chat.ui.names import names_in
from bot.engine.position import Position, Sky
from bot.matches.attendance import open_deadline
from bot.matches.history import Scene
from bot.model.match import Match, Seat
from bot.outbox.message import when
from bot.render.toolkit.fonts import printable
from bot.scenarios import Scenario, class_name
from bot.text.catalogue import Words
from bot.text.goals import goal_wording
from bot.text.names import in_round, in_turn, plain, ship_label, who
from bot.text.terms import team_name
from bot.text.weather import weather_line


def is_open(match: Match, scene: Scene) -> bool:
    """Whether the round that a scene opens still takes orders."""
    return match.under_way and match.round == scene.opens


def next_round_lines(t: Words, match: Match, scene: Scene) -> list[str]:
    current = is_open(match, scene)
    sky, names = match.sky if current else scene.sky, in_round(names_in(t, match), scene.opens)
    # The roster ties each captain to their letter in the pictures, and to the ship's name if that was
    # chosen, or stands there for a name that they cannot draw.
    labels = {
        ship: f"**{ship}** {plain(name.captain)}"
        if scene.opens and name.human and not name.ship and printable(name.captain)
        else ship_label(t, names, ship)
        for ship, name in names.items()
        if sky.ship(ship).aloft
    }
    if match.status == "cancelled" and match.round == scene.opens:
        if match.settled_unfought:
            return ending_lines(t, match, None)
        return [t("The match was called off before the next round was played.")]
    if isinstance(sky, Position):
        first, *others = (who(t, names, ship) for ship in sky.initiative)
        lines = [
            "### " + goal_wording(t, sky, names).next_round(),
            weather_line(t, sky),
            t("{first} fires first, then {others}.", first=first, others=in_turn(t, others)),
        ]
    else:
        lines = ["### " + t("Captains, place your crew")]
    if not current:
        return lines if scene.opens else roster_lines(t, sky, match.options.scenario, labels, {})
    if match.status == "paused":
        lines.append("⏸️ " + t("The match is paused."))
    elif due := open_deadline(match):
        lines.append(t("Orders are due {due}.", due=when(due)))
    notes = {seat.ship: _readiness(t, seat) for seat in match.seats}
    return lines + roster_lines(t, sky, match.options.scenario, labels, notes)


def _readiness(t: Words, seat: Seat) -> str:
    if seat.absence.away:
        return "💤 " + t("away")
    return "✅ " + t.within("captain", "ready") if seat.this_round.ready or seat.ai else "⏳ " + t("thinking")


def roster_lines(
    t: Words, sky: Sky, scenario: Scenario, labels: Mapping[str, str], notes: Mapping[str, str]
) -> list[str]:
    """Return a line for each ship in `labels`, with its note last, under a line for each team."""
    lines, classes = [], any(ship.ship_class for ship in sky.ships)
    goal = goal_wording(t, sky, {})
    # Ships that fight alone come first, where no team's heading seems to cover them.
    alone = {ship.team for ship in sky.ships if not ship.in_team}
    for team in sorted(sky.teams(), key=lambda team: team not in alone):
        ships = [ship for ship in sky.ships if ship.team == team and ship.id in labels]
        score = goal.team_note(team)
        if ships and team not in alone:
            lines.append(_joined(f"__{plain(team_name(t, team))}__", score))
        lines += [
            _joined(
                labels[ship.id],
                plain(class_name(t, ship.ship_class, scenario)) if classes else "",
                score if team in alone else "",
                goal.ship_note(ship),
                notes.get(ship.id, ""),
            )
            for ship in ships
        ]
    return lines


def _joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))
