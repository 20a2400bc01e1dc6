"""`airship scenario new` and `airship scenario check`, in the user's language."""

from pathlib import Path

from bot.scenarios import BadScenario, Scenario, differences, find_scenario, load_scenario, template
from bot.scenarios.advice import advice
from bot.shell import fail, say, warn
from bot.shell.output import format_of, save, shell_words
from bot.text.catalogue import Words


def open_scenario(name_or_file: str) -> Scenario:
    """A shipped scenario or a file. If it is refused, end the command with the cause."""
    try:
        return find_scenario(name_or_file)
    except BadScenario as error:
        fail(f"{name_or_file}: {error.explain(shell_words())}", 2)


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
    format = format_of(picture, "--picture", "png", "webp", "jpg", "jpeg") if picture else ""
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

        save(picture, draw_scenario_start(t, scenario, format).data)
        say(t("Wrote {file}.", file=picture))


def read_classes(text: str) -> list[str]:
    """Split the value of `--ships` at commas, or at spaces if there is no comma."""
    return [name.strip() for name in text.split("," if "," in text else None) if name.strip()]
