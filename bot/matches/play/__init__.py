"""Use cases of a match under way: orders, rounds, seats, offers and moderation."""
