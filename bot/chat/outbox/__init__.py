"""Sending the outbox's letters: compose, deliver, retry."""
