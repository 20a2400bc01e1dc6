"""Words for a time zone as it was understood."""

from datetime import datetime

from bot.text.catalogue import Words
from bot.text.zones import is_fixed_offset, local_time, zone_name


def zone_echo(t: Words, zone: str, now: datetime) -> str:
    """Name a zone with the time there, so that a wrong one is noticed."""
    echo = t(
        "Time zone: `{zone}`, where it is now **{time}**.", zone=zone_name(zone), time=local_time(zone, now)
    )
    if is_fixed_offset(zone):
        return f"{echo} {t('An offset does not follow summer time; a city does.')}"
    return echo
