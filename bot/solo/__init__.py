"""Battles that one person plays against the AI in their DM: practice, lessons and retries."""
