"""Airship Battle: a Discord game master for a board game of airships."""
