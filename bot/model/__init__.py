"""A match, its seats and its notices, apart from how they are stored."""
