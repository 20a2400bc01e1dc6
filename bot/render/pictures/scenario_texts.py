"""A scenario's own names and blurbs, as far as the font can print them."""

from bot.render.toolkit.fonts import printable
from bot.scenarios import Scenario
from bot.scenarios.scenario import ShipClass, Text
from bot.text.catalogue import Words


def printable_scenario(t: Words, scenario: Scenario) -> Scenario:
    """The scenario with texts that can be drawn.

    One that would lose most of its letters gives way to the other language's, and a name then to a plain one.
    """
    classes = {
        key: ShipClass(
            _first_legible(t, each.name, key, t.within("picture", "Class {n}", n=number)),
            _first_legible(t, each.blurb),
        )
        for number, (key, each) in enumerate(scenario.classes.items(), 1)
    }
    name = _first_legible(t, scenario.name, t.within("picture", "Scenario"))
    return scenario.model_copy(
        update={"name": name, "blurb": _first_legible(t, scenario.blurb), "classes": classes}
    )


def changed_texts(t: Words, scenario: Scenario) -> dict[str, str]:
    """Map each text that is not drawn as it was typed to what is drawn in its place, which may be nothing."""
    pairs = zip(_texts(t, scenario), _texts(t, printable_scenario(t, scenario)), strict=True)
    return {typed: drawn for typed, drawn in pairs if typed != drawn}


def _texts(t: Words, scenario: Scenario) -> list[str]:
    named: list[Scenario | ShipClass] = [scenario, *scenario.classes.values()]
    return [text(t) for each in named for text in (each.name, each.blurb)]


def _first_legible(t: Words, text: Text, *others: str) -> Text:
    for typed in (text(t), text.en, text.pl, *others):
        kept = typed if typed.isascii() else printable(typed, len(typed))
        if kept and 2 * _letters(kept) >= _letters(typed):
            return Text(kept)
    return Text()


def _letters(text: str) -> int:
    return sum(map(str.isalnum, text))
