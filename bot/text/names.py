"""What ships and captains are called, and how their names stay plain text."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache, reduce

from bot.engine.position import Sky
from bot.text.catalogue import Words, later
from bot.text.terms import team_name

MAX_NAME = 32

# Each starts with its ship's letter, in every language.
_SHIPS = {
    "A": later("Albatross"),
    "B": later("Basilisk"),
    "C": later("Cyclone"),
    "D": later("Dragoon"),
    "E": later("Ember"),
    "F": later("Fortune"),
}
_MARKUP = re.compile(r"([\\*_~`|>\[\]#<-])")
_LINKS_AND_MENTIONS = re.compile(r"([@:.<](?=\S)|(?<=\d)\.)")  # A name like "1. " would start a list.
_ZERO_WIDTH_JOINER = "\u200d"


@dataclass(frozen=True)
class Name:
    """A ship's name and its captain's, as people typed them. Either may be empty."""

    ship: str = ""
    captain: str = ""
    human: bool = True  # If not, `captain` only describes who flies the ship, such as "AI, easy".
    moved_on: bool = False  # The ship has fallen, and its captain flies a team-mate's.
    # Those who flew it before, the first first, each with the round from which the next one did.
    earlier: tuple[tuple["Name", int], ...] = ()


Names = Mapping[str, Name]  # The keys are ship ids, and a ship may be missing.
Naming = Callable[[str], str]  # It gives what a sentence calls the ship with this id.


def in_round(names: Names, round: int) -> Names:
    """Return the names of those who flew the ships in this round."""
    return {
        ship: next((former for former, until in name.earlier if round < until), name)
        for ship, name in names.items()
    }


def ship_name(t: Words, names: Names, ship_id: str) -> str:
    chosen = names.get(ship_id, Name()).ship
    return chosen or (t(_SHIPS[ship_id]) if ship_id in _SHIPS else ship_id)


def called(t: Words, names: Names, ship_id: str) -> str:
    """What sentences and pictures call a ship: by its captain's name, or if it has none by its own.

    The ship's letter is added only where two would be called the same.
    """

    def name_of(one: str) -> str:
        name = names.get(one, Name())
        return (name.human and tidy(name.captain)) or tidy(ship_name(t, names, one)) or ship_name(t, {}, one)

    name = name_of(ship_id)
    others = (other for other in names if other != ship_id and not names[other].moved_on)
    shared = any(name_of(other).casefold() == name.casefold() for other in others)
    return f"{name[: MAX_NAME - 4]} ({ship_id})" if shared else name


def who(t: Words, names: Names, ship_id: str) -> str:
    """`called`, as markdown."""
    return f"**{plain(called(t, names, ship_id))}**"


def in_turn(t: Words, names: Iterable[str]) -> str:
    """List those who follow one another, as in "Ada, then Bob, then Cy"."""
    return reduce(lambda earlier, last: t("{earlier}, then {last}", earlier=earlier, last=last), names)


def side_called(t: Words, names: Names, sky: Sky, team: str) -> str:
    """A team's name. A team of one ship is called as that ship is."""
    first, *others = (ship.id for ship in sky.ships if ship.team == team)
    return team_name(t, team) if others else called(t, names, first)


def side(t: Words, names: Names, sky: Sky, team: str) -> str:
    """`side_called`, as markdown."""
    return f"**{plain(side_called(t, names, sky, team))}**"


def ship_label(t: Words, names: Names, ship_id: str) -> str:
    """Letter, ship and captain, as markdown."""
    ship = plain(ship_name(t, names, ship_id)) or plain(ship_name(t, {}, ship_id))
    captain = plain(names.get(ship_id, Name()).captain)
    return f"**{ship_id}** {ship} ({captain})" if captain else f"**{ship_id}** {ship}"


@lru_cache(maxsize=512)  # One post asks for the same few names hundreds of times.
def tidy(name: str, limit: int = MAX_NAME) -> str:
    """Cut text to one line of limited length, without control or direction marks."""
    spaced = " ".join(unicodedata.normalize("NFKC", name).split())
    kept = (c for c in spaced if unicodedata.category(c) not in ("Cc", "Cf", "Cs") or c == _ZERO_WIDTH_JOINER)
    return "".join(kept)[:limit].strip(" " + _ZERO_WIDTH_JOINER)


def plain(name: str, limit: int = MAX_NAME) -> str:
    """Escape text for Discord: no markdown, mention or link, and no reordering of the words around it."""
    name = tidy(name, limit)
    escaped = _MARKUP.sub(r"\\\1", _LINKS_AND_MENTIONS.sub("\\1\u200b", name))
    right_to_left = any(unicodedata.bidirectional(c) in ("R", "AL", "AN") for c in name)
    return f"\u2068{escaped}\u2069" if right_to_left else escaped
