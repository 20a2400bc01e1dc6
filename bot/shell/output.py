"""What the commands share in giving their results: the user's language, and saving a file."""

import locale
import os
import re
from pathlib import Path
from typing import LiteralString, TypeVar

from bot.files import write_file
from bot.shell import fail
from bot.text.catalogue import Words, words

_Format = TypeVar("_Format", bound=LiteralString)


def shell_words() -> Words:
    """The language of the user's locale."""
    settings = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    # Windows sets none of these variables.
    name = next(filter(None, settings), None) or locale.setlocale(locale.LC_CTYPE)
    return words("pl" if re.match(r"(pl|polish)([_.@-]|$)", name, re.IGNORECASE) else "en")


def format_of(out: Path, option: str, *formats: _Format) -> _Format:
    """Return the format that a file's name asks for. Call it before the work, in case the name is bad."""
    t, found = shell_words(), [each for each in formats if out.suffix.lower() == f".{each}"]
    if not found:
        endings = f" {t('or')} ".join(f".{each}" for each in formats)
        why = t(
            "{option} must end in {endings}, and {file} does not", option=option, endings=endings, file=out
        )
        fail(why, 2)
    _check_folder(out)
    return found[0]


def save(out: Path, data: bytes) -> None:
    """Write a whole file, or end the command with the reason why not."""
    _check_folder(out)
    try:
        write_file(out, data)
    except OSError as error:
        t = shell_words()
        fail(t("cannot write {file}: {reason}", file=out, reason=error.strerror), 2)


def _check_folder(out: Path) -> None:
    if not out.parent.is_dir():
        t = shell_words()
        fail(t("cannot write {file}: there is no folder {folder}", file=out, folder=out.parent), 2)
