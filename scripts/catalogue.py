"""Prints the messages that lack a Polish translation, as .po entries ready to fill in, and lists unused ones.

Usage: python scripts/catalogue.py [PATH...]    (files or folders; all of bot/ if none is given)
"""

import argparse
import ast
from collections.abc import Container, Iterable, Iterator
from pathlib import Path
from typing import IO

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.pofile import escape, read_po

from bot.text.catalogue import KEYWORDS

ROOT = Path(__file__).resolve().parent.parent
SOURCE = ROOT / "bot"
POLISH = SOURCE / "text" / "locale" / "pl"
PLURAL_FORMS = Catalog(locale="pl").num_plurals

Key = tuple[str | None, str]  # Messages are looked up by their context and their singular.


def forms(text: str | Iterable[str] | None) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text or ())


def key(message: Message) -> Key:
    return message.context, forms(message.id)[0]


def calls(
    file: IO[bytes], keywords: Container[str], comment_tags: object, options: object
) -> Iterator[tuple[int, str, tuple[str | None, ...], list[str]]]:
    """A Babel extractor. Babel's own loses its place when `t` is also an argument, and skips f-strings."""
    nodes = [node for node in ast.walk(ast.parse(file.read())) if isinstance(node, ast.Call) and node.args]
    for node in sorted(nodes, key=lambda node: (node.lineno, node.col_offset)):
        name = getattr(node.func, "id", None) or getattr(node.func, "attr", "")
        texts = tuple(
            arg.value if isinstance(arg, ast.Constant) and isinstance(arg.value, str) else None
            for arg in node.args
        )
        if name in keywords and texts[0]:
            yield node.lineno, name, texts, []


def source_messages(paths: Iterable[Path] = (SOURCE,)) -> list[Message]:
    """One for each call, in the order of the source."""
    files = [file for path in paths for file in (sorted(path.rglob("*.py")) if path.is_dir() else [path])]
    return [
        Message(text, context=context, locations=[(str(file), line)])
        for file in files
        for line, text, _, context in extract_from_file(calls, file, KEYWORDS)
    ]


def translations() -> list[tuple[str, Message]]:
    """Every entry, with the name of its file."""
    entries = []
    for file in sorted(POLISH.glob("*.po")):
        with file.open("rb") as po:
            entries += [(file.name, m) for m in read_po(po, locale="pl", abort_invalid=True) if m.id]
    return entries


def untranslated(paths: Iterable[Path] = (SOURCE,)) -> list[Message]:
    done = {key(entry) for _, entry in translations() if all(forms(entry.string)) and not entry.fuzzy}
    return list({key(m): m for m in source_messages(paths) if key(m) not in done}.values())


def unused() -> list[tuple[str, Key]]:
    used = {key(message) for message in source_messages()}
    return [(file, key(entry)) for file, entry in translations() if key(entry) not in used]


def blank_entry(message: Message) -> str:
    one, *many = forms(message.id)
    lines = [f"msgctxt {escape(message.context)}"] if message.context else []
    lines.append(f"msgid {escape(one)}")
    if many:
        lines += [f"msgid_plural {escape(many[0])}", *(f'msgstr[{n}] ""' for n in range(PLURAL_FORMS))]
    else:
        lines.append('msgstr ""')
    return "\n".join(lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description="Print untranslated messages, and list unused ones.")
    parser.add_argument("paths", nargs="*", type=Path, default=[SOURCE], help="source files or folders")
    paths = parser.parse_args().paths
    if missing := [str(path) for path in paths if not path.exists()]:
        parser.error(f"no such file or folder: {', '.join(missing)}")
    for message in untranslated(paths):
        print(blank_entry(message))
    for file, (context, text) in unused():
        print(f"# unused in {file}: {f'[{context}] ' if context else ''}{escape(text)}")


if __name__ == "__main__":
    main()
