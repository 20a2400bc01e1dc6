"""`airship print`: the kit for playing at a table."""

from pathlib import Path
from typing import Literal

from bot.engine.position import MAX_SHIPS
from bot.shell import fail, say
from bot.shell.output import format_of, save, shell_words
from bot.shell.scenario import open_scenario, read_classes, tell_what_the_font_lacks
from bot.text.catalogue import Language, words


def print_kit(
    out: Path, name_or_file: str, ships: str | None, language: Language | None, paper: Literal["a4", "letter"]
) -> None:
    from bot.render.pictures.print_kit import draw_print_kit

    t = shell_words()
    format_of(out, "--out", "pdf")
    scenario = open_scenario(name_or_file)
    classes = None if ships is None else [scenario.class_key(name) or "" for name in read_classes(ships)]
    if classes is not None and not (0 < len(classes) <= MAX_SHIPS and all(classes)):
        known = ", ".join(scenario.classes)
        fail(
            t("--ships takes up to {most} of these, with commas: {classes}", most=MAX_SHIPS, classes=known), 2
        )
    printed_in = words(language) if language else t
    save(out, draw_print_kit(printed_in, scenario, paper, classes))
    tell_what_the_font_lacks(t, scenario, printed_in)
    say(t("Wrote {file}. Print it one-sided at 100%, not fitted to the page.", file=out))
