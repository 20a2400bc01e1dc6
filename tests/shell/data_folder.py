"""A data folder of the test's own, for the commands that a host runs."""

import os
from unittest.mock import patch

import pytest

from tests.shell.command import environment


@pytest.fixture
def database(tmp_path, monkeypatch):
    """The path of the database that `airship` uses, which is also that of the `world` fixture."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "data").mkdir(exist_ok=True)
    with patch.dict(os.environ, environment(AIRSHIP_DATA_DIR=str(tmp_path / "data")), clear=True):
        yield tmp_path / "data" / "airship.sqlite3"
