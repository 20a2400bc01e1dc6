"""Use cases about one person: preferences, and being forgotten."""
