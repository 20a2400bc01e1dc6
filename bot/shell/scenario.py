"""`airship scenario new`, `airship scenario check` and `airship print`, in the user's language."""

import locale
import os
import re
from pathlib import Path
from typing import Literal

from bot.engine.position import MAX_SHIPS
from bot.files import write_file
from bot.scenarios import BadScenario, Scenario, differences, find_scenario, load_scenario, template
from bot.scenarios.advice import advice
from bot.scenarios.toml import fold
from bot.shell import fail, say, warn
from bot.text.catalogue import Language, Words, words


def shell_words() -> Words:
    """The language of the user's locale."""
    settings = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    # Windows sets none of these variables.
    name = next(filter(None, settings), None) or locale.setlocale(locale.LC_CTYPE)
    return words("pl" if re.match(r"(pl|polish)([_.@-]|$)", name, re.IGNORECASE) else "en")


def open_scenario(name_or_file: str) -> Scenario:
    """A shipped scenario or a file. If it is refused, end the command with the cause."""
    try:
        return find_scenario(name_or_file)
    except BadScenario as error:
        fail(f"{name_or_file}: {error.explain(shell_words())}", 2)


def save(out: Path, data: bytes) -> None:
    """Write a whole file, or end the command with the reason why not."""
    t = shell_words()
    if not out.parent.is_dir():
        fail(t("cannot write {file}: there is no folder {folder}", file=out, folder=out.parent), 2)
    try:
        write_file(out, data)
    except OSError as error:
        fail(t("cannot write {file}: {reason}", file=out, reason=error.strerror), 2)


def tell_what_the_font_lacks(t: Words, scenario: Scenario, drawn_in: Words) -> None:
    """Name each text of a scenario that pictures in that language do not show as it was typed."""
    from bot.render.pictures.scenario_texts import changed_texts

    for typed, drawn in changed_texts(drawn_in, scenario).items():
        warn(
            t("the font cannot print all of “{text}”, so “{other}” stands for it", text=typed, other=drawn)
            if drawn
            else t("the font cannot print “{text}”, so it is left out", text=typed)
        )


def new(file: Path) -> None:
    t = shell_words()
    if file.exists():
        fail(t("{file} exists already, and is left as it is; choose another name", file=file), 2)
    save(file, template(t.language).encode())
    say(t("Wrote {file}. Edit it, then run: airship scenario check {file} --picture start.png", file=file))


def check(file: Path, picture: Path | None) -> None:
    """Say what the scenario is, or end with status 1 if it is refused and 2 if it is no file."""
    t = shell_words()
    if picture and picture.suffix.lower() not in (".png", ".webp", ".jpg", ".jpeg"):
        fail(t("--picture must end in .png, .webp or .jpg, and {file} does not", file=picture), 2)
    try:
        scenario = load_scenario(file) if file.exists() else find_scenario(str(file))
    except BadScenario as error:
        fail(f"{file}: {error.explain(t)}", 1 if file.is_file() else 2)
    say(t("{name}: ready to play.", name=scenario.name(t)))
    if blurb := scenario.blurb(t):
        say(blurb)
    changes = differences(t, scenario)
    say(t("How it differs from the classic game:") if changes else t("It is the same as the classic game."))
    for sentence in changes:
        say(f"- {sentence}")
    for tip in advice(t, scenario):
        say(t("Advice: {advice}", advice=tip))
    if scenario.opening.fixes_dice:
        say(t("It fixes the first wind or weather, so it can be simulated but not attached to a match."))
    tell_what_the_font_lacks(t, scenario, t)
    if picture:
        from bot.render.pictures.scenario_start import draw_scenario_start

        save(picture, draw_scenario_start(t, scenario, picture.suffix.lower()[1:]).data)
        say(t("Wrote {file}.", file=picture))


def print_kit(
    out: Path, name_or_file: str, ships: str | None, language: Language | None, paper: Literal["a4", "letter"]
) -> None:
    from bot.render.pictures.print_kit import draw_print_kit

    t = shell_words()
    if out.suffix.lower() != ".pdf":
        fail(t("--out must end in .pdf, and {file} does not", file=out), 2)
    scenario = open_scenario(name_or_file)
    classes = [fold(name) for name in ships.split(",")] if ships is not None else None
    if classes and (len(classes) > MAX_SHIPS or not set(classes) <= scenario.classes.keys()):
        known = ", ".join(scenario.classes)
        fail(
            t("--ships takes up to {most} of these, with commas: {classes}", most=MAX_SHIPS, classes=known), 2
        )
    printed_in = words(language) if language else t
    save(out, draw_print_kit(printed_in, scenario, paper, classes))
    tell_what_the_font_lacks(t, scenario, printed_in)
    say(t("Wrote {file}. Print it one-sided at 100%, not fitted to the page.", file=out))
