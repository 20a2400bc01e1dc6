"""Read text as people save it, and write a file so that a failure leaves the old one whole."""

import io
import json
import os
from pathlib import Path
from typing import TextIO

from boltons.fileutils import atomic_save

NOT_UTF8 = "the text is not in UTF-8; save it as UTF-8"


def as_text(stream: io.BufferedReader, errors: str = "strict") -> TextIO:
    """Read a stream as UTF-8, UTF-16 or UTF-32, with or without a byte-order mark."""
    return io.TextIOWrapper(stream, json.detect_encoding(stream.peek(4)), errors)


def decode(data: bytes) -> str:
    """As `as_text`, for bytes. Raises UnicodeDecodeError."""
    return data.decode(json.detect_encoding(data))


def write_file(path: Path, data: bytes) -> None:
    """Write a whole file, or raise OSError and leave what was there. A symbolic link is followed."""
    with atomic_save(os.path.realpath(path), overwrite_part=True) as file:
        file.write(data)
