"""Time zones and quiet hours as people type them."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from babel import Locale

from bot.chat.ui.parsing import find_time_zone, quiet_hours
from bot.model.request import Refusal
from bot.text.catalogue import LANGUAGES
from bot.text.zones import _countries, time_zones, zone_label, zone_name, zones_like, zones_meant
from tests.world import text

JULY = datetime(2026, 7, 1, 12, tzinfo=UTC)


@pytest.mark.parametrize(
    ("hours_in_july", "typed"),
    [
        (2, [" europe/WARSAW ", "Warszawa", "Polska", "Poland", "CEST", "cet", "Kraków", "lodz", "Niemcy"]),
        (2, ["GMT+2", "utc +02:00", "+2", "Warsaw, Poland", "czas środkowoeuropejski letni", "Wiedeń"]),
        (2, ["Europa/Warszawa", "(UTC+01:00) Warsaw", "CEST (UTC+2)", "(GMT+2)", "Kraków, Polska"]),
        (-4, ["Eastern Time (US & Canada)", "New York City", "Boston, USA"]),
        (3, ["Istanbul", "İstanbul", "Stambuł", "Turcja", "Kyiv", "Kiev", "Kijów", "MSK"]),
        (-4, ["EST", "edt", "New York", "Nowy Jork", "US/Eastern", "Eastern Standard Time", "UTC−4"]),
        (1, ["Londyn", "UK", "Wielka Brytania", "BST"]),
        (5.5, ["India", "Indie", "UTC+5:30", "Asia/Calcutta", "Mumbai", "UTC+5.5", "GMT+5,5"]),
        (0, ["utc", "GMT", "GMT+0", "Etc/UTC", "Iceland", "Greenwich Mean Time"]),
        (2, ["RPA", "the Netherlands", "Niderlandy", "Bosnia and Herzegovina", "Republika Czeska"]),
        (-4, ["Ottawa", "Toronto, Kanada", "Trinidad and Tobago", "Saint Lucia"]),
        (-3, ["São Paulo", "sao paulo", "Buenos Aires", "GMT-3"]),
    ],
)
def test_a_zone_is_taken_by_city_country_abbreviation_or_offset(hours_in_july, typed):
    offsets = {each: JULY.astimezone(ZoneInfo(find_time_zone(each))).utcoffset() for each in typed}
    assert {
        each for each, offset in offsets.items() if offset.total_seconds() != hours_in_july * 3600
    } == set()


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("USA", "America/Chicago"),
        ("IST", "Asia/Kolkata"),
        ("Hiszpania", "Europe/Madrid"),
        ("Warszwa", "Europe/Warsaw"),
        ("London, Canada", "America/"),
        ("Paris, Texas", "/"),
        ("UTC+5,3", "/"),
        ("Ukraina", ": `Europe/Kyiv"),
        ("Europe", "Europe/London"),
        *((typed, "/") for typed in ("Factory", "", "../../etc/passwd", "UTC+99", "Etc/GMT+2", "🎈")),
    ],
)
def test_what_is_not_one_zone_is_refused_with_some_to_choose(typed, offered):
    with pytest.raises(Refusal, match=f"not one time zone.*{offered}"):
        find_time_zone(typed)
    assert zones_like(typed)


@pytest.mark.parametrize(
    ("names", "cities"),
    [
        (["Canada", "Kanada"], "Toronto Vancouver Edmonton Winnipeg Halifax"),
        (["USA", "Stany", "the United States"], "New_York Chicago Denver Los_Angeles Honolulu"),
        (["Russia", "Rosja"], "Moscow Kaliningrad Yekaterinburg Novosibirsk Vladivostok"),
        (["Brazil", "Brazylia"], "Sao_Paulo Manaus"),
        (["Mexico", "Meksyk"], "Mexico_City Tijuana Cancun"),
        (["Australia"], "Sydney Melbourne Perth Darwin"),
    ],
)
def test_a_wide_country_offers_its_large_cities(names, cities):
    for name in names:
        with pytest.raises(Refusal) as refusal:
            find_time_zone(name)
        for offered in (str(refusal.value), " ".join(zones_like(name)[:12])):
            assert [city for city in cities.split() if city not in offered] == [], name


def clocks(zone):
    return tuple(JULY.replace(month=month).astimezone(ZoneInfo(zone)).utcoffset() for month in (1, 7))


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_country_offers_each_time_that_it_keeps(language):
    for zone, code in _countries().items():
        # China's name means Beijing time, which the whole country keeps by law.
        if code != "CN":
            country = Locale(language).territories[code]
            assert clocks(zone) in map(clocks, zones_meant(country)), zone


def test_all_that_is_offered_can_be_sent_back_by_value_or_by_label():
    for zone in [*(zone for zone in time_zones() if "/" in zone), *zones_like("GMT+2")]:
        for typed in (zone_name(zone), zone_label("pl", zone, JULY)):
            assert clocks(find_time_zone(typed)) == clocks(zone), typed


@pytest.mark.parametrize(
    ("hours", "typed"),
    [
        ((22, 7), ["22-7", "10pm-7am", "10 P.M. to 7 a.m.", "od 22 do 7", "22.00 – 07.00", "22-7am"]),
        ((22, 7.5), ["22:00–07:30", "10pm-7:30am", "2200-0730", "22h-7h30"]),
        ((0, 12), ["12am-12pm", "24-12", "midnight to noon"]),
        ((22, 7), ["between 10pm and 7am", "między 22 a 7", "od 10 wieczorem do 7 rano", "22 -- 7 godz."]),
        ((0, 7), ["od północy do 7", "midnight-7", "from midnight to 7am", "północ–7 rano"]),
        ((23, 0), ["od 23 do północy", "11pm-midnight"]),
        ((1, 9), ["1-9", "01:00-09:00"]),
        ((9, 17), ["9-17", "9am-5pm"]),
        ((11, 7), ["11am-7am"]),
        (None, ["off", " OFF ", "wyłącz", "wyłączone"]),
    ],
)
def test_quiet_hours_as_people_type_them(hours, typed):
    assert [quiet_hours(each) for each in typed] == [hours] * len(typed)


@pytest.mark.parametrize(
    "typed", ["10-7am", "9-midnight", "13pm-7am", "8-8", "0-24", "25-7", "24:30-7", "22:60-7", "22"]
)
def test_quiet_hours_that_are_unclear_are_refused(typed):
    with pytest.raises(Refusal, match="two different times"):
        quiet_hours(typed)


@pytest.mark.parametrize(
    ("typed", "night", "day"),
    [
        ("11-7", (23, 7), (11, 19)),
        ("od 10:30 do 6", (22.5, 6), (10.5, 18)),
        ("9-5", (21, 5), (9, 17)),
        ("12-8", (0, 8), (12, 20)),
        ("09:00-07:00", (21, 7), (9, 19)),
    ],
)
def test_hours_that_may_be_night_or_day_are_asked_about_with_both_ready_to_type(typed, night, day):
    with pytest.raises(Refusal, match="by night or by day") as refusal:
        quiet_hours(typed)
    assert [quiet_hours(each) for each in str(refusal.value).split("`")[1::2]] == [night, day]


async def test_settings_echo_the_local_time_and_save_all_or_nothing(world, speak):
    a = world.person("A")
    refused = await a.run("airship settings", time_zone="Tokio", quiet_hours="late", reminders=False)
    assert "None of the options was saved" in text(refused)
    assert "`UTC`" in text(unchanged := await a.run("airship settings")) and "**on**" in text(unchanged)

    saved = text(await a.run("airship settings", time_zone="GMT+2", quiet_hours="10pm-7:20am"))
    assert "`UTC+2`, where it is now **02:00**" in saved and "22:00–7:20" in saved and "summer time" in saved
    speak("pl")
    first, *_ = await a.member.autocomplete(world.channel, "airship settings", "time_zone", "warsz")
    assert (first["name"], first["value"]) == ("Warszawa, Polska · Europe/Warsaw · 01:00", "Europe/Warsaw")
