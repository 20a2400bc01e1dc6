"""`airship scenario new` and `airship scenario check`, and what other commands need to take a scenario."""

import locale
import os
import re
from pathlib import Path

from bot.files import write_file
from bot.scenarios import (
    BadScenario,
    Scenario,
    differences,
    find_scenario,
    load_scenario,
    template,
)
from bot.shell import fail, say
from bot.text.catalogue import Words, words


def shell_words() -> Words:
    """The language of the user's locale."""
    settings = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, settings), None) or locale.setlocale(locale.LC_CTYPE)  # Windows sets no variable
    return words("pl" if re.match(r"(pl|polish)([_.@-]|$)", name, re.IGNORECASE) else "en")


def open_scenario(name_or_file: str) -> Scenario:
    """A shipped scenario or a file. If it is refused, end the command with the line and the cause."""
    try:
        return find_scenario(name_or_file)
    except BadScenario as error:
        fail(f"{name_or_file}: {error.explain(shell_words())}", 2)


def save(out: Path, data: bytes, *, overwrite: bool = True) -> None:
    """Write a whole file, or end the command with the reason why not."""
    t = shell_words()
    if not out.parent.is_dir():
        fail(t("cannot write {file}: there is no folder {folder}", file=out, folder=out.parent), 2)
    try:
        write_file(out, data, overwrite=overwrite)
    except FileExistsError:
        fail(t("{file} exists already, and is left as it is; choose another name", file=out), 2)
    except OSError as error:
        fail(t("cannot write {file}: {reason}", file=out, reason=error.strerror), 2)


def new(file: Path) -> None:
    t = shell_words()
    save(file, template(t.language).encode(), overwrite=False)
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
    if scenario.opening.fixes_dice:
        say(t("It fixes the first wind or weather, so it can be simulated but not attached to a match."))
    if picture:
        from bot.render.pictures.scenario_start import draw_scenario_start

        save(picture, draw_scenario_start(t, scenario, picture.suffix.lower()[1:]).data)
        say(t("Wrote {file}.", file=picture))
