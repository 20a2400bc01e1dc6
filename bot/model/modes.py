"""What differs between the kinds of match. Shared code asks a match's mode, and never which kind it is."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import timedelta
from typing import Literal, get_args

from bot.text.catalogue import later

# `wait` is a pause until the captains who are away are back.
OfferKind = Literal["pause", "wait", "resume", "draw", "call_off"]
SoloKind = Literal["practice", "practice_battle", "mission", "lesson", "retry", "daily", "daily_again"]
DAILY_ROUNDS = 4


@dataclass(frozen=True)
class Mode:
    """How a kind of match is run. The defaults are those of a match among friends."""

    name: str = later("Match {match}")
    # With no moderator, the captain's tap ends any pause, and the match ends when they are forgotten.
    moderated: bool = True
    # A self-paced battle is one message that its player's taps change. It queues nothing, and the scheduler
    # plays none of its rounds. It is in no list, under no limit, and keeps no result.
    self_paced: bool = False
    kept_for: timedelta | None = None  # It is deleted once it has been over for so long.
    when_away: Literal["stand_in", "pause", "play_on"] = "stand_in"
    # Each of these gives the reason why the mode does not allow something.
    no_concession: str = ""
    no_handover: str = ""
    no_replay: str = ""
    no_rematch: str = ""
    no_offer: Mapping[OfferKind, str] = field(default_factory=dict)


AMONG_FRIENDS = Mode()

TOURNAMENT_DUEL = Mode(
    when_away="play_on",
    no_handover=later(
        "The seats of a tournament's duel are reserved for its two captains. A captain can use "
        "`/tournament withdraw`, and a moderator `/tournament result`."
    ),
    no_rematch=later("A tournament's duel has no rematch. `/airship challenge` starts a duel of your own."),
    no_offer=dict.fromkeys(
        ("pause", "wait", "call_off"),
        later(
            "Others wait for a tournament's duel, so only a moderator can pause it or call it off. You "
            "can offer a draw, concede, or use `/tournament withdraw`."
        ),
    ),
)

_PRACTICE = Mode(
    name=later("Practice duel"),
    moderated=False,
    when_away="pause",
    no_handover=later("This battle is yours alone, so its ship cannot be handed on."),
)

_SELF_PACED = replace(_PRACTICE, self_paced=True, kept_for=timedelta(days=30))

_RETRY = replace(
    _SELF_PACED,
    name=later("Another try"),
    no_replay=later("A battle that starts in the middle keeps no replay."),
    no_offer=dict.fromkeys(
        get_args(OfferKind), later("This battle waits for you, so there is nothing to offer.")
    ),
)

SOLO_MODES: dict[SoloKind, Mode] = {
    "practice": _PRACTICE,
    "practice_battle": replace(_PRACTICE, name=later("Practice battle")),
    "mission": replace(_PRACTICE, name=later("Mission “{scenario}”")),
    "lesson": replace(
        _SELF_PACED,
        name=later("Lesson {n}"),
        no_replay=later("A lesson keeps no replay."),
        no_offer=dict.fromkeys(
            get_args(OfferKind), later("A lesson waits for you, so there is nothing to offer.")
        ),
    ),
    "retry": _RETRY,
    "daily": replace(
        _RETRY,
        name=later("Daily battle"),
        no_concession=later(
            "The daily battle cannot be conceded. It has no deadline, so finish it when you like."
        ),
    ),
    "daily_again": replace(_RETRY, name=later("Daily battle")),
}
