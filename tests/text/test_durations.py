import random
from datetime import timedelta

import pytest

from bot.text.catalogue import LANGUAGES, words
from bot.text.durations import (
    MAX_DURATION,
    MIN_DURATION,
    BadDuration,
    duration_problem,
    duration_text,
    parse_duration,
)

MINUTES = {
    2: ["2m", "2 minuty", "120 s"],
    60: ["1 godzinę", "1 godzine", "1 GODZ.", "1hr", "1 godzinę"],
    90: ["90 min", "1,5h", "1.5 h", "1,50 h", "1h30m", "1 godz. 30 min.", "1 hour and 30 minutes", "30m 1h"],
    1440: [
        "1 dzień",
        "1 dzien",
        "1 DZIEŃ",
        "1 dzien\u0301",
        "1 doba",
        "1 dobę",
        "\ufeff 24\u00a0h\r\n",
        "1\u202fDay",
    ],
    2160: ["36 h", "1d 12h", "1d12h", "1d, 12h", "1 dzień i 12 godzin", "1,5 dnia", "1,5 doby", "1d + 12h"],
    7200: ["5 dób", "5 dob", "5 dni", "5d"],
    20160: ["14d", "2w", "2 tygodnie", "1 tydzień 7 dni", "2 weeks"],
}
IN_WORDS = {
    15: ["kwadrans", "a quarter of an hour", "quarter hour", "fifteen minutes", "piętnaście minut"],
    30: ["half an hour", "a half-hour", "pół godziny", "pol godz.", "dwa kwadranse"],
    45: ["three quarters of an hour", "trzy kwadranse", "forty-five minutes", "czterdzieści pięć minut"],
    60: ["an hour", "one hour", "hour", "godzina", "godzinę", "na godzinkę", "jedną godzinę"],
    90: ["an hour and a half", "one and a half hours", "półtorej godziny", "godzina i pół", "1 i pół h"],
    720: ["half a day", "pół dnia", "pół doby", "twelve hours"],
    1440: ["a day", "Doba", "dzień", "jeden dzień", "twenty four hours", "dwadzieścia cztery godziny"],
    1500: ["a day and an hour", "doba i godzina"],
    3600: ["two and a half days", "2 days and a half", "dwa i pół dnia", "dwie doby i pół"],
    10080: ["a week", "A week.", "tydzień", "for a week", "na tydzień", "przez tydzień", "siedem dni"],
    12960: ["a week and two days", "tydzień i 2 dni"],
    20160: ["a fortnight", "two weeks", "dwa tygodnie"],
}
REFUSED = {
    "no_unit": ["24", "1,5", "1h30", "1 000 min", "1 2h", "1d 12", "two", "two three days", "2 half days"],
    "thousands": ["1,000 min", "1.500 h", "10,080 min"],
    "colon": ["1:30", "1:30h"],
    "unknown_unit": ["2 months", "1 rok", "1e3 min", "2 hh", "a month"],
    "unit_twice": ["2h 3h", "1 doba 1 dzień"],
    "too_short": ["1 min", "0h", "119 s", "1,99 min"],
    "too_long": ["15d", "14d 1s", "9" * 90 + "w"],
    "unreadable": [
        *(
            "",
            " ",
            "h",
            "-2h",
            "−2h",
            "1d -2h",
            "2-3h",
            ".5h",
            "1d.5h",
            "1d ,5h",
            "1/2 h",
            "1½h",
            "2²h",
            "٢h",
        ),
        *("1.2.3h", "1,000,000 min", "2h ago", "2h and", "@everyone", "`2h`", "9" * 100_000 + "h"),
        *("days", "dni", "a few days", "kilka dni", "2 hours a day", "half", "one hundred hours"),
    ],
}


@pytest.mark.parametrize(("minutes", "text"), [(n, text) for n, texts in MINUTES.items() for text in texts])
def test_reads_what_people_type(minutes, text):
    assert parse_duration(text) == timedelta(minutes=minutes)


@pytest.mark.parametrize(("minutes", "texts"), IN_WORDS.items())
def test_reads_a_length_in_words(minutes, texts):
    assert [text for text in texts if parse_duration(text) != timedelta(minutes=minutes)] == []


def refusal(text):
    with pytest.raises(BadDuration) as caught:
        parse_duration(text)
    return caught.value


@pytest.mark.parametrize("problem", REFUSED)
def test_refuses_with_the_cause(problem):
    assert [text[:20] for text in REFUSED[problem] if refusal(text).problem != problem] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_cause_has_its_own_message(language):
    messages = {duration_problem(words(language), refusal(texts[0])) for texts in REFUSED.values()}
    assert len(messages) == len(REFUSED)


def test_messages_quote_the_number_and_the_limits():
    t = words("en")
    assert duration_problem(t, refusal("24")).startswith("`24` is ambiguous")
    assert "2 minutes" in duration_problem(t, refusal("1m"))
    assert "14 days" in duration_problem(t, refusal("3w"))


@pytest.mark.parametrize(
    ("seconds", "english", "polish"),
    [
        (-5, "0 seconds", "0 sekund"),
        (22, "22 seconds", "22 sekundy"),
        (61, "1 minute", "1 minuta"),
        (3600 * 2 + 60 * 12, "2 hours 12 minutes", "2 godziny 12 minut"),
        (3600 * 36 + 600, "1 day 12 hours", "1 dzień 12 godzin"),
        (86400 * 14, "14 days", "14 dni"),
    ],
)
def test_duration_text(seconds, english, polish):
    assert [duration_text(words(x), timedelta(seconds=seconds)) for x in LANGUAGES] == [english, polish]


@pytest.mark.parametrize("language", LANGUAGES)
def test_what_is_shown_can_be_typed_back(language):
    rng = random.Random(0)
    hours = [timedelta(hours=n) for n in range(1, 337)]
    for duration in [
        MIN_DURATION,
        MAX_DURATION,
        *hours,
        *(timedelta(minutes=rng.randint(2, 1440)) for _ in range(99)),
    ]:
        assert parse_duration(duration_text(words(language), duration)) == duration
