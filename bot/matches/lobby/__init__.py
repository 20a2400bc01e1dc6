"""Use cases from a new lobby to the start of its match."""
