"""Stats and the ladder, as messages."""
