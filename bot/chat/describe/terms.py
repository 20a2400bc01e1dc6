"""What a match is played on: its scenario, its house rules and how long its rounds last."""

from bot.chat.describe.results import rated_line
from bot.engine.position import HouseRules
from bot.matches.deadlines import round_length, shortest_round
from bot.model.match import Match, Options
from bot.outbox.message import Message, small
from bot.scenarios import differences
from bot.text.briefing import house_rules_line
from bot.text.catalogue import Words
from bot.text.durations import duration_text
from bot.text.goals import task_of
from bot.text.names import plain
from bot.text.story import length
from bot.text.zones import zone_name

_DIFFERENCES_LIMIT = 1000  # Past so many characters, the differences stand only in the file.


def schedule_lines(t: Words, options: Options) -> list[str]:
    """Say how long a round lasts. With a fixed hour that is whole days, whatever time was asked for."""
    length = round_length(options)
    lines = [t("Time per round: {time}.", time=duration_text(t, length, whole=True))]
    if options.deadline_hour is None:
        return lines
    zone = zone_name(options.time_zone)
    lines.append(t("Deadlines fall at {hour}:00, `{zone}` time.", hour=options.deadline_hour, zone=zone))
    if length != options.round_time:
        lines[1] += " " + t.plural(
            "So a round lasts a day; one that opens between deadlines gets at least {least}.",
            "So a round lasts {n} days; one that opens between deadlines gets at least {least}.",
            length.days,
            least=duration_text(t, shortest_round(options)),
        )
    return lines


def match_title(t: Words, match: Match) -> str:
    name = t("Airship Battle · match {match}", match=match.id) if match.venue.channel else match.title(t)
    return f"## {name}"


def terms(t: Words, match: Match) -> list[str]:
    """Return the lines that say what is played, and how fast."""
    options = match.options
    lines = [*schedule_lines(t, options), *_scenario_lines(t, match)]
    if _has_own_rules(options) or not options.other_scenario:
        lines.append(house_rules_line(t, options.rules))
    if not options.first_mate:
        lines.append(t("The first mate keeps silent in this match."))
    if not match.started:
        lines.append(rated_line(t, match))
    return lines


def short_terms(t: Words, match: Match) -> list[str]:
    """Return a lobby's time per round and how it differs from classic, for a message with little room."""
    options = match.options
    lines = schedule_lines(t, options)[:1]
    if options.other_scenario:
        lines.append(_scenario_name(t, options))
    if _has_own_rules(options):
        lines.append(house_rules_line(t, options.rules))
    if not options.first_mate:
        lines.append(t("The first mate keeps silent in this match."))
    return [*lines, rated_line(t, match)] if options.unrated or options.scenario_attached else lines


def attach_scenario(message: Message, match: Match) -> None:
    """Add a moderator's own scenario as a file, so that everyone can read all that it changes."""
    if match.options.scenario_attached and match.options.scenario.source:  # Its author may be forgotten.
        message.file("scenario.toml", match.options.scenario.source.encode())


def _has_own_rules(options: Options) -> bool:
    """Whether the house rules differ from the standard ones, or from the scenario's."""
    return (options.rules != HouseRules() and not options.mission) or options.rules != options.scenario.rules


def _scenario_name(t: Words, options: Options) -> str:
    return t("Scenario: {name}", name=f"**{plain(options.scenario.name(t))}**")


def _scenario_lines(t: Words, match: Match) -> list[str]:
    options, scenario = match.options, match.options.scenario
    if not options.other_scenario:
        return []
    blurb = scenario.blurb(t)
    lines = [f"{_scenario_name(t, options)}. {plain(blurb, len(blurb))}".strip()]
    if scenario.mission and not match.started:  # The battle's first post tells the task itself.
        lines.append("🎯 " + task_of(t, scenario.mission, options.rules.round_limit, scenario.open_sides))
    if not options.scenario_attached:
        return lines
    # The match's house rules have a line of their own.
    changes = [line for line in differences(t, scenario) if line != house_rules_line(t, scenario.rules)]
    lines.append(
        t("How it differs from classic:") if changes else t("Its sky and ships are the classic ones.")
    )
    room = _DIFFERENCES_LIMIT
    for told, change in enumerate(changes):
        line = f"- {plain(change, _DIFFERENCES_LIMIT)}"
        if (room := room - length(line)) < 0:
            return [*lines, small(t("Not shown: {n}.", n=len(changes) - told))]
        lines.append(line)
    return lines
