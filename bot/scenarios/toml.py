"""Read TOML as people type it: with a phone's punctuation, and with keys in any letter case."""

import json
import re
import unicodedata
from decimal import Decimal
from typing import Any

import tomli

from bot.scenarios.errors import BadScenario, KeyPath, cut_short
from bot.text.catalogue import later

# Texts in straight quotes are matched only so that nothing inside them is changed. A quote that is never
# closed takes the rest of the file, which is then the parser's to refuse.
_AS_TYPED = re.compile(
    r"""(?P<comment>\#[^\n]*) | "{3}(?:\\.|[^\\])*?"{3,5} | '{3}.*?'{3,5}
      | [“”„"]{3}(?P<block>.*?)[“”"]{3} | (?:[“”„"]{3}|'{3}).*
      | "(?:\\[^\n]|[^"\\\n])*" | '[^'\n]*'
      | (?P<curly>[“”„"«][^\n]*?[“”"»] | [‘’‚'][^\n]*?[‘’'])(?=[^\S\n]*(?:[\n\#,\]}=]|\Z)) | [“”„"«‘’‚'\\].*
      | (?P<bare>[^\#“”„"«‘’‚'\\]+)""",
    re.VERBOSE | re.DOTALL,
)
# These apply outside texts and comments.
_RESPELLINGS = (
    (r"[^\S\n]|[\u200b\ufeff]", " "),
    (r"[−–]", "-"),
    (r"(?i)\btrue\b", "true"),
    (r"(?i)\bfalse\b", "false"),
    (r"(= *[+-]?[0-9]+),(?=[0-9]+(?![\w+-]))", r"\1."),  # A decimal comma, as in 8,0, becomes a point.
    (r"(?<![\w.+-])0{1,19}(?=[0-9]+(?![\w+-]))", ""),  # A leading zero, as in 08, is dropped.
)


def read_toml(text: str) -> dict[str, Any]:
    """Parse text whose lines end in a line feed, and `fold` its keys. Raises BadScenario."""
    try:
        return _fold_keys(tomli.loads(_AS_TYPED.sub(_respell, text), parse_float=_number), {}, ())
    except tomli.TOMLDecodeError as error:
        row = cut_short(text.split("\n")[error.lineno - 1].strip())
        cause = later("this is not valid TOML ({reason}): {row}")
        raise BadScenario(cause, line=error.lineno, reason=cut_short(error.msg, 100), row=row) from None
    except RecursionError:
        raise BadScenario(later("lists or tables are nested too deep")) from None


def fold(key: str) -> str:
    """Return a key or a name in lower case, with underscores for spaces and hyphens."""
    return re.sub(r"[\s-]+", "_", unicodedata.normalize("NFKC", key).strip().lower())


def _respell(found: re.Match[str]) -> str:
    piece = found[0]
    match found.lastgroup:
        case "comment":
            return ""
        case "block":
            return f'"""{found["block"]}"""'
        case "curly":
            return json.dumps(piece[1:-1], ensure_ascii=False)
        case "bare":
            for typed, meant in _RESPELLINGS:
                piece = re.sub(typed, meant, piece)
            # Python cannot print a number of thousands of digits, so no later refusal could quote it.
            if number := re.search(r"(?<![\w+-])[+-]?[0-9]\w{20}", piece):
                raise BadScenario(later("the number {value} is too long"), value=f"{number[0]}…")
    return piece


def _number(literal: str) -> int | Decimal | float:
    """Read 8.0 as 8. Three zeros may be a thousands' group, so 1.000 stays as typed, and is refused."""
    if whole := re.fullmatch(r"([+-]?\d+)\.00?", literal):
        return int(whole[1])
    return Decimal(literal) if re.fullmatch(r"[+-]?\d+\.\d+", literal) else float(literal)


def _fold_keys(given: dict[str, Any], table: dict[str, Any], path: KeyPath) -> dict[str, Any]:
    """Copy `given` into `table`. Two spellings of one table are joined, and two of one value are refused."""
    for typed, value in given.items():
        key = fold(typed)
        if isinstance(value, dict) and isinstance(table.setdefault(key, {}), dict):
            _fold_keys(value, table[key], (*path, key))
        elif key in table:
            raise BadScenario(later("this key is set twice"), path=(*path, key))
        else:
            table[key] = value
    return table
