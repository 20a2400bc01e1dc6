"""Trains the networks of the `hard` captain by self-play. Not part of the installed bot. See docs/ai.md."""
