"""Tournaments: who meets whom, and the use cases that run them on top of matches."""
