"""Reading text and JSON as people save them, and writing a file so that a failure spares the old one."""

import codecs
import errno
import io
import json
import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TextIO

MAX_DEPTH = 32
MAX_DIGITS = 20
MAX_BRACKETS = 1_000_000

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SURROGATE = re.compile("[\ud800-\udfff]")
_TOO_DEEP = f"lists and objects are nested more than {MAX_DEPTH} deep"

NOT_UTF8 = "the text is not in UTF-8; save it as UTF-8"


class UnreadableFile(ValueError):
    """A file cannot be read. The message gives the cause, and leaves naming the file to the caller."""


class BadJSON(ValueError):
    """Text is not valid JSON. The message gives the cause and, if it can, the place."""


def write_file(path: Path, data: bytes | str, *, overwrite: bool = True) -> None:
    """Write a whole file, text as UTF-8, or raise OSError and leave what was there.

    Without `overwrite`, a file that exists raises FileExistsError.
    """
    content = data.encode() if isinstance(data, str) else data
    if overwrite and path.exists() and not path.is_file():  # a device or a pipe cannot be swapped for a file
        path.write_bytes(content)
        return
    with replacing(path, overwrite=overwrite) as temporary:
        temporary.write_bytes(content)


@contextmanager
def replacing(path: Path, *, overwrite: bool = True) -> Iterator[Path]:
    """Give an empty file to fill, which takes the place of `path` if the block ends without an error."""
    target = Path(os.path.realpath(path))  # a link stays a link
    if target.exists() and not (overwrite and os.access(target, os.W_OK)):
        code = errno.EACCES if overwrite else errno.EEXIST
        raise OSError(code, os.strerror(code), str(path))
    temporary = target.with_name(f".airship-{secrets.token_hex(8)}.tmp")
    temporary.touch(exist_ok=False)
    try:
        with suppress(OSError):  # there may be no old file, or no modes on this disk
            shutil.copymode(target, temporary)
        yield temporary
        with temporary.open("rb+") as written:
            os.fsync(written.fileno())
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)


@contextmanager
def open_text(source: Path | None) -> Iterator[TextIO]:
    """Open a file as text, or standard input for None.

    Bytes that are not UTF-8 are let through (see `is_garbled`), so that they spoil only their own line.
    """
    with _reading():
        stream = source.open("rb") if source else open(0, "rb", closefd=False)  # noqa: SIM115
    with stream:
        with _reading():
            start = stream.peek(4)[:4]
        with _as_text(stream, start) as text:
            yield text


def decode(data: bytes) -> str:
    return data.decode(json.detect_encoding(data))


def _as_text(stream: BinaryIO, start: bytes) -> TextIO:
    encoding = _encoding(start)
    return io.TextIOWrapper(stream, encoding, "surrogateescape" if encoding == "utf-8-sig" else "strict")


def read_text(path: Path, limit: int) -> str:
    """A file's text, in UTF-8 or UTF-16 and with any line ending. Raises UnreadableFile."""
    with open_text(path) as file, _reading():
        text = file.read(limit + 1)
    if len(text) > limit:
        raise UnreadableFile(f"it is longer than the limit of {limit:,} characters")
    return text


def read_lines(file: TextIO, limit: int) -> Iterator[str]:
    """Yield each line as soon as it arrives. A longer one than `limit` is cut to one character more."""
    with _reading():
        while line := file.readline(limit + 1):
            yield line
            while len(line) > limit and not line.endswith("\n"):
                line = file.readline(limit + 1)


def is_garbled(text: str) -> bool:
    """Whether the text holds bytes that were not UTF-8."""
    return _SURROGATE.search(text) is not None


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UnreadableFile((error.strerror or str(error)).lower()) from None
    except UnicodeError:
        raise UnreadableFile("it starts as UTF-16 or UTF-32 text, but is damaged or cut off") from None


def _encoding(start: bytes) -> str:
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    match [byte == 0 for byte in start]:
        case [False, True, False, True]:
            return "utf-16-le"
        case [True, False, True, False]:
            return "utf-16-be"
    if 0 in start or start.startswith((b"PK\x03\x04", b"\x1f\x8b")):
        raise UnreadableFile("it is not a text file")
    return "utf-8-sig"


def parse_json(text: str, first_line: int = 1) -> object:
    """Parse JSON, and raise BadJSON also for repeated keys, huge numbers and deep nesting.

    NaN is left to the check of its field.
    """
    if text.count("[") + text.count("{") > MAX_BRACKETS:  # each costs some 30 times its length in memory
        raise BadJSON(f"it holds more than {MAX_BRACKETS:,} lists and objects")
    if is_garbled(text):
        raise BadJSON(NOT_UTF8)
    try:
        data = json.loads(text, object_pairs_hook=_object, parse_int=_whole)
    except json.JSONDecodeError as error:
        raise BadJSON(_syntax_error(error, first_line)) from None
    except RecursionError:
        raise BadJSON(_TOO_DEEP) from None
    _check(data, MAX_DEPTH)
    return data


def _syntax_error(error: json.JSONDecodeError, first_line: int) -> str:
    rest = error.doc[error.pos :].strip()
    if not error.doc.strip():
        return "there is nothing in it"
    if not rest or error.msg.startswith("Unterminated"):
        last_line = first_line + error.doc.rstrip().count("\n")
        return f"the JSON is cut off at line {last_line}: a closing bracket or quote is missing"
    if error.msg == "Extra data":
        cause = "more follows the end of the first value"
    elif rest[0] in "'‘’“”„":
        cause = 'JSON needs straight double quotes (")'
    elif rest[0] == "`":
        cause = "leave out the ``` of a code block"
    elif rest[0] in "/#":
        cause = "JSON has no comments"
    elif rest[0] in "]}" and error.doc[: error.pos].rstrip().endswith(","):
        cause = "a comma may not stand before a closing bracket"
    else:
        cause = f"{error.msg.removesuffix(' at').lower()}, found {error.doc[error.pos]!a}"
    return f"not JSON at line {first_line + error.lineno - 1}, column {error.colno}: {cause}"


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    table: dict[str, object] = {}
    for key, value in pairs:
        if key in table:
            raise BadJSON(f"the key {json.dumps(key[:100])} stands twice in one object")
        table[key] = value
    return table


def _whole(digits: str) -> int:
    if len(digits.lstrip("-")) > MAX_DIGITS:
        raise BadJSON(f"the number {digits[:MAX_DIGITS]}... has more than {MAX_DIGITS} digits")
    return int(digits)


def _check(value: object, depth: int) -> None:
    if isinstance(value, str) and is_garbled(value):
        raise BadJSON(f"the text {json.dumps(value[:100])} holds half of a character (a lone surrogate)")
    if isinstance(value, list | dict):
        if depth == 0:
            raise BadJSON(_TOO_DEEP)
        for item in [*value, *value.values()] if isinstance(value, dict) else value:
            _check(item, depth - 1)
