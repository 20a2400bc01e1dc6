import errno
import os

import pytest

from bot.files import (
    BadJSON,
    UnreadableFile,
    decode,
    is_garbled,
    open_text,
    parse_json,
    read_lines,
    read_text,
    write_file,
)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        *((mark, encoding) for mark in ("", "\ufeff") for encoding in ("utf-8", "utf-16-le", "utf-16-be")),
        ("\ufeff", "utf-32-le"),
        ("\ufeff", "utf-32-be"),
    ],
)
def test_text_reads_the_same_however_it_was_saved(tmp_path, mark, encoding, newline):
    (tmp_path / "file").write_bytes(f"{mark}wiatr{newline}żagle 🎈".encode(encoding))
    assert read_text(tmp_path / "file", 100) == "wiatr\nżagle 🎈"
    assert decode((tmp_path / "file").read_bytes()) == "wiatr\nżagle 🎈"


def test_a_file_may_be_as_long_as_the_limit(tmp_path):
    (tmp_path / "file").write_text("12345")
    assert read_text(tmp_path / "file", 5) == "12345"
    with pytest.raises(UnreadableFile, match="limit of 4 characters"):
        read_text(tmp_path / "file", 4)


def test_a_long_or_garbled_line_spoils_no_other(tmp_path):
    (tmp_path / "file").write_bytes(b"x" * 23 + b"\n12345\n1234\n\xbf\nend")
    with open_text(tmp_path / "file") as file:
        lines = list(read_lines(file, 5))
    assert [len(line) > 5 for line in lines] == [True, True, False, False, False]
    assert [is_garbled(line) for line in lines] == [False, False, False, True, False]
    assert lines[-1] == "end"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{“a”: 1}", "line 1, column 2: JSON needs straight double quotes"),
        ('{\n"a": 1 // one\n}', "line 2, column 8: JSON has no comments"),
        ("[1,\n]", "a comma may not stand before a closing bracket"),
        ("[1 2]", "line 1, column 4: expecting ',' delimiter, found '2'"),
        ("[\u00a01]", r"found '\\xa0'"),
        ("{}\n{}", "line 2, column 1: more follows"),
        ('{\n"a": "b', "cut off at line 2"),
        ("```json\n{}\n```", "line 1, column 1: leave out the ```"),
        (r'{"\udc00": 1}', "lone surrogate"),
        ("[" * 33 + "]" * 33, "more than 32 deep"),
    ],
)
def test_bad_json_is_refused_with_its_cause(text, cause):
    with pytest.raises(BadJSON, match=cause):
        parse_json(text)


def test_json_up_to_the_limits_is_read():
    assert parse_json(r'["\ud83c\udf88", -' + "9" * 20 + "]") == ["🎈", 1 - 10**20]
    assert str(parse_json("[" * 32 + "]" * 32)).count("[") == 32


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    write_file(tmp_path / "file", "żagle")
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(OSError, match="No space"):
        write_file(tmp_path / "file", b"new")
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"file": "żagle".encode()}


def test_writing_keeps_a_link_and_the_file_s_mode(tmp_path):
    (tmp_path / "file").touch(mode=0o600)
    (tmp_path / "link").symlink_to("file")
    write_file(tmp_path / "link", b"new")
    assert (tmp_path / "link").is_symlink()
    assert ((tmp_path / "file").read_bytes(), (tmp_path / "file").stat().st_mode & 0o777) == (b"new", 0o600)


def test_a_file_is_overwritten_only_if_that_is_allowed(tmp_path):
    write_file(tmp_path / "file", b"old", overwrite=False)
    with pytest.raises(FileExistsError):
        write_file(tmp_path / "file", b"new", overwrite=False)
    assert (tmp_path / "file").read_bytes() == b"old"
