"""Sends what is queued, each item exactly once. It knows Discord, and nothing of the game."""
