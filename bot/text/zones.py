"""Finds the time zone that someone means by a city, a country, an abbreviation or an offset."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from difflib import get_close_matches
from functools import cache
from importlib import resources
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale
from babel.core import get_global

from bot.text.catalogue import LANGUAGES, Language, Words

# Whoever types EST means New York's clocks, in July too. A name under several zones is offered, not taken.
# The cities are large ones that have no zone of their own name.
_ALSO_CALLED = {
    "Europe/Warsaw": "CET, CEST, Central European, środkowoeuropejski, polski, PL, Kraków, Cracow, Łódź, "
    "Wrocław, Poznań, Gdańsk, Szczecin, Bydgoszcz, Lublin, Białystok, Katowice",
    "Europe/London": "BST, British, UK, GB, Great Britain, England, Anglia, Scotland, Szkocja, Wales, Walia, "
    "Britain, Northern Ireland, Irlandia Północna, Manchester, Edinburgh",
    "Europe/Lisbon": "WET, WEST, Western European, zachodnioeuropejski",
    "Europe/Athens": "EET, EEST, Eastern European, wschodnioeuropejski",
    "Europe/Kyiv": "Lviv, Lwów",
    "Europe/Berlin": "MET, MEZ, MESZ, Munich, München, Monachium, Hamburg, Frankfurt",
    "Europe/Madrid": "Barcelona",
    "Europe/Rome": "Milan, Mediolan",
    "Europe/Moscow": "MSK",
    "Europe/Istanbul": "TRT, Turkey, Ankara",
    "America/New_York": "EST, EDT, ET, Eastern, NYC, New York City, Washington, Waszyngton, Boston, Miami, "
    "Atlanta",
    "America/Chicago": "CST, CDT, CT, Central, Houston, Dallas",
    "America/Denver": "MST, MDT, MT, Mountain",
    "America/Los_Angeles": "PST, PDT, PT, Pacific, LA, San Francisco, Seattle, California, Kalifornia",
    "America/Phoenix": "MST, Arizona",
    "America/Anchorage": "AKST, AKDT, Alaska",
    "Pacific/Honolulu": "HST, Hawaii, Hawaje",
    "America/Toronto": "Ottawa, Montreal, Quebec",
    "America/Vancouver": "British Columbia, Kolumbia Brytyjska",
    "America/Edmonton": "Calgary, Alberta",
    "America/Winnipeg": "Manitoba",
    "America/Halifax": "AST, ADT, Atlantic",
    "America/St_Johns": "NST, NDT",
    "America/Sao_Paulo": "BRT, Rio de Janeiro",
    "Asia/Kolkata": "IST, Delhi, New Delhi, Mumbai, Bangalore",
    "Europe/Dublin": "IST",
    "Asia/Jerusalem": "IST, IDT, Tel Aviv",
    "Asia/Riyadh": "AST",
    "Asia/Dubai": "GST, UAE",
    "Asia/Karachi": "PKT",
    "Asia/Bangkok": "ICT",
    "Asia/Jakarta": "WIB",
    "Asia/Singapore": "SGT",
    "Asia/Manila": "PHT",
    "Asia/Hong_Kong": "HKT",
    "Asia/Shanghai": "CST, China, Chiny, Beijing, Pekin",
    "Asia/Tokyo": "JST, Osaka",
    "Asia/Seoul": "KST",
    "Australia/Sydney": "AEST, AEDT, Canberra",
    "Australia/Brisbane": "AEST",
    "Australia/Adelaide": "ACST, ACDT",
    "Australia/Perth": "AWST",
    "Pacific/Auckland": "NZST, NZDT, Wellington",
    "Africa/Johannesburg": "SAST, Cape Town, Kapsztad",
    "Africa/Lagos": "WAT",
    "Africa/Maputo": "CAT",
    "Africa/Nairobi": "EAT",
    "UTC": "UTC, GMT, Greenwich Mean",
}
# These have no other name, but are offered before the rest of their country's zones.
_ALSO_WELL_KNOWN = (
    *("America/Regina", "America/Whitehorse", "America/Manaus", "America/Rio_Branco", "America/Mexico_City"),
    *("America/Tijuana", "Australia/Melbourne", "Australia/Darwin", "Asia/Yekaterinburg"),
    *("Asia/Novosibirsk", "Asia/Vladivostok", "Europe/Samara", "Asia/Yakutsk", "Asia/Tashkent"),
)
_COUNTRY_ALSO_CALLED = {
    "AE": "Emirates, Emiraty, Emiraty Arabskie, ZEA",
    "BA": "Bosnia",
    "CD": "Congo, DR Congo, DRC, Democratic Republic of the Congo",
    "CG": "Republic of the Congo",
    "CI": "Ivory Coast, Wybrzeże Kości Słoniowej",
    "CZ": "Czech Republic, Republika Czeska",
    "KR": "Korea",
    "MK": "Macedonia",
    "MM": "Myanmar, Mjanma, Burma, Birma",
    "NL": "Holland, Niderlandy",
    "PS": "Palestine, Palestyna",
    "RU": "Russian Federation, Federacja Rosyjska",
    "SZ": "Swaziland, Suazi",
    "TL": "East Timor",
    "US": "US, USA, America, Ameryka, United States of America, States, Stany, Stany Zjednoczone Ameryki",
    "ZA": "RPA, Południowa Afryka, Afryka Południowa",
}
_RANKS = {zone: place for place, zone in enumerate((*_ALSO_CALLED, *_ALSO_WELL_KNOWN))}
_OFFSET = re.compile(
    r"(?:utc|gmt)? ?([-+−–]) ?([0-9]{1,2})(?:[.,](5|75)|[:.]?([0-5][0-9]))? ?h?(?: ?(?:utc|gmt))?"
)
_ASIDE = re.compile(r"\([^()]*\)")
_FILLER = re.compile(r"\b(?:the|standard|daylight|summer|time|zone|czas|letni|zimowy|strefa)\b")
_SEASONS = (datetime(2026, 1, 15, tzinfo=UTC), datetime(2026, 7, 15, tzinfo=UTC))
_FIXED = "Etc/GMT"  # Its signs are backwards: Etc/GMT+2 is two hours west of Greenwich.


@cache
def time_zones() -> list[str]:
    """Return the names of the zone database that may be typed as they are."""
    unfit = ("localtime", "Factory", "posixrules")
    return sorted(zone for zone in available_timezones() if not zone.startswith(_FIXED) and zone not in unfit)


def zones_meant(typed: str) -> list[str]:
    """Return the zones that the text names outright. One zone means that it is understood.

    Of several, it gives the well-known ones, and one more for each time that none of those keeps.
    """
    # Some Discord clients send a suggestion's label in place of its value. Windows adds an aside.
    pieces = (typed, *reversed(typed.split("·")), _ASIDE.sub("", typed), typed.strip("() "))
    found = next(filter(None, map(_named, pieces)), None) or _city_in_region(typed)
    first_to_keep = {_clocks(zone): zone for zone in reversed(found)}.values()
    if len(first_to_keep) == 1:
        return found[:1]
    return [zone for zone in found if zone in first_to_keep or zone in _RANKS]


def zones_like(typed: str) -> list[str]:
    """Return zones to suggest: first those that the text names, then similar names, or else common zones."""
    key, names = _key(typed), _names()
    if not key:
        return list(_ALSO_CALLED)
    meant = zones_meant(typed)
    # An offset has no summer time, so places that use it for part of the year are offered too.
    if _offset(typed):
        return _once([*meant, *(zone for zone in _ALSO_CALLED if _clocks(meant[0])[0] in _clocks(zone))])
    like = [name for name in names if name.startswith(key)] or [name for name in names if key in name]
    like = like or [name for name in map(_key, reversed(typed.split(","))) if name in names]
    like = like or get_close_matches(key, names, n=5, cutoff=0.7)
    return _once([*meant, *_ranked(zone for name in like for zone in names[name])]) or list(_ALSO_CALLED)


def zone_name(zone: str) -> str:
    """Return a stored zone as it can be typed again."""
    return f"UTC{-int(zone.removeprefix(_FIXED)):+}" if re.fullmatch(rf"{_FIXED}[-+]\d+", zone) else zone


def is_fixed_offset(zone: str) -> bool:
    return zone.startswith(_FIXED)


def local_time(zone: str, now: datetime) -> str:
    return f"{now.astimezone(ZoneInfo(zone)):%H:%M}"


def zone_label(language: Language, zone: str, now: datetime) -> str:
    """Describe a zone in a list: its city and country, its name, and the time there."""
    country = _countries().get(zone)
    place = [f"{_city(language, zone)}, {_country(language, country)}"] if country else []
    return " · ".join([*place, zone_name(zone), local_time(zone, now)])


def _named(typed: str) -> list[str]:
    key = _key(typed)
    return _offset(typed) or _names().get(key) or _names().get(_key(_FILLER.sub("", key)), [])


def _city_in_region(typed: str) -> list[str]:
    """Read "Warsaw, Poland". The region must agree, or "London, Ontario" would be five hours off."""
    city, _, region = typed.partition(",")
    clocks = {_clocks(zone) for zone in _named(region)}
    return [zone for zone in _named(city) if _clocks(zone) in clocks]


def _offset(typed: str) -> list[str]:
    found = _OFFSET.fullmatch(" ".join(unicodedata.normalize("NFKC", typed).casefold().split()))
    if not found:
        return []
    sign, hours = 1 if found[1] == "+" else -1, int(found[2])
    minutes = int(60 * float(f"0.{found[3]}")) if found[3] else int(found[4] or 0)
    if minutes:  # The database has fixed zones for whole hours only.
        offset = sign * timedelta(hours=hours, minutes=minutes)
        keeping = _ranked(zone for zone in _countries() if offset in _clocks(zone))
        return [zone for zone in keeping if _clocks(zone) == (offset, offset)][:1] or keeping
    if not hours:
        return ["UTC"]
    return [f"{_FIXED}{-sign * hours:+}"] if -12 <= sign * hours <= 14 else []


@cache
def _names() -> dict[str, list[str]]:
    """Map each name to its zones. Of two kinds of name that are spelt alike, the earlier kind wins."""
    index: dict[str, list[str]] = {}
    for kind in (
        ((name, zone) for zone, names in _ALSO_CALLED.items() for name in names.split(",")),
        ((name, zone) for zone, country in _countries().items() for name in _country_names(country)),
        ((name, zone) for zone in _countries() for name in _city_names(zone)),
        ((zone, zone) for zone in time_zones()),
        ((f"Europa {_city('pl', zone)}", zone) for zone in _countries() if zone.startswith("Europe/")),
        ((zone.rpartition("/")[2], zone) for zone in time_zones()),
    ):
        found: dict[str, list[str]] = {}
        for name, zone in kind:
            found.setdefault(_key(name), []).append(zone)
        index |= {name: _ranked(zones) for name, zones in found.items() if name not in index}
    return index


@cache
def _countries() -> dict[str, str]:
    """Map each inhabited zone to its country's code."""
    table = (resources.files("tzdata") / "zoneinfo" / "zone.tab").read_text("utf-8")
    rows = (line.split("\t") for line in table.splitlines() if not line.startswith("#"))
    known = set(time_zones())
    return {zone: country for country, _, zone, *_ in rows if zone in known}


def _country(language: Language, code: str) -> str:
    return str(Locale.parse(language).territories.get(code, code))


def _country_names(code: str) -> Iterator[str]:
    yield from (_country(language, code) for language in LANGUAGES)
    yield _country("en", code).replace("&", "and").replace("St.", "Saint")
    yield from filter(None, _COUNTRY_ALSO_CALLED.get(code, "").split(","))


def _city(language: Language, zone: str) -> str:
    named = Locale.parse(language).time_zones.get(get_global("zone_aliases").get(zone, zone), {})
    return str(named.get("city") or zone.rpartition("/")[2].replace("_", " "))


def _city_names(zone: str) -> list[str]:
    return [zone.rpartition("/")[2], *(_city(language, zone) for language in LANGUAGES)]


def _clocks(zone: str) -> tuple[timedelta | None, ...]:
    return tuple(moment.astimezone(ZoneInfo(zone)).utcoffset() for moment in _SEASONS)


def _ranked(zones: Iterable[str]) -> list[str]:
    """Put the well-known zones first."""
    return sorted(_once(zones), key=lambda zone: _RANKS.get(zone, len(_RANKS)))


def _once(zones: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(zones))


def _key(name: str) -> str:
    """Drop letter case, diacritics and punctuation."""
    letters = unicodedata.normalize("NFKD", name.casefold().replace("ł", "l"))
    bare = "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf") and c not in ".'’")
    return " ".join(re.findall(r"[^\W_]+", bare))


def zone_echo(t: Words, zone: str, now: datetime) -> str:
    """Name a zone with the time there, so that a wrong one is noticed."""
    echo = t(
        "Time zone: `{zone}`, where it is now **{time}**.", zone=zone_name(zone), time=local_time(zone, now)
    )
    if is_fixed_offset(zone):
        return f"{echo} {t('An offset does not follow summer time; a city does.')}"
    return echo
