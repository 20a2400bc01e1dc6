"""Results, ratings and the ladder."""
