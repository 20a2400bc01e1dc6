"""Matches, tournaments and players' requests, apart from how they are stored and shown."""

from pydantic import BaseModel, ConfigDict


class Stored(BaseModel):
    """A document that is kept in the database. Its errors quote none of it, since it may hold orders."""

    model_config = ConfigDict(extra="forbid", hide_input_in_errors=True)
