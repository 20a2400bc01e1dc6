"""Says how long a match's rounds last."""

from bot.matches.timing.deadlines import round_length, shortest_round
from bot.model.match import Options
from bot.text.catalogue import Words
from bot.text.durations import duration_text
from bot.text.zones import zone_name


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
