"""Read TOML as people type it, and remember the line of every key.

`tomllib` does the parsing. It neither forgives a phone's quotes nor says where a key stood, so the text is
first split into tokens, which are tidied and counted.
"""

import json
import re
import tomllib
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise
from typing import Any

from bot.files import MAX_DIGITS, is_garbled
from bot.scenarios.errors import BadScenario, KeyPath, cut_short
from bot.text.catalogue import later

MAX_DEPTH = 8

_TOKEN = re.compile(
    r"""(?P<comment>\#[^\n]*)
      | (?P<block>"{3}(?:\\.|[^\\])*?"{3,5} | '{3}.*?'{3,5})
      | (?P<curly_block>[“”„"]{3}.*?[“”"]{3})
      | (?P<unclosed_block>[“”„"]{3} | '{3})
      | (?P<string>"(?:\\[^\n]|[^"\\\n])*" | '[^'\n]*')
      | (?P<curly>(?:[“”„"«][^\n]*?[“”"»] | [‘’‚'][^\n]*?[‘’'])(?=[^\S\n]*(?:[\n\#,\]}=]|\Z)))
      | (?P<unclosed>[“”„"«‘’‚'])
      | (?P<newline>\n)
      | (?P<space>(?:[^\S\n]|[\u200b\ufeff])+)
      | (?P<word>[\w+\-−–]+)
      | (?P<mark>.)""",
    re.VERBOSE | re.DOTALL,
)
_DIGITS = re.compile(r"[+-]?[0-9]+")
_PADDED = re.compile(r"0[0-9]+")
_PARSER_PLACE = re.compile(r"\(at line (\d+), column \d+\)")
_CLOSERS = {"[": "]", "{": "}"}


@dataclass(frozen=True)
class _Token:
    kind: str
    text: str
    line: int


@dataclass(frozen=True)
class Document:
    """Keys are in lower case, with underscores for spaces and hyphens."""

    data: dict[str, Any]
    lines: dict[KeyPath, int]

    def line_of(self, path: KeyPath) -> int | None:
        """The line of the key, or else of the nearest table around it."""
        return next((self.lines[path[:n]] for n in range(len(path), 0, -1) if path[:n] in self.lines), None)


def read_toml(text: str) -> Document:
    """Parse text whose lines end in a line feed. Raises BadScenario."""
    if is_garbled(text):
        line = next(n for n, row in enumerate(text.split("\n"), 1) if is_garbled(row))
        raise BadScenario(later("the text is not in UTF-8; save it as UTF-8"), line=line)
    tokens = _tidied(list(_tokens(text)))
    clean = "".join(token.text for token in tokens)
    try:
        data = tomllib.loads(clean, parse_float=_number)
    except tomllib.TOMLDecodeError as error:
        raise _syntax_error(str(error), clean.rstrip().split("\n")) from None
    lines = _key_lines([token for token in tokens if token.kind != "space"])
    return Document(_folded(data, (), lines), lines)


def fold(key: str) -> str:
    """A key or a name in the one spelling that is compared."""
    return re.sub(r"[\s-]+", "_", unicodedata.normalize("NFKC", key).strip().lower())


def _tokens(text: str) -> Iterator[_Token]:
    line = 1
    for found in _TOKEN.finditer(text):
        kind, piece = found.lastgroup or "", found[0]
        if kind.startswith("unclosed"):
            raise BadScenario(later("the quote that opens here is never closed"), line=line)
        if kind == "curly_block":
            kind, piece = "block", f'"""{piece[3:-3]}"""'
        elif kind == "curly":
            kind, piece = "string", json.dumps(piece[1:-1], ensure_ascii=False)
        elif kind in ("space", "comment"):
            kind, piece = "space", " "
        elif kind == "word":
            piece = piece.replace("−", "-").replace("–", "-")
            piece = piece.lower() if piece.lower() in ("true", "false") else piece
            if len(piece) > MAX_DIGITS and piece.lstrip("+-")[:1].isdigit():
                raise BadScenario(later("the number {value} is too long"), line=line, value=cut_short(piece))
        yield _Token(kind, piece, line)
        line += piece.count("\n")


def _tidied(tokens: list[_Token]) -> list[_Token]:
    """Check the brackets, read 05 as 5, and make a point of a comma that can only be a decimal one."""
    opened: list[_Token] = []
    dots = 0
    for index, token in enumerate(tokens):
        dots = dots + (token.text == ".") if token.text not in ("\n", "=", ",") else 0
        if token.text in _CLOSERS:
            opened.append(token)
        elif opened and token.text == _CLOSERS[opened[-1].text]:
            opened.pop()
        elif token.text == "," and not (opened and opened[-1].text == "[") and 0 < index < len(tokens) - 1:
            if _DIGITS.fullmatch(tokens[index - 1].text) and _DIGITS.fullmatch(tokens[index + 1].text):
                tokens[index] = _Token("mark", ".", token.line)
        elif _PADDED.fullmatch(token.text) and tokens[index - 1].text != ".":
            tokens[index] = _Token("word", str(int(token.text)), token.line)
        elif token.text == "=" and opened and opened[-1].text == "[":
            break
        if max(len(opened), dots) > MAX_DEPTH:
            raise BadScenario(
                later("lists and tables are nested more than {limit} deep"), line=token.line, limit=MAX_DEPTH
            )
    else:
        if not opened:
            return tokens
    raise BadScenario(
        later("the {opener} that opens here has no closing {closer}"),
        line=opened[-1].line,
        opener=opened[-1].text,
        closer=_CLOSERS[opened[-1].text],
    )


def _number(literal: str) -> int | Decimal | float:
    """Read 8.0 as 8. Three zeros may be a thousands' group, so 1.000 is refused as typed."""
    if whole := re.fullmatch(r"([+-]?\d+)\.00?", literal):
        return int(whole[1])
    return Decimal(literal) if re.fullmatch(r"[+-]?\d+\.\d+", literal) else float(literal)


def _syntax_error(message: str, rows: list[str]) -> BadScenario:
    place = _PARSER_PLACE.search(message)
    line = min(int(place[1]), len(rows)) if place else len(rows)
    row = rows[line - 1].strip()
    if row.startswith("`"):
        cause = later("leave out the ``` of a code block")
    elif message.startswith(("Cannot", "Duplicate")):
        cause = later("this is set twice: {row}")
    elif message.startswith(("Unescaped", "Invalid hex", "Escaped")):
        cause = later("a backslash in a text must be doubled: {row}")
    elif message.startswith("Invalid value"):
        cause = later("a value must be a whole number, true, false, a [list] or text in quotes: {row}")
    elif message.startswith(("Unclosed", "Expected newline")):
        cause = later("a comma, a bracket or a quote is missing or one too many: {row}")
    else:
        cause = later("expected key = value, a [section] or a # comment, but found: {row}")
    return BadScenario(cause, line=line, row=cut_short(row))


def _key_lines(tokens: list[_Token]) -> dict[KeyPath, int]:
    """The line of each section, key and list entry of a text that has parsed."""
    lines: dict[KeyPath, int] = {}
    repeats: Counter[KeyPath] = Counter()
    section: KeyPath = ()
    for statement in _statements(tokens):
        texts = [token.text for token in statement]
        if texts[0] == "[":
            path = section = _key(text for text in texts if text not in "[]")
            if texts[1] == "[":
                repeats[path] += 1
                path = section = (*path, repeats[path] - 1)
        else:
            equals = texts.index("=")
            path = (*section, *_key(iter(texts[:equals])))
            for index, line in enumerate(_entry_lines(statement[equals + 1 :])):
                lines[(*path, index)] = line
        for length in range(1, len(path)):
            lines.setdefault(path[:length], statement[0].line)
        lines[path] = statement[0].line
    return lines


def _statements(tokens: list[_Token]) -> Iterator[list[_Token]]:
    statement: list[_Token] = []
    depth = 0
    for token in [*tokens, _Token("newline", "\n", 0)]:
        depth += (token.text in _CLOSERS) - (token.text in _CLOSERS.values())
        if token.kind != "newline":
            statement.append(token)
        elif statement and not depth:
            yield statement
            statement = []


def _key(pieces: Iterator[str]) -> KeyPath:
    return tuple(fold(piece.strip("\"'")) for piece in pieces if piece != ".")


def _entry_lines(value: list[_Token]) -> Iterator[int]:
    """The line of each entry of a list, or of each row of a text in triple quotes."""
    if value[0].kind == "block":
        first = value[0].line + (value[0].text[3] == "\n")  # TOML drops a line break just after the quotes
        yield from range(first, first + value[0].text.count("\n") + 1)
    elif value[0].text == "[":
        depth = 0
        for token, following in pairwise(value):
            depth += (token.text in _CLOSERS) - (token.text in _CLOSERS.values())
            if depth == 1 and token.text in ("[", ","):
                yield following.line


def _folded(value: Any, path: KeyPath, lines: dict[KeyPath, int]) -> Any:
    if isinstance(value, list):
        return [_folded(item, (*path, index), lines) for index, item in enumerate(value)]
    if not isinstance(value, dict):
        return value
    table: dict[str, Any] = {}
    for key, item in value.items():
        _put(table, (*path, fold(key)), _folded(item, (*path, fold(key)), lines), lines)
    return table


def _put(table: dict[str, Any], path: KeyPath, value: Any, lines: dict[KeyPath, int]) -> None:
    """Two spellings of one table are joined; two of one value are refused."""
    key = str(path[-1])
    if key not in table:
        table[key] = value
    elif isinstance(table[key], dict) and isinstance(value, dict):
        for inner, item in value.items():
            _put(table[key], (*path, inner), item, lines)
    else:
        line = Document({}, lines).line_of(path)
        raise BadScenario(later("this is set twice: {row}"), line=line, row=cut_short(key))
