import errno
import io
import os

import pytest

from bot.files import as_text, decode, write_file


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le"])
def test_text_reads_the_same_however_it_was_saved(mark, encoding):
    data = f"{mark}wiatr\r\ni\rżagle 🎈".encode(encoding)
    assert as_text(io.BufferedReader(io.BytesIO(data))).read() == "wiatr\ni\nżagle 🎈"
    assert decode(data) == "wiatr\r\ni\rżagle 🎈"


def test_a_failed_write_leaves_the_old_file_and_does_not_hinder_the_next(tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    write_file(tmp_path / "file", b"old")
    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(os, "fsync", disk_full)
        write_file(tmp_path / "file", b"new")
    assert (tmp_path / "file").read_bytes() == b"old"
    write_file(tmp_path / "file", b"new")
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"file": b"new"}


def test_writing_keeps_a_link_and_the_file_s_mode(tmp_path):
    (tmp_path / "file").touch(mode=0o600)
    (tmp_path / "link").symlink_to("file")
    write_file(tmp_path / "link", b"new")
    assert (tmp_path / "link").is_symlink()
    assert ((tmp_path / "file").read_bytes(), (tmp_path / "file").stat().st_mode & 0o777) == (b"new", 0o600)
