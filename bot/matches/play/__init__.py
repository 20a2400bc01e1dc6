"""Use cases of a match under way: orders, rounds and moderation."""
