"""A review's verdicts and reasons, in sentences."""

from dataclasses import dataclass
from typing import Literal

from babel.numbers import format_decimal

from bot.engine.parts import Part
from bot.text.catalogue import Words, later
from bot.text.terms import at_part, to_part

Flying = Literal["better", "level", "worse"]
Guessing = Literal["won", "lost"]
Dice = Literal["kind", "fair", "unkind"]
Matter = Literal[
    "falls",
    "rock",
    "collision",
    "ram",
    "beacon",
    "hit",
    "be_hit",
    "douse",
    "repair",
    "sails",
    "to_fire",
    "to_repair",
    "manned",
    "to_sails",
    "loaded",
    "gunners",
    "to_port",
    "to_starboard",
    "edge",
    "abeam",
    "their_guns",
    "nearer",
    "further",
    "stations",
    "course",
]


@dataclass(frozen=True)
class Verdict:
    flying: Flying | None  # It is set against the enemy's, and is None unless the battle was a duel.
    dice: Dice
    guessing: Guessing | None = None  # It is set if guessing did more in a duel than orders or dice.


@dataclass(frozen=True)
class Difference:
    """One way in which better orders do more than those played. The numbers are percents or counts."""

    matter: Matter
    played: int = 0
    better: int = 0
    part: Part | None = None


@dataclass(frozen=True)
class Damage:
    """The damage of some shots, and what they do on average at those distances."""

    rolled: int
    expected: float


_VERDICTS: dict[tuple[Flying | None, Dice], tuple[str, str]] = {
    ("better", "kind"): (
        later("You flew better, and the dice were on your side too."),
        later("Flew better, and had the dice on their side too."),
    ),
    ("better", "fair"): (
        later("You flew better, and the dice favoured nobody."),
        later("Flew better, and the dice favoured nobody."),
    ),
    ("better", "unkind"): (
        later("You flew better, and the dice went against you."),
        later("Flew better, and the dice went against them."),
    ),
    ("level", "kind"): (
        later("You flew as well as your enemy, and the dice were on your side."),
        later("Flew as well as the enemy, and had the dice on their side."),
    ),
    ("level", "fair"): (
        later("You flew as well as your enemy, and the dice favoured nobody."),
        later("Flew as well as the enemy, and the dice favoured nobody."),
    ),
    ("level", "unkind"): (
        later("You flew as well as your enemy, but the dice went against you."),
        later("Flew as well as the enemy, but the dice went against them."),
    ),
    ("worse", "kind"): (
        later("Your enemy flew better, but the dice were on your side."),
        later("Was outflown, but had the dice on their side."),
    ),
    ("worse", "fair"): (
        later("Your enemy flew better, and the dice favoured nobody."),
        later("Was outflown, and the dice favoured nobody."),
    ),
    ("worse", "unkind"): (
        later("Your enemy flew better, and the dice went against you too."),
        later("Was outflown, and the dice went against them too."),
    ),
    (None, "kind"): (later("The dice were on your side."), later("The dice were on their side.")),
    (None, "fair"): (later("Your dice were about average."), later("Their dice were about average.")),
    (None, "unkind"): (later("The dice went against you."), later("The dice went against them.")),
}

_BY_GUESSING: dict[Guessing, tuple[str, str]] = {
    "won": (
        later("You outguessed your enemy, and that did more than orders or dice."),
        later("Outguessed the enemy, and that did more than orders or dice."),
    ),
    "lost": (
        later("Your enemy outguessed you, and that did more than orders or dice."),
        later("Was outguessed, and that did more than orders or dice."),
    ),
}

_REASONS: dict[Matter, str] = {
    "falls": later("The risk of falling before any shot hits goes down from {played}% to {better}%."),
    "rock": later("The ship stays clear of the rock."),
    "collision": later("The risk of a collision goes down from {played}% to {better}%."),
    "ram": later("The chance of a collision, which suits this ship, goes up from {played}% to {better}%."),
    "beacon": later("The ship ends the round at the beacon, which scores a point."),
    "hit": later("The chance to hit the enemy this round goes up from {played}% to {better}%."),
    "be_hit": later("The risk of being hit this round goes down from {played}% to {better}%."),
    "douse": later("More hands fight the fire {at}."),
    "repair": later("The crew repair damage {at}."),
    "sails": later("The ship carries more sail, which makes it faster with the wind."),
    "to_fire": later("Hands get nearer to the fire {at}."),
    "to_repair": later("Hands go {to}, which is out of action until they repair it."),
    "manned": later("A hand stands {at}, so that it can be set next round."),
    "to_sails": later("Hands go to the sails, to set them for more speed."),
    "loaded": later("More guns are loaded for the next round: {better}, not {played}."),
    "gunners": later("More guns have a hand at them for the next round: {better}, not {played}."),
    "to_port": later("Hands get nearer to the port guns, to fire them more often."),
    "to_starboard": later("Hands get nearer to the starboard guns, to fire them more often."),
    "edge": later("The ship does not run up against the edge of the sky."),
    "abeam": later("The ship is likelier to end the round with a loaded gun turned to the enemy."),
    "their_guns": later("The ship is likelier to end the round out of the way of the enemy's loaded guns."),
    "nearer": later("The ship closes in, to a distance of about {better} rather than {played}."),
    "further": later("The ship keeps further off, at a distance of about {better} rather than {played}."),
    "stations": later("The crew end the round in other places, which the AI rates higher for what follows."),
    "course": later("The ship ends the round in a way that the AI rates higher for what follows."),
}


def verdict_line(t: Words, verdict: Verdict, *, own: bool) -> str:
    """Sum a captain's battle up in a sentence: to them if it is their `own`, or else after their name."""
    both = _BY_GUESSING[verdict.guessing] if verdict.guessing else _VERDICTS[verdict.flying, verdict.dice]
    return t(both[not own])


def damage_line(t: Words, dealt: Damage, taken: Damage) -> str:
    return t(
        "Damage dealt: {dealt} ({usual_dealt} expected). Taken: {taken} ({usual_taken} expected).",
        dealt=dealt.rolled,
        usual_dealt=format_decimal(dealt.expected, "0.0", locale=t.language),
        taken=taken.rolled,
        usual_taken=format_decimal(taken.expected, "0.0", locale=t.language),
    )


def reason_lines(t: Words, differences: list[Difference]) -> list[str]:
    """Say what the better orders do, against the enemy's likely ones."""
    return [
        t(
            _REASONS[each.matter],
            played=each.played,
            better=each.better,
            at=at_part(t, each.part) if each.part else "",
            to=to_part(t, each.part) if each.part else "",
        )
        for each in differences
    ]


def why_unjudged(t: Words, ships: int) -> str:
    """Say why a battle of so many ships has no accuracies."""
    if ships > 2:
        return t("Orders are judged only in duels.")
    return t("Orders are not judged in a battle with this goal.")
