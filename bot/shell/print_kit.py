"""`airship print`: the game as a PDF, to cut out and play at a table."""

from pathlib import Path

from bot.engine.position import MAX_SHIPS
from bot.render.pictures.print_kit import Paper, draw_print_kit
from bot.scenarios.toml import fold
from bot.shell import fail, say
from bot.shell.scenario import open_scenario, save, shell_words
from bot.text.catalogue import Language, words


def print_kit(
    out: Path, name_or_file: str, ships: str | None, language: Language | None, paper: Paper
) -> None:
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
    save(out, draw_print_kit(words(language) if language else t, scenario, paper, classes))
    say(t("Wrote {file}. Print it one-sided at 100%, not fitted to the page.", file=out))
