"""A stored document that gains a field needs a new database format, or an older release would misread it."""

from bot.store import schema
from tests.fixtures.databases.fields import stored_fields
from tests.fixtures.databases.make import FOLDER


def test_the_stored_documents_are_those_of_this_format():
    kept = (FOLDER / f"format-{len(schema.MIGRATIONS)}.fields.txt").read_text("utf-8").splitlines()
    assert stored_fields() == kept, "add a migration, then run: python -m tests.fixtures.databases.make"
