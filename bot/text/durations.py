"""Lengths of time, as people type and read them. What could mean two things is refused, never guessed."""

import re
import unicodedata
from datetime import timedelta
from fractions import Fraction
from typing import Literal, assert_never

from bot.text.catalogue import Words
from bot.text.names import plain

MIN_DURATION = timedelta(minutes=2)
MAX_DURATION = timedelta(days=14)

Problem = Literal[
    "unreadable", "no_unit", "unknown_unit", "unit_twice", "thousands", "colon", "too_short", "too_long"
]

_MAX_TEXT = 100
_MINUTE, _HOUR, _DAY = 60, 3600, 86400
_SPELLINGS = {  # They are written without diacritics.
    1: "s sec secs second seconds sek sekunda sekundy sekund sekunde sekundzie sekundom sekundami sekundach",
    _MINUTE: "m min mins minute minutes minuta minuty minut minucie minutom minutami minutach",
    15 * _MINUTE: "kwadrans kwadranse kwadransy kwadransow",
    _HOUR: "h hr hrs hour hours g godz godzina godziny godzin godzine godzinie godzinom godzinami godzinach "
    "godzinka godzinke godzinki",
    _DAY: "d day days dn dzien dni dnia dnie dniu dniem dniom dniami dniach "
    "doba doby dob dobe dobie dobom dobami dobach",
    7 * _DAY: "w wk wks week weeks tyg tydz tydzien tygodnie tygodni tygodnia tygodniu tygodniem "
    "tygodniom tygodniami tygodniach",
    14 * _DAY: "fortnight fortnights",
}
_UNITS = {word: seconds for seconds, words in _SPELLINGS.items() for word in words.split()}
_ONES = (
    "one jeden jedna jednej jednego, two dwa dwie dwoch, three trzy trzech, four cztery czterech, five piec, "
    "six szesc, seven siedem, eight osiem, nine dziewiec, ten dziesiec, eleven jedenascie, twelve dwanascie, "
    "thirteen trzynascie, fourteen czternascie, fifteen pietnascie, sixteen szesnascie, "
    "seventeen siedemnascie, eighteen osiemnascie, nineteen dziewietnascie"
)
_TENS = (
    "twenty dwadziescia, thirty trzydziesci, forty czterdziesci, fifty piecdziesiat, sixty szescdziesiat, "
    "seventy siedemdziesiat, eighty osiemdziesiat, ninety dziewiecdziesiat"
)
_NUMBERS = {word: n for n, words in enumerate(_ONES.split(","), 1) for word in words.split()} | {
    word: 10 * n for n, words in enumerate(_TENS.split(","), 2) for word in words.split()
}
_NUMBER = "|".join(_NUMBERS)
# In "twenty-four" and "dwadzieścia cztery", the two words add up.
_NUMBER_IN_WORDS = re.compile(rf"\b(?:({'|'.join(re.findall('[a-z]+', _TENS))})[ -])?({_NUMBER})\b")
_SINGULAR = "minut[ea]|hour|day|week|fortnight|kwadrans|godzink?[ae]|dzien|dob[ae]|tydzien"
# These rewrite, in this order, the other ways to say an amount in words.
_IN_FIGURES = (
    (r"^(for|by|every|na|przez|o|co) ", ""),
    (r"quarters?( of an|-| )? ?hour", "kwadrans"),
    (r"\bpoltor(a|ej)\b", "1.5"),
    (rf"(^|(?:\band|\bi|\boraz|[,+]) )(?:an? (?!half)|(?=(?:{_SINGULAR})\b))", r"\g<1>1 "),
    (r"([0-9]) ?([a-z]+) (and a half|i pol)$", r"\1.5 \2"),
    (r"\b(a )?half[ -](of )?(an? )?|\bpol ?(?=[a-z])", "0.5 "),
    (r"([0-9]) (and|i) 0\.5", r"\1.5"),
)
_AMOUNT = re.compile(
    r"(?P<number>[0-9]+(?:[.,][0-9]+)?) ?"
    r"(?:(?P<unit>[a-z]+)(?:\.(?![0-9]))?,? ?(?:(?:and|i|oraz|\+) ?(?=[0-9]))?)?"
)
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")


class BadDuration(ValueError):
    """Text that is no acceptable length of time. `piece` is the number or word at fault, if any."""

    def __init__(self, problem: Problem, piece: str = "") -> None:
        super().__init__(problem, piece)
        self.problem = problem
        self.piece = piece


def parse_duration(text: str, longest: timedelta = MAX_DURATION) -> timedelta:
    amounts: dict[int, Fraction] = {}
    for number, unit in _amounts(text):
        if _THOUSANDS.fullmatch(number):
            raise BadDuration("thousands", number)
        if not unit:
            raise BadDuration("no_unit", number)
        if unit not in _UNITS:
            raise BadDuration("unknown_unit", unit)
        if _UNITS[unit] in amounts:
            raise BadDuration("unit_twice", unit)
        amounts[_UNITS[unit]] = Fraction(number.replace(",", "."))
    seconds = sum(unit * amount for unit, amount in amounts.items())
    if seconds < MIN_DURATION.total_seconds():
        raise BadDuration("too_short")
    if seconds > longest.total_seconds():
        raise BadDuration("too_long")
    return timedelta(seconds=round(seconds))


def _amounts(text: str) -> list[tuple[str, str | None]]:
    if len(text) > _MAX_TEXT:
        raise BadDuration("unreadable")
    # NFKD is not used, because it would turn 2² into 22.
    letters = (
        c for c in unicodedata.normalize("NFD", text.lower()) if unicodedata.category(c) not in ("Mn", "Cf")
    )
    text = _in_figures(" ".join("".join(letters).replace("ł", "l").split()))
    if re.search(r"[0-9]:[0-9]", text):
        raise BadDuration("colon")
    found = list(_AMOUNT.finditer(text))
    if not found or "".join(match[0] for match in found) != text:
        raise BadDuration("unreadable")
    return [(match["number"], match["unit"]) for match in found]


def _in_figures(text: str) -> str:
    text = _NUMBER_IN_WORDS.sub(lambda found: str(_NUMBERS.get(found[1], 0) + _NUMBERS[found[2]]), text)
    for words, figures in _IN_FIGURES:
        text = re.sub(words, figures, text)
    return text


def duration_problem(t: Words, error: BadDuration, longest: timedelta = MAX_DURATION) -> str:
    piece = plain(error.piece) if error.piece.isalpha() else error.piece
    match error.problem:
        case "unreadable":
            return t("That is not a length of time. Write a number and a unit: `90 min`, `36 h`, `1d 12h`.")
        case "no_unit":
            return t(
                "`{number}` is ambiguous: minutes, hours or days? Give every number its unit, "
                "as in `24 h` or `1h 30min`.",
                number=piece,
            )
        case "unknown_unit":
            return t("“{unit}” is not a unit that I know. Use minutes, hours, days or weeks.", unit=piece)
        case "unit_twice":
            return t("The unit “{unit}” stands twice. Give each unit once, as in `1d 12h`.", unit=piece)
        case "thousands":
            return t(
                "`{number}` is ambiguous: thousands or a fraction? Write it like `1500 min` or `1.5 h`.",
                number=piece,
            )
        case "colon":
            return t("A time with a colon is ambiguous. Write the units out, as in `1h 30min`.")
        case "too_short":
            return t("That is too short: the least is {least}.", least=duration_text(t, MIN_DURATION))
        case "too_long":
            return t("That is too long: the most is {most}.", most=duration_text(t, longest))
    assert_never(error.problem)


def duration_text(t: Words, duration: timedelta, *, whole: bool = False) -> str:
    """Write a length of time in its two largest units. With `whole`, write all of its units."""
    seconds = max(0, int(duration.total_seconds()))
    days, hours, minutes = seconds // _DAY, seconds % _DAY // _HOUR, seconds % _HOUR // _MINUTE
    units = (
        (days, t.plural("{n} day", "{n} days", days)),
        (hours, t.plural("{n} hour", "{n} hours", hours)),
        (minutes, t.plural("{n} minute", "{n} minutes", minutes)),
    )
    parts = [text for amount, text in units if amount]
    if not parts or (whole and seconds % _MINUTE):
        parts.append(t.plural("{n} second", "{n} seconds", seconds % _MINUTE))
    return " ".join(parts if whole else parts[:2])
